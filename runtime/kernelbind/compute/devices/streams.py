"""A device's further queues, and the order between them."""

from __future__ import annotations

import weakref
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

from kernelbind import runtime as rt
from kernelbind.compute.devices.backend import Backend
from kernelbind.compute.devices.events import Event
from kernelbind.compute.devices.timelines import Link
from kernelbind.errors import ClosedError
from kernelbind.runtime.primitives import Lock
from kernelbind.runtime.references import resource

if TYPE_CHECKING:
    from kernelbind.compute.devices.handle_types import AnyQueue

WaitList = Iterable[Any] | None
changing = Lock()
"""Is held while any device's list of streams or of profiles changes."""


class Stream:
    """A further in-order queue of a device, from :meth:`Device.stream`.

    Its commands come after all that the device's own queue had been given when the stream was
    made. From then on, only ``wait_for`` orders the commands of two queues.
    """

    def __init__(self, owner: Backend) -> None:
        self._owner, self._backend, self._is_closed = owner, owner.branch(), False
        follow(self._backend, [Event(owner, owner.mark())])
        with changing:
            _forget_idle(owner)
            self._backend.observe(owner.profiles)
            owner.branches = [*owner.branches, _Branch(self)]

    @property
    def queue(self) -> AnyQueue:
        """Its ``cl.CommandQueue``, or its immediate ``ze.CommandList``."""
        backend = self._use(self._owner)
        backend.share_queue()
        queue: AnyQueue = backend.plain_queue
        return queue

    def mark(self, wait_for: WaitList = None) -> Event:
        """Returns an event that is done once the stream's commands so far and ``wait_for`` are."""
        backend = choose(self._owner, self, wait_for)
        return Event(backend, backend.mark())

    def finish(self) -> None:
        """Waits for all of its commands."""
        self._backend.finish()

    def close(self) -> None:
        """Takes no more commands. Those that it has still run, and this doesn't wait for them."""
        self._is_closed = True

    def __enter__(self) -> Self:
        self._use(self._owner)
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Stream {'closed' if self._is_closed else f'on {self._owner.name}'}>"

    def _use(self, owner: Backend) -> Backend:
        if self._is_closed:
            raise ClosedError("This Stream is closed")
        if owner is not self._owner:
            raise ValueError(f"stream: {self!r} comes from another Device")
        return self._backend


class _Branch:
    """What a device keeps of a stream, whose commands may outlast the program's reference."""

    def __init__(self, stream: Stream) -> None:
        self.backend, self._stream = stream._backend, weakref.ref(stream)
        self._last: Any = None

    @property
    def is_dropped(self) -> bool:
        return self._stream() is None

    def is_over(self) -> bool:
        if self.is_dropped and self._last is None:
            self._last = self.backend.mark()
        return self._last is not None and self.backend.is_done(self._last)


def _forget_idle(owner: Backend) -> None:
    owner.branches = [branch for branch in owner.branches if not branch.is_over()]


def finish_all(owner: Backend) -> None:
    """Waits for a device's own queue and for each of its streams."""
    owner.finish()
    for branch in owner.branches:
        was_dropped = branch.is_dropped
        branch.backend.finish()
        if was_dropped:
            with changing:
                owner.branches = [other for other in owner.branches if other is not branch]


def hold_back_streams(owner: Backend) -> None:
    """Has each stream's later commands wait for what the device's own queue has now."""
    mark = Event(owner, owner.mark())
    for branch in owner.branches:
        if not branch.is_dropped:
            follow(branch.backend, [mark])


def backend_of(owner: Backend, stream: Stream | None) -> Backend:
    if stream is None:
        return owner
    if not isinstance(stream, Stream):
        raise rt.wrong_type("stream", "a Stream from Device.stream()", stream)
    return stream._use(owner)


def choose(owner: Backend, stream: Stream | None, wait_for: WaitList) -> Backend:
    """Returns the back end for a command, which has been told to wait."""
    backend = backend_of(owner, stream)
    if wait_for is not None:
        follow(backend, wait_for)
    return backend


def follow(backend: Backend, wait_for: Iterable[Any]) -> None:
    """The queues are in order, so a wait in front of a command stands for its wait list."""
    if handles := awaited(backend, wait_for):
        backend.follow(handles)


def awaited(backend: Backend, wait_for: Iterable[Any]) -> list[Any]:
    """Checks a wait list, and returns the API's events that the queue's own order doesn't cover."""
    handles, context = [], resource(backend.plain_queue).lib
    given = wait_for if type(wait_for) is list else rt.items(wait_for, "wait_for")
    for index, each in enumerate(tuple(given)):
        event = each if isinstance(each, Event) else None
        held = None if event is None else event._resource
        if event is None or held is None or held.lib is not context:
            handles.append(_checked(backend, each, f"wait_for[{index}]"))
        elif event._backend is not backend:
            event._backend.flush()
            handles.append(event.handle)
    return handles


def _checked(backend: Backend, event: Any, name: str) -> Any:
    if isinstance(event, Event):
        resource(event, name)
        if event._backend.api != backend.api:
            raise ValueError(f"{name} belongs to another context than {backend.name}")
        event = event.handle
    return backend.event_to_follow(event, name)


Followed = Sequence[tuple[Link, list[Any]]]


def before_linked(backend: Backend, links: Iterable[Link | None]) -> Followed:
    """Comes before a command on buffers, of which some may be another library's arrays."""
    return [(link, link.before(backend)) for link in links if link and not link.is_settled(backend)]


def after_linked(backend: Backend, followed: Followed) -> None:
    """Comes after that command, unless the command was waited for."""
    for link, events in followed:
        link.after(backend, events)
