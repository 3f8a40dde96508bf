"""Holds the ranges of transfers within their buffers. Drivers' own sums can wrap around."""

from __future__ import annotations

from collections.abc import Sequence

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.extras.cl import mem

_PATTERN_SIZES = [1 << power for power in range(8)]


def rest_of(buffer: cl.Mem, offset: int) -> int:
    return max(mem.facts(buffer).size - offset, 0)


def in_buffer(buffer: cl.Mem, offset: int, size: int, name: str = "buffer") -> None:
    available = mem.require_buffer(buffer, name).size
    if offset + size > available:
        raise ValueError(
            f"{name} has {available} bytes, but this call needs {size} from offset {offset}"
        )


def copy(source: cl.Mem, target: cl.Mem, source_offset: int, target_offset: int, size: int) -> None:
    in_buffer(source, source_offset, size, "src_buffer")
    in_buffer(target, target_offset, size, "dst_buffer")


def pattern(repeated: rt.Span, size: int) -> None:
    if repeated.nbytes not in _PATTERN_SIZES:
        raise ValueError(f"pattern must have 1, 2, 4 ... or 128 bytes, not {repeated.nbytes}")
    if size % repeated.nbytes:
        raise ValueError(f"size must be a multiple of the pattern's {repeated.nbytes} bytes")


def apart(target: rt.Span, source: rt.Span, size: int) -> None:
    if abs(rt.address(target.pointer) - rt.address(source.pointer)) < size:
        raise ValueError("dst_ptr and src_ptr overlap")


def rect_end(
    origin: Sequence[int], region: Sequence[int], row_pitch: int, slice_pitch: int, side: str
) -> int:
    """Returns the offset just past a box's last byte. A pitch of zero means tightly packed."""
    if 0 in region:
        raise ValueError("region must not hold a zero")
    row = row_pitch or region[0]
    plane = slice_pitch or row * region[1]
    if row < region[0] or plane < row * region[1]:
        raise ValueError(f"{side}row_pitch or {side}slice_pitch is too small for region")
    if plane >= 2**63:
        raise ValueError(f"{side}row_pitch or {side}slice_pitch is too large")
    x, y, z = (start + length - 1 for start, length in zip(origin, region, strict=True))
    return z * plane + y * row + x + 1


def host_rect(
    host: rt.Span, origin: Sequence[int], region: Sequence[int], row_pitch: int, slice_pitch: int
) -> None:
    rt.require_bytes(host, "ptr", rect_end(origin, region, row_pitch, slice_pitch, "host_"))


def buffer_rect(
    buffer: cl.Mem, origin: Sequence[int], region: Sequence[int], row_pitch: int, slice_pitch: int
) -> None:
    in_buffer(buffer, 0, rect_end(origin, region, row_pitch, slice_pitch, "a buffer's "))
