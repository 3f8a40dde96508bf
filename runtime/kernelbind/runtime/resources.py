"""Decides when a C object is destroyed.

Whatever needs the object holds its :class:`Resource`: a handle, a child, a call in progress, a
view, a queued command. The object is destroyed when the last of them lets go. Python's own
reference count does the counting, so closing a handle is safe at any moment and in any thread.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from kernelbind import native
from kernelbind.runtime import process

_DESTROYED = process.Process(False)
new_lock: Callable[[], Any] = native.extension.Lock if native.extension else threading.RLock


class Resource:
    """One C object, with the functions that serve it and all that it keeps alive."""

    __slots__ = (
        "__weakref__",
        "_abandoned",
        "_dependants",
        "_era",
        "_kept",
        "_kept_in",
        "cleared",
        "destroy",
        "lib",
        "lock",
        "memo",
        "parents",
        "pointer",
        "process",
        "slots",
        "state",
    )

    def __init__(
        self,
        pointer: Any,
        lib: Any,
        destroy: Callable[[Any], object] | None,
        parents: Iterable[object] = (),
    ) -> None:
        self.pointer = pointer
        self.lib = lib
        self.process = process.current
        self.lock = new_lock()
        # What guards have learnt about the object.
        self.memo: dict[object, Any] = {}
        # What is bound to the object until it is replaced, such as a kernel's arguments.
        self.slots: dict[object, object] = {}
        # Set while the guards of a hot call would pass, so that its C method may skip them.
        self.cleared = False
        # None for an object that another library made.
        self.state: str | None = None
        self._abandoned = False
        self._dependants: list[None] = []
        # By identity, so that keeping the same things over and over takes no room.
        self._kept: dict[object, object] = {}
        # What this keeps is stamped with its era, which spares the fast path a look-up.
        self._era: object = None
        self._kept_in: object = None
        self.parents: list[object] = []
        for parent in parents:
            if type(parent) is Resource:
                parent._dependants.append(None)
                self.parents.append(parent)
            else:
                self.parents += map(_claimed, _flat([parent], with_slots=False))
        self.destroy = destroy

    @property
    def destroyed(self) -> bool:
        return self.process is _DESTROYED

    def keep(self, *things: object) -> None:
        """Keeps ``things``, and what is bound to them at this moment, until :meth:`let_go`."""
        era = self._era = self._era or object()
        for thing in _flat(things, with_slots=True):
            key = thing if type(thing) is Resource else id(thing)
            if key not in self._kept:
                self._kept[key] = _claimed(thing)
            if type(thing) is Resource:
                thing._kept_in = era

    def enter(self, state: str | Mapping[str, str]) -> None:
        """Takes a state, or the one that follows each state."""
        self.cleared = False
        self.state = state if isinstance(state, str) else state.get(self.state or "", self.state)

    def bind(self, key: object, thing: object) -> None:
        """Keeps ``thing`` until something else is bound under ``key``."""
        self.cleared = False
        self.slots[key] = thing

    @property
    def kept(self) -> list[object]:
        return list(self._kept.values())

    @property
    def kept_count(self) -> int:
        return len(self._kept)

    def pin(self) -> None:
        """Keeps the object from ever being destroyed."""
        self._dependants.append(None)

    def keeps(self, thing: object) -> bool:
        """Whether ``thing``, or a child of it, was given to :meth:`keep`."""
        return any(
            kept is thing or (type(kept) is Resource and thing in kept.parents)
            for kept in self.kept
        )

    def let_go(self) -> None:
        kept, self._kept, self._era = self.kept, {}, None
        _release(kept)

    def __del__(self) -> None:
        self._abandoned = True
        self._destroy_if_unneeded()

    def _destroy_if_unneeded(self) -> None:
        # The collector finalises a garbage cycle in any order, so a parent may have to wait.
        if not self._abandoned or self._dependants or not self.process.is_current:
            return
        self.process = _DESTROYED
        try:
            if self.destroy is not None:
                self.destroy(self.pointer)
        finally:
            self.slots.clear()
            if self._kept:
                self.let_go()
            _release(self.parents)


def _flat(things: Iterable[object], with_slots: bool) -> Iterator[object]:
    for thing in things:
        if isinstance(thing, (list, tuple)):
            yield from _flat(thing, with_slots)
        elif not (thing is None or isinstance(thing, int)):
            yield thing
            if with_slots and type(thing) is Resource and thing.slots:
                yield from _flat(tuple(thing.slots.values()), with_slots)


def _claimed(thing: object) -> object:
    """Makes a resource outlast the caller."""
    if type(thing) is Resource:
        thing._dependants.append(None)
    return thing


def _release(claimed: list[object]) -> None:
    while claimed:
        thing = claimed.pop()
        if type(thing) is Resource:
            thing._dependants.pop()
            thing._destroy_if_unneeded()
