"""What each launch reads of its queue, and of another library's arrays."""

from __future__ import annotations

from typing import Any


class Timeline:
    """The base of both back ends. A device has one back end for itself, and one for each stream."""

    def _start_timeline(self, queue: Any) -> None:
        self.plain_queue: Any = queue
        self.queue: Any = queue
        self.queue_address = int(queue)
        self.events: Any = None
        self.branches: list[Any] = []
        self.profiles: tuple[Any, ...] = ()

    def flush(self) -> None:
        """Has the driver start the queue's commands, so that another queue may wait for them."""


class Link:
    """Ties a buffer to the pending events of another library's array."""

    def __init__(self, events: list[Any], queue_address: int) -> None:
        self.events, self.queue_address = events, queue_address
        self.followed: Any = None
        """The last of the events that the array's own queue is known to wait for."""

    def is_settled(self, timeline: Any) -> bool:
        """Whether the order of the queue is all that a command on the array needs."""
        if timeline.queue_address != self.queue_address:
            return False
        try:
            return not self.events or self.events[-1] is self.followed
        except IndexError:
            # Another thread has just waited for the array.
            return True

    def before(self, backend: Any) -> list[Any]:
        """Has the next command wait for the array's events, and returns those."""
        raise NotImplementedError

    def after(self, backend: Any, followed: list[Any]) -> None:
        """Has the array's later work wait for that command."""
        raise NotImplementedError
