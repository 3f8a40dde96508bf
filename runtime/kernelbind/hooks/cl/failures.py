"""Remembers the commands that have failed, until a wait has raised for them."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass
class _Run:
    """One thread's failed commands, by their numbers in the queue."""

    first: int
    last: int
    description: str
    is_told: bool = False
    """Whether another thread's wait has raised for them."""


class Failures:
    """A failure is raised in the first wait that covers it, and also in its own thread's first."""

    def __init__(self) -> None:
        self.by_thread: dict[int, _Run] = {}

    def add(self, thread: int, serial: int, description: str) -> None:
        run = self.by_thread.setdefault(thread, _Run(serial, serial, description))
        run.first, run.last, run.is_told = min(run.first, serial), max(run.last, serial), False

    def take(self, thread: int, last: int) -> str:
        """Describes a failure that ``thread`` must hear of, among the commands up to ``last``."""
        found = ""
        for own, run in list(self.by_thread.items()):
            if run.first > last or (run.is_told and own != thread):
                continue
            found, run.is_told = found or run.description, own != thread
            if own == thread and run.last <= last:
                self.by_thread.pop(own, None)
            elif own == thread:
                run.first = last + 1
        return found
