"""For calls that end or move a C object at once, where ``close()`` would wait for its holders."""

from __future__ import annotations

import functools
import gc
import traceback
import weakref
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from kernelbind.errors import InUseError
from kernelbind.runtime.facts import Fact
from kernelbind.runtime.handles import PRESENCE, Handle
from kernelbind.runtime.hooking import on_last_close
from kernelbind.runtime.references import resource, take
from kernelbind.runtime.resources import Resource
from kernelbind.runtime.spans import address

_P = ParamSpec("_P")
_T = TypeVar("_T")
_PARTS = Fact[weakref.WeakValueDictionary[int, Handle]]()


class Ending:
    """Closes the handles that a call is about to end: all of them, or none if one is in use."""

    def __init__(self, *named: tuple[Handle, str]) -> None:
        self._handles = [handle for handle, _ in named]
        self.resources: list[Resource] = []
        """They stand for the C objects during the call, and hold what those held."""
        try:
            for handle, name in named:
                self.resources.append(_take(handle, name))
        except BaseException:
            for handle, held in zip(self._handles, self.resources, strict=False):
                handle._register(held)
            raise
        self._destructors = [held.disown() for held in self.resources]

    def undo(self, index: int) -> None:
        """Opens a handle again, whose object the failed call has left as it was."""
        self.resources[index].destroy = self._destructors[index]
        self._handles[index]._register(self.resources[index])


def _take(handle: Handle, name: str) -> Resource:
    subject = name or f"This {type(handle).__name__}"
    if handle._destroy and resource(handle, name).destroy is None:
        raise ValueError(f"{subject} is borrowed, and only its owner may end it")
    # Where this is the object's last handle, that closes its parts.
    handle._presence = None
    try:
        return take(handle, name)
    except InUseError:
        # The holder may be garbage in a cycle.
        gc.collect()
    try:
        return take(handle, name)
    except InUseError:
        presence = resource(handle).fact(PRESENCE)
        handle._presence = presence and presence()
        raise InUseError(
            f"{subject} is still in use: by something that was made from it, by another handle "
            "of it, or by a call in progress. Close those first."
        ) from None


def make_part(part: Handle | None, owner: Handle | None) -> None:
    """Has a new handle share its owner's lock, and be closed when its owner is."""
    if part is None or owner is None:
        return
    held, whole = resource(part), resource(owner)
    with whole.lock:
        if owner._presence is None:
            on_last_close(owner, _close_parts)
        _PARTS.setdefault(whole, weakref.WeakValueDictionary())[id(part)] = part
    held.share_lock(whole)
    # An owner that the program merely drops must not close the parts that it still has.
    held.parents.append(owner)


def _close_parts(whole: Resource) -> None:
    parts = _PARTS.get(whole)
    for part in reversed(list(parts.values())) if parts else ():
        part.close()


def follow(handle: Handle, held: Resource, pointer: Any) -> None:
    """Takes the address that C has left in a pointer to the handle. Null means that it is freed."""
    start = address(pointer)
    if not start:
        held.disown()
        handle.close()
    elif start != held.address:
        held.move(start)
        handle._address = start


def drops_locals(wrapper: Callable[_P, _T]) -> Callable[_P, _T]:
    """Keeps a failed call's traceback from holding resources.

    Otherwise an ``except`` block could not abort the transaction in which a call has just failed.
    """

    @functools.wraps(wrapper)
    def call(*values: _P.args, **named: _P.kwargs) -> _T:
        try:
            return wrapper(*values, **named)
        except BaseException as failure:
            traceback.clear_frames(failure.__traceback__)
            raise

    return call
