"""What the runtime needs of C, done through cffi. native/primitives.pyx takes this file's place."""

from __future__ import annotations

import _thread
import collections
import ctypes
import itertools
import struct
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from typing import Any, Self, TypeVar

from kernelbind.runtime.cdata import ffi

_T = TypeVar("_T")
_untrack = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyObject_GC_UnTrack", ctypes.pythonapi))

thread_id, now_ns = threading.get_ident, time.perf_counter_ns
_own, _serials = threading.local(), itertools.count(1)
# The library lock is this deque's own, which its extend() holds as a critical section.
_library: collections.deque[None] = collections.deque(maxlen=0)


class _LockForPython314(_thread.RLock):  # type: ignore[misc]
    """Python 3.14 handles signals after any call of C, even between ``__enter__`` and its block.

    It handles none after reading an attribute, nor on a return from a function in Python.
    """

    _acquired = property(_thread.RLock.acquire)

    def __enter__(self) -> bool:  # type: ignore[override]
        return self._acquired  # type: ignore[no-any-return]


Lock: Any = _LockForPython314 if sys.version_info >= (3, 14) else _thread.RLock
"""A reentrant lock that Ctrl-C can't make a ``with`` statement leave taken."""


def thread_serial() -> int:
    """Unlike a thread's ID, this number is never given to a later thread."""
    serial: int = vars(_own).get("serial") or vars(_own).setdefault("serial", next(_serials))
    return serial


def locked(lock: Any, function: Callable[[Any, Any], _T], first: Any, second: Any) -> _T:
    """For hot paths, where a compiled ``with`` statement would cost more than the call."""
    with lock:
        return function(first, second)


def call_with_library_lock(
    function: Callable[..., _T],
    values: tuple[Any, ...],
    named: dict[str, Any],
    is_finalizing: Callable[[], bool] = sys.is_finalizing,
) -> _T:
    """The default outlasts this module's names at exit."""
    if is_finalizing():
        # A daemon thread that was handed the lock never runs again.
        return function(*values, **named)
    results = []

    def run() -> Iterator[None]:
        results.append(function(*values, **named))
        yield

    _library.extend(run())
    return results.pop()


def renew_library_lock() -> None:
    global _library
    _library = collections.deque(maxlen=0)


def unbias(thing: object) -> None:
    """Lets a new object end at once, whichever thread drops it. Only for a Python without the GIL.

    There the thread that made an object counts its references apart. If another thread drops one
    of those, the object stays until its maker runs again, and the maker may be waiting for its end.
    """
    if sys.version_info[:2] == (3, 14):
        # The ABI has the maker in word 0, its count in the top of word 1, and in word 2 the shared
        # count above two flags. Both flags together say that the shared count is the only one.
        words, halves = ffi.cast("int64_t *", id(thing)), ffi.cast("uint32_t *", id(thing))
        words[2], words[0], halves[3] = (words[2] + 4 * halves[3]) | 3, 0, 0


def hidden(thing: _T) -> _T:
    """Keeps the collector from finalising ``thing``, which then ends with its last reference."""
    _untrack(thing)
    return thing


def address_of(pointer: Any) -> int:
    return int(ffi.cast("uintptr_t", pointer))


def pointer_to(c_type: Any, start: int) -> Any:
    return ffi.cast(c_type, start)


def values_of(mapping: dict[Any, _T]) -> list[_T]:
    return list(mapping.values())


def instance_of(cls: type[_T]) -> _T:
    """Returns a new object without calling its constructor."""
    return cls.__new__(cls)


class Initialised:
    """Calls ``__cinit__`` on each new object, as Cython does for a class that it has compiled."""

    __slots__ = ()

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        self = super().__new__(cls)
        self.__cinit__()  # type: ignore[attr-defined]
        return self


