"""Holds what a command uses for as long as the device may use it.

A regular list holds its things until it is reset or destroyed. A lane, which is a queue or an
immediate list, holds them until its commands are done, and is itself held meanwhile.
"""

from __future__ import annotations

import contextlib
import math
import time
import weakref
from collections import OrderedDict
from collections.abc import Callable, Iterable
from typing import Any

from kernelbind import native, ze
from kernelbind import runtime as rt
from kernelbind.errors import ClosedError, InUseError
from kernelbind.hooks.ze import drivers, mutable
from kernelbind.hooks.ze.lanes import LANE, Lane, is_a, join_capture, lane_of, resources_in

# A new thing weighs one, and one more for each 2 MiB of its memory.
_SEAL_WEIGHT, _BYTES_PER_WEIGHT = 32, 2 << 20
_EXIT_PATIENCE, _RESET_PATIENCE, _MARKER_PATIENCE = 5.0, 1.0, 0.05
_RUNS_ON = rt.Fact[weakref.WeakSet[rt.Resource]]()
# Shared by a fence and its lists. It gets an item when the fence is seen to be signalled.
_DONE = rt.Fact[list[bool]]()
viewed: weakref.WeakKeyDictionary[rt.Resource, weakref.WeakValueDictionary[int, Any]]
viewed = weakref.WeakKeyDictionary()
"""Shared memory, with its views."""
# C puts off its record of the last commands until somebody looks.
_catch_up: Callable[[], None] = native.extension.ze_file if native.extension else lambda: None


class _Tracker:
    def __init__(self) -> None:
        self._busy: OrderedDict[rt.Resource, Lane] = OrderedDict()
        # For each graph capture in progress, what the graph will need.
        self.captures: dict[rt.Resource, rt.Resource] = {}

    @property
    def busy(self) -> OrderedDict[rt.Resource, Lane]:
        _catch_up()
        return self._busy

    def hold(self, holder: rt.Resource, /, *things: Any) -> list[object]:
        """Comes before the call, under the holder's lock."""
        lane = lane_of(holder)
        if lane is None:
            return holder.keep(things)
        if lane.weight >= _SEAL_WEIGHT and not self.captures:
            if not self._release(holder, lane):
                lane.seal(holder)
            self.sweep()
        # Other lists may have joined a capture, and nothing tells which.
        for keeper in tuple(self.captures.values()):
            keeper.keep(things)
        self.busy[holder] = lane
        added = holder.keep(things, _recordings(holder, things))
        if self.captures and lane.is_list:
            join_capture(holder, things)
        lane.weight += _weight(lane, things, [holder.kept[key] for key in added])
        return added

    def sweep(self) -> None:
        if self.busy:
            rt.take_turns(self.busy, self.settle)

    def sweep_all(self) -> None:
        for holder, lane in self._lanes():
            if lane.ask is None:
                lane.becomes_idle(holder, _MARKER_PATIENCE)
            self.settle(holder)

    def settle(self, holder: rt.Resource) -> bool:
        """Lets go of what a lane is done with, and tells whether that was all."""
        if (lane := self.busy.get(holder)) and self._may_ask(holder, lane):
            rt.unless_in_a_call(holder, lambda: self._release(holder, lane))
        return holder not in self.busy

    def drain(self, uses: Callable[[object], bool] | None = None) -> None:
        """At exit, work that does not end keeps its objects from being destroyed under it."""
        if uses is not None:
            for holder, lane in self._lanes():
                if any(map(uses, resources_in(lane.held(holder)))):
                    lane.becomes_idle(holder, math.inf)
            return
        self._wait_a_while()
        # Nobody is left to signal an event, and the driver's own exit would wait for ever.
        for used in self.in_use():
            if used.process.is_current and is_a(used, "ze_event_handle_t"):
                used.lib.zeEventHostSignal(used.pointer)
        self._wait_a_while()
        for holder, lane in self._lanes():
            for resource in (holder, *resources_in(lane.held(holder))):
                _abandon(resource)

    def in_use(self) -> Iterable[rt.Resource]:
        return resources_in(
            [k for holder, lane in list(self.busy.items()) for k in lane.held(holder)]
        )

    def _wait_a_while(self) -> None:
        deadline = time.monotonic() + _EXIT_PATIENCE
        for holder, lane in self._lanes():
            lane.becomes_idle(holder, deadline - time.monotonic())
            self.settle(holder)

    def _lanes(self) -> list[tuple[rt.Resource, Lane]]:
        return [pair for pair in list(self.busy.items()) if self._may_ask(*pair)]

    def _may_ask(self, holder: rt.Resource, lane: Lane) -> bool:
        # Asking a list that is being captured would spoil the capture.
        return holder.process.is_current and not (self.captures and lane.is_list)

    def _release(self, holder: rt.Resource, lane: Lane) -> bool:
        """Under the lock nothing can be appended between the answer and the letting go."""
        _catch_up()
        is_idle = lane.is_idle(holder)
        released = lane.release(holder, is_idle)
        if is_idle:
            self.busy.pop(holder, None)
        for used in resources_in(released) if viewed else ():
            bring_home(used)
        return is_idle


