"""Decides when a C object is destroyed. docs/architecture.md states the invariants.

To hold a C object is to refer to its :class:`Resource`, and Python's reference count does the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from sys import getrefcount, is_finalizing
from typing import Any

from kernelbind.runtime.callbacks import Callback
from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.library_lock import IS_FREE_THREADED, serialise_finalisers
from kernelbind.runtime.primitives import (
    Function,
    Lease,
    Lock,
    Registry,
    hidden,
    pointer_to,
    unbias,
    values_of,
)
from kernelbind.runtime.process import Process, current
from kernelbind.runtime.spans import Span, address

Destroy = Callable[[Any], object]
# A finaliser runs only once, so a resource that another finaliser revives is not listed again.
_UNLISTED = Registry()
_last_identity = 0
_IS_BIASED = IS_FREE_THREADED


class Destructor:
    """A C function that ends an object. It takes the address, between two optional numbers."""

    __slots__ = ("_after", "_before", "_fail", "_function", "_success")

    def __init__(
        self, function: Function, fail: Callable[[int], None] | None, success: int
    ) -> None:
        self._function, self._fail, self._success = function, fail, success
        self._before = self._after = 0

    def between(self, before: int, after: int) -> Destructor:
        other = Destructor(self._function, self._fail, self._success)
        other._before, other._after = before, after
        return other

    def __call__(self, pointer: Any) -> None:
        self.end(address(pointer))

    def end(self, start: int) -> None:
        if not start:
            return
        if self._before:
            status = self._function.call(self._before, start, self._after)
        else:
            status = self._function.call(start, self._after)
        if self._fail is not None and status != self._success:
            self._fail(status)


class Resource:
    """One C object, with the functions that serve it and all that it holds."""

    __slots__ = (
        "__weakref__",
        "_c_type",
        "_ending",
        "_facts",
        "_has_doubtful_slot",
        "_kept",
        "_lock",
        "_offers",
        "_plain_parents",
        "_pointer",
        "_registry",
        "_slots",
        "address",
        "description",
        "destroy",
        "identity",
        "last_queue",
        "lib",
        "may_be_cancelled",
        "origin",
        "parents",
        "process",
        "serial",
        "state",
        "thread",
        "tracker",
    )

    def __init__(
        self, pointer: Any, lib: Any, destroy: Destroy | None, parents: Iterable[object] = ()
    ) -> None:
        c_type = None if pointer is None else ffi.typeof(pointer)
        self._start(0 if pointer is None else address(pointer), c_type, lib, flattened(parents))
        self._pointer = pointer
        self.destroy: Destroy | None = destroy
        """Gets the pointer at the end. It is ``None`` if the object is not ours to destroy."""

    def _start(self, start: int, c_type: Any, lib: Any, parents: list[object]) -> None:
        """The containers are made on first use, since most objects need none."""
        global _last_identity
        self.address = start
        self.identity = _last_identity = _last_identity + 1
        """Unlike its address, this number is never given to a later object."""
        self.lib: Any = lib
        """The raw functions that serve it."""
        self.parents: list[object] = parents
        """What outlasts its destruction."""
        self.state: str | None = None
        """One of its handle's states, unless another library made it."""
        self.process: Process = current()
        self._c_type = c_type
        self._pointer = None
        self._lock: Any = None
        self._slots: dict[object, object] | None = None
        self._kept: dict[object, object] | None = None
        self._facts: dict[object, Any] | None = None
        self._offers: tuple[tuple[object, object], ...] = ()
        self._ending: _Ending | None = None
        # Where its handle's class lists it by its address.
        self._registry: Registry | None = None
        # How many parents it had when the tracker found that none of them is memory.
        self._plain_parents = -1
        # Whether a slot may have anything but a handle that the tracker has found so.
        self._has_doubtful_slot = False
        self.description: Any = None
        """What its API's own hooks need to know of it for every call."""
        self.origin: Any = None
        """For an allocation or a part of one, where that came from."""
        # A queue has its tracker, an event its command's number and thread, and what a command has
        # used has a weak reference to that command's queue.
        self.tracker: Any = None
        self.serial = self.thread = 0
        self.may_be_cancelled = False
        self.last_queue: Callable[[], Resource | None] | None = None
        self.destroy = None
        if _IS_BIASED:
            unbias(self)
            unbias(parents)

    @property
    def pointer(self) -> Any:
        """The C handle or address."""
        if self._pointer is None and self._c_type is not None:
            self._pointer = pointer_to(self._c_type, self.address)
        return self._pointer

    @property
    def driver(self) -> object:
        """Stands for the driver that serves it, and is the same in each context."""
        return self.lib._root

    @property
    def slots(self) -> dict[object, object]:
        """What it holds until that is replaced, such as a kernel's arguments."""
        slots: dict[object, object] = {}
        if self._slots is None:
            self._slots = slots
        self._has_doubtful_slot = True
        return self._slots

    @property
    def kept(self) -> dict[object, object]:
        """What it holds until :meth:`let_go`."""
        kept: dict[object, object] = {}
        if self._kept is None:
            self._kept = kept
        return self._kept

    @property
    def lock(self) -> Any:
        return self.own_lock()

    def share_lock(self, other: Resource) -> None:
        self._lock = other.own_lock()

    def own_lock(self) -> Any:
        if self.process.is_ending and is_finalizing():
            # No other thread runs again, so a lock that a daemon thread has would never be free.
            return Lock()
        if self._lock is None:
            lock = Lock()
            # Another thread may have made one during that call.
            if self._lock is None:
                self._lock = lock
        return self._lock

    def facts(self) -> dict[object, Any]:
        if self._facts is None:
            facts: dict[object, Any] = {}
            if self._facts is None:
                self._facts = facts
        return self._facts

    def fact(self, key: object) -> Any:
        return None if self._facts is None else self._facts.get(key)

    def has_type(self, c_type: Any) -> bool:
        """Whether its pointer is of that cffi type."""
        return self._c_type is c_type

    def keep(self, *things: object) -> list[object]:
        """Holds ``things``, and what is in their slots now. Returns the keys of the new ones."""
        added: list[object] = []
        self.keep_each(things, added)
        return added

    def keep_each(self, thing: object, added: list[object] | None) -> None:
        if isinstance(thing, Resource):
            held = thing
            self._keep_one(held, held, added)
            if held._slots or held._offers:
                self.keep_each(held.bound(), added)
        elif isinstance(thing, Span):
            span = thing
            # An array that is lent again is held once, since its memory can't move meanwhile.
            if isinstance(span._memory, Lease):
                leased = span._memory
                self._keep_one(id(leased.source), span, added)
            elif span._memory is not None:
                self._keep_one(id(span._memory), span, added)
            self.keep_each(span.owner, added)
        elif isinstance(thing, (list, tuple)):
            for item in thing:
                if item is not None:
                    self.keep_each(item, added)
        elif not (thing is None or isinstance(thing, int)):
            self._keep_one(id(thing), thing, added)

    def _keep_one(self, key: object, thing: object, added: list[object] | None) -> None:
        kept = self.kept if self._kept is None else self._kept
        if added is None:
            kept[key] = thing
        elif key not in kept:
            kept[key] = thing
            added.append(key)

    def unkeep(self, added: Iterable[object]) -> None:
        """Undoes one :meth:`keep`, whose call has failed."""
        for key in added:
            self.kept.pop(key, None)

    def let_go(self) -> None:
        """Starts ``kept`` afresh. Whoever holds the old dictionary goes on holding its things."""
        self._kept = None

    def offer(self, key: object, thing: object) -> None:
        """Holds ``thing`` beside what is in a slot, while it is unknown which of them C has."""
        self._offers += ((key, _to_hold(thing)),)

    def withdraw(self) -> None:
        """C has refused the latest offer."""
        self._offers = self._offers[:-1]

    def bind(self, key: object, thing: object) -> None:
        """Holds ``thing`` in a slot, which C has taken."""
        slots = self.slots if self._slots is None else self._slots
        held = _to_hold(thing)
        if held is not None and not is_plain(held):
            self._has_doubtful_slot = True
        slots[key] = held
        if self._offers:
            self._offers = tuple([offer for offer in self._offers if offer[0] != key])

    def count_slots(self) -> int:
        return 0 if self._slots is None else len(self._slots)

    def bound(self) -> list[object]:
        """Returns all that C may have in its slots."""
        found = [] if self._slots is None else values_of(self._slots)
        for offer in self._offers:
            found.append(offer[1])
        return found

    def enter(self, state: str | Mapping[str, str]) -> None:
        """Takes a state, or the one that follows each state."""
        self.state = state if isinstance(state, str) else state.get(self.state or "", self.state)

    def move(self, start: int) -> None:
        """Follows a C object to its new address."""
        if self._registry is not None:
            self._registry.remove(self.address, self)
            self._registry.add(start, self)
        self.address, self._pointer = start, None

    def disown(self) -> Destroy | None:
        """Returns the destructor, which this will not call."""
        destroy, self.destroy = self.destroy, None
        if self._ending is not None:
            self._ending.destroy = None
        return destroy

    def __del__(self) -> None:
        try:
            destroy, process = self.destroy, self.process
        except AttributeError:
            # An interrupt has cut _start() short.
            return
        # The driver may give the address to another object as soon as this one is destroyed.
        if self._registry is not None:
            self._registry.remove(self.address, self)
        self._registry = _UNLISTED
        if process is None or not process.is_current:
            return
        if self._ending is not None or getrefcount(self) > _WHEN_UNREFERENCED:
            self._end_later()
            destroy = None
        if isinstance(destroy, Destructor):
            _end(destroy, self.address)
        elif destroy is not None:
            destroy(self.pointer)

    def _end_later(self) -> None:
        """The collector finalises a cycle in any order, and other finalisers may still use this."""
        ending = self._own_ending()
        # A callback may lead back to the cycle, which would then stay. C has only its number.
        ending.held = [
            each._own_ending() if isinstance(each, Resource) else each
            for each in self.parents
            if not isinstance(each, Callback)
        ]
        ending.pointer, ending.destroy = self.pointer, self.destroy

    def _own_ending(self) -> _Ending:
        self._ending = self._ending or hidden(_Ending(self.process))
        return self._ending


