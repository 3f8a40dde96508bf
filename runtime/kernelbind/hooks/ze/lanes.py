"""What a queue or an immediate list holds for its commands, and when it may let go.

Level Zero tells only whether such a lane is idle. So once a busy one holds a good deal, that is
sealed behind a marker, and let go when the marker is reached.
"""

from __future__ import annotations

import contextlib
import time
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import Error
from kernelbind.hooks.ze.markers import Marker
from kernelbind.runtime.cdata import ffi

NOT_READY = 1
Kept = dict[object, object]


class Lane:
    """Its methods get the lane's resource, of which it is a fact. Their caller has the lock."""

    __slots__ = (
        "_markers",
        "_queue",
        "_sealed",
        "_spare",
        "ask",
        "is_list",
        "name",
        "question",
        "weight",
    )

    def __init__(
        self,
        lane: rt.Resource,
        ask: Callable[[Any, int], int] | None,
        queue: tuple[ze.Device, int] | None = None,
    ) -> None:
        """``ask`` waits for the lane. Before version 1.6 a list can't be asked."""
        self.ask, self.name, self.is_list = ask, weakref.ref(lane), is_list(lane)
        self.weight = 0
        # How the fast path asks.
        self.question = (
            (rt.address(ask), rt.address(lane.pointer)) if isinstance(ask, ffi.CData) else None
        )
        self._queue = queue
        self._sealed: deque[tuple[Marker, Kept]] = deque()
        self._markers: list[Marker] = []
        self._spare: list[Marker] = []

    def is_idle(self, lane: rt.Resource) -> bool:
        if self.ask:
            # A driver that can't tell must not be taken for idle.
            return self.ask(lane.pointer, 0) in (0, lane.lib.ZE_RESULT_ERROR_DEVICE_LOST)
        if lane.kept:
            self.seal(lane)
        return not lane.kept and (not self._sealed or self._sealed[-1][0].is_reached())

    def becomes_idle(self, lane: rt.Resource, seconds: float) -> bool:
        """It goes by our clock, since Debian 12's driver takes nanoseconds for microseconds."""
        deadline = time.monotonic() + seconds
        while True:
            with lane.lock:
                if self.is_idle(lane):
                    return True
            if time.monotonic() > deadline:
                return False
            time.sleep(0.001)

    def seal(self, lane: rt.Resource) -> None:
        """If the driver refuses a marker, the things stay until the lane is idle."""
        self.weight = 0
        with contextlib.suppress(Error):
            marker = self._spare.pop() if self._spare else self._new_marker(lane)
            if marker and marker.submit(lane.pointer):
                self._sealed.append((marker, lane.kept))
                lane.let_go()

    def _new_marker(self, lane: rt.Resource) -> Marker | None:
        if lane.destroy is None or not (self.is_list or self._queue):
            return None
        self._markers.append(Marker(rt.handle_of(ze.Context, lane.parents[0]), self._queue))
        return self._markers[-1]

    def release(self, lane: rt.Resource, is_idle: bool) -> list[Kept]:
        """Returns what the lane has held for commands that are done."""
        released = []
        while self._sealed and (is_idle or self._sealed[0][0].is_reached()):
            marker, kept = self._sealed.popleft()
            released.append(kept)
            self._spare.append(marker)
        if is_idle:
            released.append(lane.kept)
            lane.let_go()
            self.weight = 0
        return released

    def held(self, lane: rt.Resource) -> list[Kept]:
        return [lane.kept, *(kept for _, kept in self._sealed.copy())]


LANE = rt.Fact[Lane]()


def is_a(resource: rt.Resource, c_type: str) -> bool:
    return resource.has_type(ze.raw.ffi.typeof(c_type))


def is_list(lane: rt.Resource) -> bool:
    return is_a(lane, "ze_command_list_handle_t")


def lane_of(resource: rt.Resource) -> Lane | None:
    """A regular list is none. One from another library is asked what it is."""
    if (lane := LANE.get(resource)) or resource.state not in (None, "immediate"):
        return lane
    if not is_list(resource):
        return LANE.setdefault(resource, Lane(resource, resource.lib.zeCommandQueueSynchronize))
    if not (resource.state or _is_immediate(rt.handle_of(ze.CommandList, resource))):
        return None
    ask = getattr(resource.lib, "zeCommandListHostSynchronize", None)
    answers = (0, NOT_READY, resource.lib.ZE_RESULT_ERROR_DEVICE_LOST)
    return LANE.setdefault(
        resource, Lane(resource, ask if ask and ask(resource.pointer, 0) in answers else None)
    )


@rt.remembered
def _is_immediate(commands: ze.CommandList) -> bool:
    return commands.is_immediate()


def join_capture(commands: rt.Resource, things: Iterable[object]) -> None:
    """A list joins a capture by waiting for one of its events.

    Intel's driver aborts if the command that joins waits for two. So they come one at a time.
    """
    # A command's wait list is the last list that it takes.
    waits = next((group for group in reversed(list(things)) if type(group) is list), [])
    if len(waits) > 1 and isinstance(waits[0], rt.Resource) and is_a(waits[0], "ze_event_handle_t"):
        handle = rt.handle_of(ze.CommandList, commands)
        for event in waits:
            if not handle.is_graph_capture_enabled_ext():
                commands.lib.zeCommandListAppendWaitOnEvents(commands.pointer, 1, [event.pointer])


def resources_in(held: list[Kept]) -> Iterator[rt.Resource]:
    """Also those in the recordings of lists, and the wholes of parts."""
    seen: set[int] = set()
    waiting: list[object] = [*held]
    while waiting:
        if id(thing := waiting.pop()) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, dict):
            waiting += list(thing.values())
        elif isinstance(thing, rt.Resource):
            yield thing
            waiting += [thing.kept, *(thing.parents if rt.freed_by(thing) else ())]
