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
from kernelbind.hooks.cl import allocations, images, platforms
from kernelbind.hooks.cl.events import tracker_of
from kernelbind.hooks.cl.mem import facts
from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.memory import VOID_POINTER, mapping_of
from kernelbind.runtime.primitives import new_block
from kernelbind.runtime.references import resource
from kernelbind.runtime.resources import Resource, new_resource
from kernelbind.runtime.spans import Span, span_at

_ALIGNMENT = 4096
_uninitialised = ffi.new_allocator(should_clear_after_alloc=False)
_svm_mappings: weakref.WeakValueDictionary[int, _Mapped] = weakref.WeakValueDictionary()


class _Mapped:
    """Where unmapping may take the driver's memory away, views see a copy of it instead."""

    def __init__(
        self, span: Span, queue: cl.CommandQueue, flags: int, event: cl.Event, is_hosts: bool
    ) -> None:
        assert isinstance(span.owner, Resource)
        self.address, self.nbytes, self.source = span.address, span.nbytes, span.owner
        self.queue, self.event, self.tracker = resource(queue), resource(event), tracker_of(queue)
        lib = self.queue.lib
        self.is_written = bool(int(flags) & (lib.CL_MAP_WRITE | lib.CL_MAP_WRITE_INVALIDATE_REGION))
        self.lasts = is_hosts or self.tracker.quirks.maps_in_place
        self.is_svm, self.is_mapped = rt.origin_of(self.source) is not None, True
        self.is_ready = False
        self.copy: Span | None = None
        # Looked up now, since nothing can be loaded while the interpreter shuts down.
        self.function = "clEnqueueSVMUnmap" if self.is_svm else "clEnqueueUnmapMemObject"
        self.event_class, self.api = type(event), rt.api_of(queue)
        self.enqueue = self.api.library.function(lib, self.function)

    def visible(self) -> int:
        if not self.is_ready:
            self.tracker.wait(self.event)
            self.tracker.check(self.event, "clWaitForEvents")
            self.is_ready = True
        if self.lasts:
            return self.address
        with self.api.lock:
            if not self.is_mapped:
                raise ClosedError("This Mapping is closed")
            if self.copy is None:
                # The copy is aligned as the driver's memory is.
                memory = _uninitialised("char[]", self.nbytes + _ALIGNMENT)
                start = memory + (self.address - rt.address(memory)) % _ALIGNMENT
                ffi.memmove(start, ffi.cast(VOID_POINTER, self.address), self.nbytes)
                self.copy = Span(start, self.nbytes, memory)
            return self.copy.address

    def release(self) -> bool:
        """Hands the driver what was written. Returns whether the caller is the one to unmap."""
        if self.is_mapped and self.copy is not None and self.is_written:
            ffi.memmove(ffi.cast(VOID_POINTER, self.address), self.copy.pointer, self.nbytes)
        was_mapped, self.is_mapped = self.is_mapped, False
        return was_mapped

    def await_writers(self) -> None:
        """A command may have been given the copy to read into."""
        if self.copy is not None and self.is_written and self.is_mapped:
            self.api.pending.drain(self._lies_in_copy)

    def _lies_in_copy(self, thing: object) -> bool:
        return isinstance(thing, Span) and self.copy is not None and rt.overlap(thing, self.copy)

    def unmap(self) -> None:
        self.await_writers()
        self.end()

    def end(self) -> None:
        if not self.is_mapped:
            return
        after, is_last = new_block(8), sys.is_finalizing()
        after.store_word(self.event.address)
        waits = [0, 0] if self.is_ready else [1, after.address]
        target = [self.address] if self.is_svm else [self.source.address, self.address]
        with self.api.lock:
            if not self.is_mapped:
                return
            command = self.api.pending.begin(self.event_class, self.queue, (self.source,), is_last)
            self.release()
            words = self.queue.address, *target, *waits, command.event_address()
            if status := self.enqueue.call_with(words):
                command.withdraw()
                self.api.check(status, self.function)
        self.tracker.flush()
        event = command.issue()
        if is_last:
            self.tracker.wait(resource(event))

    def __call__(self, pointer: object) -> None:
        """It is its mapping's destructor."""
        self.end()


def _mapping(mapped: _Mapped, pitches: tuple[int, int] = (0, 0)) -> rt.Mapping:
    held = new_resource(mapped.address, VOID_POINTER, mapped.queue.lib, [mapped.source])
    held.destroy = mapped
    if mapped.is_svm:
        _svm_mappings[mapped.address] = mapped
    return mapping_of(held, mapped, mapped.nbytes, not mapped.is_written, pitches)


def of_buffer(
    pointer: Any, queue: cl.CommandQueue, buffer: cl.Mem, flags: int, size: int, event: cl.Event
) -> rt.Mapping:
    span = span_at(rt.address(pointer), size, resource(buffer))
    return _mapping(_Mapped(span, queue, flags, event, facts(buffer).host_address != 0))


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
    span = span_at(rt.address(pointer), size, resource(image))
    mapped = _Mapped(span, queue, flags, event, facts(image).host_address != 0)
    return _mapping(mapped, (row_pitch, slice_pitch))


def require_unmapped(memory: Span) -> None:
    """NVIDIA's driver doesn't count the maps of an address, so the first unmap would end all."""
    mapped = _svm_mappings.get(memory.address)
    if mapped and mapped.is_mapped:
        raise InUseError("svm_ptr is mapped already. Close that mapping first.")


def of_svm(
    queue: cl.CommandQueue, memory: Span, flags: int, size: int, event: cl.Event
) -> rt.Mapping:
    origin = rt.origin_of(memory.owner)
    is_hosts = origin is not None and origin.viewable
    return _mapping(_Mapped(memory.first(size), queue, flags, event, is_hosts))


def _state(mapping: Any) -> _Mapped:
    mapped = rt.MAPPED.get(rt.use(mapping, rt.Mapping, "mapping"))
    assert isinstance(mapped, _Mapped)
    return mapped


def surrender(mapping: Any, memory: cl.Mem) -> Span:
    if _state(mapping).source.address != resource(memory).address:
        raise ValueError("mapping is not one of memobj")
    return _surrender(mapping)


def surrender_svm(queue: cl.CommandQueue, mapping: Any) -> Span:
    if not _state(mapping).is_svm:
        raise ValueError("mapping is not one of an SVM allocation")
    source, context = span_at(0, 0, _state(mapping).source), platforms.context_address(queue)
    rt.require_freed_by(source, "mapping", allocations.SVM, context)
    return _surrender(mapping)


def _surrender(mapping: rt.Mapping) -> Span:
    """It counts as unmapped before the call, so that an interrupt can't unmap it twice."""
    mapped = _state(mapping)
    mapped.await_writers()
    if not mapped.release():
        raise ClosedError("mapping: the Mapping is closed")
    return span_at(mapped.address, mapped.nbytes, [mapped.source, mapped, weakref.ref(mapping)])


def reclaim(surrendered: Span) -> None:
    """The unmapping has failed."""
    assert isinstance(surrendered.owner, list)
    surrendered.owner[1].is_mapped = True


def close(surrendered: Span) -> None:
    assert isinstance(surrendered.owner, list)
    surrendered.owner[2]().close()
