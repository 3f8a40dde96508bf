"""Keeps what an asynchronous call uses alive until the call completes."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, Protocol

from kernelbind.runtime.resources import Resource


class Tracker(Protocol):
    """Knows which asynchronous calls of one API may still be running."""

    def hold(self, queue: Resource, /, *things: Any) -> None: ...

    def sweep(self, *completed: Resource) -> None: ...

    def drain(self, using: Resource | None = None) -> None: ...


class Pending:
    """The commands of one API that may still be running.

    They can't hang on their event or queue, since a program may drop both at once and closing
    must not block. Nor does a callback end them: the driver's threads would need the GIL for
    every command. Instead each later submission, wait or close sweeps up what has completed.
    """

    def __init__(
        self, is_done: Callable[[Resource], bool], wait: Callable[[Resource], None]
    ) -> None:
        self._is_done = is_done
        self._wait = wait
        # Never held during a call into C, whose callbacks may come back here on other threads.
        self._lock = threading.RLock()
        # One lane for each queue, oldest first, so that a sweep stops at the first busy command.
        self._lanes: dict[Resource, OrderedDict[Resource, None]] = {}

    def hold(self, queue: Resource, /, *things: Any) -> None:
        """Keeps ``things`` until the first of them, an event, completes."""
        event, *others = things
        event.keep(others)
        with self._lock:
            self._lanes.setdefault(queue, OrderedDict())[event] = None
        self.sweep()

    def sweep(self, *completed: Resource) -> None:
        """Lets go for the commands that are done. ``completed`` may have overtaken others."""
        for queue in self._queues() if self._lanes else ():
            for event in completed:
                self._end(queue, event)
            while (oldest := self._oldest(queue)) and self._is_done(oldest):
                self._end(queue, oldest)

    def drain(self, using: Resource | None = None) -> None:
        """Waits for every command, or for those that use one resource."""
        for queue in self._queues():
            with self._lock:
                events = tuple(self._lanes.get(queue, ()))
            for event in events:
                if using is None or event.keeps(using):
                    self._wait(event)
                    self._end(queue, event)

    def _queues(self) -> list[Resource]:
        # In a forked child the commands are the parent's, and so may the lock be.
        return [queue for queue in tuple(self._lanes) if queue.process.is_current]

    def _oldest(self, queue: Resource) -> Resource | None:
        with self._lock:
            return next(iter(self._lanes.get(queue, ())), None)

    def _end(self, queue: Resource, event: Resource) -> None:
        with self._lock:
            lane = self._lanes.get(queue)
            if lane is None or lane.pop(event, True):
                return
            if not lane:
                self._lanes.pop(queue, None)
        event.let_go()