tracker: _Tracker = _Tracker()


def _abandon(resource: object) -> None:
    if isinstance(resource, rt.Resource):
        resource.disown()
        for parent in resource.parents:
            _abandon(parent)


def _recordings(lane: rt.Resource, things: Iterable[object]) -> list[object]:
    """What the lists that a lane runs hold now. They may be reset while it is still busy."""
    found: list[object] = []
    for group in things:
        for commands in group if type(group) is list else ():
            if isinstance(commands, rt.Resource) and commands.state == "recorded":
                _RUNS_ON.setdefault(commands, weakref.WeakSet()).add(lane)
                found.append(commands.kept)
    return found


def _weight(lane: Lane, given: Iterable[object], added: list[object]) -> int:
    """What a lane is given again and again weighs nothing, so a steady loop is never sealed."""
    lent = [span for span in given if isinstance(span, rt.Span) and span.owner is None]
    weight = len(lent) + sum(span.nbytes for span in lent) // _BYTES_PER_WEIGHT
    for thing in added:
        if not isinstance(thing, rt.Resource):
            weight += not lent
        elif thing.last_lane is not lane.name:
            thing.last_lane = lane.name
            origin = rt.ORIGIN.get(thing)
            weight += 1 + (origin.nbytes // _BYTES_PER_WEIGHT if origin else 0)
    return weight


def bring_home(memory: rt.Resource) -> None:
    """Moves viewed shared memory back to the host, unless a command may still use it.

    A discrete GPU's driver does so when the memory is touched, in a signal handler. A system call
    such as write() raises no signal, and would fail.
    """
    if viewed.get(memory) and memory not in tracker.in_use():
        ze.raw.ffi.cast("char *", memory.pointer)[0]


def sweep(waited_for: rt.Handle | None = None) -> None:
    """The lane that was waited for comes first, or that which was given the event or the fence."""
    with contextlib.suppress(ClosedError):
        if waited_for is not None and tracker.busy:
            last = (resource := rt.resource(waited_for)).last_lane
            tracker.settle((last() if last else None) or resource)
    tracker.sweep()


def note_waited(waited_for: rt.Handle, status: int) -> None:
    if status == 0:
        sweep(waited_for)


def note_queue(queue: ze.CommandQueue, device: ze.Device, desc: rt.Span) -> None:
    lane, own = rt.resource(queue), rt.handle_of(ze.Device, rt.resource(device))
    LANE.set(lane, Lane(lane, lane.lib.zeCommandQueueSynchronize, (own, desc.pointer.ordinal)))


def note_immediate(commands: ze.CommandList, desc: rt.Span) -> None:
    lane = rt.resource(commands)
    if desc.pointer.mode == ze.CommandQueueMode.SYNCHRONOUS:
        LANE.set(lane, Lane(lane, lambda pointer, timeout: 0))
    lane_of(lane)


def require_closable(commands: ze.CommandList) -> None:
    is_immediate = lane_of(rt.resource(commands))
    if is_immediate and drivers.api_version(commands) <= ze.ApiVersion.VERSION_1_3:
        raise ValueError(
            "This CommandList is immediate, and once closed this driver would not run it"
        )


def note_fence(lists: Iterable[ze.CommandList], fence: ze.Fence | None = None) -> None:
    """A fence shows that a list is done while its queue is busy with later ones."""
    done: list[bool] = []
    for handle in filter(None, [fence, *lists]):
        with contextlib.suppress(ClosedError):
            _DONE.set(handle, done)


def note_signalled(fence: ze.Fence, status: int) -> None:
    with contextlib.suppress(ClosedError):
        if status == 0:
            _DONE.setdefault(fence, [])[:] = [True]
    note_waited(fence, status)


def require_idle(commands: ze.CommandList) -> None:
    """Before a reset, or a change."""
    resource = rt.resource(commands)
    others = () if _DONE.get(resource) else list(_RUNS_ON.get(resource) or ())
    for holder in (resource, *others):
        tracker.settle(holder)
        lane = tracker.busy.get(holder)
        runs = lane and (holder is resource or any(resource in kept for kept in lane.held(holder)))
        if lane and runs and not lane.becomes_idle(holder, _RESET_PATIENCE):
            raise InUseError("This CommandList may still be running: synchronize first")


def note_reset(commands: ze.CommandList) -> None:
    resource = rt.resource(commands)
    mutable.forget_ids(resource)
    resource.let_go()
    for holder in list(_RUNS_ON.get(resource) or ()):
        tracker.settle(holder)


def note_clone(clone: ze.CommandList) -> None:
    """It must outlast a reset of its source."""
    resource = rt.resource(clone)
    source = resource.parents[0]
    assert isinstance(source, rt.Resource)
    resource.keep(list(source.kept.values()))


rt.share("ze", lane=LANE, done=_DONE, origin=rt.ORIGIN, sweep=sweep)
rt.share("ze", captures=tracker.captures, viewed=vars(viewed)["data"])
if native.extension:
    native.extension.ze_add_lanes(Lane)
