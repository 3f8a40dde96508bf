"""Starts the loader, and tells which driver a handle belongs to."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import Error, LibraryNotFoundError, NotAvailableError

_T = TypeVar("_T")
_EVERY_KIND = 0xFFFFFFFF


def drivers() -> list[ze.Driver]:
    """Initialise Level Zero and list its drivers, on old and new loaders alike.

    Without any driver it raises ``NotAvailableError``, which says what to install.
    """

    def newer() -> list[ze.Driver]:
        return ze.init_drivers(ze.InitDriverTypeDesc(flags=_EVERY_KIND))

    def older() -> list[ze.Driver]:
        ze.init()
        return ze.driver_get()

    return first_found(newer, older) if hasattr(ze, "init_drivers") else first_found(older)


def first_found(*ways: Callable[[], list[_T]]) -> list[_T]:
    cause: Error | None = None
    for way in ways:
        try:
            if found := way():
                return found
        except LibraryNotFoundError:
            raise
        except (NotAvailableError, ze.UninitializedError) as failure:
            cause = failure
    library = ze.raw.library
    raise NotAvailableError(f"{library.path} found no driver. {library.install}") from cause


def load(driver: Any, symbol: rt.Symbol) -> Any:
    """The loader itself routes each call to its driver."""
    return getattr(ze.raw.lib, symbol.name)


def locate(pointer: Any) -> Any:
    """Only a driver's handle tells. Any other is taken for the default driver's."""
    ffi = ze.raw.ffi
    if ffi.typeof(pointer) is ffi.typeof("ze_driver_handle_t"):
        return pointer
    return rt.resource(drivers()[0]).pointer


def require_identifier(identifier: int) -> None:
    if identifier == 2**32 - 1:
        raise Error("The default driver does not know this device")
