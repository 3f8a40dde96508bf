"""Moves arrays through pinned memory in parts. The host copies some as the bus carries others."""

from __future__ import annotations

import mmap
import os
import sys
from typing import Any

import numpy as np

from kernelbind import cl, native
from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.hooks.cl import interface

# It is more than the cores' own caches hold, where a device reaches memory at half the speed.
STAGE_BYTES = 32 << 20
# A smaller transfer on its own is quicker straight from the array, and so is a far smaller upload.
LEAST_MOVED_BYTES, _LEAST_UPLOADED_BYTES = 1 << 20, 32 << 10
# The bus rests during the first part and the last, so an array that fits half the stage has these.
_SHORT_PART_BYTES = 1 << 20
# A smaller part is copied before another thread is awake.
_LEAST_SHARED_BYTES = 512 << 10
# So many parts may be in their first step. An upload's is its copy, and a download's its transfer.
_LEAD = 2
# With fewer, pinning a large array is quicker than copying it.
_ENOUGH_THREADS = 4
# A stage is not worth its making for a program that makes fewer calls on arrays.
_CALLS_TO_STAGE = 3


def copying_threads() -> int:
    """They wait for each other, so some cores are left to the driver and to other programs."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(cores * 3 // 4, 1)


def has_enough_threads() -> bool:
    return copying_threads() >= _ENOUGH_THREADS


class _Part:
    """A part of an array, on its way through a slot of the stage."""

    def start(self, memory: cl.Mem, span: rt.Span, offset: int, nbytes: int, slot: int) -> None:
        self.memory, self.offset, self.nbytes, self.slot = memory, offset, nbytes, slot
        self.host, self.is_read, self.skips = span.address + offset, False, False
        self.event: cl.Event | None = None
        self.copy: int | None = None


class Stage:
    """The pinned memory, while one thread has it. It is a mover."""

    is_staged = True

    def __init__(self, idle: list[Stage], queue: cl.CommandQueue, device: cl.Device) -> None:
        # Whole pages are pinned, and no other array may share one.
        page, threads = mmap.PAGESIZE, native.compiled("threads")
        room = np.empty(STAGE_BYTES + page, np.uint8)
        self._memory = room[-arrays.address(room) % page :][:STAGE_BYTES].data
        self.span = rt.writable(self._memory, "stage")
        self._pin = queue.context.create_buffer(cl.MemFlags.USE_HOST_PTR, host_ptr=self._memory)
        # This queue has no profiling, which would add microseconds to each transfer.
        self.queue = self._own_queue = cl.CommandQueue(queue.context, device)
        self._devices_queue, self._idle = queue, idle
        self._copies, self._slots = threads.Copies(copying_threads()), threads.MOST_COPIES
        self._first_step: list[_Part] = []
        self._second_step: list[_Part] = []
        self._turn, self._is_under_way = 0, False

    def begin(self, in_line: cl.CommandQueue | None) -> None:
        """``in_line`` is the device's queue, unless that is idle and nothing observes it."""
        self.queue = self._own_queue if in_line is None else in_line
        self._is_under_way = True

    def copy_in(self, memory: cl.Mem, array: Any, span: rt.Span) -> None:
        if span.nbytes < _LEAST_UPLOADED_BYTES:
            self.queue.enqueue_write_buffer(memory, array, blocking=False)
        else:
            self.move(memory, span, False)

    def before_launch(self) -> None:
        self._advance(0)

    def copy_out(self, memory: cl.Mem, array: Any, span: rt.Span, pin: None) -> None:
        self.move(memory, span, True)

    def move(self, memory: cl.Mem, span: rt.Span, is_read: bool) -> None:
        room = self.span.nbytes
        step = slot_bytes = room // self._slots
        if span.nbytes <= room // 2:
            step = min(step, _SHORT_PART_BYTES)
        for index in range((span.nbytes + step - 1) // step):
            offset = index * step
            self._free(self._slots - 1)
            slot, self._turn = self._turn * slot_bytes, (self._turn + 1) % self._slots
            part = _Part.__new__(_Part)
            part.start(memory, span, offset, min(span.nbytes - offset, step), slot)
            # The device reads memory sooner than a core's cache. A long copy leaves that anyway.
            part.is_read, part.skips = is_read, not is_read and span.nbytes <= 2 * room
            self._first_step.append(part)
            self._transfer(part) if is_read else self._copy(part)
            self._advance(_LEAD if is_read or part.copy is not None else 0)

    def wait_for_call(self) -> None:
        self._advance(0)
        self._free(0)
        tracker = interface.tracker_of(self.queue)
        if tracker.has_running_commands():
            self.queue.finish()
        self._is_under_way = False

    def end(self) -> None:
        """The commands of an interrupted call go on, and the device's later ones follow them."""
        self._copies.end_all()
        self._first_step.clear()
        self._second_step.clear()
        if self._is_under_way and self.queue is self._own_queue:
            marker = self.queue.enqueue_marker()
            self.queue.flush()
            self._devices_queue.enqueue_barrier_with_wait_list(event_wait_list=[marker])
        self._is_under_way = False
        self._idle.append(self)

    def _advance(self, most: int) -> None:
        """Takes parts to their second step, until only ``most`` are left in their first."""
        while len(self._first_step) > most:
            part = self._first_step.pop(0)
            self._second_step.append(part)
            self._end_step(part)
            self._copy(part) if part.is_read else self._transfer(part)

    def _free(self, most: int) -> None:
        """Ends parts, until only ``most`` slots are in use."""
        while len(self._first_step) + len(self._second_step) > most:
            self._end_step(self._second_step.pop(0))

    def _copy(self, part: _Part) -> None:
        slot = self.span.address + part.slot
        target, source = (part.host, slot) if part.is_read else (slot, part.host)
        is_shared = part.nbytes >= _LEAST_SHARED_BYTES
        part.copy = self._copies.begin(target, source, part.nbytes, is_shared, part.skips)

    def _transfer(self, part: _Part) -> None:
        queue, slot = self.queue, self._memory[part.slot : part.slot + part.nbytes]
        transfer = queue.enqueue_read_buffer if part.is_read else queue.enqueue_write_buffer
        part.event = transfer(part.memory, slot, offset=part.offset, blocking=False)
        queue.flush()

    def _end_step(self, part: _Part) -> None:
        copy, event, part.copy, part.event = part.copy, part.event, None, None
        if copy is not None:
            self._copies.end(copy)
        if event is not None:
            event.wait()


class Stages:
    """A device has one stage, which is made when it is first needed."""

    def __init__(self, queue: cl.CommandQueue, device: cl.Device) -> None:
        self._unmade, self._calls = [(queue, device)], 0
        self.idle: list[Stage] = []

    def take(self) -> Stage | None:
        """Returns ``None`` while another thread has it."""
        try:
            return self.idle.pop() if self.idle else Stage(self.idle, *self._unmade.pop())
        except IndexError:
            return None

    def take_if_reused(self) -> Stage | None:
        self._calls += 1
        return self.take() if self.idle or self._calls >= _CALLS_TO_STAGE else None
