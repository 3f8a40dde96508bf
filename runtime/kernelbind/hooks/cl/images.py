"""Works out how many bytes an image's pixels take, and holds transfers to that."""

from __future__ import annotations

import functools
import math
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import mem, quirks
from kernelbind.kernels import NumberKind, ValueType, pack_value
from kernelbind.kernels.pixels import Pixel, require_pixels
from kernelbind.runtime.validation import ValidationCache

_CHANNELS = {
    **dict.fromkeys(["R", "A", "INTENSITY", "LUMINANCE", "DEPTH"], 1),
    **dict.fromkeys(["RG", "RA", "RX"], 2),
    **dict.fromkeys(["RGB", "RGX", "SRGB"], 3),
    **dict.fromkeys(["RGBA", "BGRA", "ARGB", "ABGR", "RGBX", "SRGBA", "SBGRA", "SRGBX"], 4),
}
_CHANNEL_BYTES = {
    **dict.fromkeys(["SNORM_INT8", "UNORM_INT8", "SIGNED_INT8", "UNSIGNED_INT8"], 1),
    **dict.fromkeys(["SNORM_INT16", "UNORM_INT16", "SIGNED_INT16", "UNSIGNED_INT16"], 2),
    **dict.fromkeys(["SIGNED_INT32", "UNSIGNED_INT32", "FLOAT"], 4),
    "HALF_FLOAT": 2,
}
_PACKED_BYTES = {
    "UNORM_SHORT_565": 2,
    "UNORM_SHORT_555": 2,
    "UNORM_INT_101010": 4,
    "UNORM_INT_101010_2": 4,
}
_whole_colors = ValidationCache[object, None]()
_Lib = cl.raw.Lib
_IMAGE1D_ARRAY, _IMAGE1D_BUFFER = (
    _Lib.CL_MEM_OBJECT_IMAGE1D_ARRAY,
    _Lib.CL_MEM_OBJECT_IMAGE1D_BUFFER,
)
# For each kind of image, where its shape's y and z are in (1, height, depth, layers).
_AXES = {
    _Lib.CL_MEM_OBJECT_IMAGE1D: (0, 0),
    _IMAGE1D_BUFFER: (0, 0),
    _IMAGE1D_ARRAY: (3, 0),
    _Lib.CL_MEM_OBJECT_IMAGE2D: (1, 0),
    _Lib.CL_MEM_OBJECT_IMAGE2D_ARRAY: (1, 3),
    _Lib.CL_MEM_OBJECT_IMAGE3D: (1, 2),
}


class Geometry(NamedTuple):
    shape: tuple[int, int, int]
    pixel_size: int
    is_1d_array: bool


def _shape(kind: int, width: int, height: int, depth: int, layers: int) -> tuple[int, int, int]:
    if kind not in _AXES:
        raise TypeError(f"an image is needed here, not {cl.MemObjectType(kind).name}")
    (y, z), sizes = _AXES[kind], (1, height, depth, layers)
    return width, sizes[y], sizes[z]


def require_image(image: cl.Mem) -> None:
    kind = mem.facts(image).type
    if kind not in _AXES:
        _shape(kind, 0, 0, 0, 0)


@rt.remembered
def geometry(image: cl.Mem) -> Geometry:
    kind, types = mem.facts(image).type, cl.MemObjectType
    layers = image.image_array_size if kind in (types.IMAGE1D_ARRAY, types.IMAGE2D_ARRAY) else 0
    shape = _shape(kind, image.image_width, image.image_height, image.image_depth, layers)
    return Geometry(shape, image.image_element_size, kind == types.IMAGE1D_ARRAY)


@rt.remembered
def _pixel_of(image: cl.Mem) -> Pixel:
    return _pixel(image.image_format, geometry(image).pixel_size)


def _pixel(image_format: Any, size: int) -> Pixel:
    channel_type = cl.ChannelType(image_format.image_channel_data_type).name
    channel_size = _CHANNEL_BYTES.get(channel_type, _PACKED_BYTES.get(channel_type, 0))
    return Pixel(channel_type.endswith("FLOAT"), channel_size, size)


def in_image(image: cl.Mem, origin: Sequence[int], region: Sequence[int]) -> None:
    shape = width, height, depth = geometry(image).shape
    (x, y, z), (columns, rows, slices) = origin, region
    if not (columns and rows and slices):
        raise ValueError("region must not hold a zero")
    if x + columns > width or y + rows > height or z + slices > depth:
        raise ValueError(
            f"origin {tuple(origin)} and region {tuple(region)} pass the image's size, {shape}"
        )


@rt.remembered
def check_queue(target: cl.CommandQueue | cl.CommandBufferKHR) -> None:
    for queue in target.queues_khr if isinstance(target, cl.CommandBufferKHR) else [target]:
        device = queue.device
        if quirks.of_device(device).image_commands_crash_on_sub_devices and device.parent_device:
            raise NotAvailableError(
                "PoCL crashes if a sub-device's queue transfers, fills or maps an image. "
                "Use a queue of the root device, which PoCL allows in the same context."
            )


def row_pitch(image: cl.Mem, row: int, plane: int) -> int:
    """The layers of a 1D array lie a slice apart, and some drivers take them for rows."""
    return max(row, plane) if geometry(image).is_1d_array else row


def span_of(image: cl.Mem, region: Sequence[int], row_pitch: int, slice_pitch: int) -> int:
    """Returns the bytes from a region's first pixel to the end of its last."""
    known = geometry(image)
    box = region[0] * known.pixel_size, region[1], region[2]
    if known.is_1d_array:
        # Its layers lie a slice apart, though some drivers take them for rows.
        row_pitch, slice_pitch = max(row_pitch, slice_pitch), 0
    return rt.packed_box_end("the memory", (0, 0, 0), box, row_pitch, slice_pitch)


