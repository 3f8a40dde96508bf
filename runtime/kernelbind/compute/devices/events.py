"""The event of a launch or a transfer."""

from __future__ import annotations

from typing import Any, Self

from kernelbind.compute.devices.backend import Backend
from kernelbind.errors import NotAvailableError
from kernelbind.runtime.waits import wait_past_interrupt


class Event:
    """Tells when a command is done, and how long the device took."""

    __slots__ = ("_backend", "handle")

    def __init__(self, backend: Backend, handle: Any) -> None:
        self._backend = backend
        self.handle: Any = handle
        """The API's own event."""

    @property
    def done(self) -> bool:
        """Whether the command has ended. This doesn't wait."""
        return self._backend.is_done(self.handle)

    def wait(self) -> Self:
        """Waits for the command, and so for all before it."""
        self._backend.wait(self.handle)
        return self

    @property
    def seconds(self) -> float:
        """How long the command ran, by the device's own clock. This waits for it."""
        if not self._backend.timed:
            raise NotAvailableError("The device was opened with timed=False")
        return self._backend.nanoseconds(self.wait().handle) / 1e9

    def __repr__(self) -> str:
        if not self.done:
            return "<Event pending>"
        return (
            f"<Event took {self.seconds * 1e3:.3f} ms>" if self._backend.timed else "<Event done>"
        )


def new_event(backend: Backend, handle: Any) -> Event:
    """Compiled code gets one in half the time that the constructor takes."""
    event = Event.__new__(Event)
    event._backend, event.handle = backend, handle
    return event


def await_transfer(event: Any, array: Any) -> Any:
    """Returns the event. The transfer uses the program's own array, so it outlasts one Ctrl-C."""
    try:
        event.wait()
    except BaseException:
        wait_past_interrupt(event.wait, f"the {array.dtype} array of shape {array.shape}")
        raise
    return event
