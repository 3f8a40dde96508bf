"""The ways in which arrays reach an OpenCL device, and come back."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from kernelbind import cl, native
from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.devices.backend import Launch, Mover
from kernelbind.compute.devices.events import await_transfer
from kernelbind.compute.devices.opencl import stages
from kernelbind.compute.devices.pool import Pool
from kernelbind.compute.devices.timelines import Timeline
from kernelbind.hooks.cl import interface
from kernelbind.runtime.allocations import lent
from kernelbind.runtime.references import resource

# From this size on, pinning an array takes less time than it saves.
LEAST_PINNED_BYTES = 6 << 20
# An array that is transferred again and again may be so many times smaller.
_PIN_REUSES = 12
_COPIED = cl.MemFlags.READ_WRITE | cl.MemFlags.COPY_HOST_PTR


class _Pinned(np.ndarray[Any, Any]):
    """A command that holds this array holds its pin too."""

    __slots__ = ("pin",)
    pin: cl.Mem


def _with_pin(data: Any, pin: cl.Mem | None) -> Any:
    if pin:
        data = data.view(_Pinned)
        data.pin = pin
    return data


class Transfers(Timeline):
    """The part of the back end that handles the host's memory."""

    if TYPE_CHECKING:
        queue: cl.CommandQueue

    def _start_transfers(self, queue: cl.CommandQueue, device: cl.Device, largest: int) -> None:
        self._start_timeline(queue)
        self.context = queue.context
        major = interface.parse_version(device.version).major
        tracker = interface.tracker_of(self.queue)
        self._tracker: rt.QueueTracker = tracker
        self._wait_for_last = tracker.wait_for_last
        self.quirks, self._busy = tracker.quirks, rt.api_of(self.queue).pending.busy
        self._events_are_slow = self.quirks.events_are_slow
        self.shares_memory, pins = (
            self.quirks.maps_in_place,
            self.quirks.unpinned_transfers_are_slow,
        )
        self.pool = Pool(partial(self.context.create_buffer, cl.MemFlags.READ_WRITE), largest)
        everywhere = cl.DeviceSVMCapabilities.FINE_GRAIN_SYSTEM
        lends = self.shares_memory and major >= 2 and everywhere in device.svm_capabilities
        self._origin = interface.lent_origin(self.context)
        self._wraps = not lends and self.quirks.works_on_host_arrays and device.host_unified_memory
        self.lending_alignment = device.mem_base_addr_align // 8 if lends or self._wraps else 0
        # Intel's driver would copy an array that has only a part of one.
        self.lending_unit = arrays.CACHE_LINE if self._wraps else 1
        self.least_pinned = LEAST_PINNED_BYTES if pins else math.inf
        # A driver may copy an array as the command is queued, as NVIDIA's does with a small one.
        self._reads_arrays_early = self._wraps or not self.shares_memory
        self._stages = stages.Stages(queue, device) if pins and native.is_in_use else None
        self._has_copiers = self._stages is not None and stages.has_enough_threads()
        self._most_staged = min(
            self.pool.limit, math.inf if self._has_copiers else self.least_pinned
        )

    def share_queue(self) -> None:
        self._tracker.is_shared = True

    def allocate_copy(self, data: Any) -> cl.Mem | None:
        is_quicker = self.shares_memory and 0 < data.nbytes < stages.LEAST_MOVED_BYTES
        # It would not wait for an earlier command that reads into the array.
        if not is_quicker or self.profiles or self._may_be_in_use([rt.readable(data, "array")]):
            return None
        return self.context.create_buffer(_COPIED, host_ptr=data)

    def shared(self, memory: cl.Mem, offset: int, nbytes: int) -> memoryview:
        both = cl.MapFlags.READ | cl.MapFlags.WRITE
        with self.queue.enqueue_map_buffer(memory, both, offset=offset, size=nbytes)[0] as mapping:
            return mapping.view()

    def before_write(self, data: Any) -> None:
        if self._reads_arrays_early and not self._wraps and self._busy:
            span, pending = rt.readable(data, "array"), rt.api_of(self.queue).pending
            pending.drain(lambda thing: isinstance(thing, rt.Span) and rt.overlap(thing, span))

    def write(self, memory: cl.Mem, offset: int, data: Any, pin: Any = None) -> cl.Event:
        data = _with_pin(data, pin)
        return self.queue.enqueue_write_buffer(memory, data, offset=offset, blocking=False)

    def read(self, memory: cl.Mem, offset: int, target: Any, pin: Any = None) -> cl.Event:
        target = _with_pin(target, pin)
        return self.queue.enqueue_read_buffer(memory, target, offset=offset, blocking=False)

    def move(self, memory: cl.Mem, offset: int, array: Any, is_read: bool) -> None:
        is_large = array.nbytes >= stages.LEAST_MOVED_BYTES
        if is_large and self._has_copiers and self._move_staged(memory, offset, array, is_read):
            return
        if self._reads_arrays_early and not (is_read or self._wraps):
            self._await_users([rt.readable(array, "array")])
        # A profile takes its times from each command's event.
        needs_event = is_large or self.queue is not self.plain_queue
        if is_read:
            if needs_event or self._tracker.is_shared or self._tracker.has_running_commands():
                data = arrays.as_bytes(array)
                self.read(memory, offset, data, self.pin(data)).wait()
            else:
                self.queue.enqueue_read_buffer(memory, array, offset=offset)
        elif needs_event:
            data = arrays.as_bytes(array)
            await_transfer(self.write(memory, offset, data, self.pin(data)), array)
        else:
            self.queue.enqueue_write_buffer(memory, array, offset=offset)

    def _move_staged(self, memory: cl.Mem, offset: int, array: Any, is_read: bool) -> bool:
        """Returns whether it could.

        The parts meet in a block, so another thread's kernel comes before all of them or after.
        """
        queue, pool, span = self.queue, self.pool, rt.readable(array, "array")
        stage = self._stages.take() if self._stages and span.nbytes <= pool.limit else None
        if stage is None:
            return False
        # A large block is not kept, since a program may have counted on that memory.
        size, is_kept = pool.size_for(span.nbytes), span.nbytes <= stages.STAGE_BYTES
        try:
            if not is_read or self._tracker.has_running_commands():
                # Ctrl-C in a later wait would free the block, which waits for the running kernel.
                queue.finish()
            block = pool.take(size) if is_kept else pool.allocate(span.nbytes)
            if is_read:
                queue.submit_copy_buffer(memory, block, src_offset=offset, size=span.nbytes)
                queue.finish()
            stage.begin(None if queue is self.plain_queue else queue)
            stage.move(block, span, is_read)
            stage.wait_for_call()
            if not is_read:
                queue.submit_copy_buffer(block, memory, dst_offset=offset, size=span.nbytes)
                queue.finish()
        except cl.MemObjectAllocationFailureError:
            return False
        finally:
            stage.end()
        if is_kept:
            pool.give(size, block)
        return True

    def pin(self, data: Any, is_reused: bool = False) -> cl.Mem | None:
        least = self.least_pinned / (_PIN_REUSES if is_reused else 1)
        if data.nbytes < least or not data.flags.writeable:
            return None
        return self.context.create_buffer(cl.MemFlags.USE_HOST_PTR, host_ptr=data)

    def lend(self, array: Any, span: rt.Span, is_written: bool) -> rt.Allocation | cl.Mem | None:
        if not self._wraps:
            return lent(span, resource(self.context), self._origin)
        access = cl.MemFlags.READ_WRITE if is_written else cl.MemFlags.READ_ONLY
        try:
            return self.context.create_buffer(access | cl.MemFlags.USE_HOST_PTR, host_ptr=array)
        except cl.Error:
            return None

    def take_back(self, memory: Any) -> None:
        if self._wraps:
            mapping, _ = self.queue.enqueue_map_buffer(memory, cl.MapFlags.READ, blocking=False)
            # close() names the map's event, for which Intel's driver would wait, deaf to Ctrl-C.
            self.queue.enqueue_unmap_mem_object(memory, mapping)

    def mover(self, spans: list[rt.Span], uses_device_memory: bool) -> Mover:
        if not self._reads_arrays_early:
            return self
        largest = 0
        for span in spans:
            largest = max(largest, span.nbytes)
        fits = self._stages is not None and largest < self._most_staged
        stage = self._stages.take_if_reused() if self._stages is not None and fits else None
        if stage is None:
            self._await_users(spans)
            return self
        try:
            self._await_users([*spans, stage.span])
        except BaseException:
            stage.end()
            raise
        # Other threads' commands must not meet a kernel that works on the device's own memory.
        is_in_line = uses_device_memory or self._tracker.has_running_commands()
        stage.begin(self.queue if is_in_line or self.queue is not self.plain_queue else None)
        return stage

    def _await_users(self, spans: list[rt.Span]) -> None:
        if self._may_be_in_use(spans):
            self.queue.finish()

    def _may_be_in_use(self, spans: list[rt.Span]) -> bool:
        return self._tracker.is_shared or (bool(self._busy) and interface.may_be_in_use(spans))

    # Without a stage it is its own mover. To pin an array takes as long as a transfer, and so
    # overlaps that of the array before.

    is_staged = False

    def copy_in(self, memory: cl.Mem, array: Any, span: rt.Span) -> cl.Mem | None:
        pin = self.pin(array)
        self.write(memory, 0, array, pin)
        return pin

    def before_launch(self) -> None:
        pass

    def copy_out(self, memory: cl.Mem, array: Any, span: rt.Span, pin: Any) -> None:
        self.read(memory, 0, array, pin)

    def launch_and_wait(self, launch: Launch) -> None:
        if self._events_are_slow:
            launch.submit(self.queue, False, None)
            self.queue.finish()
        else:
            launch.submit(self.queue, True, None).wait()

    def wait_for_call(self) -> None:
        if self._events_are_slow or not self._wait_for_last():
            self.queue.finish()

    def flush(self) -> None:
        self.plain_queue.flush()

    def finish(self) -> None:
        self.queue.finish()

    def end(self) -> None:
        pass
