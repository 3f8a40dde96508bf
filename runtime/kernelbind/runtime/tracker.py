"""Holds what an asynchronous call uses, from before the call until its command completes.

Nothing else could hold the queues, since a program may drop them, and closing must not block. Nor
does a callback end a command: the driver's threads would need the GIL for each. Instead later
submissions, waits and closes sweep up some that are done.
"""

from __future__ import annotations

import math
from collections import OrderedDict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from kernelbind.runtime.callbacks import Callback
from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.handles import Handle, HandleType
from kernelbind.runtime.library_lock import serialise_finalisers
from kernelbind.runtime.primitives import Initialised, new_block, thread_serial
from kernelbind.runtime.queue_trackers import PROBES, QueueTracker
from kernelbind.runtime.resources import Resource, new_resource
from kernelbind.runtime.spans import Span
from kernelbind.runtime.waits import wait_past_interrupt

_K = TypeVar("_K")
_SEAL_WEIGHT = 32
# To ask about a running command costs a good part of giving one. So a queue is swept after so
# many commands. Each thing that one holds counts as 32 more, and so does each 32 KiB of memory.
_SWEEP_WEIGHT, _THING_WEIGHT, _BYTES_PER_COMMAND = 256, 32, 1 << 10


class Tracker:
    """Knows which commands of one API may still be running."""

    def __init__(self, adapter: Callable[[Resource], QueueTracker | None] = QueueTracker) -> None:
        """``adapter`` returns a new queue's tracker, or ``None`` if commands are only recorded."""
        self._adapter = adapter
        self.busy: OrderedDict[Resource, QueueTracker] = OrderedDict()
        # Only a user event, or another library's, brings a failure into a wait list unseen.
        self._has_met_outside_event = False

    def of(self, queue: Resource) -> Any:
        if queue.tracker is None:
            made = self._adapter(queue)
            # Another thread may have been quicker.
            if queue.tracker is None:
                queue.tracker = made
        return queue.tracker

    def begin(
        self,
        cls: type[Handle],
        queue: Resource,
        things: tuple[Any, ...],
        wants_event: bool = True,
        blocking: bool = False,
        is_serial: bool = False,
    ) -> Submission:
        """Comes before a call that can give an event of ``cls``."""
        return self.submission(cls._type, queue, things, wants_event, blocking, is_serial)

    def submission(
        self,
        event_type: HandleType,
        queue: Resource,
        things: tuple[Any, ...],
        wants_event: bool,
        blocking: bool,
        is_serial: bool,
    ) -> Submission:
        own, made = self.of(queue), Submission.__new__(Submission)
        has_wait_list = self._check_wait_list(own, things, event_type.c_type)
        made.blocks = blocking and own.may_block(is_serial, has_wait_list)
        made._is_awaited = blocking and not made.blocks
        own.submitted += 1
        made._tracker, made._queue, made._own, made._serial = self, queue, own, own.submitted
        made._type, made._wants_event = event_type, wants_event
        needed: list[Any] | None = None
        if not (made.blocks or own.retains_handles):
            needed = [*things]
        elif not made.blocks:
            for thing in things:
                needed = _add_needed(needed, thing, event_type.c_type)
        if needed is not None:
            for thing in needed:
                span = thing if isinstance(thing, Span) else None
                own.weight += _THING_WEIGHT
                own.weight += 0 if span is None else span.nbytes // _BYTES_PER_COMMAND
        may_be_cancelled = has_wait_list and self._has_met_outside_event
        is_watched = own.hides_failures or may_be_cancelled or not own.retains_handles
        is_recorded = bool(needed) or (is_watched and not made.blocks)
        if wants_event or is_recorded or made._is_awaited:
            event = made._event = new_resource(0, event_type.c_type, queue.lib, [queue])
            event.destroy = event_type.destructor(queue.lib, event.parents, "")
            event.tracker = made._written = new_block(8)
            if is_recorded:
                event._kept, event.thread, event.may_be_cancelled = (
                    {},
                    thread_serial(),
                    may_be_cancelled,
                )
                if needed:
                    event.keep_each(needed, None)
                if may_be_cancelled:
                    # The adapter may have to ask the waited events whether they have failed.
                    event.keep_each([thing for thing in things if type(thing) is list], None)
                self.record(queue, own, event)
        return made

    def _check_wait_list(self, own: QueueTracker, things: tuple[Any, ...], event_type: Any) -> bool:
        """Returns whether there is one."""
        found = False
        for thing in things:
            items = thing if type(thing) is list else None
            if not items:
                continue
            found = True
            own.check_wait_list(items)
            for each in items:
                if isinstance(each, Resource):
                    event = each
                    self._has_met_outside_event |= event._c_type is event_type and not event.serial
        return found

    def record(self, queue: Resource, own: QueueTracker, event: Resource) -> None:
        own.inflight_events.append(event)
        if queue not in self.busy:
            self.busy[queue] = own

    def hold(self, holder: Resource, /, *things: Any) -> list[object]:
        """Comes before a call that gives no event, under the holder's lock."""
        return self.hold_all(holder, things)

    def hold_all(self, holder: Resource, things: tuple[Any, ...]) -> list[object]:
        own: QueueTracker | None = self.of(holder)
        if own is None:
            added: list[object] = []
            holder.keep_each(things, added)
            return added
        if own.weight >= _SEAL_WEIGHT and own.may_ask():
            if not own.release(holder, False):
                own.seal(holder)
            self.sweep()
        if holder not in self.busy:
            self.busy[holder] = own
        return own.keep(holder, things)

    def note_done(self, event: Resource) -> None:
        """An event was waited for. Its command may have overtaken others."""
        queue = event.parents[0] if event.parents else None
        if isinstance(queue, Resource) and queue.tracker is not None:
            self._note_reached(queue, event.serial)
            event.let_go()
            self.settle(queue)
        self.sweep()

    def _note_reached(self, queue: Resource, serial: int) -> None:
        own = queue.tracker
        if own.is_in_order and serial == own.submitted:
            own.completed = serial

    def settle(self, queue: Resource, is_thorough: bool = False) -> bool:
        """Lets go of what one queue is done with, and tells whether that was all."""
        own = self.busy.get(queue)
        if own is None:
            return True
        # In a forked child the commands are the parent's.
        if not (queue.process.is_current and own.may_ask()):
            return False
        if own.has_events:
            return self._release(queue, own, is_thorough)
        # Under the lock nothing can be appended between the answer and the letting go.
        lock = queue.own_lock()
        if lock._is_owned():
            return False
        try:
            return lock.acquire(False) and self._release(queue, own, is_thorough)
        finally:
            # An interrupt may come before the answer of acquire() is seen.
            try:  # noqa: SIM105
                lock.release()
            except RuntimeError:
                pass

    def _release(self, queue: Resource, own: QueueTracker, is_thorough: bool) -> bool:
        if not own.release(queue, is_thorough):
            return False
        self.busy.pop(queue, None)
        if own.inflight_events:
            # Another thread has just submitted one.
            self.busy[queue] = own
        return not own.inflight_events

    def sweep(self) -> None:
        """Gives the queues their turns, at a cost that doesn't grow with their number."""
        met = 0
        while self.busy and met < min(PROBES, len(self.busy)):
            queue = oldest(self.busy)
            if queue is not None and not self.settle(queue):
                met += 1
                try:  # noqa: SIM105
                    self.busy.move_to_end(queue)
                except KeyError:
                    pass

    def sweep_all(self) -> None:
        for queue in list(self.busy):
            self.settle(queue, True)

    def askable(self) -> list[tuple[Resource, QueueTracker]]:
        pairs = list(self.busy.items())
        return [(queue, own) for queue, own in pairs if queue.process.is_current and own.may_ask()]

    def held(self) -> list[dict[object, object]]:
        return [kept for queue, own in list(self.busy.items()) for kept in own.held(queue)]

    def drain(self, uses: Callable[[object], bool] | None = None) -> None:
        """Waits for all commands, or for those that hold a thing of which ``uses`` is true."""
        for queue, own in self.askable():
            if own.has_events:
                own.drain(uses)
            elif uses is not None and any(map(uses, resources_in(own.held(queue)))):
                own.becomes_idle(queue, math.inf)
            self.settle(queue, True)


