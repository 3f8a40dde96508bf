"""Holds what an asynchronous call uses, from before the call until it completes."""

from __future__ import annotations

import contextlib
import weakref
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from kernelbind import native
from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.facts import Fact
from kernelbind.runtime.handles import Handle
from kernelbind.runtime.resources import Resource

_H = TypeVar("_H", bound=Handle)
_K = TypeVar("_K")
# How many busy ones a sweep asks about, besides those that it was told of.
_PROBES = 2


class Tracker(Protocol):
    """Knows which asynchronous calls of one API may still be running."""

    @property
    def busy(self) -> Mapping[Resource, object]:
        """Its records. While there are none, the fast path asks nothing of it."""

    def sweep(self) -> None:
        """Lets go for some that are done, at a cost that doesn't grow with their number."""

    def sweep_all(self) -> None:
        """Lets go for all that are done."""

    def drain(self, uses: Callable[[object], bool] | None = None) -> None:
        """Waits for all, or for those that hold a thing of which ``uses`` is true."""


def oldest(items: Iterable[_K]) -> _K | None:
    """Another thread may change them between ``iter`` and ``next``."""
    while True:
        try:
            return next(iter(items), None)
        except RuntimeError:
            continue


def take_turns(waiting: OrderedDict[_K, Any], end_if_done: Callable[[_K], bool]) -> None:
    """Goes round until it has met a few that are busy. So each gets its turn in the end."""
    busy = 0
    while busy < min(_PROBES, len(waiting)) and (first := oldest(waiting)) is not None:
        if not end_if_done(first):
            busy += 1
            with contextlib.suppress(KeyError):
                waiting.move_to_end(first)


class _Command(NamedTuple):
    written: Any
    """Where C writes the event."""
    caller: weakref.ref[Handle]
    """The event's handle, which lives at least until the call has been made, or never will be."""
    lane: OrderedDict[Resource, None]


_LANE = Fact[OrderedDict[Resource, None]]()


class Pending:
    """The commands of an API in which each has an event. The event holds the command's things.

    Nothing else could hold the events, since a program may drop them with their queue, and closing
    must not block. Nor does a callback end them: the driver's threads would need the GIL for
    every command. Instead each later submission, wait or close sweeps up some that are done.
    """

    def __init__(
        self, is_done: Callable[[Resource], bool], wait: Callable[[Resource], None]
    ) -> None:
        self._is_done, self._wait = is_done, wait
        self.busy: OrderedDict[Resource, _Command] = OrderedDict()
        # The fast path's own records, which are lists of light events by their queues.
        self._light: Mapping[Resource, list[Any]] = {}

    def include_fast_path(self) -> None:
        self._light = native.extension.lanes

    @property
    def is_empty(self) -> bool:
        """Whether no command is known to use the host's memory."""
        return not (self.busy or self._light)

    def begin(self, cls: type[_H], written: Any, queue: Resource, *things: object) -> _H:
        """Holds ``things`` for a call that is about to be made, and returns its event to be."""
        handle = cls.__new__(cls)
        destroy = cls._destroyer(queue.lib) or bool
        event = handle._resource = Resource(
            None, queue.lib, lambda _: written[0] and destroy(written[0]), [queue]
        )
        event.keep(things)
        lane = _LANE.get(queue)
        lane = _LANE.setdefault(queue, OrderedDict()) if lane is None else lane
        self.busy[event] = _Command(written, weakref.ref(handle), lane)
        lane[event] = None
        return handle

    def issued(self, handle: Handle, is_done: bool = False) -> None:
        """The call has succeeded."""
        event = handle._use()
        if command := self.busy.get(event):
            event.pointer = command.written[0]
        handle._register(event)
        if is_done:
            self._end(event)
        if command and oldest(command.lane) is not event:
            self._sweep_lane(command.lane)
        if self._light or len(self.busy) > (not is_done):
            self.sweep()

    def reissue(self, handle: Handle, call: Callable[[Any], object]) -> None:
        """The driver has written no event. ``call`` gets the place to write another."""
        call(self.busy[handle._use()].written)
        self.issued(handle)

    def withdraw(self, handle: Handle, written: Any) -> None:
        """The call has failed. What it may have written is no event."""
        written[0] = handle._api.library.ffi.NULL
        self._end(handle._use())

    def wait(self, handle: Handle) -> None:
        """Waits for a command."""
        self._wait(handle._use())
        self.completed([handle._use()])

    def completed(self, events: Iterable[Resource]) -> None:
        """These were waited for. They may have overtaken others."""
        for event in events:
            if command := self.busy.get(event):
                self._end(event)
                self._sweep_lane(command.lane)
            elif self._light and event.parents:
                native.extension.sweep(event.parents[0])
        self.sweep()

    def running_on(self, queue: Resource) -> list[Resource]:
        """Returns the events of a queue's commands that may still run, the latest first."""
        return [event for event in list(_LANE.get(queue) or ())[::-1] if event.pointer]

    def finished(self, queue: Resource) -> None:
        """A queue was waited for."""
        for event in list(_LANE.get(queue) or ()):
            self._end_if_done(event)
        if self._light:
            native.extension.sweep(queue)
        self.sweep()

    def sweep(self) -> None:
        if self.busy:
            take_turns(self.busy, self._end_if_done)
        if self._light:
            native.extension.sweep(None)

    def sweep_all(self) -> None:
        for event in list(self.busy):
            self._end_if_done(event)
        for queue in list(self._light):
            native.extension.sweep(queue)

    def drain(self, uses: Callable[[object], bool] | None = None) -> None:
        for light in [each for lane in list(self._light.values()) for each in lane]:
            leases = light.kept if isinstance(light.kept, tuple) else filter(None, [light.kept])
            starts = (ffi.cast("char *", lease.address) for lease in leases)
            if light.process.is_current and (uses is None or any(map(uses, starts))):
                native.extension.wait_for(light)
        for event in list(self.busy):
            is_meant = uses is None or any(map(uses, list(event.kept.values())))
            if (
                is_meant
                and event.process.is_current
                and not self._end_if_done(event)
                and event.pointer
            ):
                self._wait(event)
                self._end(event)

    def _sweep_lane(self, lane: OrderedDict[Resource, None]) -> None:
        while (event := oldest(lane)) and self._end_if_done(event):
            lane.pop(event, None)

    def _end_if_done(self, event: Resource) -> bool:
        if (command := self.busy.get(event)) is None:
            return True
        # In a forked child the commands are the parent's.
        if not event.process.is_current:
            return False
        is_over = command.caller() is None
        if command.written[0]:
            event.pointer = command.written[0]
            is_over = self._is_done(event)
        if is_over:
            self._end(event)
        return is_over

    def _end(self, event: Resource) -> None:
        if command := self.busy.get(event):
            event.let_go()
            command.lane.pop(event, None)
            self.busy.pop(event, None)
