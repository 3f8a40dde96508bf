"""Pairs each allocation with the function that frees it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from kernelbind.errors import InUseError
from kernelbind.runtime.handles import use
from kernelbind.runtime.memory import VOID_POINTER, Allocation, allocation_of
from kernelbind.runtime.references import resource, take
from kernelbind.runtime.resources import Destroy, Resource, flattened, new_resource
from kernelbind.runtime.spans import Span, span_at

if TYPE_CHECKING:
    from kernelbind.runtime.api import Api


class Origin:
    """Where an allocation, or the whole of which it is a part, came from."""

    __slots__ = ("context", "free", "nbytes", "viewable")

    def __init__(self, free: str, context: int, nbytes: int, viewable: bool) -> None:
        self._start(free, context, nbytes, viewable)

    def _start(self, free: str, context: int, nbytes: int, viewable: bool) -> None:
        self.free, self.context, self.nbytes, self.viewable = free, context, nbytes, viewable


def allocated(
    api: Api[Any],
    start: int,
    nbytes: int,
    context: Resource,
    *parents: object,
    free: str = "",
    free_takes_size: bool = False,
    viewable: bool = False,
) -> Allocation:
    """Without ``free`` the memory is a part of ``context``."""
    held = _allocated(api, start, nbytes, context, free, free_takes_size, viewable)
    if parents:
        held.parents += flattened(parents)
    return allocation_of(held, nbytes, viewable)


def _allocated(
    api: Api[Any],
    start: int,
    nbytes: int,
    context: Resource,
    free: str,
    free_takes_size: bool,
    viewable: bool,
) -> Resource:
    """Unlike a function with any number of arguments, this one can have C types."""
    held = new_resource(start, VOID_POINTER, context.lib, [context])
    if free and start:
        # A context remembers each of its destructors under the function's name.
        held.destroy = None if free_takes_size else context.fact(free)
        if held.destroy is None:
            held.destroy = _freeing(api, context, free, [nbytes] if free_takes_size else [])
        origin = Origin.__new__(Origin)
        origin._start(free, context.address, nbytes, viewable)
        held.origin = origin
    return held


def _freeing(api: Api[Any], context: Resource, free: str, sizes: list[int]) -> Destroy:
    direct = api.destructor(context.lib, free)
    if direct is not None:
        direct = direct.between(context.address, sum(sizes))
        return direct if sizes else context.facts().setdefault(free, direct)
    return _freeing_through_cffi(api, context, free, sizes)


def _freeing_through_cffi(api: Api[Any], context: Resource, free: str, sizes: list[int]) -> Destroy:
    function, owner = getattr(context.lib, free), context.pointer
    return lambda start: api.check(function(owner, start, *sizes) or 0, free)


def lent(span: Span, context: Resource, origin: Origin | None = None) -> Allocation:
    """Returns host memory as an allocation, for a device that reaches all of the host's."""
    held = new_resource(span.address, VOID_POINTER, context.lib, [context, span])
    held.origin = origin
    return allocation_of(held, span.nbytes, False)


def origin_of(memory: object) -> Origin | None:
    if not isinstance(memory, Resource):
        return None
    held = memory
    origin: Origin | None = held.origin
    return origin


def freed_by(memory: object) -> str | None:
    """The function that frees a resource, or the whole of which it is a part."""
    origin = origin_of(memory)
    return None if origin is None else origin.free


def require_freed_by(
    given: Span | Iterable[Span] | None, name: str, free: str, context: int | None = None
) -> None:
    """A driver takes a pointer that it doesn't know for host memory, and follows it."""
    for span in [given] if isinstance(given, Span) else given or ():
        if not isinstance(span.owner, Resource):
            continue
        origin = origin_of(span.owner)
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
    require_freed_by(span_at(0, 0, resource(value)), name, free, context.address)
    if waits:
        api.pending.drain(lambda thing: _is_part(thing, resource(value)))
    try:
        taken = value._take(name)
    except InUseError:
        taken = None
    if taken is None:
        api.pending.sweep_all()
        taken = take(value, name)
    return span_at(taken.address, value.nbytes, taken)


def _is_part(thing: object, whole: Resource) -> bool:
    return isinstance(thing, Resource) and thing.origin is whole.origin


def disown(surrendered: Span) -> Destroy | None:
    """Comes just before the call that frees it, so that an interrupt can't free it twice."""
    assert isinstance(surrendered.owner, Resource)
    return surrendered.owner.disown()


def reclaim(surrendered: Span, destroy: Destroy | None) -> None:
    """That call has failed."""
    assert isinstance(surrendered.owner, Resource)
    surrendered.owner.destroy = destroy
