"""Mapped memory: it is unmapped exactly once, and a view of it may outlast that.

Every map and unmap is made under the API's lock. PoCL loses track of those that threads mix.

An unmap names only an address, and some drivers can't tell which of its mappings is meant. Such a
driver gets one map of an address at a time. A further mapping is a guest: the driver never hears of
it, and markers stand for its map and its unmap. Unless the driver maps in place, it gets one map of
a whole object at a time, and a guest is a copy that transfers fill and empty.
"""

from __future__ import annotations

import sys
import weakref
from collections.abc import Sequence
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import ClosedError
from kernelbind.hooks.cl import allocations, guest_transfers, images, platforms
from kernelbind.hooks.cl.events import CommandQueueTracker, tracker_of
from kernelbind.hooks.cl.mem import facts, given_flags, parent_of
from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.handles import use
from kernelbind.runtime.memory import MAPPED, VOID_POINTER, mapping_of
from kernelbind.runtime.primitives import Function, new_block
from kernelbind.runtime.references import resource
from kernelbind.runtime.resources import Resource, new_resource
from kernelbind.runtime.spans import Span, span_at
from kernelbind.runtime.tracker import Submission

_ALIGNMENT = 4096
_uninitialised = ffi.new_allocator(should_clear_after_alloc=False)
_Lib = cl.raw.Lib
_READ, _WRITE = _Lib.CL_MAP_READ, _Lib.CL_MAP_WRITE
_INVALIDATE = _Lib.CL_MAP_WRITE_INVALIDATE_REGION
_NO_READING = _Lib.CL_MEM_HOST_NO_ACCESS | _Lib.CL_MEM_HOST_WRITE_ONLY
_NO_WRITING = _Lib.CL_MEM_HOST_NO_ACCESS | _Lib.CL_MEM_HOST_READ_ONLY
# The keys of two facts: an allocation's table of records, and that an event is a guest's map.
_RECORDS, _IS_GUESTS = object(), object()
_LEAST_PRUNED = 16


class _Record:
    """The driver's mapping of one address. The table that lists it belongs to the memory."""

    def __init__(self, address: int, pitches: tuple[int, int]) -> None:
        self.address, self.pitches, self.is_open = address, pitches, True
        # The unmap's event, which the tracker holds until the unmap has run.
        self.unmap: Any = None
        # If that unmap waits for nothing, its queue's count of submissions just after it.
        self.brief_at = 0

    def pending_unmap(self) -> Resource | None:
        event: Resource | None = None if self.unmap is None else self.unmap()
        if event is None or not event.address or _tracker_of_event(event).is_done(event):
            return None
        return event

    def is_in_driver(self) -> bool:
        return self.is_open or self.pending_unmap() is not None


def _tracker_of_event(event: Resource) -> CommandQueueTracker:
    queue: Any = event.parents[0]
    tracker: CommandQueueTracker = queue.tracker
    return tracker


def _function(queue: Resource, name: str) -> Function:
    found: Function | None = queue.fact(name)
    if found is None:
        found = queue.facts()[name] = rt.c_function(cl.Event, queue.lib, name)
    return found


