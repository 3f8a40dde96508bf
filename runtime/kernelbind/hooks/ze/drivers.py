"""Starts the loader, and tells which driver a handle belongs to."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import Error, LibraryNotFoundError, NotAvailableError

_T = TypeVar("_T")
_EVERY_KIND = 0xFFFFFFFF
_GPU_DRIVER = "libze_intel_gpu.so.1"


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
    raise NotAvailableError(f"{ze.raw.library.path} found no driver. {_advice()}") from cause


def _advice() -> str:
    if sys.platform != "linux":
        return "Level Zero's driver comes with Intel's driver for a GPU or an NPU."
    chosen = os.environ.get("ZE_ENABLE_ALT_DRIVERS")
    said = f"ZE_ENABLE_ALT_DRIVERS tells it to try only {chosen}. " if chosen else ""
    try:
        ze.raw.ffi.dlopen(_GPU_DRIVER, os.RTLD_LAZY | os.RTLD_NODELETE)
    except OSError:
        said += "An Intel GPU or NPU needs Intel's driver."
        is_packaged = os.uname().machine == "x86_64"
        return f"{said} On Debian, libze-intel-gpu1 is the one for GPUs." if is_packaged else said
    return (
        f"{said}Intel's {_GPU_DRIVER} is installed. It needs a GPU that its version supports, "
        "and your right to open /dev/dri/renderD*."
    )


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
