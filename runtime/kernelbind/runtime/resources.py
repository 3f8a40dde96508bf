"""Decides when a C object is destroyed. docs/architecture.md states the invariants.

To hold a C object is to refer to its :class:`Resource`, and Python's reference count does the rest.
"""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from kernelbind import native
from kernelbind.runtime import collector, process
from kernelbind.runtime.callbacks import Callback
from kernelbind.runtime.cdata import ffi

new_lock: Callable[[], Any] = native.extension.Lock if native.extension else threading.RLock
Light: type = native.extension.Light if native.extension else type("Light", (), {})
"""What a handle that C has made has in place of a resource, until Python uses it."""
Destructor = Callable[[Any], object]


class Resource:
    """One C object, with the functions that serve it and all that it holds."""

    __slots__ = (
        "__weakref__",
        "_cleared",
        "_ending",
        "_facts",
        "_offers",
        "destroy",
        "has_unseen",
        "kept",
        "last_lane",
        "lib",
        "lock",
        "parents",
        "pointer",
        "process",
        "slots",
        "state",
    )
    pointer: Any
    """The C handle or address."""
    lib: Any
    """The raw functions that serve it."""
    destroy: Destructor | None
    """Gets the pointer at the end. It is ``None`` if the object is not ours to destroy."""
    parents: list[object]
    """What outlasts its destruction."""
    slots: dict[object, object]
    """What it holds until that is replaced, such as a kernel's arguments."""
    kept: dict[object, object]
    """What it holds until :meth:`let_go`."""
    has_unseen: object
    """Whether a queue has taken commands of which Python has no record, as from the fast path."""
    last_lane: Callable[[], Resource | None] | None
    """A weak reference to the queue that was last given it, if the API's tracker notes that."""
    state: str | None
    """One of its handle's states, unless another library made it."""

    def __init__(
        self, pointer: Any, lib: Any, destroy: Destructor | None, parents: Iterable[object] = ()
    ) -> None:
        self.pointer, self.lib, self.process, self.state = pointer, lib, process.current, None
        self.lock = new_lock()
        self.slots, self.kept = {}, {}
        self._facts: dict[object, Any] = {}
        self._offers: tuple[tuple[object, object], ...] = ()
        self._ending: _Ending | None = None
        self.last_lane = None
        # Whether C may skip the guards. fast_path.clear() grants that, and any change here ends it.
        self._cleared = self.has_unseen = False
        self.parents = []
        for parent in parents:
            self.parents += [parent] if type(parent) is Resource else _flat([parent], False)
        self.destroy = destroy

    def has_type(self, c_type: Any) -> bool:
        """Whether its pointer is of that cffi type."""
        return self.pointer is not None and ffi.typeof(self.pointer) is c_type

    def keep(self, *things: object) -> list[object]:
        """Holds ``things``, and what is in their slots now. Returns the keys of the new ones."""
        kept, added = self.kept, list[object]()
        for thing in _flat(things, True):
            key = thing if type(thing) is Resource else id(thing)
            if key not in kept:
                kept[key] = thing
                added.append(key)
        return added

    def unkeep(self, added: Iterable[object]) -> None:
        """Undoes one :meth:`keep`, whose call has failed."""
        for key in added:
            self.kept.pop(key, None)

    def let_go(self) -> None:
        """Starts ``kept`` afresh. Whoever holds the old dictionary goes on holding its things."""
        self.kept = {}

    def offer(self, key: object, thing: object) -> None:
        """Holds ``thing`` beside what is in a slot, while it is unknown which of them C has."""
        self._cleared = False
        self._offers += ((key, thing),)

    def withdraw(self) -> None:
        """C has refused the latest offer."""
        self._offers = self._offers[:-1]

    def bind(self, key: object, thing: object) -> None:
        """Holds ``thing`` in a slot, which C has taken."""
        self._cleared = False
        self.slots[key] = thing
        self._offers = tuple([offer for offer in self._offers if offer[0] != key])

    def bound(self) -> list[tuple[object, object]]:
        """Returns the keys and things that C may have in its slots."""
        return [*self.slots.copy().items(), *self._offers]

    def enter(self, state: str | Mapping[str, str]) -> None:
        """Takes a state, or the one that follows each state."""
        self._cleared = False
        entered = state if isinstance(state, str) else state.get(self.state or "", self.state)
        self.state = entered and sys.intern(entered)

    def disown(self) -> Destructor | None:
        """Returns the destructor, which this will not call."""
        destroy, self.destroy = self.destroy, None
        if self._ending:
            self._ending.destroy = None
        return destroy

    def __del__(self, count: Callable[[object], int] = sys.getrefcount) -> None:
        # An interrupt may have cut __init__ short.
        if not (hasattr(self, "destroy") and self.process.is_current):
            return
        if self._ending or count(self) > collector.WHEN_UNREFERENCED:
            self._end_later()
        elif self.destroy is not None:
            self.destroy(self.pointer)

    def _end_later(self) -> None:
        """The collector finalises a cycle in any order, and other finalisers may still use this."""
        ending = self._own_ending()
        # A callback may lead back to the cycle, which would then stay. C has only its number.
        # So may a light resource, which has no finaliser and so needs no holding back.
        parents = (each for each in self.parents if not isinstance(each, (Callback, Light)))
        ending.held = [each._own_ending() if type(each) is Resource else each for each in parents]
        ending.pointer, ending.destroy = self.pointer, self.destroy

    def _own_ending(self) -> _Ending:
        self._ending = self._ending or collector.hidden(_Ending(self.process))
        return self._ending


class _Ending:
    """Destroys a C object once its resource is really gone, and its children's endings are."""

    __slots__ = ("destroy", "held", "pointer", "process")
    held: list[object]
    pointer: Any

    def __init__(self, origin: process.Process) -> None:
        self.process = origin
        self.destroy: Destructor | None = None

    def __del__(self) -> None:
        if self.destroy is not None and self.process.is_current:
            self.destroy(self.pointer)


def _flat(things: Iterable[object], with_slots: bool) -> Iterator[object]:
    for thing in things:
        if isinstance(thing, (list, tuple)):
            yield from _flat(thing, with_slots)
        elif not (thing is None or isinstance(thing, int)):
            yield thing
            if with_slots and type(thing) is Resource and (thing.slots or thing._offers):
                yield from _flat([bound for _, bound in thing.bound()], with_slots)
