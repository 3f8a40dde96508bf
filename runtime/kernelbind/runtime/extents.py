"""Holds ranges within their memory, and apart. A driver is told no sizes, or its sums wrap."""

from __future__ import annotations

from collections.abc import Sequence

from kernelbind.runtime.spans import Span, overlap, span_at

_TOO_LARGE = 2**63


def require_range(name: str, available: int, offset: int, size: int) -> None:
    if offset > available or size > available - offset:
        start = f" from offset {offset}" * bool(offset)
        raise ValueError(f"{name} has {available} bytes, but this call needs {size}{start}")


def bytes_left(available: int, offset: int) -> int:
    return max(available - offset, 0)


def box_end(name: str, origin: Sequence[int], region: Sequence[int], row: int, plane: int) -> int:
    """Returns the offset just past a box's last byte. ``row`` and ``plane`` are its pitches."""
    if 0 in region:
        raise ValueError("a region must not hold a zero")
    x, y, z = origin[0] + region[0] - 1, origin[1] + region[1] - 1, origin[2] + region[2] - 1
    if (y and row < region[0]) or (z and plane < row * region[1]):
        raise ValueError(f"the row or slice pitch of {name} is too small for its region")
    if row >= _TOO_LARGE or plane >= _TOO_LARGE:
        raise ValueError(f"the row or slice pitch of {name} is too large")
    return z * plane + y * row + x + 1


def packed_box_end(
    name: str, origin: Sequence[int], region: Sequence[int], row: int, plane: int
) -> int:
    """The same, where a pitch of zero means tightly packed."""
    row = row or region[0]
    return box_end(name, origin, region, row, plane or row * region[1])


def require_box(
    name: str, available: int, origin: Sequence[int], region: Sequence[int], row: int, plane: int
) -> None:
    require_range(name, available, 0, packed_box_end(name, origin, region, row, plane))


def require_apart(
    size: int | None, first: Span | None, name: str, second: Span | None, other_name: str
) -> None:
    """Of each, the first ``size`` bytes count, or else all."""
    if first is None or second is None:
        return
    if size is not None:
        first, second = span_at(first.address, size, None), span_at(second.address, size, None)
    if overlap(first, second):
        raise ValueError(f"{name} and {other_name} overlap")