class Submission(Initialised):
    """One call that submits a command, from just before that call."""

    def __cinit__(self) -> None:
        self.blocks = False
        """Whether the library is to make the call's wait."""
        self._is_awaited = self._wants_event = False
        self._serial = 0
        self._event: Resource | None = None
        self._written: Any = None
        self._tracker: Any = None
        self._queue: Any = None
        self._own: Any = None
        self._type: Any = None

    def event_address(self) -> int:
        """Where C writes the event. It is null if nothing needs the event."""
        return 0 if self._written is None else self._written.address

    @property
    def event(self) -> Resource | None:
        """The event that C is to write, if anything needs one."""
        return self._event

    @property
    def event_pointer(self) -> Any:
        return ffi.cast("void *", self.event_address())

    def supply_event(self) -> None:
        """Another library's call may succeed and write no event. A marker then stands for it."""
        if self._written is not None and not self._written.word():
            marker = self._own.mark(self._queue)
            if marker is not None:
                marker.disown()
                self._written.store_word(marker.address)

    def issue(self) -> Any:
        """The call has succeeded. Returns the event's handle, if that is wanted."""
        own, event, handle = self._own, self._event, None
        own.submitted += 1
        # If another thread's command came between, this one may not be the queue's last.
        serial = own.submitted if own.submitted == self._serial + 1 else self._serial
        if event is not None:
            event.address, event.serial, event.tracker = self._written.word(), serial, None
            if self._wants_event:
                handle = self._type.new_handle()
                self._type.register(handle, event)
            things = event._kept
            may_supersede = own.is_in_order and not own.hides_failures
            if things and may_supersede and own.supersede(event, things):
                own.weight -= min(own.weight, _THING_WEIGHT * len(things))
        if self.blocks:
            self._tracker._note_reached(self._queue, serial)
        if self._tracker.busy:
            own.weight += 1
            if self.blocks or own.weight >= _SWEEP_WEIGHT:
                own.weight = 0
                self._tracker.settle(self._queue)
                self._tracker.sweep()
        return handle

    def withdraw(self) -> None:
        """The call has failed. What it may have written is no event."""
        if self._event is not None:
            self._written.store_word(0)
            self._event.address, self._event.tracker = 0, None
            self._event.let_go()
            self._tracker.settle(self._queue)

    def finish(self, function: str) -> None:
        """Makes the wait of a blocking call, unless the library has made it."""
        own, event = self._own, self._event
        if self.blocks:
            own.check(None, function)
        elif self._is_awaited and event is not None:
            try:
                own.wait(event)
            except BaseException:
                _let_transfer_end(own, event, function)
                raise
            own.check(event, function)
            if event._kept is not None or own.completed != event.serial:
                self._tracker.note_done(event)

    def __del__(self) -> None:
        """An interrupt may have come before :meth:`issue`, and before the call or after it."""
        try:
            event = self._event
        except AttributeError:
            # It came even before this object had its attributes.
            return
        if event is not None and event.tracker is not None:
            event.address, event.tracker = event.tracker.word(), None


