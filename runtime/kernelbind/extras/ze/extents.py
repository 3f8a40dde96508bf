"""Holds the ranges of copies within their memory. A driver is told no sizes, and checks none."""

from __future__ import annotations

import re
from collections.abc import Sequence, Sized
from typing import NamedTuple

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import NotAvailableError

_TIMESTAMP_BYTES, _GROUP_COUNT_BYTES = 32, 12
# No media layout takes more for a pixel, its planes taken together.
_MEDIA_PIXEL_BYTES = 8


class _Geometry(NamedTuple):
    shape: tuple[int, int, int]
    pixel_size: int


def apart(target: rt.Span, source: rt.Span, size: int) -> None:
    if abs(rt.address(target.pointer) - rt.address(source.pointer)) < size:
        raise ValueError("dstptr and srcptr overlap")


def pattern(repeated: rt.Span, size: int) -> None:
    if repeated.nbytes.bit_count() != 1:
        raise ValueError(f"pattern's size must be a power of two, not {repeated.nbytes}")
    if size % repeated.nbytes:
        raise ValueError(f"size must be a multiple of the pattern's {repeated.nbytes} bytes")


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
    if _box(target_region)[1] != _box(source_region)[1]:
        raise ValueError("dst_region and src_region must have the same width, height and depth")
    _in_memory(target, "dstptr", *_box(target_region), target_pitch, target_slice_pitch)
    _in_memory(source, "srcptr", *_box(source_region), source_pitch, source_slice_pitch)


def _box(region: rt.Span) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A depth of zero stands for a flat region."""
    c = region.pointer
    return (c.originX, c.originY, c.originZ), (c.width, c.height, c.depth or 1)


def _in_memory(
    memory: rt.Span, name: str, origin: Sequence[int], size: Sequence[int], row: int, plane: int
) -> None:
    if 0 in size:
        raise ValueError("a region's width and height must not be zero")
    x, y, z = (start + length - 1 for start, length in zip(origin, size, strict=True))
    if (y and row < size[0]) or (z and plane < row * size[1]):
        raise ValueError(f"the pitches of {name} are too small for its region")
    rt.require_bytes(memory, name, z * plane + y * row + x + 1)


def note_image(image: ze.Image, desc: rt.Span) -> None:
    c, kinds = desc.pointer, ze.ImageType
    layers = max(c.arraylevels, 1)
    shapes: dict[int, tuple[int, int, int]] = {
        kinds.TYPE_1DARRAY: (c.width, layers, 1),
        kinds.TYPE_2D: (c.width, c.height, 1),
        kinds.TYPE_2DARRAY: (c.width, c.height, layers),
        kinds.TYPE_3D: (c.width, c.height, c.depth),
    }
    bits = re.fullmatch(r"LAYOUT_([0-9_]+)", ze.ImageFormatLayout(c.format.layout).name)
    pixel_size = sum(map(int, bits[1].split("_"))) // 8 if bits else _MEDIA_PIXEL_BYTES
    image._use().memo["geometry"] = _Geometry(shapes.get(c.type, (c.width, 1, 1)), pixel_size)


def _part(image: ze.Image, region: rt.Span | None) -> _Geometry:
    known: _Geometry | None = image._use().memo.get("geometry")
    if known is None:
        raise NotAvailableError("The size of another library's image is not known, so not checked")
    if region is None:
        return known
    origin, (width, height, depth) = _box(region)
    size = width, height or 1, depth
    if any(start + n > end for start, n, end in zip(origin, size, known.shape, strict=True)):
        raise ValueError(f"the region of {size} at {origin} passes the image's size, {known.shape}")
    return known._replace(shape=size)


def images(
    target: ze.Image,
    source: ze.Image,
    target_region: rt.Span | None = None,
    source_region: rt.Span | None = None,
) -> None:
    if _part(target, target_region) != _part(source, source_region):
        raise ValueError("The two sides of the copy differ in size or in bytes per pixel")


def pixels(
    memory: rt.Span, image: ze.Image, region: rt.Span | None, row: int = 0, plane: int = 0
) -> None:
    (width, height, depth), pixel_size = _part(image, region)
    row = row or width * pixel_size
    size = width * pixel_size, height, depth
    _in_memory(memory, "the memory", (0, 0, 0), size, row, plane or row * height)


def timestamps(target: rt.Span, events: Sized, offsets: Sequence[int]) -> None:
    last = max(offsets, default=(len(events) - 1) * _TIMESTAMP_BYTES)
    rt.require_bytes(target, "dstptr", last + _TIMESTAMP_BYTES)


def group_counts(counts: rt.Span, kernels: Sized) -> None:
    rt.require_bytes(counts, "launch_arguments_buffer", len(kernels) * _GROUP_COUNT_BYTES)
