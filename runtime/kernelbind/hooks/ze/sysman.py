"""Starts Sysman, and keeps the core's handles out of it."""

from __future__ import annotations

from collections.abc import Iterable

from kernelbind import runtime as rt
from kernelbind import zes
from kernelbind.hooks.ze.drivers import first_found

# The addresses of Sysman's drivers and devices, which last as long as the process.
_own: set[int] = set()
_STARTED = 0


def drivers() -> list[zes.Driver]:
    """Initialise Sysman and list its drivers. It does not need ``ze.drivers()``.

    Without any driver it raises ``NotAvailableError``, which says what to install.
    """

    def start() -> list[zes.Driver]:
        zes.init()
        return zes.driver_get()

    return first_found(start)


def note_started() -> None:
    _own.add(_STARTED)


def note_listed(handles: Iterable[rt.Handle]) -> None:
    _own.update(map(int, handles))


def require_own(handles: rt.Handle | list[rt.Handle]) -> None:
    """Once Sysman has been started by itself, a driver takes any handle for one of Sysman's."""
    for handle in handles if isinstance(handles, list) else (handles,):
        if _own and int(handle) not in _own:
            for driver in zes.driver_get():
                driver.devices()
            if int(handle) not in _own:
                raise ValueError(
                    f"{handle!r} is the core's, and Sysman has its own since zes.init(). Take "
                    "it from zes.drivers(), or find a device with get_device_by_uuid_exp()."
                )
