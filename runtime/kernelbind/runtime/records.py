"""Holds a NumPy dtype against a kernel's type, number by number. It doesn't import NumPy."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

_KINDS = {"i": "signed", "u": "unsigned", "b": "unsigned", "f": "float"}


class Part(NamedTuple):
    """One number within a struct."""

    offset: int
    """Its first byte."""
    kind: str
    """``"float"``, ``"signed"``, ``"unsigned"``, or ``"integer"`` if its sign is not known."""
    width: int
    """Its bytes."""

    def __str__(self) -> str:
        return f"{8 * self.width}-bit {self.kind} at byte {self.offset}"


def parts_of(dtype: Any, start: int = 0) -> Iterator[Part]:
    """Text is bytes, a type that NumPy doesn't know is its bits, and plain void has no parts."""
    if dtype.names:
        for name in dtype.names:
            yield from parts_of(dtype[name], start + dtype.fields[name][1])
    elif dtype.subdtype:
        for index in range(math.prod(dtype.shape)):
            yield from parts_of(dtype.base, start + index * dtype.base.itemsize)
    elif dtype.type.__module__ != "numpy":
        yield Part(start, "unsigned", dtype.itemsize)
    elif dtype.kind in "cS":
        kind, width = ("float", dtype.itemsize // 2) if dtype.kind == "c" else ("integer", 1)
        yield from (Part(start + at, kind, width) for at in range(0, dtype.itemsize, width))
    elif dtype.kind != "V":
        yield Part(start, _KINDS.get(dtype.kind, dtype.name), dtype.itemsize)


def is_native(dtype: Any) -> bool:
    """NumPy's own ``isnative`` overlooks an array within a record."""
    inner = [dtype[name] for name in dtype.names or ()] + [dtype.base] * bool(dtype.subdtype)
    return bool(dtype.isnative) and all(map(is_native, inner))


def suits(given: Part, kind: str, width: int) -> bool:
    kinds = {given.kind, kind}
    is_whole = kinds <= {"signed", "unsigned", "integer"} and "integer" in kinds
    return given.width == width and (len(kinds) == 1 or is_whole)


def mismatch(dtype: Any, wanted: tuple[Part, ...]) -> str | None:
    """Says where a record differs. What it has in the struct's padding doesn't matter."""
    given = {part.offset: part for part in parts_of(dtype)}
    for part in wanted if given else ():
        if (found := given.get(part.offset)) is None or not suits(found, part.kind, part.width):
            return f"it has a {part}, and the record {f'a {found}' if found else 'none'}"
    return None
