"""For the calls of a package that takes the handles of the packages which it builds on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from kernelbind.runtime.library import Functions
from kernelbind.runtime.resources import Resource, new_resource
from kernelbind.runtime.spans import Span

_INHERITED = object()


def require_one_context(own: type[Functions], /, **arguments: object) -> None:
    """Raises if two of a call's handles or allocations belong to different contexts of one API.

    ``own`` is the class of the calling package's functions.
    """
    seen: dict[type, tuple[Any, str]] = {}
    for name, argument in arguments.items():
        for held in _resources(argument):
            api = type(held.lib)
            if api is not own and api.__module__ not in own._uses:
                raise ValueError(f"{name} belongs to a library that this one doesn't use")
            for lib in (held.lib, *_inherited(held)):
                other, other_name = seen.setdefault(type(lib), (lib, name))
                if other is lib._root and other is not lib:
                    seen[type(lib)] = lib, name
                elif other is not lib and other._root is not lib:
                    noun = lib._noun if other._root is lib._root else lib._root._noun
                    raise ValueError(f"{name} belongs to another {noun} than {other_name}")


def _resources(thing: object) -> Iterator[Resource]:
    """A span's owner is its allocation, or else the list of all that a struct points to."""
    if isinstance(thing, Resource):
        yield thing
    elif isinstance(thing, Span):
        yield from _resources(thing.owner)
    elif isinstance(thing, (list, tuple)):
        for item in thing:
            yield from _resources(item)


def _inherited(held: Resource) -> tuple[Any, ...]:
    """A handle belongs to the contexts of other APIs from whose handles it was made."""
    api = type(held.lib)
    if not api._uses:
        return ()
    found: tuple[Any, ...] | None = held.fact(_INHERITED)
    if found is None:
        libs = libs_among(held.parents)
        found = held.facts()[_INHERITED] = tuple(libs[each] for each in libs if each is not api)
    return found


def libs_among(parents: Iterable[object]) -> dict[type, Any]:
    """For each API, the functions of the nearest ancestor that has a context, or else a driver."""
    found: dict[type, Any] = {}
    waiting, seen = list(parents), set()
    for parent in waiting:
        if isinstance(parent, Resource) and parent not in seen:
            seen.add(parent)
            waiting += parent.parents
            lib = parent.lib
            if found.setdefault(type(lib), lib) is lib._root:
                found[type(lib)] = lib
    return found


def together(*things: object) -> Resource:
    """Returns one thing that holds all of these, and that no tracker leaves out.

    A driver retains the handles that its own commands use. But another library may use its
    arguments in later commands, or on a thread of its own.
    """
    holder = new_resource(0, None, None, [])
    holder.keep(*things)
    return holder
