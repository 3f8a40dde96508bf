"""What one queue holds for its running commands. An API adapts this by a subclass.

A command's event holds what that command uses. Where commands have no events, the queue holds their
things until it is idle. If a busy queue comes to hold a good deal, that is sealed behind a marker,
which is an event of our own.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Any
from weakref import ref

from kernelbind.runtime.primitives import thread_serial
from kernelbind.runtime.resources import Resource
from kernelbind.runtime.spans import Span

PROBES = 2
"""A sweep stops after it has met so many that are busy."""
_BYTES_PER_WEIGHT = 2 << 20


class QueueTracker:
    """It is its queue's ``tracker``, so its methods get the queue and it holds none."""

    def __init__(self, queue: Resource) -> None:
        self.name = ref(queue)
        self.inflight_events: deque[Resource] = deque()
        self._remove = self.inflight_events.remove
        self.has_events = True
        """Whether each command can give an event."""
        self.is_in_order = False
        self.retains_handles = False
        """Whether the library itself keeps alive the handles that a command uses."""
        self.hides_failures = False
        """Whether only a command's own event shows that the command has failed."""
        self.is_shared = False
        """Whether another library may add commands."""
        # A command counts as submitted twice, before its call and after it. So a wait that overlaps
        # the call never takes the queue for idle.
        self.submitted = self.completed = 0
        self.weight = 0
        """Grows with what the queue holds, and tells when to look at that again."""

    # The adapter's part

    def is_done(self, event: Resource) -> bool:
        """A command that has failed is done too."""
        raise NotImplementedError

    def wait(self, event: Resource) -> None:
        raise NotImplementedError

    def check(self, event: Resource | None, function: str) -> None:
        """Comes after a blocking call. Raises if its command, or one before it, has failed."""

    def check_wait_list(self, handles: list[Any]) -> None:
        """Comes before a command, for each list among its things. It may refuse the command."""

    def may_block(self, is_serial: bool, has_wait_list: bool) -> bool:
        """Whether the library may make a blocking call's wait, which Ctrl-C can't end."""
        # Whoever would end a serial call's wait may need the lock that this call holds.
        return not is_serial

    def may_ask(self) -> bool:
        return True

    def is_idle(self, queue: Resource) -> bool:
        """Asks a queue whose commands have no events."""
        return False

    def becomes_idle(self, queue: Resource, seconds: float) -> bool:
        """Waits for a queue whose commands have no events."""
        return False

    def mark(self, queue: Resource) -> Resource | None:
        """Submits a marker, if the library takes one."""
        return None

    def note_released(self, event: Resource | None, things: dict[object, object]) -> None:
        """Is told what a queue without events lets go of, and behind which marker that was."""

    # The part that all APIs share

    def has_running_commands(self) -> bool:
        """It knows nothing of another library's commands."""
        return self.submitted != self.completed

    def keep(self, queue: Resource, things: tuple[Any, ...]) -> list[object]:
        """What a queue gets again and again weighs nothing, so a steady loop is never sealed."""
        added: list[object] = []
        queue.keep_each(things, added)
        for key in added:
            self.weight += self._weigh(queue._kept[key])  # type: ignore[index]
        return added

    def _weigh(self, thing: Any) -> int:
        if isinstance(thing, Span):
            return 1 + thing.nbytes // _BYTES_PER_WEIGHT
        if not isinstance(thing, Resource):
            return 1
        held = thing
        if held.last_queue is self.name:
            return 0
        held.last_queue, origin = self.name, held.origin
        return 1 if origin is None else 1 + origin.nbytes // _BYTES_PER_WEIGHT

    def seal(self, queue: Resource) -> None:
        """If the library refuses a marker, the things stay until the queue is idle."""
        self.weight = 0
        marker = self.mark(queue)
        if marker is not None:
            marker._kept = queue.kept
            self.inflight_events.append(marker)
            queue.let_go()

    def held(self, queue: Resource) -> list[dict[object, object]]:
        holders = [*self.inflight_events.copy(), *([] if self.has_events else [queue])]
        return [kept for holder in holders if (kept := holder._kept)]

    def release(self, queue: Resource, is_thorough: bool = False) -> bool:
        """Lets go for the commands that are done, and tells whether those were all."""
        events = self.inflight_events
        probes = len(events) if is_thorough else PROBES
        is_idle = not self.has_events and self.is_idle(queue)
        while len(events):
            try:
                event = events[0]
            except IndexError:
                # Another thread has ended the last one.
                break
            if is_idle or self._is_over(event):
                self._end(event)
            elif self.is_in_order or probes <= 1 or len(events) == 1:
                break
            else:
                probes -= 1
                events.rotate(-1)
        if is_idle:
            things, self.weight = queue._kept, 0
            queue.let_go()
            if things is not None:
                self.note_released(None, things)
        return not len(events) if self.has_events else is_idle

    def supersede(self, event: Resource, new_things: dict[object, object]) -> bool:
        """Forgets the last command of an in-order queue if its successor holds all that it held.

        So a loop on the same memory has one record, and the driver is asked about no other.
        """
        try:
            earlier = self.inflight_events[-2] if len(self.inflight_events) > 1 else None
        except IndexError:
            # Another thread has just ended one.
            return False
        # Only one thread's commands are sure to have reached the driver in the order of their
        # records, and a cancelled command may end before those that came first.
        if earlier is None or earlier.thread != event.thread:
            return False
        if not 0 < earlier.serial < event.serial or earlier.may_be_cancelled:
            return False
        things = earlier._kept
        if event.may_be_cancelled or not (things and things.keys() <= new_things.keys()):
            return False
        self._end(earlier)
        return True

    def _is_over(self, event: Resource) -> bool:
        if event._kept is None:
            return True
        written = event.tracker
        if written is not None and event.thread == thread_serial():
            # An interrupt has cut short the call that makes the event. Another thread's call may
            # still be under way, and PoCL writes an event before that event can be waited for.
            event.address = written.word()
        return self.is_done(event) if event.address else written is None

    def _end(self, event: Resource) -> None:
        try:
            self._remove(event)
        except ValueError:
            return
        things = event._kept
        event.let_go()
        if not self.has_events and things is not None:
            self.note_released(event, things)

    def drain(self, uses: Callable[[object], bool] | None) -> None:
        """Waits for each command with an event, or for those that hold a thing that ``uses``."""
        for event in self.inflight_events.copy():
            is_meant = uses is None or any(map(uses, list((event._kept or {}).values())))
            if is_meant and self._is_over(event):
                # A sweep would stop at an earlier call that an exception has cut short.
                self._end(event)
            elif is_meant and event.address:
                self.wait(event)
                self._end(event)


class HookedTracker(QueueTracker):
    """The adapter of an API whose spec names only the hooks ``is_done`` and ``wait``."""

    def __init__(
        self,
        is_done: Callable[[Resource], bool],
        wait: Callable[[Resource], object],
        queue: Resource,
    ) -> None:
        super().__init__(queue)
        self._is_done, self._wait = is_done, wait

    def is_done(self, event: Resource) -> bool:
        return self._is_done(event)

    def wait(self, event: Resource) -> None:
        self._wait(event)
