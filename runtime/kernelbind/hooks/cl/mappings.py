"""Mapped memory: it is unmapped exactly once, and a view of it may outlast that.

Every map and unmap is made under the API's lock. PoCL loses track of those that threads mix.
"""

from __future__ import annotations

import sys
import weakref
from collections.abc import Sequence
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import ClosedError, InUseError
from kernelbind.hooks.cl import allocations, events, images, mem, platforms
from kernelbind.runtime.cdata import ffi

_ALIGNMENT = 4096
_svm_mappings: weakref.WeakValueDictionary[int, _Mapped] = weakref.WeakValueDictionary()


class _Mapped:
    """Where unmapping may take the driver's memory away, views see a copy of it instead."""

    def __init__(
        self,
        span: rt.Span,
        queue: rt.Resource,
        events: list[rt.Resource],
        is_written: bool,
        lasts: bool,
    ) -> None:
        """``events`` has that of the map, unless that is known to have ended."""
        assert isinstance(span.owner, rt.Resource)
        self.pointer, self.nbytes, self.source = span.pointer, span.nbytes, span.owner
        self.queue, self.events, self.is_written, self.lasts = queue, events, is_written, lasts
        self.is_svm, self.is_mapped = bool(rt.freed_by(self.source)), True
        self.copy: rt.Span | None = None
        # Looked up now, since nothing can be loaded while the interpreter shuts down.
        self.function = "clEnqueueSVMUnmap" if self.is_svm else "clEnqueueUnmapMemObject"
        self.enqueue, self.flush = getattr(queue.lib, self.function), queue.lib.clFlush
        self.event_class, self.new, self.null = cl.Event, cl.raw.ffi.new, ffi.NULL

    def visible(self) -> Any:
        for event in self.events:
            rt.handle_of(cl.Event, event).wait()
        if self.lasts:
            return self.pointer
        with rt.api_of(cl.Event).lock:
            if not self.is_mapped:
                raise ClosedError("This Mapping is closed")
            if self.copy is None:
                memory = ffi.new_allocator(should_clear_after_alloc=False)(
                    "char[]", self.nbytes + _ALIGNMENT
                )
                ffi.memmove((copy := self.copy_in(memory)).pointer, self.pointer, self.nbytes)
                self.copy = copy
            return self.copy.pointer

    def copy_in(self, memory: Any) -> rt.Span:
        """The part of ``memory`` that is aligned as the driver's is."""
        start = memory + (rt.address(self.pointer) - rt.address(memory)) % _ALIGNMENT
        return rt.Span(start, self.nbytes, memory)

    def release(self) -> bool:
        """Hands the driver what was written. Returns whether the caller is the one to unmap."""
        if self.is_mapped and self.copy and self.is_written:
            ffi.memmove(self.pointer, self.copy.pointer, self.nbytes)
        was_mapped, self.is_mapped = self.is_mapped, False
        return was_mapped

    def await_writers(self) -> None:
        """A command may have been given the copy to read into."""
        if (copy := self.copy) and self.is_written and self.is_mapped:
            events.pending().drain(lambda thing: _lies_in(thing, copy))

    def unmap(self) -> None:
        self.await_writers()
        self.end()

    def end(self) -> None:
        api, queue, written = rt.api_of(self.event_class), self.queue, self.new("cl_event *")
        target = [] if self.is_svm else [self.source.pointer]
        after = [event.pointer for event in self.events]
        with api.lock:
            if not self.is_mapped:
                return
            done = api.pending.begin(self.event_class, written, queue, self.source, *self.events)
            self.release()
            status = self.enqueue(
                queue.pointer, *target, self.pointer, len(after), after or self.null, written
            )
            if status:
                api.pending.withdraw(done, written)
            api.check(status, self.function)
        self.flush(queue.pointer)
        api.pending.issued(done)
        if sys.is_finalizing():
            api.pending.wait(done)


def _lies_in(thing: object, memory: rt.Span) -> bool:
    is_address = isinstance(thing, ffi.CData) and ffi.typeof(thing).kind in ("array", "pointer")
    return is_address and rt.overlap(rt.Span(thing, 1), memory)


@rt.remembered
def maps_in_place(queue: cl.CommandQueue) -> bool:
    """Whether a map points into the object's own storage. No query tells, so this goes by name."""
    return all(
        device.type & cl.DeviceType.CPU
        and (platforms.is_pocl(device) or device.platform.vendor.startswith("Intel"))
        for device in queue.context.devices
    )


