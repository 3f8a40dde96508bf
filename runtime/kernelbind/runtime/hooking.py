"""What a hook may do with handles, besides calling their methods."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Set
from typing import Any, TypeVar

from kernelbind.runtime.api import Api
from kernelbind.runtime.handles import PRESENCE, Handle
from kernelbind.runtime.library_lock import IS_FREE_THREADED, serialise_finalisers
from kernelbind.runtime.memory import allocation_of
from kernelbind.runtime.primitives import Function, hidden, unbias
from kernelbind.runtime.references import resource
from kernelbind.runtime.resources import Resource
from kernelbind.runtime.statuses import StatusError
from kernelbind.runtime.structs import Struct

_H = TypeVar("_H", bound=Handle)
_S = TypeVar("_S", bound=Struct)


def own(cls: type[_H], pointer: Any, lib: Any, *parents: object) -> _H:
    """Returns a handle that destroys a new C object, and holds ``parents``."""
    return cls._own(pointer, lib, *parents)


def borrow(cls: type[_H], pointer: Any, lib: Any = None) -> _H:
    """Returns a handle of a C object that exists already."""
    return cls._borrow(pointer, lib)


def handle_of(cls: type[_H], held: Any) -> _H:
    """Returns another handle of a resource."""
    if not held.has_type(cls._type.c_type) and not cls._alias_of:
        raise TypeError(f"This resource is no {cls.__name__}")
    handle: _H = cls._type.new_handle()
    cls._type.register(handle, held)
    return handle


def another(reference: Any) -> Any:
    """Returns another reference to a handle's object or to an allocation, to be closed apart."""
    held = resource(reference)
    if not isinstance(reference, Handle):
        return allocation_of(held, reference.nbytes, reference.host_accessible)
    kind = reference._type
    handle = kind.new_handle()
    kind.register(handle, held)
    return handle


def rebind(handle: Handle, other: Handle) -> None:
    """Has a new handle, which the program has not seen yet, refer to another's object."""
    handle._register(resource(other))


def adopt(handle: Handle) -> None:
    """Makes a C object that was borrowed ours to destroy."""
    held = resource(handle)
    held.destroy = held.destroy or handle._type.destructor(held.lib, [], "")


def api_of(handle: Handle | type[Handle]) -> Api[Any]:
    """Returns what the handles of one API share."""
    return handle._api


def c_function(
    handle: Handle | type[Handle], lib: Any, name: str, never_waits: bool = False
) -> Function:
    """Returns a raw function that takes addresses, and that compiled code calls directly."""
    return handle._api.library.function(lib, name, never_waits)


def hooks_of(method: Callable[..., object]) -> Set[str] | None:
    """Returns the hooks that a typed function calls, or ``None`` unless the runner serves it."""
    return getattr(method, "hooks", None)


def check(handle: Handle | type[Handle], status: int, function: str) -> None:
    """Raises for the status of a raw call, as a wrapper of this handle's API does."""
    handle._api.check(status, function)


def failure(error: type[StatusError], status: int, function: str, log: str = "") -> StatusError:
    """Returns the subclass of an API's ``Error`` that stands for a status."""
    return error._for(status, function, log=log)


def from_c(cls: type[_S], c: Any) -> _S:
    """Returns a copy of a C struct."""
    return cls._from_c(c, None)


def c_name(struct: Struct) -> str:
    """Returns the name of a struct's C type."""
    return struct._c_type


class _Presence:
    __slots__ = ("__weakref__", "_farewell", "_resource")

    def __init__(self, held: Resource, farewell: Callable[[Resource], object]) -> None:
        self._resource, self._farewell = held, farewell

    def __del__(self) -> None:
        if getattr(self, "_farewell", None) and self._resource.process.is_current:
            self._farewell(self._resource)


serialise_finalisers(_Presence)


def on_last_close(handle: Handle, farewell: Callable[[Resource], object]) -> None:
    """Has ``farewell`` called once no handle of the object is open, though commands hold it."""
    held = resource(handle)
    handle._presence = presence = hidden(_Presence(held, farewell))
    held.facts()[PRESENCE] = weakref.ref(presence)
    if IS_FREE_THREADED:
        unbias(handle)
        unbias(presence)
