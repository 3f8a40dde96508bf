"""Holds an image to the device's limits, and copies to the image's size."""

from __future__ import annotations

import functools
import re

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.ze import regions
from kernelbind.kernels.pixels import Pixel, require_pixels
from kernelbind.runtime.references import resource

# The bytes that a copy moves for each pixel of a media layout. Of planes it moves the first.
_MEDIA_PIXEL_BYTES = {
    **dict.fromkeys("Y8 NV12 P8 IA44 AI44 I420 YV12 400P 422H 422V 444P".split(), 1),
    **dict.fromkeys("YUYV VYUY YVYU UYVY YUY2 A8P8 Y16 P010 P012 P016 P216".split(), 2),
    **dict.fromkeys("RGBP BRGP".split(), 3),
    **dict.fromkeys("AYUV Y410".split(), 4),
    **dict.fromkeys("Y210 Y216 Y416".split(), 8),
}
_WIDEST_PIXEL_BYTES = 16
_MEMORY = "the memory"

_KINDS = ze.ImageType
# For each type of image, the fields of a descriptor that count, in the order of x, y and z, each
# with the device's property that limits it.
_LINE, _LAYERS = ("width", "max_image_dims1d"), ("arraylevels", "max_image_array_slices")
_PLANE = ("width", "max_image_dims2d"), ("height", "max_image_dims2d")
_EXTENTS: dict[int, tuple[tuple[str, str], ...]] = {
    _KINDS.TYPE_1DARRAY: (_LINE, _LAYERS),
    _KINDS.TYPE_2D: _PLANE,
    _KINDS.TYPE_2DARRAY: (*_PLANE, _LAYERS),
    _KINDS.TYPE_3D: tuple([(name, "max_image_dims3d") for name in ("width", "height", "depth")]),
    _KINDS.BUFFER: (("width", "max_image_buffer_size"),),
}


class _Geometry:
    """It is an image's ``description``."""

    def __init__(self, desc: rt.Span) -> None:
        c = desc.pointer
        custom = rt.chained(desc, ze.CustomPitchExpDesc) if desc.owner else None
        kind, c_format = c.type, c.format
        self.shape = (*[getattr(c, name) for name, _ in _EXTENTS.get(kind, (_LINE,))], 1, 1)[:3]
        self.pixel = _pixel(c_format.layout, c_format.type)
        self.is_1d_array = _EXTENTS.get(kind) == (_LINE, _LAYERS)
        # A copy takes the pitches that the image was given for the memory's too.
        self.row, self.plane = (custom.row_pitch, custom.slice_pitch) if custom else (0, 0)
        self._whole_bytes = 0

    def size_of(self, region: rt.Span | None) -> tuple[int, ...]:
        if region is None:
            return self.shape
        origin, size = regions.box(region)
        for axis in range(3):
            if origin[axis] + size[axis] > self.shape[axis]:
                raise ValueError(
                    f"the region of {size} at {origin} passes the image's size, {self.shape}"
                )
        return size

    def bytes_for(self, size: tuple[int, ...], row: int, plane: int) -> int:
        """Returns how much memory a copy of ``size`` pixels reaches."""
        is_whole = size is self.shape and not (row or plane)
        if is_whole and self._whole_bytes:
            return self._whole_bytes
        width, height, depth = size[0] * self.pixel.size, size[1], size[2]
        row, plane = row or self.row or width, plane or self.plane
        if self.is_1d_array:
            # Its layers lie a slice apart.
            row, plane = max(row, plane), 0
        end = rt.box_end(_MEMORY, (0, 0, 0), (width, height, depth), row, plane or row * height)
        if is_whole:
            self._whole_bytes = end
        return end


@functools.cache
def _pixel(layout: int, number_type: int) -> Pixel:
    name = ze.ImageFormatLayout(layout).name.removeprefix("LAYOUT_")
    if not re.fullmatch("[0-9_]+", name):
        return Pixel(False, 0, _MEDIA_PIXEL_BYTES.get(name, _WIDEST_PIXEL_BYTES))
    bits = [int(each) for each in name.split("_")]
    size, is_packed = sum(bits) // 8, len(set(bits)) > 1 or bits[0] < 8
    is_float = number_type == ze.ImageFormatType.FLOAT and not is_packed and bits[0] > 8
    return Pixel(is_float, size if is_packed else bits[0] // 8, size)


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
    c, most = desc.pointer, _limits(device)
    for name, limited_by in _EXTENTS.get(c.type, (_LINE,)):
        size, limit = getattr(c, name), getattr(most, limited_by)
        if not 0 < size <= limit:
            kind = _KINDS(c.type).name
            raise ValueError(f"desc.{name} must be from 1 to {limit} for a {kind}, not {size}")
    if c.miplevels:
        raise ValueError("desc.miplevels must be 0")


def note_created(image: ze.Image, desc: rt.Span) -> None:
    resource(image).description = _Geometry(desc)


def _geometry(image: ze.Image) -> _Geometry:
    known: _Geometry | None = resource(image).description
    if known is None:
        raise NotAvailableError("The size of another library's image is not known, so not checked")
    return known


def check_copy(
    target: ze.Image,
    source: ze.Image,
    target_region: rt.Span | None = None,
    source_region: rt.Span | None = None,
) -> None:
    written, read = _geometry(target), _geometry(source)
    is_same_size = written.size_of(target_region) == read.size_of(source_region)
    if not is_same_size or written.pixel.size != read.pixel.size:
        raise ValueError("The two sides of the copy differ in size or in bytes per pixel")


def check_pixels(
    memory: rt.Span, image: ze.Image, region: rt.Span | None, row: int = 0, plane: int = 0
) -> None:
    known = _geometry(image)
    size = known.size_of(region)
    require_pixels(memory, _MEMORY, known.pixel)
    rt.require_bytes(memory, _MEMORY, known.bytes_for(size, row, plane))
