"""Prints the memory, the clock rates, the temperatures and the power of each Level Zero device."""

import time
from collections.abc import Callable, Iterator

from kernelbind import zes


def memory(device: zes.Device) -> Iterator[str]:
    for module in device.enum_memory_modules():
        yield f"{module.get_state().size / 2**30:.1f} GiB"  # the size is in bytes


def clock(device: zes.Device) -> Iterator[str]:
    for domain in device.enum_frequency_domains():
        actual = domain.get_state().actual
        yield f"{actual:.0f} MHz" if actual >= 0 else "unknown"


def temperature(device: zes.Device) -> Iterator[str]:
    for sensor in device.enum_temperature_sensors():
        yield f"{sensor.get_state():.0f} degrees Celsius"


def power(device: zes.Device) -> Iterator[str]:
    for domain in device.enum_power_domains():
        before = domain.get_energy_counter()
        time.sleep(0.1)
        after = domain.get_energy_counter()
        microjoules, microseconds = after.energy - before.energy, after.timestamp - before.timestamp
        yield f"{microjoules / max(microseconds, 1):.1f} W"


READINGS: list[Callable[[zes.Device], Iterator[str]]] = [memory, clock, temperature, power]
for driver in zes.drivers():
    for device in driver.devices():
        print(device.get_properties().model_name)
        for reading in READINGS:
            try:
                print(f"  {reading.__name__}: {', '.join(reading(device)) or 'no sensor'}")
            except (zes.NotAvailableError, zes.InsufficientPermissionsError) as failure:
                print(f"  {reading.__name__}: {failure}")
