"""Guards on creating memory objects, and what other guards need to know of one."""

from __future__ import annotations

from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.hooks.cl import platforms
from kernelbind.runtime.references import resource

_CORE_FLAGS = (1 << 13) - 1
_PATTERN_SIZES = [1 << power for power in range(8)]
_IS_SPLIT = rt.Fact[bool]()


class Facts:
    """What never changes about a memory object."""

    def __init__(self, memory: cl.Mem) -> None:
        self.type, self.size, self.host_address = memory.type, memory.size, memory.host_ptr
        self.is_buffer = self.type == cl.MemObjectType.BUFFER
        self.context = platforms.context_address(memory)


def facts(memory: cl.Mem) -> Facts:
    held = resource(memory)
    if held.description is None:
        held.description = Facts(memory)
    known: Facts = held.description
    return known


def require_buffer(memory: cl.Mem, name: str = "buffer") -> Facts:
    known = facts(memory)
    if not known.is_buffer:
        raise TypeError(f"{name} must be a buffer, not {known.type.name}")
    return known


def buffer_size(memory: cl.Mem, name: str) -> int:
    return require_buffer(memory, name).size


def check_pattern(repeated: rt.Span, size: int) -> None:
    if repeated.nbytes not in _PATTERN_SIZES:
        raise ValueError(f"pattern must have 1, 2, 4 ... or 128 bytes, not {repeated.nbytes}")
    if size % repeated.nbytes:
        raise ValueError(f"size must be a multiple of the pattern's {repeated.nbytes} bytes")


def require_pipe(memory: cl.Mem) -> None:
    if facts(memory).type != cl.MemObjectType.PIPE:
        raise TypeError(f"this Mem is no pipe: it is {facts(memory).type.name}")


def check_pipe_size(packet_size: int, packets: int) -> None:
    if not 0 < packet_size * (packets + 1) < 2**31:
        raise ValueError("pipe_packet_size times pipe_max_packets must be from 1 to 2**31")


def host_memory(value: Any, flags: int) -> rt.Span:
    """The driver goes on using the memory only under USE_HOST_PTR, and may then write to it."""
    if int(flags) & ~_CORE_FLAGS:
        raise ValueError("flags has an extension's bits, which may change what host_ptr means")
    if _uses_host_memory(flags):
        return rt.writable(value, "host_ptr")
    return rt.readable(value, "host_ptr")


def _uses_host_memory(flags: int) -> bool:
    # The operators of Python's flags take longer than the driver's call.
    return bool(int(flags) & cl.raw.Lib.CL_MEM_USE_HOST_PTR)


def keep_host_memory(created: cl.Mem, flags: int, host: rt.Span | None) -> None:
    if host is not None and _uses_host_memory(flags):
        rt.resource(created).parents.append(host)


def check_sub_buffer(buffer: cl.Mem, region: rt.Span) -> None:
    c = region.pointer
    end, size = c.origin + c.size, require_buffer(buffer).size
    if end > size:
        raise ValueError(f"region ends at byte {end}, but the buffer has {size}")
    _IS_SPLIT.set(buffer, True)


def shares_storage(buffer: cl.Mem) -> bool:
    """Whether it is a sub-buffer, or may have one."""
    return bool(_IS_SPLIT.get(buffer) or buffer.associated_memobject)


def refuse_surface_query(selector: int) -> None:
    """Intel's GPU driver crashes unless the object is a video surface, which only raw can make."""
    lib = cl.raw.Lib
    if selector in (lib.CL_MEM_VA_API_MEDIA_SURFACE_INTEL, lib.CL_IMAGE_VA_API_PLANE_INTEL):
        raise ValueError("param_name: only the raw layer can ask about a VA-API surface")
