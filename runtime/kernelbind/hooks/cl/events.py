"""Tells when commands complete, and waits for them in a way that Ctrl-C can end."""

from __future__ import annotations

import sys
import weakref
from collections.abc import Sequence
from functools import partial
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.hooks.cl import quirks, user_events
from kernelbind.hooks.cl.failures import Failures
from kernelbind.runtime.primitives import Block, new_block, thread_id, thread_serial
from kernelbind.runtime.process import is_main_thread
from kernelbind.runtime.queue_trackers import QueueTracker
from kernelbind.runtime.references import Reference, if_open, resource
from kernelbind.runtime.resources import Resource, new_resource
from kernelbind.runtime.tracker import Tracker
from kernelbind.runtime.waits import Polled, hand_over, poll

# For how many nanoseconds a wait polls. On a CPU that takes time from the kernels.
_SPIN_ON_A_GPU, _SPIN_ON_A_CPU, _SPIN_WITH_AN_IDLE_CORE = 2_000_000, 300_000, 18_000
_CANCELLING_NS = 1_000_000_000
_IS_NOTED = object()
_BROKEN = "After a failure this driver runs no more commands of the queue: create another."
_platforms: dict[object, _Events] = {}
_queues: weakref.WeakSet[Resource] = weakref.WeakSet()


class _Events(Polled):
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
        self.command_type, self.command_types = lib.CL_EVENT_COMMAND_TYPE, cl.CommandType
        self.failure = partial(
            rt.failure, cl.Error, lib.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
        )

    def _ask(self, event: Resource, selector: int) -> int:
        answer = new_block(8)
        if self.get_info.call(event.address, selector, 4, answer.address, 0):
            return 1
        word = answer.word()
        return word if word < 0x80000000 else word - 0x100000000

    def state(self, event: Resource) -> int:
        """It is 0 for a command that has completed, and negative for one that has failed."""
        return self._ask(event, self.execution_status)

    def describe_failure(self, event: Resource) -> str:
        kind, state = self.command_types(self._ask(event, self.command_type)), self.state(event)
        status = f" with status {state}" if state < 0 else ""
        return f"A queued command of type {kind.name} has failed{status}."

    def is_done(self, event: Any) -> bool:
        return self.state(event) <= 0

    def wait_for(self, event: Resource) -> int:
        listed = _listed(event)
        return self.wait.call(1, listed.address)

    def block_on(self, event: Resource, spin_ns: int, gives_way: bool) -> None:
        """Afterwards the driver's own wait returns at once."""
        if not poll(self, event, spin_ns, gives_way):
            listed = _listed(event)
            hand_over(self.wait, 1, listed.address, (event, listed), 0)


def _listed(event: Resource) -> Block:
    listed = new_block(8)
    listed.store_word(event.address)
    return listed


def _events_of(held: Resource) -> _Events:
    driver = held.driver
    events: _Events = _platforms.get(driver) or _platforms.setdefault(driver, _Events(held.lib))
    return events