def _mapping(
    span: rt.Span,
    queue: cl.CommandQueue,
    flags: int,
    event: cl.Event,
    is_hosts: bool,
    pitches: tuple[int, int] = (0, 0),
) -> rt.Mapping:
    is_written = bool(flags & (cl.MapFlags.WRITE | cl.MapFlags.WRITE_INVALIDATE_REGION))
    lasts = is_hosts or maps_in_place(queue)
    mapped = _Mapped(span, rt.resource(queue), [rt.resource(event)], is_written, lasts)
    resource = rt.Resource(span.pointer, mapped.queue.lib, lambda _: mapped.end(), [span.owner])
    if mapped.is_svm:
        _svm_mappings[rt.address(span.pointer)] = mapped
    return rt.mapping_of(resource, mapped, span.nbytes, not is_written, pitches)


def _settled(light: Any, address: int, nbytes: int) -> rt.Resource:
    """Takes over a mapping that C has made."""
    source, event = rt.handle_of(cl.Mem, light.source), light.event
    waited = [rt.resource(rt.handle_of(cl.Event, event))] if event.address else []
    span = rt.Span(ffi.cast("void *", address), nbytes, rt.resource(source))
    mapped = _Mapped(span, event.parent, waited, light.is_written, light.lasts)
    resource = rt.Resource(span.pointer, mapped.queue.lib, None, [span.owner])
    rt.MAPPED.set(resource, mapped)
    with rt.api_of(source).lock:
        if light.successor is None:
            mapped.copy = light.copy and mapped.copy_in(ffi.from_buffer(light.copy))
            mapped.is_mapped, light.successor = light.is_mapped, resource
            resource.destroy = lambda _: mapped.end()
    successor: rt.Resource = light.successor
    return successor


rt.share("cl", Mapping=rt.light_mapping_class(_settled))


def of_buffer(
    pointer: Any, queue: cl.CommandQueue, buffer: cl.Mem, flags: int, size: int, event: cl.Event
) -> rt.Mapping:
    span = rt.Span(pointer, size, rt.resource(buffer))
    return _mapping(span, queue, flags, event, bool(mem.facts(buffer).host_address))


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
    span, is_hosts = rt.Span(pointer, size, rt.resource(image)), bool(mem.facts(image).host_address)
    return _mapping(span, queue, flags, event, is_hosts, (row_pitch, slice_pitch))


def require_unmapped(memory: rt.Span) -> None:
    """NVIDIA's driver doesn't count the maps of an address, so the first unmap would end all."""
    mapped = _svm_mappings.get(rt.address(memory.pointer))
    if mapped and mapped.is_mapped:
        raise InUseError("svm_ptr is mapped already. Close that mapping first.")


def of_svm(
    queue: cl.CommandQueue, memory: rt.Span, flags: int, size: int, event: cl.Event
) -> rt.Mapping:
    assert isinstance(memory.owner, rt.Resource)
    origin = rt.ORIGIN.get(memory.owner)
    return _mapping(
        memory._replace(nbytes=size), queue, flags, event, bool(origin and origin.viewable)
    )


def _state(mapping: Any) -> _Mapped:
    mapped = rt.MAPPED.get(rt.use(mapping, rt.Mapping, "mapping"))
    assert isinstance(mapped, _Mapped)
    return mapped


def surrender(mapping: Any, memory: cl.Mem) -> rt.Span:
    if _state(mapping).source.pointer != rt.resource(memory).pointer:
        raise ValueError("mapping is not one of memobj")
    return _surrender(mapping)


def surrender_svm(queue: cl.CommandQueue, mapping: Any) -> rt.Span:
    if not _state(mapping).is_svm:
        raise ValueError("mapping is not one of an SVM allocation")
    source, context = rt.Span(None, 0, _state(mapping).source), platforms.context_address(queue)
    rt.require_freed_by(source, "mapping", allocations.SVM, context)
    return _surrender(mapping)


def _surrender(mapping: rt.Mapping) -> rt.Span:
    """It counts as unmapped before the call, so that an interrupt can't unmap it twice."""
    mapped = _state(mapping)
    mapped.await_writers()
    if not mapped.release():
        raise ClosedError("mapping: the Mapping is closed")
    return rt.Span(mapped.pointer, mapped.nbytes, [mapped.source, mapped, weakref.ref(mapping)])


def reclaim(surrendered: rt.Span) -> None:
    """The unmapping has failed."""
    assert isinstance(surrendered.owner, list)
    surrendered.owner[1].is_mapped = True


def close(surrendered: rt.Span) -> None:
    assert isinstance(surrendered.owner, list)
    surrendered.owner[2]().close()
