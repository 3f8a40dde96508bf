"""Level Zero's adapter of the tracker. Here a *queue* is a command queue or an immediate list."""

from __future__ import annotations

import functools
import time
import weakref
from collections.abc import Callable, Iterable
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import Error
from kernelbind.hooks.ze.markers import Marker
from kernelbind.runtime.primitives import Function
from kernelbind.runtime.queue_trackers import QueueTracker
from kernelbind.runtime.resources import Resource
from kernelbind.runtime.tracker import Tracker, resources_in

_EXIT_SECONDS, _MARKER_SECONDS = 5.0, 0.05
# A command queue has no state, and nor has a list from another library.
_QUEUE_STATES = frozenset([None, "immediate"])

RUNS = rt.Fact[dict[Any, list[bool]]]()
"""For a list, the queues that were given it. A run's list gets an item when its fence signals."""
captures: dict[Resource, Resource] = {}
"""For each graph capture in progress, what the graph will need."""
viewed: dict[weakref.ref[Resource], weakref.WeakValueDictionary[int, Any]] = {}
"""Shared memory, with its views."""


class CommandQueueTracker(QueueTracker):
    """Level Zero tells only whether a queue is idle, and before version 1.6 not of a list."""

    def __init__(
        self,
        queue: Resource,
        synchronize: Function | None,
        origin: tuple[Resource, rt.Span] | None = None,
        is_synchronous: bool = False,
    ) -> None:
        """``origin`` is a command queue's device and descriptor, which its markers need."""
        QueueTracker.__init__(self, queue)
        self.has_events, self.is_in_order = False, True
        self.is_list, self.synchronize, self._origin = is_list(queue), synchronize, origin
        self._is_synchronous, self._lost = is_synchronous, queue.lib.ZE_RESULT_ERROR_DEVICE_LOST
        self._markers: dict[Resource, Marker] = {}
        self._spare: list[Marker] = []

    def is_done(self, event: Resource) -> bool:
        return self._markers[event].is_reached()

    def may_ask(self) -> bool:
        # Asking a list that is being captured would spoil the capture.
        return not (captures and self.is_list)

    def is_idle(self, queue: Resource) -> bool:
        if self._is_synchronous:
            return True
        if self.synchronize is not None:
            # A driver that can't tell must not be taken for idle.
            status = self.synchronize.call(queue.address, 0)
            return status == 0 or status == self._lost
        if queue.kept:
            self.seal(queue)
        events = self.inflight_events
        return not queue.kept and (not events or self.is_done(events[-1]))

    def becomes_idle(self, queue: Resource, seconds: float) -> bool:
        """It goes by our clock, since Debian 12's driver takes nanoseconds for microseconds."""
        deadline = time.monotonic() + seconds
        while True:
            with queue.lock:
                if self.is_idle(queue):
                    return True
            if time.monotonic() > deadline:
                return False
            time.sleep(0.001)

    def mark(self, queue: Resource) -> Resource | None:
        if captures or queue.destroy is None or not (self.is_list or self._origin):
            return None
        try:
            context = rt.handle_of(ze.Context, queue.parents[0])
            marker = self._spare.pop() if self._spare else Marker(context, self._origin)
        except Error:
            return None
        self._markers[marker.event] = marker
        return marker.event if marker.submit(queue.pointer) else None

    def note_released(self, event: Resource | None, things: dict[object, object]) -> None:
        if event is not None:
            self._spare.append(self._markers[event])
        if viewed:
            for used in resources_in([things]):
                migrate_to_host(used)

    def keep(self, queue: Resource, things: tuple[Any, ...]) -> list[object]:
        if captures:
            # Other lists may have joined a capture, and nothing tells which.
            for keeper in tuple(captures.values()):
                keeper.keep(things)
        recordings = self._recordings(things)
        added = QueueTracker.keep(self, queue, (things, recordings) if recordings else things)
        if captures and self.is_list:
            _join_capture(queue, things)
        return added

    def _recordings(self, things: tuple[Any, ...]) -> list[object]:
        """What the lists that a queue runs hold now. They may be reset while it is still busy."""
        found: list[object] = []
        for group in things:
            for each in group if type(group) is list else ():
                if isinstance(each, Resource) and each.state == "recorded":
                    commands = each
                    commands.facts().setdefault(RUNS, {})[self.name] = []
                    commands.last_queue = self.name
                    found.append(commands.kept)
        return found


