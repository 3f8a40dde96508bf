"""Images and samplers on OpenCL."""

from __future__ import annotations

import functools
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.compute.devices.images import Format
from kernelbind.errors import NotAvailableError

_ORDERS = {1: cl.ChannelOrder.R, 2: cl.ChannelOrder.RG, 4: cl.ChannelOrder.RGBA}
_TYPES = {1: cl.MemObjectType.IMAGE1D, 2: cl.MemObjectType.IMAGE2D, 3: cl.MemObjectType.IMAGE3D}
_MODES = {mode.name.lower(): mode for mode in cl.AddressingMode}
_FILTERS = {mode.name.lower(): mode for mode in cl.FilterMode}
_EMPTY = cl.MemFlags.READ_WRITE
_COPIED = _EMPTY | cl.MemFlags.COPY_HOST_PTR


@rt.remembered
def _limits(device: cl.Device) -> dict[int, tuple[int, ...]]:
    if not device.image_support:
        raise NotAvailableError(f"{device.name} has no images")
    return {
        1: (device.image2d_max_width,),
        2: (device.image2d_max_width, device.image2d_max_height),
        3: (device.image3d_max_width, device.image3d_max_height, device.image3d_max_depth),
    }


def largest(backend: Any, dimensions: int) -> tuple[int, ...]:
    return _limits(backend.device)[dimensions]


@rt.remembered
def _supported(context: cl.Context) -> set[tuple[int, int, int]]:
    return {
        (kind, each.image_channel_order, each.image_channel_data_type)
        for kind in _TYPES.values()
        for each in context.get_supported_image_formats(_EMPTY, kind)
    }


@functools.lru_cache(256)
def _described(form: Format) -> tuple[tuple[int, int, int], cl.ImageFormat, cl.ImageDesc]:
    kind, bits = form.dtype.kind, 8 * form.dtype.itemsize
    if kind == "f":
        name = "FLOAT" if bits == 32 else "HALF_FLOAT"
    elif form.is_normalized:
        name = f"{'U' if kind == 'u' else 'S'}NORM_INT{bits}"
    else:
        name = f"{'UN' * (kind == 'u')}SIGNED_INT{bits}"
    key = _TYPES[len(form.region)], _ORDERS[form.channels], cl.ChannelType[name]
    width, height, depth = (*form.region, 0, 0)[:3]
    return (
        key,
        cl.ImageFormat(image_channel_order=key[1], image_channel_data_type=key[2]),
        cl.ImageDesc(image_type=key[0], image_width=width, image_height=height, image_depth=depth),
    )


def create(backend: Any, form: Format, pixels: Any) -> tuple[cl.Mem, bool]:
    context: cl.Context = backend.context
    key, pixel, desc = _described(form)
    if key not in _supported(context):
        raise NotAvailableError(f"{backend.name} has no {form}")
    # To create a copy would not wait for an earlier command that reads into the array.
    if (
        pixels is None
        or backend.profiles
        or backend._may_be_in_use([rt.readable(pixels, "pixels")])
    ):
        return context.create_image(_EMPTY, pixel, desc), False
    return context.create_image(_COPIED, pixel, desc, host_ptr=pixels), True


def read(
    backend: Any, image: cl.Mem, form: Format, memory: Any, offset: int, may_wait: bool
) -> cl.Event:
    queue: cl.CommandQueue = backend.queue
    if isinstance(memory, cl.Mem):
        return queue.enqueue_copy_image_to_buffer(image, memory, form.region, dst_offset=offset)
    return queue.enqueue_read_image(
        image, form.region, memory, blocking=may_wait and queue is backend.plain_queue
    )


def write(
    backend: Any, image: cl.Mem, form: Format, memory: Any, offset: int, may_wait: bool
) -> cl.Event:
    queue: cl.CommandQueue = backend.queue
    if isinstance(memory, cl.Mem):
        return queue.enqueue_copy_buffer_to_image(memory, image, form.region, src_offset=offset)
    return queue.enqueue_write_image(
        image, form.region, memory, blocking=may_wait and queue is backend.plain_queue
    )


def sampler(backend: Any, addressing: str, filtering: str, is_normalized: bool) -> cl.Sampler:
    _limits(backend.device)
    return cl.Sampler(backend.context, is_normalized, _MODES[addressing], _FILTERS[filtering])
