"""Mapped memory: objects that can be viewed, and that are unmapped exactly once."""

from __future__ import annotations

import sys
import weakref
from collections.abc import Sequence
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import InUseError
from kernelbind.hooks.cl import allocations, events, images, platforms

_svm_mappings: weakref.WeakValueDictionary[int, rt.Resource] = weakref.WeakValueDictionary()


def of_buffer(
    pointer: Any, queue: cl.CommandQueue, buffer: cl.Mem, flags: int, size: int, event: cl.Event
) -> rt.Mapping:
    return _mapping(pointer, queue, buffer._use(), flags, size, event)


def of_image(
    pointer: Any,
    queue: cl.CommandQueue,
    image: cl.Mem,
    flags: int,
    region: Sequence[int],
    row_pitch: int,
    slice_pitch: int,
    event: cl.Event,
) -> rt.Mapping:
    size = images.span_of(image, region, row_pitch, slice_pitch if region[1:] != [1, 1] else 0)
    return _mapping(pointer, queue, image._use(), flags, size, event, (row_pitch, slice_pitch))


def require_unmapped(memory: rt.Span) -> None:
    """NVIDIA's driver doesn't count the maps of an address, so the first unmap would end all."""
    if rt.address(memory.pointer) in _svm_mappings:
        raise InUseError("svm_ptr is mapped already. Close that mapping, and drop its views.")


def of_svm(
    queue: cl.CommandQueue, memory: rt.Span, flags: int, size: int, event: cl.Event
) -> rt.Mapping:
    assert isinstance(memory.owner, rt.Resource)
    mapping = _mapping(memory.pointer, queue, memory.owner, flags, size, event)
    _svm_mappings[int(mapping)] = mapping._use()
    return mapping


def _mapping(
    pointer: Any,
    queue: cl.CommandQueue,
    source: rt.Resource,
    flags: int,
    size: int,
    event: cl.Event,
    pitches: tuple[int, int] = (0, 0),
) -> rt.Mapping:
    lane, mapped, event_class = queue._use(), event._use(), cl.Event
    lib, ffi, is_svm = lane.lib, cl.raw.ffi, bool(rt.freed_by(source))
    function = "clEnqueueSVMUnmap" if is_svm else "clEnqueueUnmapMemObject"
    enqueue, target = getattr(lib, function), [] if is_svm else [source.pointer]

    def unmap(address: Any) -> None:
        done = ffi.new("cl_event *")
        status = enqueue(lane.pointer, *target, address, 1, [mapped.pointer], done)
        event_class._api.check(status, function)
        unmapped = event_class._own(done[0], lib, lane)._use()
        lib.clFlush(lane.pointer)
        if sys.is_finalizing():
            lib.clWaitForEvents(1, done)
        else:
            event_class._api.pending.hold(lane, unmapped, source)

    resource = rt.Resource(pointer, lib, unmap, [source, lane, mapped])
    # The caller may close its own handle of the event.
    completion = event_class._borrow(mapped.pointer, lib)
    readonly = not flags & (cl.MapFlags.WRITE | cl.MapFlags.WRITE_INVALIDATE_REGION)
    return rt.Mapping._create(resource, size, readonly, completion.wait, pitches)


def surrender(mapping: Any, memory: cl.Mem) -> rt.Span:
    if rt.use(mapping, rt.Mapping, "mapping").parents[0] is not memory._use():
        raise ValueError("mapping is not one of memobj")
    events.sweep()
    return rt.surrender(mapping, "mapping")


def surrender_svm(queue: cl.CommandQueue, mapping: Any) -> rt.Span:
    source = rt.use(mapping, rt.Mapping, "mapping").parents[0]
    if not rt.freed_by(source):
        raise ValueError("mapping is not one of an SVM allocation")
    context = platforms.context_address(queue)
    rt.require_freed_by(rt.Span(None, 0, source), "mapping", allocations.SVM, context)
    events.sweep()
    return rt.surrender(mapping, "mapping")


disown = rt.disown
