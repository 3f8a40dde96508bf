"""Recognises other libraries' queues and memory. It imports no library that the program has not."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Any

from numpy.typing import DTypeLike

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.devices.backend import Backend
from kernelbind.compute.devices.buffers import Buffer
from kernelbind.errors import NotAvailableError

_PYOPENCL_MEMORY = "MemoryObjectHolder", "SVMPointer"
_BRIDGE = "kernelbind.compute.devices.opencl.pyopencl_bridge"


def _is_of(value: object, module: str, name: str) -> bool:
    cls = getattr(sys.modules.get(module), name, None)
    return cls is not None and isinstance(value, cls)


def is_pyopencl(value: object, *names: str) -> bool:
    return any(_is_of(value, "pyopencl", name) for name in names)


def pyopencl_bridge(backend: Backend) -> ModuleType:
    if backend.api != "cl":
        raise NotAvailableError(f"PyOpenCL can't work with {backend.name} on Level Zero")
    if _BRIDGE not in sys.modules:
        __import__(_BRIDGE)
    return sys.modules[_BRIDGE]


def as_queue(queue: Any) -> tuple[str, Any]:
    """Returns the name of its API, and the typed layer's handle."""
    if is_pyopencl(queue, "CommandQueue"):
        from kernelbind import cl

        return "cl", cl.CommandQueue.from_address(queue.int_ptr)
    for api, name in ("cl", "CommandQueue"), ("ze", "CommandList"):
        if _is_of(queue, f"kernelbind.{api}", name):
            return api, queue
    wanted = "a pyopencl.CommandQueue, a cl.CommandQueue or an immediate ze.CommandList"
    raise rt.wrong_type("queue", wanted, queue)


def as_argument(backend: Backend, value: Any, name: str) -> Any:
    """Returns what we take in the place of PyOpenCL's array or memory, or else ``value``."""
    is_array = _is_of(value, "pyopencl.array", "Array")
    if not (is_array or is_pyopencl(value, *_PYOPENCL_MEMORY)):
        return value
    if backend.api != "cl":
        raise ValueError(f"{name} belongs to another context: it is OpenCL's, not Level Zero's")
    bridge = pyopencl_bridge(backend)
    return (bridge.buffer_of if is_array else bridge.memory_of)(backend, value, name)


def wrap(backend: Backend, given: Any, shape: Any, dtype: DTypeLike | None) -> Buffer:
    ours, link = as_argument(backend, given, "memory"), None
    if isinstance(ours, Buffer):
        ours._use("memory")
        memory, start, _ = backend.adopt(ours._memory, "memory")
        offset, nbytes, link = start + ours._offset, ours.nbytes, ours._link
        if shape is None and dtype is None:
            shape = ours.shape
        dtype = ours.dtype if dtype is None else dtype
    else:
        memory, offset, nbytes = backend.adopt(ours, "memory")
    dtype = "u1" if dtype is None else dtype
    if shape is None:
        item = arrays.layout((), dtype)
        shape, rest = divmod(nbytes, item.nbytes)
        if rest:
            raise ValueError(f"memory has {nbytes} bytes, which is no whole number of {item.dtype}")
    layout = arrays.layout(shape, dtype)
    if layout.nbytes > nbytes:
        raise ValueError(
            f"{layout.dtype}{list(layout.shape)} takes {layout.nbytes} bytes, "
            f"and memory has {nbytes}"
        )
    buffer = Buffer(backend, layout, memory, offset)
    buffer._link = link
    return buffer
