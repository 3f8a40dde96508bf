"""Guards on what a copy or a query writes, where Level Zero describes it in a way of its own."""

from __future__ import annotations

from collections.abc import Sequence, Sized

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.ze import quirks

_TIMESTAMP_BYTES, _GROUP_COUNT_BYTES = 32, 12


def require_bytes(commands: ze.CommandList, size: int) -> None:
    if not size and quirks.of(commands).exits_on_an_empty_copy:
        raise NotAvailableError("A driver this old may end the process on a copy of no bytes")


def check_copy(
    target: rt.Span,
    target_region: rt.Span,
    target_pitch: int,
    target_slice_pitch: int,
    source: rt.Span,
    source_region: rt.Span,
    source_pitch: int,
    source_slice_pitch: int,
) -> None:
    (target_origin, size), (source_origin, source_size) = box(target_region), box(source_region)
    if size != source_size:
        raise ValueError("dst_region and src_region must have the same width, height and depth")
    _in_memory(target, "dstptr", target_origin, size, target_pitch, target_slice_pitch)
    _in_memory(source, "srcptr", source_origin, size, source_pitch, source_slice_pitch)


def box(region: rt.Span) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A depth of zero stands for a flat region."""
    c = region.pointer
    return (c.originX, c.originY, c.originZ), (c.width, c.height, c.depth or 1)


def _in_memory(
    memory: rt.Span, name: str, origin: Sequence[int], size: Sequence[int], row: int, plane: int
) -> None:
    rt.require_bytes(memory, name, rt.box_end(name, origin, size, row, plane))


def timestamps(target: rt.Span, events: Sized, offsets: Sequence[int]) -> None:
    last = max(offsets) if offsets else (len(events) - 1) * _TIMESTAMP_BYTES
    rt.require_bytes(target, "dstptr", last + _TIMESTAMP_BYTES)


def group_counts(counts: rt.Span, kernels: Sized) -> None:
    rt.require_bytes(counts, "launch_arguments_buffer", len(kernels) * _GROUP_COUNT_BYTES)
