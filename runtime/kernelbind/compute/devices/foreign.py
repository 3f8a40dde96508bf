"""Recognises other libraries' queues and memory. It imports no library that the program has not."""

from __future__ import annotations

import importlib
import sys
import weakref
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING, Any

from kernelbind import runtime as rt
from kernelbind.compute.devices.backend import Backend
from kernelbind.errors import NotAvailableError

if TYPE_CHECKING:
    from kernelbind.compute.devices.buffers import Buffer

OUR_HANDLE = "kernelbind_handle"
"""The attribute in which one of PyOpenCL's objects keeps our handle of the same C object."""
_PYOPENCL_ARGUMENTS = "MemoryObjectHolder", "SVMPointer", "LocalMemory", "Sampler"
_BRIDGE = "kernelbind.compute.devices.opencl.pyopencl_bridge"
# The arrays that live and have been arguments, by their identities.
_known: dict[int, _Known] = {}


def _is_of(value: object, module: str, name: str) -> bool:
    cls = getattr(sys.modules.get(module), name, None)
    return cls is not None and isinstance(value, cls)


def is_pyopencl(value: object, *names: str) -> bool:
    module = sys.modules.get("pyopencl")
    return module is not None and isinstance(value, tuple([getattr(module, n) for n in names]))


def pyopencl_bridge(backend: Backend) -> ModuleType:
    if backend.api != "cl":
        raise NotAvailableError(f"PyOpenCL can't work with {backend.name} on Level Zero")
    return importlib.import_module(_BRIDGE)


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


class _Known:
    """The buffer for one of PyOpenCL's arrays. It holds the array's memory, and not the array."""

    def __init__(self, backend: Backend, array: Any, buffer: Buffer) -> None:
        self.backend, self.buffer = backend, buffer
        self.data, self.events, self.queue = array.base_data, array.events, array.queue
        self.offset, self.shape, self.strides = array.offset, array.shape, array.strides
        self.dtype = array.dtype
        self.watcher = weakref.ref(array, partial(_known.pop, id(array)))

    def describes(self, backend: Backend, array: Any) -> bool:
        """A program may assign to any of an array's attributes."""
        return (
            self.backend is backend
            and array.base_data is self.data
            and array.dtype is self.dtype
            and array.shape is self.shape
            and array.strides is self.strides
            and array.offset is self.offset
            and array.events is self.events
            and array.queue is self.queue
        )


def as_argument(backend: Backend, value: Any, name: str) -> Any:
    """Returns what we take in the place of one of PyOpenCL's objects, or else ``value``."""
    known = _known.get(id(value))
    if known is not None and known.describes(backend, value):
        return known.buffer
    ours = getattr(value, OUR_HANDLE, None)
    return _convert(backend, value, name) if ours is None else ours


def _convert(backend: Backend, value: Any, name: str) -> Any:
    is_array = _is_of(value, "pyopencl.array", "Array")
    if not (is_array or is_pyopencl(value, *_PYOPENCL_ARGUMENTS)):
        return value
    if backend.api != "cl":
        raise ValueError(f"{name} belongs to another context: it is OpenCL's, not Level Zero's")
    if not is_array:
        return pyopencl_bridge(backend).argument_of(backend, value, name)
    buffer = pyopencl_bridge(backend).buffer_of(backend, value, name)
    _known[id(value)] = _Known(backend, value, buffer)
    return buffer
