"""Keeps C from calling into a Python that has shut down.

Intel's OpenCL runtime destroys what is left as the process ends, and calls the destructor
callbacks then. No Python code can decline that call. So C is given a jump to the callback,
which becomes a return at exit.
"""

import atexit
import os
import sys
from typing import Any

from kernelbind.runtime.cdata import ffi

_LOAD_RAX, _JUMP_TO_RAX, _RETURN = b"\x48\xb8", b"\xff\xe0", 0xC3
_gates: list[Any] = []


def gated(callback: Any) -> Any:
    """For a callback without a result. Only Linux on x86-64 has the gate."""
    if sys.platform != "linux" or os.uname().machine != "x86_64":
        return callback
    import ctypes
    import mmap

    page = mmap.mmap(-1, mmap.PAGESIZE, mmap.MAP_PRIVATE, mmap.PROT_WRITE | mmap.PROT_EXEC)
    page.write(
        _LOAD_RAX + int(ffi.cast("uintptr_t", callback)).to_bytes(8, "little") + _JUMP_TO_RAX
    )
    # The page must outlast the interpreter.
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(page))
    _gates.append((page, callback))
    return ffi.cast(ffi.typeof(callback), ffi.from_buffer(page))


@atexit.register
def _shut() -> None:
    """Registered before any API's own exit function, so it runs after them."""
    for page, _ in _gates:
        page[0] = _RETURN