def new_resource(start: int, c_type: Any, lib: Any, parents: list[object]) -> Resource:
    """Unlike the constructor, this takes an address, and takes over a flat list of parents."""
    resource = Resource.__new__(Resource)
    resource._start(start, c_type, lib, parents)
    return resource


class _Ending:
    """Destroys a C object once its resource is really gone, and its children's endings are."""

    __slots__ = ("destroy", "held", "pointer", "process")

    def __init__(self, origin: Process) -> None:
        self.process = origin
        self.destroy: Destroy | None = None
        self.held: list[object] = []
        self.pointer: Any = None

    def __del__(self) -> None:
        if self.destroy is not None and self.process.is_current:
            self.destroy(self.pointer)


def _end(destructor: Destructor, start: int) -> None:
    """Its declared types let Cython make a direct call."""
    destructor.end(start)


def is_plain(thing: object) -> bool:
    """Whether it is known that a command needs nothing of it that the library doesn't retain."""
    if not isinstance(thing, Resource):
        return not (isinstance(thing, (Span, list)) or type(thing) is Callback)
    held = thing
    return held._plain_parents == len(held.parents) and held._kept is None and held._slots is None


def _to_hold(thing: object) -> object:
    if isinstance(thing, Span):
        span = thing
        return span.owner if span._memory is None else span
    return thing


def flattened(things: Iterable[object]) -> list[object]:
    """The owners of spans are listed too, so that they count as parents."""
    found: list[object] = []
    for thing in things:
        if isinstance(thing, Span):
            span = thing
            found += flattened([span.owner]) if span.owner is not None else []
            found += [span.with_owner(None)] if span._memory is not None else []
        elif isinstance(thing, (list, tuple)):
            found += flattened(thing)
        elif not (thing is None or isinstance(thing, int)):
            found.append(thing)
    return found


class _Probe:
    __slots__ = ()

    def __del__(self) -> None:
        _counts.append(getrefcount(self))


serialise_finalisers(Resource, _Ending, _Probe)
# What a finaliser counts of its object if nothing refers to that. In a cycle it counts more.
_counts: list[int] = []
_Probe()
_WHEN_UNREFERENCED = _counts[0]
