"""Starts Sysman."""

from __future__ import annotations

from kernelbind import zes
from kernelbind.extras.ze.drivers import first_found


def drivers() -> list[zes.Driver]:
    """Initialise Sysman and list its drivers. It does not need ``ze.drivers()``.

    Without any driver it raises ``NotAvailableError``, which says what to install.
    """

    def start() -> list[zes.Driver]:
        zes.init()
        return zes.driver_get()

    return first_found(start)