class CommandQueueTracker(QueueTracker):
    """OpenCL's adapter of the tracker."""

    def __init__(self, queue: Resource) -> None:
        QueueTracker.__init__(self, queue)
        handle = rt.handle_of(cl.CommandQueue, queue)
        unordered = cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE
        self.is_in_order, self.retains_handles = not int(handle.properties) & int(unordered), True
        self.quirks = quirks.of_context(handle.context)
        self.last_join = 0
        """The number of the last command that may wait for several unfinished events."""
        self.is_broken = False
        """Whether a command has failed, on a driver that then fails all later ones."""
        self._events, self._address = _events_of(queue), queue.address
        self.hides_failures = not self.quirks.fails_late_only_for_wait_lists
        self.pending, self._failures = pending(), Failures()
        self._failed = self._failures.by_thread
        # For each thread that is finishing the queue, how much had been submitted when it began.
        self.awaited: dict[int, int] = {}
        self._is_on_a_cpu, self._spin_ns = self.quirks.runs_on_host_cores, _SPIN_ON_A_GPU
        self._status_hides_failures = self.quirks.status_hides_failures
        self.wait_hides_failures = self.quirks.wait_hides_failures
        self._events_are_slow = self.quirks.events_are_slow
        self._wakes_slowly = self.quirks.blocking_calls_wake_slowly
        if self._is_on_a_cpu:
            leaves_core_idle = self.quirks.runs_kernels_on_the_waiting_thread
            self._spin_ns = _SPIN_WITH_AN_IDLE_CORE if leaves_core_idle else _SPIN_ON_A_CPU
        if queue.destroy is not None:
            queue.destroy = partial(self._destroy, queue.lib, [*queue.parents], queue.destroy)
        _queues.add(queue)

    def state(self, event: Resource) -> int:
        state = self._events.state(event)
        if self.wait_hides_failures and event.may_be_cancelled and self._is_cancelled(event):
            return state or -1
        return self._events.wait_for(event) if self._status_hides_failures and not state else state

    def _is_cancelled(self, event: Resource) -> bool:
        for thing in list((event._kept or {}).values()):  # noqa: SLF001
            is_event = isinstance(thing, Resource) and thing.has_type(self._events.c_type)
            waited: Any = thing
            if is_event and (waited.fact(_IS_NOTED) or self.state(waited) < 0):
                return True
        return False

    def is_done(self, event: Resource) -> bool:
        state = self.state(event)
        if state < 0 and not event.fact(_IS_NOTED):
            self._failures.add(event.thread, event.serial, self._note_failure(event))
        return state <= 0

    def _note_failure(self, event: Resource) -> str:
        """Returns its description."""
        event.facts()[_IS_NOTED], self.is_broken = True, self.quirks.failure_ends_the_queue
        description: str = self._events.describe_failure(event)
        return f"{description} {_BROKEN}" if self.is_broken else description

    def wait(self, event: Resource) -> None:
        self.await_event(event)
        self._events.wait_for(event)

    def check(self, event: Resource | None, function: str) -> None:
        has_failed = event is not None and self.state(event) < 0
        if description := self.take_failure(event, has_failed, True):
            raise self._events.failure(function, description)

    def take_failure(self, event: Resource | None, has_failed: bool, covers_earlier: bool) -> str:
        """Describes the failure of a command that is done, or of one before it, if there is one."""
        last, found = self.submitted, ""
        if event is not None:
            last = event.serial
            if has_failed:
                found = self._note_failure(event)
                self.pending.sweep_all()
            else:
                self.pending.note_done(event)
        if self._failed and covers_earlier:
            return self._failures.take(thread_serial(), last) or found
        return found

    def check_wait_list(self, handles: list[Any]) -> None:
        """Behind an event that has failed already, PoCL runs a command, and Intel may crash."""
        if not (self.hides_failures or user_events.unset or user_events.has_any_failed):
            return
        unfinished = 0
        for handle in handles:
            if isinstance(handle, Resource) and handle.has_type(self._events.c_type):
                event = handle
                state = self.state(event)
                if state < 0:
                    description = self._events.describe_failure(event)
                    raise self._events.failure("event_wait_list", description)
                unfinished += state > 0
        if unfinished > 1:
            self.last_join = self.submitted + 2

    def crashes_if_cancelled(self, event: Resource) -> bool:
        if self.quirks.any_cancelling_is_unsafe:
            return True
        if not self.is_in_order:
            return bool(self.quirks.failure_crashes_unordered_queues)
        return event.serial <= self.last_join and self.quirks.second_failure_crashes_a_command

    def may_block(self, is_serial: bool, has_wait_list: bool) -> bool:
        """Only its own wait tells a call that it has failed for another command's sake."""
        if has_wait_list or self.is_shared or self.is_broken or self.has_running_commands():
            return False
        return not (self._wakes_slowly if is_main_thread() else is_serial)

    def await_cancelled(self) -> None:
        """Comes after clFinish, which may return before a cancelled command's status shows that."""
        for event in self.inflight_events.copy():
            if event.may_be_cancelled and 0 < event.serial <= self.completed:
                poll(self._events, event, _CANCELLING_NS, True)

    def note_doomed(self, description: str) -> None:
        """The queue's next wait raises, though the driver will report nothing."""
        self._failures.add(thread_serial(), 0, description)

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
        if last is None and not self._events_are_slow:
            last = self.mark(queue)
        if last is None:
            hand_over(self._events.finish, self._address, 0, queue, self._spin_ns)
        else:
            self.await_event(last)

    def wait_for_last(self) -> bool:
        """Waits for our commands if the last has an event, which is quicker than clFinish."""
        last = self._last_event()
        if last is None:
            return False
        self.await_event(last)
        if description := self.take_failure(last, self._events.wait_for(last) != 0, True):
            raise self._events.failure("clWaitForEvents", description)
        return True

    def _last_event(self) -> Resource | None:
        try:
            event = self.inflight_events[-1] if len(self.inflight_events) else None
        except IndexError:
            # Another thread has just ended it.
            return None
        is_last = event is not None and self.is_in_order and event.serial == self.submitted
        return event if is_last else None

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

    def _destroy(self, lib: Any, parents: list[Any], release: Any, pointer: Any) -> None:
        """The marker holds the parents, since PoCL's queue does not retain a sub-device."""
        try:
            if not sys.is_finalizing():
                self.record_running(new_resource(0, None, lib, parents))
        finally:
            self._address = 0
            release(pointer)


