"""Prints the memory and the temperatures of each Level Zero device."""

from kernelbind import zes
from kernelbind.errors import NotAvailableError

for driver in zes.drivers():
    for device in driver.devices():
        print(device.get_properties().model_name)
        for memory in device.enum_memory_modules():
            state = memory.get_state()
            print(f"  memory: {state.free} of {state.size} bytes free")
        for sensor in device.enum_temperature_sensors():
            try:
                print(f"  temperature: {sensor.get_state():.0f} C")
            except (NotAvailableError, zes.InsufficientPermissionsError) as failure:
                print(f"  temperature: {failure}")
