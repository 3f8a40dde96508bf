"""Holds an image to the device's limits, and copies to the image's size."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.ze import regions
from kernelbind.kernels.pixels import Pixel, require_pixels

# The bytes that a copy moves for each pixel of a media layout. Of planes it moves the first.
_MEDIA_PIXEL_BYTES = {
    **dict.fromkeys("Y8 NV12 P8 IA44 AI44 I420 YV12 400P 422H 422V 444P".split(), 1),
    **dict.fromkeys("YUYV VYUY YVYU UYVY YUY2 A8P8 Y16 P010 P012 P016 P216".split(), 2),
    **dict.fromkeys("RGBP BRGP".split(), 3),
    **dict.fromkeys("AYUV Y410".split(), 4),
    **dict.fromkeys("Y210 Y216 Y416".split(), 8),
}
_WIDEST_PIXEL_BYTES = 16


class _Geometry(NamedTuple):
    shape: tuple[int, ...]
    pixel_size: int
    is_1d_array: bool
    pitches: tuple[int, int]
    """Those that the image was given, which a copy takes for the memory's too."""
    pixel: Pixel


_GEOMETRY = rt.Fact[_Geometry]()


def _extents(c: Any) -> dict[str, int]:
    """The fields of a descriptor that count for its type, in the order of x, y and z."""
    kinds = ze.ImageType
    further: dict[int, list[str]] = {
        kinds.TYPE_1DARRAY: ["arraylevels"],
        kinds.TYPE_2D: ["height"],
        kinds.TYPE_2DARRAY: ["height", "arraylevels"],
        kinds.TYPE_3D: ["height", "depth"],
    }
    return {name: getattr(c, name) for name in ["width", *further.get(c.type, [])]}


@rt.remembered
def _limits(device: ze.Device) -> ze.DeviceImageProperties:
    most = device.get_image_properties()
    if not most.max_image_dims1d:
        raise NotAvailableError(f"{device.get_properties().name} has no images")
    return most


def check_plane(device: ze.Device, width: int, height: int) -> None:
    limit = _limits(device).max_image_dims2d
    if not (0 < width <= limit and 0 < height <= limit):
        raise ValueError(f"image_width and image_height must be from 1 to {limit}")


def check_desc(device: ze.Device, desc: rt.Span) -> None:
    c, kinds, most = desc.pointer, ze.ImageType, _limits(device)
    limits: dict[int, int] = {
        kinds.TYPE_2D: most.max_image_dims2d,
        kinds.TYPE_2DARRAY: most.max_image_dims2d,
        kinds.TYPE_3D: most.max_image_dims3d,
        kinds.BUFFER: most.max_image_buffer_size,
    }
    for name, size in _extents(c).items():
        limit = limits.get(c.type, most.max_image_dims1d)
        limit = most.max_image_array_slices if name == "arraylevels" else limit
        if not 0 < size <= limit:
            kind = kinds(c.type).name
            raise ValueError(f"desc.{name} must be from 1 to {limit} for a {kind}, not {size}")
    if c.miplevels:
        raise ValueError("desc.miplevels must be 0")


def note_created(image: ze.Image, desc: rt.Span) -> None:
    c = desc.pointer
    layout = ze.ImageFormatLayout(c.format.layout).name.removeprefix("LAYOUT_")
    if re.fullmatch("[0-9_]+", layout):
        bits = [int(each) for each in layout.split("_")]
        pixel_size = sum(bits) // 8
        is_packed = len(set(bits)) > 1 or bits[0] < 8
        is_float = c.format.type == ze.ImageFormatType.FLOAT and not is_packed and bits[0] > 8
        pixel = Pixel(is_float, pixel_size if is_packed else bits[0] // 8, pixel_size)
    else:
        pixel_size = _MEDIA_PIXEL_BYTES.get(layout, _WIDEST_PIXEL_BYTES)
        pixel = Pixel(False, 0, pixel_size)
    custom = rt.chained(desc, ze.CustomPitchExpDesc)
    geometry = _Geometry(
        (*_extents(c).values(), 1, 1)[:3],
        pixel_size,
        c.type == ze.ImageType.TYPE_1DARRAY,
        (custom.row_pitch, custom.slice_pitch) if custom else (0, 0),
        pixel,
    )
    _GEOMETRY.set(image, geometry)


def _part(image: ze.Image, region: rt.Span | None) -> _Geometry:
    known = _GEOMETRY.get(image)
    if known is None:
        raise NotAvailableError("The size of another library's image is not known, so not checked")
    if region is None:
        return known
    origin, size = regions.box(region)
    if any(start + n > end for start, n, end in zip(origin, size, known.shape, strict=True)):
        raise ValueError(f"the region of {size} at {origin} passes the image's size, {known.shape}")
    return known._replace(shape=size)


def check_copy(
    target: ze.Image,
    source: ze.Image,
    target_region: rt.Span | None = None,
    source_region: rt.Span | None = None,
) -> None:
    if _part(target, target_region)[:2] != _part(source, source_region)[:2]:
        raise ValueError("The two sides of the copy differ in size or in bytes per pixel")


def check_pixels(
    memory: rt.Span, image: ze.Image, region: rt.Span | None, row: int = 0, plane: int = 0
) -> None:
    (width, height, depth), pixel_size, is_1d_array, pitches, pixel = _part(image, region)
    require_pixels(memory, "the memory", pixel)
    row, plane = row or pitches[0] or width * pixel_size, plane or pitches[1]
    if is_1d_array:
        # Its layers lie a slice apart.
        row, plane = max(row, plane), 0
    size = width * pixel_size, height, depth
    regions.in_memory(memory, "the memory", (0, 0, 0), size, row, plane or row * height)
