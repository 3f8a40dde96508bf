"""Guards on creating memory objects, and what other guards need to know of one."""

from __future__ import annotations

import sys
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.hooks.cl import allocations, platforms, quirks
from kernelbind.hooks.cl.sub_buffers import PartReleaser
from kernelbind.runtime.buffers import word_of
from kernelbind.runtime.enums import twin
from kernelbind.runtime.memory_limits import may_refuse_memory
from kernelbind.runtime.references import resource
from kernelbind.runtime.resources import Resource

_CORE_FLAGS = (1 << 13) - 1
_PATTERN_SIZES = [1 << power for power in range(8)]
_Lib = cl.raw.Lib
_BUFFER = _Lib.CL_MEM_OBJECT_BUFFER
_USE_HOST_PTR, _ALLOC_HOST_PTR = _Lib.CL_MEM_USE_HOST_PTR, _Lib.CL_MEM_ALLOC_HOST_PTR
_ANY_HOST_PTR = _USE_HOST_PTR | _ALLOC_HOST_PTR | _Lib.CL_MEM_COPY_HOST_PTR
_SURFACE_SELECTORS = _Lib.CL_MEM_VA_API_MEDIA_SURFACE_INTEL, _Lib.CL_IMAGE_VA_API_PLANE_INTEL
# The keys of two facts, which hold for an object and for all that is made from it.
_HAS_ADDED_FLAG, _IS_ON_COARSE_SVM = object(), object()
# For flags to which ALLOC_HOST_PTR was added, an object that no caller has.
_amended_flags: dict[int, int] = {}


class Facts:
    """What the guards know of a memory object."""

    def ask(self, memory: cl.Mem) -> None:
        self._start(memory.type, memory.size, platforms.context_address(memory))
        held, self.host_address = resource(memory), memory.host_ptr
        self.is_hosts = self.host_address != 0 and not _inherits(held, _IS_ON_COARSE_SVM)
        if self.host_address and self.is_buffer and rt.Span in map(type, held.parents):
            is_askew = quirks.of_context(memory.context).counts_sub_buffers_from_the_svm
            self.start_in_svm = memory.offset if is_askew else 0

    def _start(self, kind: cl.MemObjectType, size: int, context: int) -> None:
        self.type, self.size, self.context = kind, size, context
        self.is_buffer, self.is_split, self.host_address = kind == _BUFFER, False, 0
        self.is_hosts = False
        """Whether the host may reach its storage while that is not mapped."""
        self.start_in_svm = 0
        """What must be added to a sub-buffer's origin, where the driver counts from the SVM."""
        # These two are asked for when they are first needed.
        self.flags: Any = None
        self.parent_address: int | None = None
        self.part_releaser: PartReleaser | None = None


def facts(memory: cl.Mem) -> Facts:
    held = resource(memory)
    noted = held.description
    if type(noted) is Facts:
        return noted
    known = Facts.__new__(Facts)
    if noted is None:
        known.ask(memory)
    else:
        whole, size = _whole_of(held), word_of(noted, 1)
        known._start(whole.type, size, whole.context)  # noqa: SLF001
    held.description = known
    return known


def _whole_of(sub_buffer: Resource) -> Facts:
    parent: Any = sub_buffer.parents[0]
    whole: Facts = parent.description
    return whole


def _inherits(held: Resource, key: object) -> bool:
    if held.fact(key):
        return True
    for parent in held.parents:  # noqa: SIM110
        if isinstance(parent, Resource) and _inherits(parent, key):
            return True
    return False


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
    _require_core_flags(flags)
    if _uses_host_memory(flags):
        return rt.writable(value, "host_ptr")
    return rt.readable(value, "host_ptr")


def buffer_memory(context: cl.Context, value: Any, flags: int) -> rt.Span:
    """A buffer may also lie on SVM or USM that the host can't reach without a map or a copy."""
    if not (isinstance(value, rt.Allocation) and _uses_host_memory(flags)) or value.host_accessible:
        return host_memory(value, flags)
    _require_core_flags(flags)
    span = rt.device_span(value, "host_ptr", resource(context).lib)
    free = allocations.USM if rt.freed_by(span.owner) == allocations.USM else allocations.SVM
    rt.require_freed_by(span, "host_ptr", free, int(context))
    return span


