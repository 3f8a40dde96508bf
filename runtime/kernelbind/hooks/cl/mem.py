"""Guards on creating memory objects, and what other guards need to know of one."""

from __future__ import annotations

import contextlib
import sys
from typing import Any, NamedTuple

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import ClosedError
from kernelbind.hooks.cl import platforms

_CORE_FLAGS = (1 << 13) - 1
_PATTERN_SIZES = [1 << power for power in range(8)]
_IS_PLAIN, _IS_SPLIT = rt.Fact[bool](), rt.Fact[bool]()


class Facts(NamedTuple):
    type: cl.MemObjectType
    size: int
    host_address: int


@rt.remembered
def facts(memory: cl.Mem) -> Facts:
    return Facts(memory.type, memory.size, memory.host_ptr)


def note_if_plain(memory: cl.Mem) -> bool:
    """A plain buffer lies in the driver's own memory, which the driver keeps for its commands."""
    known = facts(memory)
    is_plain = known.type == cl.MemObjectType.BUFFER and not known.host_address
    if _IS_PLAIN.setdefault(memory, is_plain):
        rt.vouch(memory, token(memory), known.size)
    return is_plain


def token(handle: rt.Handle) -> object:
    """What the plain buffers of one context have in common."""
    return sys.intern(f"cl {platforms.context_address(handle)}")


def note_created(created: cl.Mem, context: cl.Context, flags: int, size: int) -> None:
    """The context gets the token too, for the buffers that C makes of it."""
    if rt.api_of(context).is_fast and not int(flags) & (
        ~_CORE_FLAGS | int(cl.MemFlags.USE_HOST_PTR)
    ):
        with contextlib.suppress(ClosedError):
            rt.vouch(context, token(context))
            rt.vouch(created, token(context), size)
            _IS_PLAIN.set(created, True)


def is_plain(bound: object) -> bool:
    """C makes only plain buffers, and light ones of them."""
    if not isinstance(bound, rt.Resource):
        return isinstance(bound, rt.Light)
    known = _IS_PLAIN.get(bound)
    return any(isinstance(each, rt.Light) for each in bound.parents) if known is None else known


def require_buffer(memory: cl.Mem, name: str = "buffer") -> Facts:
    known = facts(memory)
    if known.type != cl.MemObjectType.BUFFER:
        raise TypeError(f"{name} must be a buffer, not {known.type.name}")
    return known


def buffer_size(memory: cl.Mem, name: str) -> int:
    if _IS_PLAIN.get(memory) is not False and rt.api_of(memory).is_fast:
        note_if_plain(memory)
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
    if flags & ~_CORE_FLAGS:
        raise ValueError("flags has an extension's bits, which may change what host_ptr means")
    if flags & cl.MemFlags.USE_HOST_PTR:
        return rt.writable(value, "host_ptr")
    return rt.readable(value, "host_ptr")


def keep_host_memory(created: cl.Mem, flags: int, host: rt.Span | None) -> None:
    if host is not None and flags & cl.MemFlags.USE_HOST_PTR:
        rt.resource(created).parents.append(host)


def check_sub_buffer(buffer: cl.Mem, region: rt.Span) -> None:
    end, size = region.pointer.origin + region.pointer.size, require_buffer(buffer).size
    if end > size:
        raise ValueError(f"region ends at byte {end}, but the buffer has {size}")
    _IS_SPLIT.set(buffer, True)


def shares_storage(buffer: cl.Mem) -> bool:
    """Whether it is a sub-buffer, or may have one."""
    return bool(_IS_SPLIT.get(buffer) or buffer.associated_memobject)


def refuse_surface_query(selector: int) -> None:
    """Intel's GPU driver crashes unless the object is a video surface, which only raw can make."""
    if selector in (cl.MemInfo.VA_API_MEDIA_SURFACE_INTEL, cl.ImageInfo.VA_API_PLANE_INTEL):
        raise ValueError("param_name: only the raw layer can ask about a VA-API surface")


rt.share("cl", note_created=note_created)
