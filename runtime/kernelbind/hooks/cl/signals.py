"""Takes the process's signals back from the drivers.

LLVM installs handlers of its own when a driver starts it. They swallow SIGUSR1 and SIGQUIT, catch
what the program ignores, and later put back handlers that the program has replaced since.
"""

from __future__ import annotations

import contextlib
import functools
import os
import signal
import struct
import sys
from typing import Any

import _cffi_backend

from kernelbind.kernels import compilers
from kernelbind.runtime.cdata import NULL, ffi

# A driver's handler for these alone stays: with one PoCL lets a kernel divide by zero, and with
# the other a discrete GPU's driver migrates pages. LLVM's catch-all must not replace those either.
_NEEDED_BY_DRIVERS = {signal.SIGFPE, signal.SIGSEGV}
_catch_alls: set[int] = set()
# This is more than a struct sigaction takes on any system. The handler is its first member.
_ACTION_BYTES = 256
# For each signal: the last action that may stay, and what Python had on record at that time.
_own: dict[int, tuple[bytes, Any]] = {}


def keep() -> None:
    """Notes the program's handlers, and puts back each one that a driver has replaced.

    It is called before and after each call in which a driver may start its compiler.
    """
    if sys.platform == "win32":
        return
    sigaction, action = _libc("sigaction", "int(*)(int, void *, void *)"), bytearray(_ACTION_BYTES)
    for number in range(1, 32):
        handler = signal.getsignal(number)
        sigaction(number, NULL, ffi.from_buffer(action))
        (address,) = struct.unpack_from("P", action)
        if number not in _NEEDED_BY_DRIVERS and _is_a_drivers(address):
            _catch_alls.add(address)
        if address not in _catch_alls:
            _own[number] = bytes(action), handler
        elif number in _own and _own[number][1] is handler:
            sigaction(number, ffi.from_buffer(_own[number][0]), NULL)
        elif handler is not None:
            # Python has set a new handler. Only a call in the main thread can set that again.
            with contextlib.suppress(ValueError):
                signal.signal(number, handler)


@functools.cache
def _libc(name: str, c_type: str) -> Any:
    library: Any = _cffi_backend.load_library(None)
    return library.load_function(ffi.typeof(c_type), name)


@functools.cache
def _is_a_drivers(handler: int) -> bool:
    # A Dl_info has four pointers, and the first is to the library's path.
    info = ffi.new("char *[4]")
    if not _libc("dladdr", "int(*)(uintptr_t, void *)")(handler, info):
        return False
    return bool(compilers.LIBRARY.search(os.path.basename(os.fsdecode(ffi.string(info[0])))))