serialise_finalisers(Submission)


def oldest(items: Iterable[_K]) -> _K | None:
    """Another thread may change them between ``iter`` and ``next``."""
    while True:
        try:
            return next(iter(items), None)
        except RuntimeError:
            continue


def _let_transfer_end(own: Any, event: Resource, function: str) -> None:
    lent = [
        each.describe() for each in list((event._kept or {}).values()) if isinstance(each, Span)
    ]
    if lent:
        wait_past_interrupt(partial(own.wait, event), f"{lent[0]}, which {function} was given,")


def _add_needed(found: list[Any] | None, thing: Any, event_type: Any) -> list[Any] | None:
    """Adds what a command needs of ``thing`` besides the handles, which the library retains."""
    if type(thing) is list:
        items = thing
        for item in items:
            found = _add_needed(found, item, event_type)
        return found
    if isinstance(thing, Resource):
        held = thing
        if held._c_type is event_type:
            return found
        if not (held._kept or held._offers or _rests_on_memory(held)):
            return _add_bound(found, held, event_type) if held._has_doubtful_slot else found
    elif not isinstance(thing, (Span, Callback)):
        return found
    if found is None:
        return [thing]
    found.append(thing)
    return found


def _add_bound(found: list[Any] | None, held: Resource, event_type: Any) -> list[Any] | None:
    count = 0 if found is None else len(found)
    for bound in held.bound():
        if bound is not None:
            found = _add_needed(found, bound, event_type)
    # A call that has slots read, or filled, holds the resource's lock.
    held._has_doubtful_slot = found is not None and len(found) > count
    return found


def _rests_on_memory(held: Resource) -> bool:
    """Only the resource of a handle is listed under its address."""
    if held._plain_parents == len(held.parents):
        return False
    if held._registry is None:
        return True
    for parent in held.parents:
        if _rests_on_memory(parent) if isinstance(parent, Resource) else isinstance(parent, Span):
            return True
    held._plain_parents = len(held.parents)
    return False


def resources_in(held: list[dict[object, object]]) -> list[Resource]:
    """Also those in the recordings of lists, and the wholes of parts."""
    seen: set[int] = set()
    waiting: list[object] = [*held]
    found = []
    while waiting:
        if id(thing := waiting.pop()) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, dict):
            waiting += list(thing.values())
        elif isinstance(thing, Resource):
            each = thing
            found.append(each)
            waiting += [each._kept, *(each.parents if each._registry is None else ())]
    return found
