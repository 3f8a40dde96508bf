"""Tells when commands complete, and waits for them in a way that Ctrl-C can end."""

from __future__ import annotations

import sys
import weakref
from collections.abc import Sequence
from functools import partial
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.hooks.cl import quirks
from kernelbind.runtime.primitives import Block, new_block, thread_id
from kernelbind.runtime.process import is_main_thread
from kernelbind.runtime.queue_trackers import QueueTracker
from kernelbind.runtime.references import Reference, if_open, resource
from kernelbind.runtime.resources import Resource, new_resource
from kernelbind.runtime.tracker import Tracker
from kernelbind.runtime.waits import hand_over, poll

_ABANDONED = -1
# For how many nanoseconds a wait polls. On a CPU that takes time from the kernels.
_SPIN_ON_A_GPU, _SPIN_ON_A_CPU, _SPIN_WITH_AN_IDLE_CORE = 2_000_000, 300_000, 18_000
_IS_USER_EVENT = object()
_platforms: dict[object, _Events] = {}
# The user events whose status nobody has set, by their addresses.
_unset: dict[int, weakref.ref[Resource]] = {}
_queues: weakref.WeakSet[Resource] = weakref.WeakSet()


class _Events:
    """One platform's functions on events. Nothing can be loaded while the interpreter ends."""

    def __init__(self, lib: Any) -> None:
        self.get_info = rt.c_function(cl.Event, lib, "clGetEventInfo")
        self.wait = rt.c_function(cl.Event, lib, "clWaitForEvents")
        self.flush = rt.c_function(cl.Event, lib, "clFlush")
        self.finish = rt.c_function(cl.Event, lib, "clFinish")
        self.mark = rt.c_function(cl.Event, lib, "clEnqueueMarker")
        self.release = rt.api_of(cl.Event).destructor(lib, "clReleaseEvent")
        self.c_type = cl.raw.ffi.typeof("cl_event")
        self.execution_status = lib.CL_EVENT_COMMAND_EXECUTION_STATUS
        self.failure = partial(
            rt.failure, cl.Error, lib.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
        )

    def state(self, event: Resource) -> int:
        """It is 0 for a command that has completed, and negative for one that has failed."""
        answer = new_block(8)
        if self.get_info.call(event.address, self.execution_status, 4, answer.address, 0):
            return 1
        word = answer.word()
        return word if word < 2**31 else -1

    def is_done(self, event: Resource) -> bool:
        return self.state(event) <= 0

    def wait_for(self, event: Resource) -> None:
        listed = _listed(event)
        self.wait.call(1, listed.address)

    def block_on(self, event: Resource, spin_ns: int, gives_way: bool) -> None:
        """Afterwards the driver's own wait returns at once."""
        if not poll(self.is_done, event, spin_ns, gives_way):
            listed = _listed(event)
            hand_over(self.wait, 1, listed.address, (event, listed), 0)


def _listed(event: Resource) -> Block:
    listed = new_block(8)
    listed.store_word(event.address)
    return listed


def _events_of(lib: Any) -> _Events:
    events: _Events = _platforms.get(lib) or _platforms.setdefault(lib, _Events(lib))
    return events


class CommandQueueTracker(QueueTracker):
    """OpenCL's adapter of the tracker."""

    def __init__(self, queue: Resource) -> None:
        QueueTracker.__init__(self, queue)
        handle = rt.handle_of(cl.CommandQueue, queue)
        unordered = cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE
        self.is_in_order, self.retains_handles = not int(handle.properties) & int(unordered), True
        self.quirks = quirks.of_context(handle.context)
        self._events, self._address = _events_of(queue.lib), queue.address
        self.pending = pending()
        # For each thread that is finishing the queue, how much had been submitted when it began.
        self.awaited: dict[int, int] = {}
        self._is_on_a_cpu, self._spin_ns = self.quirks.maps_in_place, _SPIN_ON_A_GPU
        if self._is_on_a_cpu:
            leaves_core_idle = self.quirks.runs_kernels_on_the_waiting_thread
            self._spin_ns = _SPIN_WITH_AN_IDLE_CORE if leaves_core_idle else _SPIN_ON_A_CPU
        if queue.destroy is not None:
            queue.destroy = partial(self._destroy, queue.lib, queue.destroy)
        _queues.add(queue)

    def is_done(self, event: Resource) -> bool:
        return self._events.is_done(event)

    def wait(self, event: Resource) -> None:
        self.await_event(event)
        self._events.wait_for(event)

    def check(self, event: Resource, function: str) -> None:
        if self._events.state(event) < 0:
            raise self._events.failure(function)

    def may_block(self, is_serial: bool, has_wait_list: bool) -> bool:
        if not is_main_thread():
            return not is_serial
        may_be_long = has_wait_list or self.is_shared or self.has_running_commands()
        return not (may_be_long or self.quirks.blocking_calls_wake_slowly)

    def flush(self) -> None:
        if self._address:
            self._events.flush.call(self._address)

    def await_event(self, event: Resource) -> None:
        if is_main_thread() and not (self._is_on_a_cpu and self._events.is_done(event)):
            self.flush()
            self._events.block_on(event, self._spin_ns, self._is_on_a_cpu)

    def await_idle(self, queue: Resource) -> None:
        """Afterwards the driver's finish waits only for other threads' and libraries' commands."""
        if not (self.has_running_commands() and is_main_thread()):
            return
        last = self._last_event()
        if last is None and not self.quirks.events_are_slow:
            last = self.mark(queue)
        if last is None:
            hand_over(self._events.finish, self._address, 0, queue, self._spin_ns)
        else:
            self.await_event(last)

    def _last_event(self) -> Resource | None:
        try:
            event = self.inflight_events[-1]
        except IndexError:
            return None
        return event if self.is_in_order and event.serial == self.submitted else None

    def mark(self, queue: Resource) -> Resource | None:
        written = new_block(8)
        if self._events.mark.call(self._address, written.address):
            return None
        marker = new_resource(written.word(), self._events.c_type, queue.lib, [queue])
        marker.destroy = self._events.release
        return marker

    def record_running(self, queue: Resource) -> None:
        """Most commands have no record, so a marker stands for them, and the exit waits for it."""
        marker = self.mark(queue) if self.has_running_commands() else None
        if marker is not None:
            marker.keep(self._events)
            self.flush()
            self.pending.record(queue, self, marker)

    def _destroy(self, lib: Any, release: Any, pointer: Any) -> None:
        try:
            if not sys.is_finalizing():
                self.record_running(new_resource(0, None, lib, []))
        finally:
            self._address = 0
            release(pointer)


