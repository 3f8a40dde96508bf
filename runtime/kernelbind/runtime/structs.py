"""The base of the generated struct classes."""

from __future__ import annotations

from typing import Any, ClassVar, Self

from kernelbind.runtime import values
from kernelbind.runtime.buffers import Span, contents, readable


class Struct:
    """A C struct as plain Python data.

    It is written to fresh C memory for each call, together with all that it points to. So its
    fields may be temporaries, and may be changed or reused afterwards.
    """

    __slots__: tuple[str, ...] = ()
    _ffi: ClassVar[Any]
    _c_type: ClassVar[str]
    _fields: ClassVar[tuple[str, ...]]

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return all(getattr(self, name) == getattr(other, name) for name in self._fields)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._fields)
        return f"{type(self).__name__}({fields})"

    def _write(self, c: Any, name: str, lib: Any, held: list[object]) -> None:
        """Checks each field and stores it in ``c``. What ``c`` points to goes in ``held``."""
        raise NotImplementedError

    def _read(self, c: Any, lib: Any) -> None:
        raise NotImplementedError

    @classmethod
    def _from_c(cls, c: Any, lib: Any) -> Self:
        self = cls.__new__(cls)
        self._read(c, lib)
        return self


def struct_pointer(value: object, cls: type[Struct], name: str, lib: Any) -> Span:
    """Returns ``value`` in C memory. The span's owner holds all that it points to."""
    if not isinstance(value, cls):
        raise values.wrong_type(name, cls.__name__, value)
    pointer = cls._ffi.new(f"{cls._c_type} *")
    held: list[object] = []
    value._write(pointer[0], name, lib, held)
    return Span(pointer, cls._ffi.sizeof(cls._c_type), held)


def struct_value(value: object, name: str, cls: type[Struct], lib: Any, held: list[object]) -> Any:
    """For a struct inside another."""
    return held_pointer(held, struct_pointer(value, cls, name, lib))[0]


def held_pointer(held: list[object], target: Any) -> Any:
    """A pointer in a struct keeps nothing alive, so its target goes in ``held``."""
    held.append(target)
    return target.pointer


def chars(value: Any, name: str, capacity: int) -> bytes:
    encoded = values.text(value, name)
    if len(encoded) >= capacity:
        raise ValueError(f"{name} has {len(encoded)} bytes, and at most {capacity - 1} fit")
    return encoded


def fixed_bytes(value: Any, name: str, length: int) -> bytes:
    found = contents(readable(value, name))
    if len(found) != length:
        raise ValueError(f"{name} must have {length} bytes, not {len(found)}")
    return found