def host_pixels(
    image: cl.Mem, region: Sequence[int], row_pitch: int, slice_pitch: int, host: rt.Span
) -> None:
    require_pixels(host, "ptr", _pixel_of(image))
    rt.require_bytes(host, "ptr", span_of(image, region, row_pitch, slice_pitch))


def buffer_pixels(image: cl.Mem, region: Sequence[int], buffer: cl.Mem, offset: int) -> None:
    size = math.prod(region) * geometry(image).pixel_size
    rt.require_range("buffer", mem.buffer_size(buffer, "buffer"), offset, size)


@rt.remembered
def _color_of(image: cl.Mem) -> tuple[ValueType, bool]:
    """Returns the type of a fill's colour, and whether the image holds depths."""
    require_image(image)
    image_format = image.image_format
    kinds: dict[str, NumberKind] = {"SIGNED": "signed", "UNSIGNED": "unsigned"}
    kind = kinds.get(image_format.image_channel_data_type.name.partition("_")[0], "float")
    return ValueType(kind, 4, 4), image_format.image_channel_order == cl.ChannelOrder.DEPTH


def fill_color(image: cl.Mem, color: Any) -> rt.Span:
    """Four numbers, whose C type follows from the image's channel type, or one for a depth."""
    declared, is_depth = _color_of(image)
    # All that is checked of a plain array is its dtype and its layout.
    is_array = not is_depth and type(color) is getattr(sys.modules.get("numpy"), "ndarray", None)
    key = is_array and color.dtype.kind in "iuf" and (declared.kind, color.dtype.str, color.shape)
    if key in _whole_colors:
        return rt.readable(color, "fill_color")
    packed = pack_value(declared, _with_four_lanes(color) if is_depth else color, "fill_color")
    if key and color.nbytes == len(packed):
        _whole_colors.mark_validated(key, None)
    return rt.readable(packed, "fill_color")


def _with_four_lanes(depth: Any) -> Any:
    """Some drivers read a whole colour all the same."""
    if not hasattr(depth, "__len__") or getattr(depth, "ndim", 1) == 0:
        return depth, 0, 0, 0
    if isinstance(depth, (bytes, bytearray)):
        return depth + bytes(12) if len(depth) == 4 else depth
    return (*depth, 0, 0, 0) if len(depth) == 1 else depth


def check_described(image_format: rt.Span, description: rt.Span, host: rt.Span | None) -> None:
    c = description.pointer
    if c.num_mip_levels or c.num_samples:
        raise ValueError("image_desc: the typed layer has no mipmapped or multisampled images")
    kind = c.image_type
    shape = _shape(kind, c.image_width, c.image_height, c.image_depth, c.image_array_size)
    row_pitch, slice_pitch = c.image_row_pitch, c.image_slice_pitch
    if kind == _IMAGE1D_ARRAY:
        shape = (shape[0], 1, shape[1])
    needed = _check_storage(image_format, host, shape, row_pitch, slice_pitch)
    if c.mem_object:
        source = mem.facts(rt.borrow(cl.Mem, c.mem_object))
        if source.type == cl.MemObjectType.BUFFER and source.size < needed:
            raise ValueError(f"mem_object has {source.size} bytes, but the image needs {needed}")
    elif kind == _IMAGE1D_BUFFER:
        raise ValueError("image_desc.mem_object is needed for an IMAGE1D_BUFFER")
    if kind == _IMAGE1D_ARRAY:
        # PoCL takes its layers for rows here too. This is the call's own copy of the struct.
        c.image_row_pitch = max(row_pitch, slice_pitch)


def check_sized(
    image_format: rt.Span,
    host: rt.Span | None,
    width: int,
    height: int,
    row_pitch: int,
    depth: int = 1,
    slice_pitch: int = 0,
) -> None:
    _check_storage(image_format, host, (width, height, depth), row_pitch, slice_pitch)


@functools.lru_cache(256)
def _core_pixel(c_format: bytes) -> Pixel:
    image_format = cl.raw.ffi.from_buffer("cl_image_format *", c_format)
    order = cl.ChannelOrder(image_format.image_channel_order).name
    channel_type = cl.ChannelType(image_format.image_channel_data_type).name
    size = _CHANNELS.get(order, 0) * _CHANNEL_BYTES.get(channel_type, 0)
    size = _PACKED_BYTES.get(channel_type, size)
    if not size or order not in _CHANNELS:
        raise ValueError(f"image_format: {order} with {channel_type} is no format of core OpenCL")
    return _pixel(image_format, size)


def _check_storage(
    image_format: rt.Span,
    host: rt.Span | None,
    shape: Sequence[int],
    row_pitch: int,
    slice_pitch: int,
) -> int:
    """Returns the bytes that the image takes."""
    pixel = _core_pixel(rt.contents(image_format))
    if 0 in shape:
        raise ValueError(f"an image can't have a size of zero, and this one is {tuple(shape)}")
    row = row_pitch or shape[0] * pixel.size
    plane = slice_pitch or row * shape[1]
    if row < shape[0] * pixel.size or plane < row * shape[1]:
        raise ValueError("image_row_pitch or image_slice_pitch is too small for the image")
    if plane * shape[2] >= 2**63:
        raise ValueError("the image is too large")
    if host is not None:
        require_pixels(host, "host_ptr", pixel)
        rt.require_bytes(host, "host_ptr", plane * shape[2])
    return plane * shape[2]
