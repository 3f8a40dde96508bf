"""Memory that another library has allocated."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from kernelbind.runtime.allocations import Origin, allocated
from kernelbind.runtime.handles import Handle, use
from kernelbind.runtime.memory import FOREIGN_MEMORY_WRAPPERS, Allocation, allocation_of
from kernelbind.runtime.references import Reference, resource
from kernelbind.runtime.resources import Resource
from kernelbind.runtime.values import boolean, size

Describer = Callable[[Any, Allocation, bool], tuple[str, bool]]
_OWNERS = object()


def describe_memory_with(context_type: str, describer: Describer) -> None:
    """Lets ``Allocation.from_address`` take the contexts of that C type.

    The describer gets the context, the memory, and whether that must be a whole allocation. It
    raises if the driver knows better. Else it returns the C function that frees such memory, and
    whether the host can reach it.
    """
    FOREIGN_MEMORY_WRAPPERS[context_type] = partial(_allocation_at, describer)


def hold_owner(held: Resource, owner: object) -> None:
    """Keeps ``owner`` alive for as long as the resource is, and as a command may use that."""
    owner = resource(owner, "owner") if isinstance(owner, Reference) else owner
    known = held.facts().setdefault(_OWNERS, set())
    if id(owner) not in known:
        # The tracker takes a parent that is no handle for memory, which each command must hold.
        keeper = Resource(None, None, None)
        keeper.parents.append(owner)
        held.parents.append(keeper)
        known.add(id(owner))


def _allocation_at(
    describer: Describer, address: int, nbytes: int, context: Handle, owner: object, retain: bool
) -> Allocation:
    address, nbytes = size(address, "address"), size(nbytes, "nbytes")
    is_adopted, parent = not boolean(retain, "retain"), use(context, Handle, "context")
    if not (address and nbytes):
        raise ValueError("nbytes is 0" if address else "address is null")
    api = context._api
    unknown = allocated(api, address, nbytes, parent)
    free, is_viewable = describer(context, unknown, is_adopted)
    held = resource(allocated(api, address, nbytes, parent, free=free if is_adopted else ""))
    held.origin = Origin(free, parent.address, nbytes, is_viewable)
    if owner is not None:
        hold_owner(held, owner)
    return allocation_of(held, nbytes, is_viewable)


def require_within(memory: Allocation, base: int, nbytes: int, is_whole: bool) -> None:
    """For a describer whose driver has told where the allocation lies."""
    room = base + nbytes - int(memory)
    if memory.nbytes > room:
        raise ValueError(f"nbytes is {memory.nbytes}, and the allocation ends after {room}")
    if is_whole and int(memory) != base:
        raise ValueError("address lies inside an allocation, and only its start can be freed")