def track(anchor: Resource) -> QueueTracker:
    """A command buffer stands for its queues, and each run of it is recorded."""
    if anchor.has_type(cl.raw.ffi.typeof("cl_command_queue")):
        return CommandQueueTracker(anchor)
    events = _events_of(anchor.lib)
    return rt.HookedTracker(events.is_done, events.wait_for, anchor)


def pending() -> Tracker:
    found: Tracker = rt.api_of(cl.Event).pending
    return found


def tracker_of(queue: Reference) -> CommandQueueTracker:
    held = resource(queue)
    own: CommandQueueTracker = pending().of(held) if held.tracker is None else held.tracker
    return own


def await_all(events: Sequence[cl.Event]) -> None:
    for handle in events:
        event = resource(handle)
        own = _tracker_of_event(event)
        if own is not None:
            own.await_event(event)
        elif is_main_thread():
            _events_of(event.lib).block_on(event, _SPIN_ON_A_CPU, True)


def _tracker_of_event(event: Resource) -> CommandQueueTracker | None:
    if not (event.parents and isinstance(event.parents[0], Resource)):
        return None
    queue = event.parents[0]
    return queue.tracker if isinstance(queue.tracker, CommandQueueTracker) else None


def note_waited(events: Sequence[cl.Event]) -> None:
    for handle in events:
        # Another thread may have closed it meanwhile.
        event = if_open(handle)
        if event is None:
            continue
        own = _tracker_of_event(event)
        (pending() if own is None else own.pending).note_done(event)
        # NVIDIA's wait reports success for a user event that has failed.
        if event.fact(_IS_USER_EVENT) and _events_of(event.lib).state(event) < 0:
            raise _events_of(event.lib).failure("clWaitForEvents")


def await_queue(queue: cl.CommandQueue) -> None:
    own = tracker_of(queue)
    own.awaited[thread_id()] = own.submitted
    own.await_idle(resource(queue))


def note_finished(queue: cl.CommandQueue) -> None:
    held = if_open(queue)
    if held is not None:
        own = held.tracker
        own.completed = own.awaited.pop(thread_id(), own.completed)
        own.pending.settle(held)
        own.pending.sweep()


def note_untracked(queue: cl.CommandQueue) -> None:
    """For a command that can give no event."""
    own = tracker_of(queue)
    own.submitted += 1


def note_enqueued(recording: cl.CommandBufferKHR, queues: Sequence[cl.CommandQueue]) -> None:
    for queue in queues or recording.queues_khr:
        note_untracked(queue)


def mark_if_missing(queue: cl.CommandQueue, waited: Sequence[cl.Event], event: cl.Event) -> None:
    """Intel's CPU runtime gives no event for a fill of no bytes."""
    if not int(event):
        rt.rebind(event, queue.enqueue_marker_with_wait_list(event_wait_list=waited))


def note_user_event(event: cl.Event) -> None:
    held = resource(event)
    held.facts()[_IS_USER_EVENT] = True
    _unset[held.address] = weakref.ref(held)
    rt.on_last_close(event, _abandon)


def _abandon(event: Resource) -> None:
    """Nobody is left to set a user event, and what waits for it would wait for ever."""
    _unset.pop(event.address, None)
    if event.process.is_current and not _events_of(event.lib).is_done(event):
        event.lib.clSetUserEventStatus(event.pointer, _ABANDONED)


def prepare_exit() -> None:
    for listed in list(_unset.values()):
        if (event := listed()) is not None:
            _abandon(event)
    for queue in list(_queues):
        if queue.process.is_current:
            queue.tracker.record_running(queue)