class Block(bytearray):
    """Zeroed memory for C to read or write."""

    def __init__(self, nbytes: int) -> None:
        super().__init__(nbytes)
        self.address = int(ffi.cast("uintptr_t", ffi.from_buffer(self)))

    def word(self, index: int = 0) -> int:
        """Returns eight of its bytes as a number, by default the first."""
        return int.from_bytes(self[8 * index : 8 * index + 8], sys.byteorder)

    def store_word(self, word: int) -> None:
        self.store_bytes(word.to_bytes(8, sys.byteorder))

    def store_integer(self, offset: int, width: int, number: int) -> None:
        self[offset : offset + width] = number.to_bytes(width, sys.byteorder, signed=number < 0)

    def store_real(self, offset: int, width: int, number: float) -> None:
        struct.pack_into({2: "e", 4: "f", 8: "d"}[width], self, offset, number)

    def store_bytes(self, data: bytes) -> None:
        self[: len(data)] = data

    def store_buffer(self, value: Any, nbytes: int) -> bool:
        """Copies a buffer if that is contiguous and has ``nbytes``, whatever its format."""
        try:
            data = ffi.buffer(ffi.from_buffer(value))[:]
        except (BufferError, TypeError, ValueError):
            return False
        if len(data) == nbytes:
            self.store_bytes(data)
        return len(data) == nbytes

    def starts_with(self, data: bytes) -> bool:
        return self.startswith(data)

    def load_bytes(self, nbytes: int) -> bytes:
        return bytes(self[:nbytes])


new_block = Block


class Registry:
    """Finds objects by a C address, and keeps none alive. Each must remove itself at its end."""

    def __init__(self) -> None:
        self._entries: dict[int, weakref.ref[Any]] = {}

    def add(self, address: int, thing: object) -> None:
        self._entries[address] = weakref.ref(thing)

    def find(self, address: int) -> Any:
        entry = self._entries.get(address)
        return entry and entry()

    def remove(self, address: int, thing: object) -> None:
        if self.find(address) in (thing, None):
            self._entries.pop(address, None)


class Lease:
    """Keeps a buffer's memory in its place."""

    source: Any
    address: int
    nbytes: int


def lease(value: Any, will_write: bool) -> Lease | None:
    """Leases a buffer that is plainly fit for C. Here all are left to the caller's own checks."""
    return None


def window(address: int, nbytes: int, owner: object) -> tuple[memoryview, object]:
    """Returns a view of C memory that holds ``owner``, and an object that lives as long."""
    holder = hidden(ffi.gc(ffi.cast("char *", address), lambda _, held=owner: None))
    return memoryview(ffi.buffer(holder, nbytes)), holder


class Exporter:
    """Gives the buffer protocol to a class that has ``__buffer__``, which Python 3.11 doesn't."""

    __slots__ = ()

    def _export(self, is_viewable: bool) -> None:
        if sys.version_info < (3, 12):
            from kernelbind.runtime.buffer_slot import set_exported

            set_exported(self, is_viewable)


class Function:
    """A C function that takes integers and pointers, and returns an ``int`` or nothing."""

    def __init__(self, function: Any, never_waits: bool = False) -> None:
        """The extension keeps the GIL for a function that never waits."""
        self._function, self._count = function, len(ffi.typeof(function).args)
        self._call = ffi.cast(f"int(*)({', '.join(['uintptr_t'] * self._count)})", function)

    def call(self, *words: int) -> int:
        """The extension takes up to six arguments, and only as many count."""
        status: int = self._call(*words[: self._count])
        return status

    def call_with(self, words: Block) -> int:
        """The block has twelve words, of which the first are the arguments."""
        return self.call(*struct.unpack_from("12Q", words))


def start_waiter(wait: Function, first: int, second: int, held: object, lingers: bool) -> bool:
    """Has the waiter's thread make a call, if that thread is free. Only the extension has one."""
    return False


def await_waiter(spin_ns: int, sleep_ns: int) -> bool:
    """Spins and then sleeps, and tells whether the waiter's call has ended."""
    return True


def handle_signals() -> None:
    """The interpreter does so at each call, and compiled code only when it is told to."""