def _require_core_flags(flags: int) -> None:
    if int(flags) & ~_CORE_FLAGS:
        raise ValueError("flags has an extension's bits, which may change what host_ptr means")


def _uses_host_memory(flags: int) -> bool:
    # The operators of Python's flags take longer than the driver's call.
    return bool(int(flags) & _USE_HOST_PTR)


def allocating_flags(context: cl.Context, flags: int, description: rt.Span | None = None) -> int:
    """Has the driver allocate now, where a failure at the first use would crash."""
    if not quirks.of_context(context).crashes_if_first_use_cannot_allocate:
        return flags
    if not may_refuse_memory():
        # The flag has a price: PyOpenCL can't slice a buffer that has it.
        return flags
    number = int(flags)
    if number & _ANY_HOST_PTR or (description is not None and description.pointer.mem_object):
        return flags
    number |= _ALLOC_HOST_PTR
    if number not in _amended_flags:
        _amended_flags.setdefault(number, twin(cl.MemFlags(number)))
    return _amended_flags[number]


def given_flags(memory: cl.Mem) -> cl.MemFlags:
    """Returns the driver's answer without the flag that :func:`allocating_flags` has added."""
    known = facts(memory)
    if known.flags is None:
        flags = rt.one(cl.raw.ffi, "cl_mem_flags", memory.get_info(cl.MemInfo.FLAGS, size=8))
        if _inherits(resource(memory), _HAS_ADDED_FLAG):
            flags &= ~_ALLOC_HOST_PTR
        known.flags = cl.MemFlags(flags)
    given: cl.MemFlags = known.flags
    return given


def parent_of(memory: cl.Mem) -> cl.Mem | None:
    """For a buffer on SVM and its parts, Intel's runtime names an invalid handle."""
    known, held = facts(memory), resource(memory)
    if known.parent_address is None:
        c_type = cl.raw.ffi.typeof("cl_mem")
        answer = memory.get_info(cl.MemInfo.ASSOCIATED_MEMOBJECT, size=cl.raw.ffi.sizeof(c_type))
        address = int.from_bytes(answer, sys.byteorder)
        for each in held.parents if address and known.is_buffer else ():
            if isinstance(each, rt.Span):
                address = 0
            elif isinstance(each, Resource) and each.has_type(c_type):
                address = each.address
        known.parent_address = address
    if not known.parent_address:
        return None
    return rt.borrow(cl.Mem, cl.raw.ffi.cast("cl_mem", known.parent_address), held.lib)


def keep_host_memory(created: cl.Mem, flags: int, host: rt.Span | None) -> None:
    if host is None:
        if _amended_flags.get(flags) is flags:
            resource(created).facts()[_HAS_ADDED_FLAG] = True
    elif _uses_host_memory(flags):
        held = resource(created)
        held.parents.append(host)
        if rt.origin_of(host.owner) is not None:
            held.facts()[_IS_ON_COARSE_SVM] = True


def check_sub_buffer(buffer: cl.Mem, region: rt.Span) -> None:
    origin, size, known = word_of(region, 0), word_of(region, 1), require_buffer(buffer)
    room = known.size
    if origin > room or size > room - origin:
        end = sum([origin, size])
        raise ValueError(f"region ends at byte {end}, but the buffer has {room}")
    if not known.is_split and quirks.of_context(buffer.context).frees_sub_buffers_unsafely:
        known.part_releaser = known.part_releaser or PartReleaser(resource(buffer).lib)
    known.is_split = True
    if known.start_in_svm:
        # This is the call's own copy of the struct.
        region.pointer.origin += known.start_in_svm


def note_sub_buffer(created: cl.Mem, region: rt.Span) -> None:
    held = resource(created)
    whole = _whole_of(held)
    if whole.part_releaser is not None:
        held.destroy = whole.part_releaser
    if not whole.host_address:
        # All its facts follow from this and from its buffer's, should they be needed.
        held.description = region


def shares_storage(buffer: cl.Mem) -> bool:
    """Whether it is a sub-buffer, or may have one."""
    return bool(facts(buffer).is_split or buffer.associated_memobject)


def refuse_surface_query(selector: int) -> None:
    """Intel's GPU driver crashes unless the object is a video surface, which only raw can make."""
    if selector in _SURFACE_SELECTORS:
        raise ValueError("param_name: only the raw layer can ask about a VA-API surface")