class _Mapped:
    """Where unmapping may take the driver's memory away, views see a copy of it instead."""

    def __init__(
        self, span: Span, queue: cl.CommandQueue, flags: int, event: cl.Event, is_hosts: bool
    ) -> None:
        assert isinstance(span.owner, Resource)
        self.address, self.nbytes, self.source = span.address, span.nbytes, span.owner
        self.queue, self.event, self.tracker = resource(queue), resource(event), tracker_of(queue)
        self.is_written = bool(int(flags) & (_WRITE | _INVALIDATE))
        self.lasts = is_hosts or self.tracker.quirks.maps_in_place
        self.is_svm, self.is_mapped = self.source.origin is not None, True
        self.is_ready, self.is_guest = False, self.event.fact(_IS_GUESTS) is True
        self.record: _Record | None = None
        self.copy: Span | None = None
        self.transfer: guest_transfers.Transfer | None = None
        # Looked up now, since nothing can be loaded while the interpreter shuts down.
        self.function = "clEnqueueSVMUnmap" if self.is_svm else "clEnqueueUnmapMemObject"
        self.event_class, self.api = type(event), rt.api_of(event)
        self.enqueue = _function(self.queue, self.function)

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
                copy = self._new_copy()
                ffi.memmove(copy.pointer, ffi.cast(VOID_POINTER, self.address), self.nbytes)
                self.copy = copy
            return self.copy.address

    def _new_copy(self) -> Span:
        """The copy is aligned as the driver's memory is."""
        memory = _uninitialised("char[]", self.nbytes + _ALIGNMENT)
        return Span(memory + (self.address - rt.address(memory)) % _ALIGNMENT, self.nbytes, memory)

    def fetch_copy(self, transfer: guest_transfers.Transfer) -> None:
        self.transfer, self.lasts, self.copy = transfer, False, self._new_copy()
        holder = new_resource(0, None, None, [self.copy])
        self._transfer(rt.leased_view(self.copy.address, self.nbytes, holder), True)
        if not self.is_svm:
            self.address = self.copy.address

    def _transfer(self, copy: Any, is_read: bool) -> None:
        assert self.transfer is not None
        queue, after = rt.handle_of(cl.CommandQueue, self.queue), rt.handle_of(cl.Event, self.event)
        self.event = resource(self.transfer(queue, copy, is_read, [after]))

    def has_run(self) -> bool:
        return self.is_ready or self.tracker.is_done(self.event)

    def release(self) -> bool:
        """Hands the driver what was written. Returns whether the caller is the one to unmap."""
        if self.is_mapped and self.copy is not None and self.is_written and self.is_ready:
            if self.transfer is None:
                ffi.memmove(ffi.cast(VOID_POINTER, self.address), self.copy.pointer, self.nbytes)
            elif not sys.is_finalizing():
                self._transfer(rt.contents(self.copy), False)
        was_mapped, self.is_mapped = self.is_mapped, False
        return was_mapped

    def await_writers(self) -> None:
        """A command may have been given the copy to read into, once a view has shown it."""
        if self.copy is not None and self.is_written and self.is_mapped and self.is_ready:
            self.api.pending.drain(self._lies_in_copy)

    def _lies_in_copy(self, thing: object) -> bool:
        return isinstance(thing, Span) and self.copy is not None and rt.overlap(thing, self.copy)

    def note_unmap(self, command: Submission, tracker: CommandQueueTracker, waits: bool) -> None:
        """Comes just before the driver's call."""
        record = self.record
        if record is None:
            return
        record.is_open = False
        event: Any = command.event
        if tracker.quirks.loses_an_unmap_behind_a_map:
            # No later command keeps this, so the tracker holds the event until the unmap has run.
            event.keep(record)
            if event.thread == 0:
                # The tracker has not recorded it.
                self.api.pending.record(event.parents[0], tracker, event)
            # The command has been counted once already, and will be once more.
            is_brief = not waits and tracker.submitted == tracker.completed + 1
            record.unmap = weakref.ref(event)
            record.brief_at = tracker.submitted + 1 if is_brief else 0

    def unmap(self) -> None:
        self.await_writers()
        self.end()

    def end(self) -> None:
        if not self.is_mapped:
            return
        is_last = sys.is_finalizing()
        with self.api.lock:
            if self.is_guest or not self.is_mapped:
                self.release()
                return
            event = self.enqueue_unmap(is_last or self.tracker.quirks.loses_an_unmap_behind_a_map)
        if is_last:
            self.tracker.wait(resource(event))

    def enqueue_unmap(self, wants_event: bool) -> Any:
        queue, after, count = self.queue, new_block(8), 0 if self.has_run() else 1
        after.store_word(self.event.address)
        command = self.api.pending.begin(self.event_class, queue, (self.source,), wants_event)
        waits, written = after.address if count else 0, command.event_address()
        self.release()
        self.note_unmap(command, self.tracker, count > 0)
        if self.is_svm:
            status = self.enqueue.call(queue.address, self.address, count, waits, written)
        else:
            memory = self.source.address
            status = self.enqueue.call(queue.address, memory, self.address, count, waits, written)
        if status:
            command.withdraw()
            self.api.check(status, self.function)
        self.tracker.flush()
        return command.issue()

    def __call__(self, pointer: object) -> None:
        """It is its mapping's destructor."""
        self.end()


@rt.remembered
def _storage(memory: cl.Mem) -> tuple[dict[object, _Record], int]:
    """Returns the table of records that an object shares with its parts, and its offset there."""
    parent, offset = None, 0
    if facts(memory).is_buffer:
        parent, offset = parent_of(memory), memory.offset
    elif facts(memory).type == cl.MemObjectType.IMAGE1D_BUFFER:
        parent = memory.image_buffer
    if parent is None:
        return {}, 0
    records, start = _storage(parent)
    return records, start + offset - facts(parent).start_in_svm * facts(memory).is_buffer


def _place(tracker: CommandQueueTracker, memory: Any, start: Any) -> tuple[Any, object]:
    """Returns a table of records and a key, or no table if the driver may have several maps.

    ``start`` is a buffer's offset or an image's origin. SVM needs none, and has a table on every
    driver, since NVIDIA's and Intel's for GPUs don't count the maps of an address.
    """
    if isinstance(memory, Span):
        owner: Any = memory.owner
        return owner.facts().setdefault(_RECORDS, {}), memory.address
    if not tracker.quirks.confuses_maps_of_one_address:
        return None, None
    records, offset = _storage(memory)
    if not tracker.quirks.maps_in_place:
        return records, None
    if facts(memory).is_buffer:
        return records, offset + start
    x, y, z = start
    offset += x * images.geometry(memory).pixel_size
    return records, (offset, y, z) if y or z else offset


