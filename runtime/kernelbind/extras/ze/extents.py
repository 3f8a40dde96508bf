"""Holds the ranges of copies within their memory. A driver is told no sizes, and checks none."""

from __future__ import annotations

from collections.abc import Sequence, Sized

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import NotAvailableError
from kernelbind.extras.ze import drivers

_TIMESTAMP_BYTES, _GROUP_COUNT_BYTES = 32, 12


def copy(commands: ze.CommandList, target: rt.Span, source: rt.Span, size: int) -> None:
    if not size and drivers.api_version(commands) <= ze.ApiVersion.VERSION_1_3:
        raise NotAvailableError("A driver this old may end the process on a copy of no bytes")
    if abs(rt.address(target.pointer) - rt.address(source.pointer)) < size:
        raise ValueError("dstptr and srcptr overlap")


def regions(
    target: rt.Span,
    target_region: rt.Span,
    target_pitch: int,
    target_slice_pitch: int,
    source: rt.Span,
    source_region: rt.Span,
    source_pitch: int,
    source_slice_pitch: int,
) -> None:
    if box(target_region)[1] != box(source_region)[1]:
        raise ValueError("dst_region and src_region must have the same width, height and depth")
    in_memory(target, "dstptr", *box(target_region), target_pitch, target_slice_pitch)
    in_memory(source, "srcptr", *box(source_region), source_pitch, source_slice_pitch)


def box(region: rt.Span) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A depth of zero stands for a flat region."""
    c = region.pointer
    return (c.originX, c.originY, c.originZ), (c.width, c.height, c.depth or 1)


def in_memory(
    memory: rt.Span, name: str, origin: Sequence[int], size: Sequence[int], row: int, plane: int
) -> None:
    if 0 in size:
        raise ValueError("a region's width and height must not be zero")
    x, y, z = (start + length - 1 for start, length in zip(origin, size, strict=True))
    if (y and row < size[0]) or (z and plane < row * size[1]):
        raise ValueError(f"the pitches of {name} are too small for its region")
    rt.require_bytes(memory, name, z * plane + y * row + x + 1)


def timestamps(target: rt.Span, events: Sized, offsets: Sequence[int]) -> None:
    last = max(offsets, default=(len(events) - 1) * _TIMESTAMP_BYTES)
    rt.require_bytes(target, "dstptr", last + _TIMESTAMP_BYTES)


def group_counts(counts: rt.Span, kernels: Sized) -> None:
    rt.require_bytes(counts, "launch_arguments_buffer", len(kernels) * _GROUP_COUNT_BYTES)
