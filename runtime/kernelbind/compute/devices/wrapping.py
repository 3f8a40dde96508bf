"""Makes a buffer of memory that exists already, without a copy."""

from __future__ import annotations

from typing import Any

from numpy.typing import DTypeLike

from kernelbind.compute import arrays
from kernelbind.compute.devices.backend import Backend
from kernelbind.compute.devices.buffers import Buffer
from kernelbind.compute.devices.foreign import as_argument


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
