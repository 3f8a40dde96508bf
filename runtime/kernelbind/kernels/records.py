"""Holds a NumPy or ctypes type against a kernel's, number by number. It doesn't import NumPy.

A layout has one byte for each byte of a type. Where a number starts, its bits tell that number's
kind and width. A dtype suits a type if its layout has every bit of the type's.
"""

from __future__ import annotations

import ctypes
import functools
import math
import sys
from typing import Any

from kernelbind.kernels import c_types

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
    return layout_of_scalar(dtype.kind if dtype.type.__module__ == "numpy" else "u", size)


@functools.lru_cache(64)
def layout_of_ctype(described: Any) -> bytes:
    """A number in the other byte order suits nothing."""
    size = ctypes.sizeof(described)
    if issubclass(described, ctypes.Array):
        return layout_of_ctype(described._type_) * int(described._length_)
    if not issubclass(described, c_types.RECORDS):
        return layout_of_scalar(
            c_types.kind(described) if c_types.is_native(described) else "O", size
        )
    bits = 0
    for _, offset, member in c_types.members(described):
        bits |= _bits(layout_of_ctype(member)) << 8 * offset
    return bits.to_bytes(size, "little")


def layout_of_scalar(kind: str, size: int) -> bytes:
    """``kind`` is NumPy's letter."""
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


def require_unmasked(value: object, name: str) -> None:
    """What lies under a mask is no data, and C would compute with it all the same."""
    masks = sys.modules.get("numpy.ma")
    is_maskable = masks and isinstance(value, getattr(masks, "MaskedArray", ()))
    if masks and is_maskable and b"\1" in masks.getmask(value).tobytes():
        raise ValueError(f"{name} has masked items, which C can't skip: give its filled() or data")


def has_number(layout: bytes, kind: str, width: int) -> bool:
    """Whether such a number starts anywhere in a dtype's layout."""
    wanted = number(kind, width)[0]
    return any(mark & wanted == wanted for mark in set(layout))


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