def track(anchor: Resource) -> QueueTracker:
    """A command buffer stands for its queues, and each run of it is recorded."""
    if anchor.has_type(cl.raw.ffi.typeof("cl_command_queue")):
        return CommandQueueTracker(anchor)
    events = _events_of(anchor)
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
            _events_of(event).block_on(event, _SPIN_ON_A_CPU, True)


def _tracker_of_event(event: Resource) -> CommandQueueTracker | None:
    if not (event.parents and isinstance(event.parents[0], Resource)):
        return None
    queue = event.parents[0]
    return queue.tracker if isinstance(queue.tracker, CommandQueueTracker) else None


def _state_of(own: CommandQueueTracker | None, event: Resource) -> int:
    return _events_of(event).state(event) if own is None else own.state(event)


def note_waited(events: Sequence[cl.Event]) -> None:
    for handle in events:
        # Another thread may have closed it meanwhile.
        event = if_open(handle)
        if event is None:
            continue
        own, description = _tracker_of_event(event), ""
        is_doubted = own is None or own.wait_hides_failures
        has_failed = is_doubted and _state_of(own, event) < 0
        if own is not None:
            description = own.take_failure(event, has_failed, own.is_in_order)
        elif has_failed:
            description = _events_of(event).describe_failure(event)
        else:
            pending().note_done(event)
        if description:
            raise _events_of(event).failure("clWaitForEvents", description)


def note_failed(events: Sequence[cl.Event]) -> None:
    """The wait is about to raise, so no later one need raise for the same commands."""
    for handle in events:
        event = if_open(handle)
        own = None if event is None else _tracker_of_event(event)
        if own is not None and event is not None and (state := own.state(event)) <= 0:
            description = own.take_failure(event, state < 0, own.is_in_order)
            if description and own.is_broken:
                raise _events_of(event).failure("clWaitForEvents", description)


def await_queue(queue: cl.CommandQueue) -> None:
    own = tracker_of(queue)
    own.awaited[thread_id()] = own.submitted
    own.await_idle(resource(queue))


def note_finished(queue: cl.CommandQueue) -> None:
    held = if_open(queue)
    if held is not None:
        own = held.tracker
        own.completed = own.awaited.pop(thread_id(), own.completed)
        if own.wait_hides_failures and len(own.inflight_events):
            own.await_cancelled()
        own.pending.settle(held, not own.is_in_order)
        own.pending.sweep()
        own.check(None, "clFinish")


def note_unfinished(queue: cl.CommandQueue) -> None:
    """Such a driver's clFinish returns the failed event's status, which may be any number."""
    held = if_open(queue)
    if held is not None and held.tracker.quirks.failure_ends_the_queue:
        note_finished(queue)
        own = held.tracker
        if own.is_broken:
            raise _events_of(held).failure("clFinish", _BROKEN)


def note_untracked(queue: cl.CommandQueue) -> None:
    """For a command that can give no event."""
    own = tracker_of(queue)
    own.submitted += 1


def watch(queue: cl.CommandQueue, waited: Sequence[cl.Event]) -> None:
    """For a command that the queue's tracker doesn't see, it gets a marker with the same list."""
    known = tracker_of(queue).quirks
    if waited and (known.failure_crashes_unordered_queues or known.any_cancelling_is_unsafe):
        queue.enqueue_marker_with_wait_list(event_wait_list=waited)


def check_run(
    recording: cl.CommandBufferKHR, queues: Sequence[cl.CommandQueue], waited: Sequence[cl.Event]
) -> None:
    """The queues' trackers would not see the wait list of a command buffer's run."""
    for queue in (queues or recording.queues_khr) if waited else ():
        tracker_of(queue).check_wait_list([*map(resource, waited)])
        watch(queue, waited)


def note_enqueued(
    recording: cl.CommandBufferKHR, queues: Sequence[cl.CommandQueue], event: cl.Event
) -> None:
    """Each queue watches the run, so that its waits raise if that fails."""
    for handle in queues or recording.queues_khr:
        note_untracked(handle)
        queue, own, run = resource(handle), tracker_of(handle), resource(event)
        watched = new_resource(run.address, None, run.lib, [queue, run])
        watched.serial, watched.thread = own.submitted, thread_serial()
        watched.keep(run)
        own.pending.record(queue, own, watched)


def mark_if_missing(queue: cl.CommandQueue, waited: Sequence[cl.Event], event: cl.Event) -> None:
    """Intel's CPU runtime gives no event for a fill of no bytes."""
    if not int(event):
        rt.rebind(event, queue.enqueue_marker_with_wait_list(event_wait_list=waited))


def prepare_exit() -> None:
    user_events.abandon_all()
    for queue in list(_queues):
        if queue.process.is_current:
            queue.tracker.record_running(queue)
