"""The ways in which arrays reach an OpenCL device, and come back."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import numpy as np

from kernelbind import cl, native
from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.devices.backend import IS_SHARED, Limits, Route
from kernelbind.compute.devices.opencl import stages
from kernelbind.compute.devices.pool import Pool
from kernelbind.hooks.cl import allocations, events, mappings, queues, versions

# From this size on, pinning an array takes less time than it saves.
LEAST_PINNED_BYTES = 6 << 20
# An array that is transferred again and again may be so many times smaller.
_PIN_REUSES = 12
_COPIED = cl.MemFlags.READ_WRITE | cl.MemFlags.COPY_HOST_PTR


def pins(device: cl.Device) -> bool:
    """Whether a buffer on the host's memory pins that, which makes any transfer of it faster."""
    return device.platform.vendor.startswith("NVIDIA")


class _Pinned(np.ndarray[Any, Any]):
    """A command that holds this array holds its pin too."""

    __slots__ = ("pin",)
    pin: cl.Mem


def _with_pin(data: Any, pin: cl.Mem | None) -> Any:
    if pin:
        data = data.view(_Pinned)
        data.pin = pin
    return data


class Transfers:
    """The part of the back end that handles the host's memory."""

    device: cl.Device
    context: cl.Context
    queue: cl.CommandQueue
    limits: Limits

    def _start_transfers(self) -> None:
        device, major = self.device, versions.parse(self.device.version).major
        self.shares_memory = mappings.maps_in_place(self.queue)
        self.pool = Pool(
            partial(self.context.create_buffer, cl.MemFlags.READ_WRITE), self.limits.allocation
        )
        everywhere = cl.DeviceSVMCapabilities.FINE_GRAIN_SYSTEM
        lends = self.shares_memory and major >= 2 and everywhere in device.svm_capabilities
        can_pin = pins(device)
        self._wraps = not (lends or can_pin) and device.host_unified_memory
        self.lending_alignment = device.mem_base_addr_align // 8 if lends or self._wraps else 0
        # Intel's driver would copy an array that has only a part of one.
        self.lending_unit = arrays.CACHE_LINE if self._wraps else 1
        self.least_pinned = LEAST_PINNED_BYTES if can_pin else math.inf
        self._blocks = not queues.polls(self.queue)
        self.route: Route | None = None
        self._has_copiers = can_pin and stages.has_enough_threads()
        self._stages: list[stages.Stage | None] | None = [] if can_pin else None
        if rt.api_of(device).is_fast:
            set_pointer = (
                rt.address(rt.resource(device).lib.clSetKernelArgSVMPointer) if lends else 0
            )
            most_bytes = int(min(self.pool.limit, self.least_pinned - 1))
            wrapping_context = int(self.context) if self._wraps else 0
            self.route = Route(self.queue, self._stages, set_pointer, most_bytes, wrapping_context)

    def expect_arrays(self) -> None:
        if self.route and self._stages == []:
            sizes = self.route.most_bytes, self.pool.limit
            stage = stages.new_stage(self.context, self.device, *sizes)
            with rt.resource(self.queue).lock:
                if not self._stages:
                    self._stages.append(stage)

    def allocate_copy(self, data: Any) -> cl.Mem | None:
        is_quicker = self.shares_memory and 0 < data.nbytes < stages.LEAST_MOVED_BYTES
        # It would not wait for an earlier command that reads into the array.
        if not is_quicker or self._may_use_arrays():
            return None
        return self.context.create_buffer(_COPIED, host_ptr=data)

    def shared(self, memory: cl.Mem, offset: int, nbytes: int) -> memoryview:
        both = cl.MapFlags.READ | cl.MapFlags.WRITE
        with self.queue.enqueue_map_buffer(memory, both, offset=offset, size=nbytes)[0] as mapping:
            return mapping.view()

    def write(self, memory: cl.Mem, offset: int, data: Any, pin: Any = None) -> cl.Event:
        data = _with_pin(data, pin)
        return self.queue.enqueue_write_buffer(memory, data, offset=offset, blocking=False)

    def read(self, memory: cl.Mem, offset: int, target: Any, pin: Any = None) -> cl.Event:
        target = _with_pin(target, pin)
        return self.queue.enqueue_read_buffer(memory, target, offset=offset, blocking=False)

    def move(self, memory: cl.Mem, offset: int, array: Any, is_read: bool) -> None:
        queue, is_large = self.queue, array.nbytes >= stages.LEAST_MOVED_BYTES
        is_quick = self.route and self._blocks and not is_large
        if is_quick and native.extension.cl_move_at_once(queue, memory, array, is_read, offset):
            return
        data = arrays.as_bytes(array)
        if is_large and self._has_copiers and self._move_staged(memory, offset, data, is_read):
            return
        if not (is_read or self._wraps):
            self.await_arrays()
        may_block = self._blocks and not is_large and not IS_SHARED.get(queue)
        # A blocking transfer is deaf to Ctrl-C, so nothing may be ahead of it.
        if may_block and not events.may_be_busy(queue):
            transfer = queue.enqueue_read_buffer if is_read else queue.enqueue_write_buffer
            transfer(memory, data, offset=offset)
            return
        event = (self.read if is_read else self.write)(memory, offset, data, self.pin(data))
        if may_block:
            # Only this tells the next transfer that the queue is idle.
            queue.finish()
        event.wait()

    def _move_staged(self, memory: cl.Mem, offset: int, data: Any, is_read: bool) -> bool:
        """Returns whether it could.

        The parts meet in a block, so another thread's kernel comes before all of them or after.
        """
        queue, pool, nbytes = self.queue, self.pool, data.nbytes
        if not self.route or nbytes > pool.limit:
            return False
        self.expect_arrays()
        if not is_read:
            # Ctrl-C in a later wait would free the block, and that waits for the running kernel.
            queue.finish()
        # A large block is not kept, since a program may have counted on that memory.
        size, is_kept = pool.size_for(nbytes), nbytes <= stages.STAGE_BYTES
        try:
            block = pool.take(size) if is_kept else pool.allocate(nbytes)
            if is_read:
                queue.submit_copy_buffer(memory, block, src_offset=offset, size=nbytes)
            if not native.extension.cl_move_staged(queue, block, data, is_read, self._stages):
                return False
            if not is_read:
                queue.submit_copy_buffer(block, memory, dst_offset=offset, size=nbytes)
                queue.finish()
        except cl.MemObjectAllocationFailureError:
            return False
        if is_kept:
            pool.give(size, block)
        return True

    def pin(self, data: Any, is_reused: bool = False) -> cl.Mem | None:
        least = self.least_pinned / (_PIN_REUSES if is_reused else 1)
        if data.nbytes < least or not data.flags.writeable:
            return None
        return self.context.create_buffer(cl.MemFlags.USE_HOST_PTR, host_ptr=data)

    def lend(self, data: Any, is_written: bool) -> rt.Allocation | cl.Mem | None:
        if not self._wraps:
            return allocations.lent(self.context, data)
        access = cl.MemFlags.READ_WRITE if is_written else cl.MemFlags.READ_ONLY
        try:
            return self.context.create_buffer(access | cl.MemFlags.USE_HOST_PTR, host_ptr=data)
        except cl.Error:
            return None

    def take_back(self, lent: rt.Allocation | cl.Mem) -> None:
        if isinstance(lent, cl.Mem):
            mapping, _ = self.queue.enqueue_map_buffer(lent, cl.MapFlags.READ, blocking=False)
            # close() names the map's event, for which Intel's driver would wait, deaf to Ctrl-C.
            self.queue.enqueue_unmap_mem_object(lent, mapping)

    def await_arrays(self) -> None:
        """NVIDIA's driver copies a small array at once, and any driver may copy a lent one."""
        if (self._wraps or self._stages is not None) and self._may_use_arrays():
            self.queue.finish()

    def _may_use_arrays(self) -> bool:
        return not events.pending().is_empty or bool(IS_SHARED.get(self.queue))

    def copy_in(self, memory: cl.Mem, data: Any, pin: Any) -> None:
        self.write(memory, 0, data, pin)

    def copy_out(self, memory: cl.Mem, target: Any, pin: Any) -> None:
        self.read(memory, 0, target, pin)