def _record_at(tracker: CommandQueueTracker, memory: Any, start: Any) -> _Record | None:
    records, key = _place(tracker, memory, start)
    return records.get(key) if records else None


def await_unmap(queue: cl.CommandQueue, memory: Any, start: Any, blocking: bool) -> None:
    """A map that would wait behind a brief unmap anyway waits for it first, and so is no guest."""
    tracker = tracker_of(queue)
    record = _record_at(tracker, memory, start) if blocking and tracker.is_in_order else None
    if record is None or record.unmap is None or record.brief_at != tracker.submitted:
        return
    event, held = record.unmap(), resource(queue)
    if event is not None and event.parents[0] is held:
        listed = new_block(8)
        listed.store_word(event.address)
        _function(held, "clWaitForEvents").call(1, listed.address)
        tracker.check(event, "clWaitForEvents")


def _is_barred(memory: Any, flags: int) -> bool:
    """Whether the object's own flags deny the host this access. The driver then refuses the map."""
    barred = _NO_READING * bool(flags & _READ) | _NO_WRITING * bool(flags & (_WRITE | _INVALIDATE))
    return not isinstance(memory, Span) and bool(int(given_flags(memory)) & barred)


def map_as_guest(
    command: Submission,
    queue: cl.CommandQueue,
    memory: Any,
    start: Any,
    flags: int,
    waited: Sequence[cl.Event],
) -> bool | None:
    is_aimless = not int(flags) & (_READ | _WRITE | _INVALIDATE)
    if is_aimless and _is_barred(memory, _READ) and _is_barred(memory, _WRITE):
        # PoCL would make this map, and then refuse its unmap.
        command.withdraw()
        raise ValueError("an object with HOST_NO_ACCESS can't be mapped")
    record = _record_at(tracker_of(queue), memory, start)
    if record is None or not record.is_in_driver() or _is_barred(memory, int(flags)):
        return None
    _mark(command, queue, waited)
    event: Any = command.event
    event.facts()[_IS_GUESTS] = True
    return True


def _mark(command: Submission, queue: cl.CommandQueue, waited: Sequence[cl.Event]) -> None:
    """Submits a marker in a command's place."""
    held, function = resource(queue), "clEnqueueMarkerWithWaitList"
    listed = rt.pointers(map(resource, waited))
    status = getattr(held.lib, function)(held.pointer, len(waited), listed, command.event_pointer)
    if status:
        command.withdraw()
        rt.check(queue, status, function)
    if command.blocks:
        rt.check(queue, held.lib.clWaitForEvents(1, command.event_pointer), "clWaitForEvents")


def _mapping(mapped: _Mapped, memory: Any, start: Any, pitches: tuple[int, int]) -> rt.Mapping:
    records, key = _place(mapped.tracker, memory, start)
    if records is not None and not mapped.is_guest:
        _prune(records)
        mapped.record = records[key] = _Record(mapped.address, pitches)
    held = new_resource(mapped.address, VOID_POINTER, mapped.queue.lib, [mapped.source])
    held.destroy = mapped
    return mapping_of(held, mapped, mapped.nbytes, not mapped.is_written, pitches)


def _prune(records: dict[object, _Record]) -> None:
    count = len(records)
    if count >= _LEAST_PRUNED and not count & (count - 1):
        for key, record in list(records.items()):
            if not record.is_in_driver():
                del records[key]


def _hosts_record(queue: cl.CommandQueue, memory: Any, start: Any) -> _Record:
    record = _record_at(tracker_of(queue), memory, start)
    assert record is not None
    return record


def of_buffer(
    pointer: Any,
    queue: cl.CommandQueue,
    buffer: cl.Mem,
    flags: int,
    size: int,
    event: cl.Event,
    offset: int,
) -> rt.Mapping:
    """``pointer`` is ``None`` for a guest, here and for an image."""
    address = (
        _hosts_record(queue, buffer, offset).address if pointer is None else rt.address(pointer)
    )
    span = span_at(address, size, resource(buffer))
    mapped = _Mapped(span, queue, flags, event, facts(buffer).is_hosts)
    if mapped.is_guest and not mapped.tracker.quirks.maps_in_place:
        mapped.fetch_copy(guest_transfers.of_buffer(mapped.source, offset))
    return _mapping(mapped, buffer, offset, (0, 0))


