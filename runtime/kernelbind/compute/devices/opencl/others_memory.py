"""Turns the typed layer's memory into the whole buffer on which a Buffer's commands work."""

from __future__ import annotations

from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt

_IN_PLACE = cl.MemFlags.READ_WRITE | cl.MemFlags.USE_HOST_PTR


def as_buffer(context: cl.Context, memory: Any, name: str) -> tuple[cl.Mem, int, int]:
    """Returns a reference of its own, and the offset and the size of ``memory`` in that."""
    lib = rt.resource(context).lib
    if isinstance(memory, cl.Allocation):
        return _on_allocation(
            context, rt.use(memory, cl.Allocation, name, lib), memory.nbytes, name
        )
    if not isinstance(memory, cl.Mem):
        raise rt.wrong_type(name, "a PyOpenCL array, a cl.Mem or an Allocation", memory)
    held = rt.use(memory, cl.Mem, name, lib)
    if memory.type != cl.MemObjectType.BUFFER:
        raise TypeError(f"{name} must be a buffer, not {memory.type.name}")
    # A slice needs a sub-buffer, and OpenCL makes none of another sub-buffer.
    if (whole := memory.associated_memobject) is not None:
        return whole, memory.offset, memory.size
    return rt.handle_of(cl.Mem, held), 0, memory.size


def _on_allocation(
    context: cl.Context, part: rt.Resource, nbytes: int, name: str
) -> tuple[cl.Mem, int, int]:
    """A buffer on the start of an allocation has that very memory as its storage."""
    origin, whole = rt.origin_of(part), part
    if origin is None:
        raise ValueError(f"{name} must be shared virtual or unified shared memory")
    while isinstance(parent := whole.parents[0], rt.Resource) and parent.origin is origin:
        whole = parent
    buffer = context.create_buffer(_IN_PLACE, host_ptr=rt.allocation_of(whole, origin.nbytes))
    return buffer, part.address - whole.address, nbytes
