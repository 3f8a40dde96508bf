"""Records a device's commands with their times."""

from __future__ import annotations

import json
import os
import time
import weakref
from collections import deque
from pathlib import Path
from typing import Any, NamedTuple, Self

from kernelbind import runtime as rt
from kernelbind.compute.devices import streams
from kernelbind.compute.devices.backend import Backend
from kernelbind.compute.devices.commands import Command
from kernelbind.errors import Error
from kernelbind.runtime.primitives import Lock

# After so many commands, those that are done give up their events.
_COLLECT_EVERY = 256
_TRANSFERS = {
    "write": "host to device",
    "read": "device to host",
    "copy": "device to device",
    "fill": "fill",
}


class _Queued(NamedTuple):
    backend: Backend
    event: Any
    queued_ns: int
    command: Command


class Profile:
    """The commands that a device was given inside a ``with``, from :meth:`Device.profile`.

    Leaving the block doesn't wait, and reading the profile does. ``print`` shows the time by
    kernel and by transfer, and a notebook shows a timeline too. A failed command raises once.
    """

    def __init__(self, backend: Backend) -> None:
        self._backend, self._lock = backend, Lock()
        self._queued: deque[_Queued] = deque()
        self._recorded = 0
        # Each command that is done, with when it was queued and when it began, in nanoseconds.
        self._done: list[tuple[int, int, Command]] = []
        self._numbers = weakref.WeakKeyDictionary({backend: 0})
        self._streams = 0

    def __enter__(self) -> Self:
        with streams.changing:
            if self in self._backend.profiles:
                raise ValueError("This Profile is recording already")
            self._observe((*self._backend.profiles, self))
        return self

    def __exit__(self, *exception: object) -> None:
        with streams.changing:
            self._observe(tuple(each for each in self._backend.profiles if each is not self))

    @property
    def commands(self) -> list[Command]:
        """The commands in the order in which they began. This waits for them."""
        # The lock is not held during the waits, so that other threads go on recording.
        try:
            for queued in self._queued.copy():
                queued.backend.wait(queued.event)
        finally:
            with self._lock:
                self._collect(len(self._queued))
        with self._lock:
            done = sorted(self._done)
        starts = _unwrapped(done, self._backend.clock_period)
        first = min(starts, default=0)
        pairs = zip(starts, done, strict=True)
        found = [command._replace(start=(start - first) / 1e9) for start, (_, _, command) in pairs]
        return sorted(found, key=lambda command: command.start)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the commands in Chrome's trace format, which Perfetto opens."""
        from kernelbind.compute.devices import profile_formats

        trace = profile_formats.trace(self._backend.name, self.commands)
        Path(path).write_text(json.dumps(trace), encoding="utf-8")

    def __str__(self) -> str:
        from kernelbind.compute.devices import profile_formats

        return profile_formats.table(self._backend.name, self.commands)

    def _repr_html_(self) -> str:
        from kernelbind.compute.devices import profile_formats

        return profile_formats.page(self._backend.name, self.commands)

    def __repr__(self) -> str:
        return f"<Profile of {self._recorded} commands on {self._backend.name}>"

    def _observe(self, profiles: tuple[Any, ...]) -> None:
        for backend in self._backend, *(branch.backend for branch in self._backend.branches):
            backend.observe(profiles)

    def _record(self, backend: Backend, kind: str, name: str, nbytes: int, event: Any) -> None:
        # The program may close its own handle of the event.
        event = rt.handle_of(type(event), rt.resource(event))
        with self._lock:
            if backend not in self._numbers:
                self._numbers[backend] = self._streams = self._streams + 1
            command = Command(name or _TRANSFERS[kind], kind, self._numbers[backend], 0, 0, nbytes)
            self._queued.append(_Queued(backend, event, time.monotonic_ns(), command))
            self._recorded += 1
            if not self._recorded % _COLLECT_EVERY:
                self._collect(2 * _COLLECT_EVERY)

    def _collect(self, most: int) -> None:
        """Looks at that many of the queued commands in turn, and takes those that are done."""
        for _ in range(min(most, len(self._queued))):
            backend, event, queued_ns, command = self._queued[0]
            if not backend.is_done(event):
                self._queued.rotate(-1)
                continue
            try:
                start, end = backend.timestamps(event)
            except Error:
                start = end = 0
            self._queued.popleft()
            # For a command that has failed, a driver has no times, or gives 0 for its start.
            if start:
                self._done.append((queued_ns, start, command._replace(seconds=(end - start) / 1e9)))


def _unwrapped(done: list[tuple[int, int, Command]], period: float) -> list[int]:
    """Intel's GPUs count to 2**32 in minutes. The host's clock tells how often they have."""
    starts: list[int] = []
    for index, (queued_ns, start, _) in enumerate(done):
        if period and index:
            expected = starts[-1] + queued_ns - done[index - 1][0]
            start += round(round((expected - start) / period) * period)
        starts.append(start)
    return starts
