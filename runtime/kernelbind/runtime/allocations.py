"""Pairs each allocation with the function that frees it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from kernelbind.errors import InUseError
from kernelbind.runtime.api import Api
from kernelbind.runtime.buffers import Span
from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.facts import Fact
from kernelbind.runtime.handles import use
from kernelbind.runtime.memory import Allocation, allocation_of
from kernelbind.runtime.queries import address
from kernelbind.runtime.resources import Destructor, Resource


class Origin(NamedTuple):
    """Where an allocation, or the whole of which it is a part, came from."""

    free: str
    context: int
    nbytes: int
    viewable: bool


ORIGIN = Fact[Origin]()


def allocated(
    api: Api[Any],
    pointer: Any,
    nbytes: int,
    context: Resource,
    *parents: object,
    free: str = "",
    free_takes_size: bool = False,
    viewable: bool = False,
) -> Allocation:
    """Without ``free`` the memory is a part of ``context``."""
    resource = Resource(ffi.cast("void *", pointer), context.lib, None, [context, *parents])
    if free and pointer:
        function, size = getattr(context.lib, free), [nbytes] * free_takes_size
        owner = context.pointer
        resource.destroy = lambda start: api.check(function(owner, start, *size) or 0, free)
        ORIGIN.set(resource, Origin(free, address(owner), nbytes, viewable))
    return allocation_of(resource, nbytes, viewable)


def freed_by(memory: object) -> str | None:
    """The function that frees a resource, or the whole of which it is a part."""
    origin = ORIGIN.get(memory) if isinstance(memory, Resource) else None
    return origin.free if origin else None


def require_freed_by(
    given: Span | Iterable[Span] | None, name: str, free: str, context: int | None = None
) -> None:
    """A driver takes a pointer that it doesn't know for host memory, and follows it."""
    for span in [given] if isinstance(given, Span) else given or ():
        if not isinstance(span.owner, Resource):
            continue
        origin = ORIGIN.get(span.owner)
        if origin is None or origin.free != free:
            own = freed_by(span.owner)
            raise ValueError(
                f"{name} must be memory that {free} frees, and this is freed by {own or 'nothing'}"
            )
        if context not in (None, origin.context):
            raise ValueError(f"{name} belongs to another context")


def surrender_allocation(
    api: Api[Any], value: Any, name: str, context: Resource, free: str, waits: bool = False
) -> Span:
    """For a call that frees it. ``waits`` lets the commands that use it complete first."""
    if use(value, Allocation, name, context.lib).destroy is None:
        raise ValueError(f"{name} is a part of something else, and only the whole can be freed")
    require_freed_by(Span(None, 0, value._use()), name, free, address(context.pointer))
    if waits:
        api.pending.drain(lambda thing: _is_part(thing, value._use()))
    try:
        resource = value._take(name)
    except InUseError:
        resource = None
    if resource is None:
        api.pending.sweep_all()
        resource = value._take(name)
    return Span(resource.pointer, value.nbytes, resource)


def _is_part(thing: object, whole: Resource) -> bool:
    return isinstance(thing, Resource) and thing._facts is whole._facts


def disown(surrendered: Span) -> Destructor | None:
    """Comes just before the call that frees it, so that an interrupt can't free it twice."""
    assert isinstance(surrendered.owner, Resource)
    return surrendered.owner.disown()


def reclaim(surrendered: Span, destroy: Destructor | None) -> None:
    """That call has failed."""
    assert isinstance(surrendered.owner, Resource)
    surrendered.owner.destroy = destroy
