"""Memory on its way to C."""

from __future__ import annotations

from typing import Any

from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.primitives import Lease, address_of, pointer_to

_VOID_POINTER = ffi.typeof("void *")


class Span:
    """Memory for C. Holding the span keeps it alive, and stops a bytearray from resizing."""

    __slots__ = ("_c_type", "_memory", "_pointer", "address", "nbytes", "owner")

    def __init__(self, pointer: Any, nbytes: int, owner: object = None) -> None:
        self.address: int = address(pointer) if _is_pointer(pointer) else 0
        """Where the memory starts."""
        self.nbytes: int = nbytes
        """The size in bytes."""
        self.owner: object = owner
        """What else must stay alive while C uses the memory."""
        self._pointer: Any = pointer
        # The Python object that has the bytes. If there is none, they are the owner's.
        self._memory: Any = pointer
        self._c_type: Any = None

    @property
    def pointer(self) -> Any:
        """The memory as cffi takes it."""
        if self._pointer is None:
            memory = self.source
            if memory is None:
                self._pointer = pointer_to(_VOID_POINTER, self.address)
            else:
                self._pointer = ffi.from_buffer(self._c_type or "char[]", memory)
        return self._pointer

    @property
    def source(self) -> Any:
        """The Python object that has the bytes, or ``None`` if they are the owner's."""
        return self._memory.source if isinstance(self._memory, Lease) else self._memory

    def describe(self) -> str:
        return f"the {type(self.source).__name__} of {self.nbytes} bytes at {self.address:#x}"

    def with_owner(self, owner: object) -> Span:
        """Returns the same memory with another owner."""
        return self._like(self.nbytes, owner)

    def first(self, nbytes: int) -> Span:
        """Returns the start of the memory."""
        return self._like(nbytes, self.owner)

    def _like(self, nbytes: int, owner: object) -> Span:
        span = span_in(self._memory, self.address, nbytes, owner)
        span._pointer, span._c_type = self._pointer, self._c_type
        return span


def span_in(memory: object, start: int, nbytes: int, owner: object) -> Span:
    """The cffi pointer costs more than most calls, so it is made only if it is asked for."""
    span = Span.__new__(Span)
    span.address, span.nbytes, span.owner = start, nbytes, owner
    span._memory, span._pointer, span._c_type = memory, None, None
    return span


def span_at(start: int, nbytes: int, owner: object = None) -> Span:
    """Returns a span of which only ``owner`` needs holding after the call."""
    return span_in(None, start, nbytes, owner)


def _is_pointer(value: object) -> bool:
    return isinstance(value, ffi.CData) and ffi.typeof(value).kind not in ("struct", "union")


def address(pointer: Any) -> int:
    return address_of(pointer)


def overlap(first: Span, second: Span) -> bool:
    return (
        first.address < second.address + second.nbytes
        and second.address < first.address + first.nbytes
    )