def of_image(
    pointer: Any,
    queue: cl.CommandQueue,
    image: cl.Mem,
    flags: int,
    region: Sequence[int],
    row_pitch: int,
    slice_pitch: int,
    event: cl.Event,
    origin: Sequence[int],
) -> rt.Mapping:
    is_copied = pointer is None and not tracker_of(queue).quirks.maps_in_place
    if is_copied:
        address, row_pitch = 0, region[0] * images.geometry(image).pixel_size
        is_flat = facts(image).type.name in ("IMAGE1D", "IMAGE1D_BUFFER", "IMAGE2D")
        rows = 1 if images.geometry(image).is_1d_array else region[1]
        slice_pitch = 0 if is_flat else row_pitch * rows
    elif pointer is None:
        record = _hosts_record(queue, image, origin)
        # The record has no pitches if it is that of the buffer under this image.
        address, row_pitch = record.address, record.pitches[0] or image.image_row_pitch
        slice_pitch = record.pitches[1]
    else:
        address = rt.address(pointer)
    size = images.span_of(image, region, row_pitch, slice_pitch if region[1:] != [1, 1] else 0)
    span = span_at(address, size, resource(image))
    mapped = _Mapped(span, queue, flags, event, facts(image).is_hosts)
    if is_copied:
        mapped.fetch_copy(guest_transfers.of_image(mapped.source, origin, region))
    return _mapping(mapped, image, origin, (row_pitch, slice_pitch))


def of_svm(
    queue: cl.CommandQueue, memory: Span, flags: int, size: int, event: cl.Event
) -> rt.Mapping:
    origin = rt.origin_of(memory.owner)
    is_hosts = origin is not None and origin.viewable
    mapped = _Mapped(span_at(memory.address, size, memory.owner), queue, flags, event, is_hosts)
    if mapped.is_guest and not mapped.lasts:
        mapped.fetch_copy(guest_transfers.of_svm(mapped.source, size))
    return _mapping(mapped, memory, None, (0, 0))


def _state(mapping: Any) -> _Mapped:
    mapped: _Mapped = use(mapping, rt.Mapping, "mapping").fact(MAPPED)
    return mapped


def surrender(
    mapping: Any, memory: cl.Mem, queue: cl.CommandQueue, waited: Sequence[cl.Event]
) -> Span:
    if _state(mapping).source.address != resource(memory).address:
        raise ValueError("mapping is not one of memobj")
    return _surrender(mapping, queue, waited)


def surrender_svm(queue: cl.CommandQueue, mapping: Any, waited: Sequence[cl.Event]) -> Span:
    if not _state(mapping).is_svm:
        raise ValueError("mapping is not one of an SVM allocation")
    source, context = span_at(0, 0, _state(mapping).source), platforms.context_address(queue)
    rt.require_freed_by(source, "mapping", allocations.SVM, context)
    return _surrender(mapping, queue, waited)


def _surrender(mapping: rt.Mapping, queue: cl.CommandQueue, waited: Sequence[cl.Event]) -> Span:
    """It counts as unmapped before the call, so that an interrupt can't unmap it twice."""
    mapped = _state(mapping)
    if waited:
        # The tracker would refuse the command only once the mapping has been given up.
        tracker_of(queue).check_wait_list([*map(resource, waited)])
    mapped.await_writers()
    if not mapped.release():
        raise ClosedError("mapping: the Mapping is closed")
    return span_at(mapped.address, mapped.nbytes, [mapped.source, mapped, weakref.ref(mapping)])


def _surrendered(span: Span) -> _Mapped:
    assert isinstance(span.owner, list)
    mapped: _Mapped = span.owner[1]
    return mapped


def unmap_as_guest(
    command: Submission, queue: cl.CommandQueue, surrendered: Span, waited: Sequence[cl.Event]
) -> bool | None:
    """An unmap that might overtake its map goes behind that map, and a marker stands for it too."""
    mapped, tracker = _surrendered(surrendered), tracker_of(queue)
    if not mapped.is_guest:
        if (tracker is mapped.tracker and tracker.is_in_order) or mapped.has_run():
            mapped.note_unmap(command, tracker, bool(waited))
            return None
        mapped.event = resource(mapped.enqueue_unmap(True))
    if not tracker.quirks.maps_in_place:
        waited = [*waited, rt.handle_of(cl.Event, mapped.event)]
    _mark(command, queue, waited)
    return True


def reclaim(surrendered: Span) -> None:
    """The unmapping has failed."""
    mapped = _surrendered(surrendered)
    mapped.is_mapped = True
    if mapped.record is not None:
        mapped.record.is_open = True


def close(surrendered: Span) -> None:
    assert isinstance(surrendered.owner, list)
    surrendered.owner[2]().close()