def _adapt(queue: Resource) -> CommandQueueTracker | None:
    """A list from another library is asked whether it is immediate."""
    if not is_list(queue):
        return CommandQueueTracker(queue, queue_synchronize(queue))
    if not (queue.state or _is_immediate(rt.handle_of(ze.CommandList, queue))):
        return None
    return CommandQueueTracker(queue, _list_synchronize(queue))


def queue_synchronize(queue: Resource) -> Function:
    return rt.c_function(ze.CommandQueue, queue.lib, "zeCommandQueueSynchronize")


def _list_synchronize(commands: Resource) -> Function | None:
    """A loader may have the function where the list's own driver lacks it."""
    lib, name = commands.lib, "zeCommandListHostSynchronize"
    if not hasattr(lib, name):
        return None
    ask = rt.c_function(ze.CommandQueue, lib, name)
    status = ask.call(commands.address, 0)
    can_tell = not status or status in (lib.ZE_RESULT_NOT_READY, lib.ZE_RESULT_ERROR_DEVICE_LOST)
    return ask if can_tell else None


class _Tracker(Tracker):
    def of(self, queue: Resource) -> Any:
        """A regular list is no queue."""
        if queue.tracker is None and queue.state not in _QUEUE_STATES:
            return None
        return Tracker.of(self, queue)

    def sweep_all(self) -> None:
        for queue, own in self.askable():
            if isinstance(own, CommandQueueTracker) and own.synchronize is None:
                own.becomes_idle(queue, _MARKER_SECONDS)
        Tracker.sweep_all(self)

    def drain(self, uses: Callable[[object], bool] | None = None) -> None:
        """At exit, work that does not end keeps its objects from being destroyed under it."""
        if uses is not None:
            Tracker.drain(self, uses)
            return
        self._wait_a_while()
        # Nobody is left to signal an event, and the driver's own exit would wait for ever.
        for used in resources_in(self.held()):
            if used.process.is_current and is_a(used, "ze_event_handle_t"):
                used.lib.zeEventHostSignal(used.pointer)
        self._wait_a_while()
        for queue, own in self.askable():
            for each in (queue, *resources_in(own.held(queue))):
                _abandon(each)

    def _wait_a_while(self) -> None:
        deadline = time.monotonic() + _EXIT_SECONDS
        for queue, own in self.askable():
            own.becomes_idle(queue, deadline - time.monotonic())
            self.settle(queue)


tracker: Tracker = _Tracker(_adapt)


def _abandon(thing: object) -> None:
    if isinstance(thing, Resource):
        thing.disown()
        for parent in thing.parents:
            _abandon(parent)


def migrate_to_host(memory: Resource) -> None:
    """Moves viewed shared memory back to the host, unless a command may still use it.

    A discrete GPU's driver does so when the memory is touched, in a signal handler. A system call
    such as write() raises no signal, and would fail.
    """
    if viewed.get(weakref.ref(memory)) and memory not in resources_in(tracker.held()):
        ze.raw.ffi.cast("char *", memory.pointer)[0]


@functools.cache
def _type_named(c_type: str) -> Any:
    return ze.raw.ffi.typeof(c_type)


def is_a(held: Resource, c_type: str) -> bool:
    return held.has_type(_type_named(c_type))


def is_list(queue: Resource) -> bool:
    return is_a(queue, "ze_command_list_handle_t")


@rt.remembered
def _is_immediate(commands: ze.CommandList) -> bool:
    return commands.is_immediate()


def _join_capture(commands: Resource, things: Iterable[object]) -> None:
    """A list joins a capture by waiting for one of its events.

    Intel's driver aborts if the command that joins waits for two. So they come one at a time.
    """
    # A command's wait list is the last list that it takes.
    waits = next((group for group in reversed(list(things)) if type(group) is list), [])
    if len(waits) > 1 and isinstance(waits[0], Resource) and is_a(waits[0], "ze_event_handle_t"):
        handle = rt.handle_of(ze.CommandList, commands)
        for event in waits:
            if not handle.is_graph_capture_enabled_ext():
                commands.lib.zeCommandListAppendWaitOnEvents(commands.pointer, 1, [event.pointer])
