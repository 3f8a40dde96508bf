"""The ranges that indices and slices take of a buffer."""

from __future__ import annotations

from operator import index
from typing import Any

import numpy as np

from kernelbind.compute import arrays

_INTEGER = np.integer


class Part:
    """One range. A loop takes the same ones again and again, so they are remembered."""

    def __init__(self, layout: arrays.Array, offset: int) -> None:
        self.layout, self.offset = layout, offset
        self.dtype, self.nbytes = layout.dtype, layout.nbytes
        self.handle: Any = None
        """The API's memory for it, once a kernel has needed that."""


def part_at(whole: arrays.Array, offset: int, key: Any, known: Any) -> Part:
    """``known`` is the whole's ``ValidationCache``, for the indices along the first axis."""
    plain = _plain(key)
    part: Part | None = None if plain is None else known.get(plain)
    if part is not None:
        return part
    if plain is None:
        layout, first = arrays.contiguous_part(whole, key)
        return Part(layout, offset + first * whole.itemsize)
    layout, length = whole[key, ...], len(whole)
    row = key.indices(length)[0] if type(key) is slice else plain % length
    part = Part(layout, offset + (row * (whole.nbytes // length) if layout.size else 0))
    known.mark_validated(plain, part)
    return part


def _plain(key: Any) -> Any:
    """Returns an integer as an int, a slice without a step as its ends, and else ``None``."""
    if type(key) is not slice:
        return _integer(key)
    ends = key
    start, stop = _integer(ends.start), _integer(ends.stop)
    is_plain = (start is None) == (ends.start is None) and (stop is None) == (ends.stop is None)
    return (start, stop) if is_plain and ends.step is None else None


def _integer(value: Any) -> int | None:
    return value if type(value) is int else index(value) if isinstance(value, _INTEGER) else None
