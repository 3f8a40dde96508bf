"""Turns the values of one kernel's arguments into the bytes that a driver copies."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import index
from typing import Any

from kernelbind.kernels.arguments import KernelArgument, LocalMemory, pack_value
from kernelbind.runtime.primitives import Function, new_block
from kernelbind.runtime.resources import Resource
from kernelbind.runtime.spans import Span, span_at
from kernelbind.runtime.validation import ValidationCache
from kernelbind.runtime.values import wrong_type

POINTER_SIZE = 8
_LARGEST_FLOAT32 = float.fromhex("0x1.fffffep127")
# The classes of NumPy's scalars that stand for a Python number, with the conversion to that number.
_as_number = ValidationCache[type, Any]()


class Packer:
    """Packs one argument. Its caller has the kernel's lock, since each value replaces the last."""

    def __init__(self, declared: KernelArgument) -> None:
        self.declared, self.name, self.kind = declared, str(declared), declared.kind
        self.is_pointer, self.is_local = self.kind in ("global", "constant"), self.kind == "local"
        self.position, self.is_set = declared.position, False
        known = self._type = declared.value_type
        self.is_value = declared.kind == "value" and known is not None
        self.alignment = known.size if known and known.kind != "struct" else 1
        self._nbytes = known.size if known and self.is_value else POINTER_SIZE
        self._block = new_block(max(self._nbytes, POINTER_SIZE))
        self._span = span_at(self._block.address, self._nbytes)
        self._lanes = self._width = self._low = self._high = 0
        self._is_real = bool(known and known.kind == "float")
        # A half and a struct are left to the general rules.
        if known and known.kind != "struct" and not (self._is_real and known.width == 2):
            bits, self._lanes, self._width = 8 * known.width, known.lanes, known.width
            self._low = 0 if known.kind == "unsigned" else -(1 << bits - 1)
            self._high = (1 << (bits - 1 if known.kind == "signed" or bits == 64 else bits)) - 1

    def of_value(self, value: Any) -> Span:
        """A number in range is stored at once. The general rules take or refuse all else."""
        if self._lanes == 1 and self._store(0, value):
            return self._span
        if self._lanes > 1 and type(value) is tuple and len(value) == self._lanes:
            for lane in range(self._lanes):
                if not self._store(lane * self._width, value[lane]):
                    break
            else:
                return self._span
        assert self._type is not None
        self._block.store_bytes(pack_value(self._type, value, self.name))
        _note_class(value)
        return self._span

    def _store(self, offset: int, value: Any) -> bool:
        if type(value) is not float and type(value) is not int:
            convert = _as_number.get(type(value))
            if convert is None:
                return False
            value = convert(value)
        if type(value) is float:
            real = value
            if not (self._is_real and -_LARGEST_FLOAT32 <= real <= _LARGEST_FLOAT32):
                return False
            self._block.store_real(offset, self._width, real)
        elif not self._low <= value <= self._high:
            return False
        elif self._is_real:
            self._block.store_real(offset, self._width, value)
        else:
            self._block.store_integer(offset, self._width, value)
        return True

    def of_address(self, start: int, owner: Resource | None) -> Span:
        """For a pointer or a handle."""
        self._block.store_word(start)
        return span_at(self._block.address, POINTER_SIZE, owner)

    def of_local_memory(self, value: Any) -> Span:
        if not isinstance(value, LocalMemory):
            raise wrong_type(self.name, "LocalMemory", value)
        return span_at(0, value.nbytes, value)

    def require_aligned(self, start: int) -> None:
        """A device loads vectors with instructions that fault on a misaligned address."""
        if start % self.alignment:
            raise ValueError(f"{self.name} needs memory that is aligned to {self.alignment} bytes")


def _note_class(value: Any) -> None:
    dtype = getattr(value, "dtype", None)
    if dtype is not None and type(value) is dtype.type and dtype.char in "bhilqBHILQfd":
        _as_number.mark_validated(type(value), float if dtype.kind == "f" else index)


class Binder:
    """Has a packer for each argument of one kernel. An API adapts this by a subclass.

    It is its kernel's ``description``, so its methods get the kernel and it holds none.
    """

    def __init__(
        self, declared: Sequence[KernelArgument], setter: Function, fail: Callable[[int], None]
    ) -> None:
        """``setter`` takes the kernel, a position, a size and an address, and returns a status."""
        self.packers = [Packer(argument) for argument in declared]
        self.may_have_local_memory = any(each.kind in ("local", "unknown") for each in declared)
        self._setter, self._fail = setter, fail

    def packer_at(self, position: int) -> Packer:
        if position >= len(self.packers):
            count = len(self.packers)
            raise ValueError(f"arg_index is {position}, but the kernel has {count} arguments")
        return self.packers[position]

    def pack(self, position: int, value: Any) -> Span:
        packer = self.packer_at(position)
        if packer.is_value:
            return packer.of_value(value)
        return packer.of_local_memory(value) if packer.is_local else self.pack_other(packer, value)

    def pack_other(self, packer: Packer, value: Any) -> Span:
        """The API's part, for its memory and its handles."""
        raise NotImplementedError

    def set(self, kernel: Resource, position: int, value: Any) -> None:
        """Does what the typed method does, for compiled code, which no interrupt can cut short."""
        packer = self.packer_at(position)
        span = packer.of_value(value) if packer.is_value else self.pack(position, value)
        self.tell(kernel, position, span)
        # A value's slot holds nothing, and only shows that the argument is set.
        if not (packer.is_value and packer.is_set):
            kernel.bind(packer.position, span)
            packer.is_set = True

    def tell(self, kernel: Resource, position: int, span: Span) -> None:
        if status := self._setter.call(kernel.address, position, span.nbytes, span.address):
            self._fail(status)
