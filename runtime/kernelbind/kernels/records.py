"""Holds a NumPy dtype against a kernel's type, number by number. It doesn't import NumPy.

A layout has one byte for each byte of a type. Where a number starts, its bits tell that number's
kind and width. A dtype suits a type if its layout has every bit of the type's.
"""

from __future__ import annotations

import functools
import math
from typing import Any

MOST_BYTES = 1 << 20
"""The layout of a larger struct is cut off here."""
IN_UNION = b"\xff"
"""It marks a place at which a record may have anything."""

_KINDS = {"float": 1, "signed": 2, "unsigned": 4, "integer": 8}
_WIDTHS = {1: 16, 2: 32, 4: 64, 8: 128}
_NUMPY_KINDS = {
    "f": ["float"],
    "c": ["float"],
    "i": ["signed", "integer"],
    "u": ["unsigned", "integer"],
    "b": ["unsigned", "integer"],
    "S": ["signed", "unsigned", "integer"],
}
# No type of a kernel's is without a width, so nothing takes this.
_FOREIGN = bytes([_KINDS["integer"]])


def number(kind: str, width: int) -> bytes:
    """The layout of one number. ``"integer"`` takes both signs."""
    return bytes([_KINDS[kind] | _WIDTHS[width]]).ljust(width, b"\0")


@functools.lru_cache(64)
def layout_of(dtype: Any) -> bytes:
    """Text is bytes, a type that NumPy doesn't know is its bits, and plain void has no numbers."""
    size: int = dtype.itemsize
    if dtype.names:
        bits = 0
        for name in dtype.names:
            bits |= _bits(layout_of(dtype[name])) << 8 * dtype.fields[name][1]
        return bits.to_bytes(size, "little")
    if dtype.subdtype:
        return layout_of(dtype.base) * int(math.prod(dtype.shape))
    kind = dtype.kind if dtype.type.__module__ == "numpy" else "u"
    width = {"c": size // 2, "S": 1}.get(kind, size)
    if kind == "V":
        return bytes(size)
    if kind not in _NUMPY_KINDS or width not in _WIDTHS:
        return _FOREIGN.ljust(size, b"\0")
    mark = sum(_KINDS[name] for name in _NUMPY_KINDS[kind]) | _WIDTHS[width]
    return bytes([mark]).ljust(width, b"\0") * (size // width)


def is_native(dtype: Any) -> bool:
    """NumPy's own ``isnative`` overlooks an array within a record."""
    if dtype.kind != "V":
        return bool(dtype.isnative)
    inner = [dtype[name] for name in dtype.names or ()] + [dtype.base] * bool(dtype.subdtype)
    return bool(dtype.isnative) and all(map(is_native, inner))


def mismatch(given: bytes, wanted: bytes) -> str | None:
    """Says where a record differs. What it has in the struct's padding doesn't matter."""
    lacking = _bits(wanted.replace(IN_UNION, b"\0")) & ~_bits(given)
    if not lacking:
        return None
    at = ((lacking & -lacking).bit_length() - 1) // 8
    found = _described(given[at]) if any(given[at : at + 1]) else "none"
    return f"it has {_described(wanted[at])} at byte {at}, and the record {found}"


def _bits(layout: bytes) -> int:
    return int.from_bytes(layout, "little")


def _described(mark: int) -> str:
    kind = next(name for name, bit in _KINDS.items() if mark & bit)
    sized = (
        f"{'an' if width == 1 else 'a'} {8 * width}-bit {kind}"
        for width, bit in _WIDTHS.items()
        if mark & bit
    )
    return next(sized, "another type")
