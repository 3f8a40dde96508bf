"""The event of a launch, a fill or a copy."""

from __future__ import annotations

import time
from collections.abc import Generator
from typing import Any, Self

from kernelbind.compute.devices import foreign
from kernelbind.compute.devices.backend import Backend
from kernelbind.errors import NotAvailableError
from kernelbind.runtime.references import Reference
from kernelbind.runtime.waits import wait_past_interrupt

# An ``await`` asks at each turn of the loop for this long. Then it sleeps between its questions,
# each time for a share of what it has waited so far.
_EAGER_SECONDS, _SLEEP_SHARE, _LONGEST_SLEEP_SECONDS = 0.001, 1 / 16, 0.01


class Event(Reference):
    """Tells when a command is done, and when the device ran it.

    ``await event`` waits without blocking asyncio's loop. The typed layer takes an event wherever
    it takes the API's own, as in a wait list.
    """

    __slots__ = ("_backend", "handle")

    def __init__(self, backend: Backend, handle: Any) -> None:
        if self._is_built():
            return
        self._backend = backend
        self.handle: Any = handle
        """The API's own event."""
        self._resource, self._address = handle._resource, handle._address

    @property
    def _stands_for(self) -> Any:
        return self.handle

    @property
    def done(self) -> bool:
        """Whether the command has ended. This doesn't wait."""
        return self._backend.is_done(self.handle)

    def wait(self) -> Self:
        """Waits for the command, and so for all before it on its stream."""
        self._backend.wait(self.handle)
        return self

    def __await__(self) -> Generator[Any, None, Self]:
        """It asks rather than waits in a thread, so a task that is cancelled leaves nothing."""
        import asyncio

        began = time.monotonic()
        while not self.done:
            waited = time.monotonic() - began
            pause = min(waited * _SLEEP_SHARE, _LONGEST_SLEEP_SECONDS)
            yield from asyncio.sleep(pause if waited > _EAGER_SECONDS else 0).__await__()
        # This returns at once, or raises for a command that has failed.
        return self.wait()

    @property
    def start(self) -> float:
        """When the command began, in seconds by the device's own clock. This waits for it."""
        return self._timestamps()[0] / 1e9

    @property
    def end(self) -> float:
        """When the command ended, by the same clock. This waits for it."""
        return self._timestamps()[1] / 1e9

    @property
    def seconds(self) -> float:
        """How long the command ran, by the device's own clock. This waits for it."""
        start, end = self._timestamps()
        return (end - start) / 1e9

    def to_pyopencl(self) -> Any:
        """Returns the same event as a ``pyopencl.Event``, for that library's ``wait_for``."""
        return foreign.pyopencl_bridge(self._backend).export_event(self._backend, self.handle)

    def close(self) -> None:
        """Gives up the event. The command goes on."""
        Reference.close(self)
        self.handle.close()

    def __repr__(self) -> str:
        if self.closed or not self.done:
            return "<Event closed>" if self.closed else "<Event pending>"
        is_timed = self._backend.is_timed(self.handle)
        return f"<Event took {self.seconds * 1e3:.3f} ms>" if is_timed else "<Event done>"

    def _timestamps(self) -> tuple[int, int]:
        if not self._backend.is_timed(self.handle):
            raise NotAvailableError(
                "This event has no times: the device was opened with timed=False, or its queue "
                "was made without PROFILING_ENABLE. Device.profile() measures on any queue."
            )
        return self._backend.timestamps(self.wait().handle)


def new_event(backend: Backend, handle: Any) -> Event:
    """Compiled code gets one in half the time that the constructor takes."""
    event = Event.__new__(Event)
    event._backend, event.handle = backend, handle
    event._resource, event._address = handle._resource, handle._address
    return event


def await_transfer(event: Any, array: Any) -> Any:
    """Returns the event. The transfer uses the program's own array, so it outlasts one Ctrl-C."""
    try:
        event.wait()
    except BaseException:
        wait_past_interrupt(event.wait, f"the {array.dtype} array of shape {array.shape}")
        raise
    return event
