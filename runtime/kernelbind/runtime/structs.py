"""The base of the generated struct classes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self, TypeVar

from kernelbind.runtime import values
from kernelbind.runtime.buffers import contents, readable
from kernelbind.runtime.cdata import NULL
from kernelbind.runtime.resources import Resource
from kernelbind.runtime.spans import Span

_S = TypeVar("_S", bound="Struct")


class Struct:
    """A C struct as plain Python data.

    It is written to fresh C memory for each call, together with all that it points to. So its
    fields may be temporaries, and may be changed or reused afterwards.
    """

    __slots__: tuple[str, ...] = ()
    _ffi: ClassVar[Any]
    _c_type: ClassVar[str]
    _fields: ClassVar[tuple[str, ...]]
    # The C field that starts the chain, and the structs and functions whose chain may hold this.
    _link: ClassVar[str] = ""
    _extends: ClassVar[tuple[str, ...]] = ()

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return all(getattr(self, name, None) == getattr(other, name, None) for name in self._fields)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name, None)!r}" for name in self._fields)
        return f"{type(self).__name__}({fields})"

    @staticmethod
    def _tag(c: Any) -> None:
        """Sets the fields by which C recognises the struct."""

    def _write(self, c: Any, name: str, lib: Any, held: list[Any]) -> None:
        """Checks each field and stores it in ``c``. What ``c`` points to goes in ``held``."""
        raise NotImplementedError

    def _read(self, c: Any, lib: Any) -> None:
        raise NotImplementedError

    @classmethod
    def _converted(cls, value: Any, name: str) -> Self:
        raise values.wrong_type(name, cls, value)

    @classmethod
    def _from_c(cls, c: Any, lib: Any) -> Self:
        self = cls.__new__(cls)
        if cls._link:
            self.next = []  # type: ignore[attr-defined]
        self._read(c, lib)
        return self


class Vector(Struct):
    """A struct of a few numbers. It can be unpacked, and a tuple will do in its place."""

    __slots__ = ()

    def __iter__(self) -> Iterator[int]:
        return (getattr(self, name) for name in self._fields)

    @classmethod
    def _converted(cls, value: Any, name: str) -> Self:
        numbers = values.items(
            values.one_or_more(value), name, at_least=1, at_most=len(cls._fields)
        )
        return cls(**dict(zip(cls._fields, numbers, strict=False)))


class Chain(Span):
    """Its owner lists each extension struct with its own span."""

    __slots__ = ()


def struct_pointer(value: object, cls: type[Struct], name: str, lib: Any) -> Span:
    """Returns ``value`` in C memory. The span's owner holds all that it points to."""
    value = value if isinstance(value, cls) else cls._converted(value, name)
    span = _unlinked(value, name, lib)
    if cls._link and (members := value.next):  # type: ignore[attr-defined]
        assert isinstance(span.owner, list)
        head = held_pointer(span.owner, chain(members, f"{name}.next", cls._c_type, lib))
        setattr(span.pointer, cls._link, head)
    return span


def _unlinked(value: Struct, name: str, lib: Any) -> Span:
    pointer = value._ffi.new(f"{value._c_type} *")
    held: list[Any] = []
    value._tag(pointer)
    value._write(pointer, name, lib, held)
    return Span(pointer, value._ffi.sizeof(value._c_type), held)


def chain(members: Iterable[Struct], name: str, host: str, lib: Any) -> Span:
    """Links extension structs."""
    found = extensions(members, name, host)
    links = [(item, _unlinked(item, label, lib)) for item, label in found]
    head = NULL
    for item, span in reversed(links):
        setattr(span.pointer, item._link, head)
        head = span.pointer
    return Chain(head, 0, links)


def extensions(members: Iterable[Struct], name: str, host: str) -> Iterator[tuple[Struct, str]]:
    for index, item in enumerate(values.items(members, name)):
        label = f"{name}[{index}]"
        if not (isinstance(item, Struct) and host in item._extends):
            raise values.wrong_type(label, f"a struct that extends {host}", item)
        yield item, label
        yield from extensions(item.next, f"{label}.next", item._c_type)  # type: ignore[attr-defined]


def chain_of(span: Span) -> list[Any]:
    """Returns the extension structs of a struct that was written to C."""
    assert isinstance(span.owner, list)
    heads = (held for held in span.owner if isinstance(held, Chain))
    return [member for head in heads for member, _ in head.owner]  # type: ignore[attr-defined]


def chained(span: Span, cls: type[_S]) -> _S | None:
    for member in chain_of(span) if span.owner else ():
        if isinstance(member, cls):
            return member
    return None


def handles_in(written: object) -> list[Resource]:
    """Returns the handles in structs that were written to C, without any of the memory."""
    if isinstance(written, Span) and isinstance(written.owner, list):
        written = written.owner
    if isinstance(written, (list, tuple)):
        return [held for item in written for held in handles_in(item)]
    return [written] if isinstance(written, Resource) else []


def update(value: Struct | None, span: Span | None, lib: Any) -> None:
    """Takes over what C has changed in a struct that it was given."""
    if value is not None and span is not None:
        value._read(span.pointer, lib)


def struct_value(value: object, name: str, cls: type[Struct], lib: Any, held: list[object]) -> Any:
    """For a struct inside another."""
    return held_pointer(held, struct_pointer(value, cls, name, lib))[0]


def complex_in(ffi: Any, struct: str, c_type: str, number: complex) -> Any:
    """Returns a complex number as a struct or a union of its two parts."""
    pointer = ffi.new(f"{struct} *")
    ffi.buffer(pointer)[:] = ffi.buffer(ffi.new(f"{c_type} *", number))
    return pointer[0]


def held_pointer(held: list[object], target: Any) -> Any:
    """A pointer in a struct keeps nothing alive, so its target goes in ``held``."""
    held.append(target)
    return target.pointer


def held_view(held: list[object], span: Span, data: str, size: str) -> dict[str, Any]:
    """``data`` and ``size`` name the view's fields, which may come in either order."""
    return {data: held_pointer(held, span), size: span.nbytes}


def held_array(held: list[object], ffi: Any, item_type: str, items: list[Any]) -> Any:
    held.append(array := ffi.new(f"{item_type}[]", items) if items else NULL)
    return array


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
