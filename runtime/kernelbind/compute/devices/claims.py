"""Tells when threads that share a kernel undo each other's settings."""

from __future__ import annotations

from kernelbind.errors import InUseError


class Claims:
    """The threads that have set something on one kernel, and have not dispatched it since."""

    def __init__(self) -> None:
        self.overtaken: dict[int, set[str]] = {}
        """For each of them, what another thread has changed meanwhile."""

    def add(self, thread: int) -> None:
        self.overtaken.setdefault(thread, set())

    def note_set(self, thread: int, setting: str, is_change: bool) -> None:
        for other, settings in self.overtaken.items():
            if other == thread:
                settings.discard(setting)
            elif is_change:
                settings.add(setting)

    def end(self, thread: int, kernel: str) -> None:
        """Comes before a thread dispatches."""
        if settings := self.overtaken.get(thread):
            raise InUseError(
                f"Another thread has changed {', '.join(sorted(settings))} of {kernel} since this "
                "thread set it up. Give each thread its own copy() of the kernel."
            )
        self.overtaken.pop(thread, None)
