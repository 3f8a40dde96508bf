"""Pairs each allocation with the function that frees it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from kernelbind.runtime.api import Api
from kernelbind.runtime.buffers import Span
from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.handles import use
from kernelbind.runtime.memory import Allocation, surrender
from kernelbind.runtime.queries import address
from kernelbind.runtime.resources import Resource


def allocated(
    api: Api,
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
        resource.memo.update(free=free, context=address(owner))
    return Allocation._wrap(resource, nbytes, viewable)


def freed_by(memory: object) -> str | None:
    """The function that frees a resource, or the whole of which it is a part."""
    return memory.memo.get("free") if isinstance(memory, Resource) else None


def require_freed_by(
    given: Span | Iterable[Span] | None, name: str, free: str, context: int | None = None
) -> None:
    """A driver takes a pointer that it doesn't know for host memory, and follows it."""
    for span in [given] if isinstance(given, Span) else given or ():
        if not isinstance(span.owner, Resource):
            continue
        if (own := freed_by(span.owner)) != free:
            raise ValueError(
                f"{name} must be memory that {free} frees, and this is freed by {own or 'nothing'}"
            )
        if context not in (None, span.owner.memo["context"]):
            raise ValueError(f"{name} belongs to another context")


def surrender_allocation(
    api: Api, value: Any, name: str, context: Resource, free: str, waits: bool = False
) -> Span:
    """For a call that frees it. ``waits`` lets the commands that use it complete first."""
    if use(value, Allocation, name, context.lib).destroy is None:
        raise ValueError(f"{name} is a part of something else, and only the whole can be freed")
    require_freed_by(Span(None, 0, value._use()), name, free, address(context.pointer))
    if waits:
        api.pending.drain(using=value._use())
    api.pending.sweep()
    return surrender(value, name)
