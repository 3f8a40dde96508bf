"""Images and samplers on Level Zero."""

from __future__ import annotations

import math
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.compute.devices.images import Format
from kernelbind.errors import NotAvailableError

# Level Zero's CLAMP is what OpenCL calls CLAMP_TO_EDGE.
_ADDRESSING = {
    "none": ze.SamplerAddressMode.NONE,
    "clamp_to_edge": ze.SamplerAddressMode.CLAMP,
    "clamp": ze.SamplerAddressMode.CLAMP_TO_BORDER,
    "repeat": ze.SamplerAddressMode.REPEAT,
    "mirrored_repeat": ze.SamplerAddressMode.MIRROR,
}
_Type, _Swizzle = ze.ImageFormatType, ze.ImageFormatSwizzle
_PLAIN = {"u": _Type.UINT, "i": _Type.SINT, "f": _Type.FLOAT}
_NORMALIZED = {"u": _Type.UNORM, "i": _Type.SNORM}


@rt.remembered
def _limits(device: ze.Device) -> dict[int, int]:
    most = device.get_image_properties()
    if not most.max_image_dims2d:
        raise NotAvailableError(f"{device.get_properties().name} has no images")
    return {1: most.max_image_dims1d, 2: most.max_image_dims2d, 3: most.max_image_dims3d}


def largest(backend: Any, dimensions: int) -> tuple[int, ...]:
    return (_limits(backend.device)[dimensions],) * dimensions


def create(backend: Any, form: Format, pixels: Any) -> tuple[ze.Image, bool]:
    # A channel that the image lacks reads as 0, and alpha as 1, as in OpenCL.
    absent = _Swizzle.SWIZZLE_0, _Swizzle.SWIZZLE_0, _Swizzle.SWIZZLE_0, _Swizzle.SWIZZLE_1
    present = (_Swizzle.R, _Swizzle.G, _Swizzle.B, _Swizzle.A)[: form.channels]
    x, y, z, w = *present, *absent[form.channels :]
    layout = ze.ImageFormatLayout["LAYOUT" + f"_{8 * form.dtype.itemsize}" * form.channels]
    kind = (_NORMALIZED if form.is_normalized else _PLAIN)[form.dtype.kind]
    width, height, depth = (*form.region, 1, 1)[:3]
    desc = ze.ImageDesc(
        flags=ze.ImageFlags.KERNEL_WRITE,
        type=ze.ImageType[f"TYPE_{len(form.region)}D"],
        format=ze.ImageFormat(layout=layout, type=kind, x=x, y=y, z=z, w=w),
        width=width,
        height=height,
        depth=depth,
    )
    return ze.Image(backend.context, backend.device, desc), False


def _place(backend: Any, form: Format, memory: Any, offset: int) -> Any:
    if not isinstance(memory, ze.Allocation):
        return memory
    nbytes = math.prod(form.region) * form.channels * form.dtype.itemsize
    return backend.part(memory, offset, nbytes)


def read(
    backend: Any, image: ze.Image, form: Format, memory: Any, offset: int, may_wait: bool
) -> Any:
    place = _place(backend, form, memory, offset)
    return backend._with_event(backend.queue.append_image_copy_to_memory, place, image)


def write(
    backend: Any, image: ze.Image, form: Format, memory: Any, offset: int, may_wait: bool
) -> Any:
    place = _place(backend, form, memory, offset)
    return backend._with_event(backend.queue.append_image_copy_from_memory, image, place)


def sampler(backend: Any, addressing: str, filtering: str, is_normalized: bool) -> ze.Sampler:
    _limits(backend.device)
    desc = ze.SamplerDesc(
        address_mode=_ADDRESSING[addressing],
        filter_mode=ze.SamplerFilterMode[filtering.upper()],
        is_normalized=is_normalized,
    )
    return ze.Sampler(backend.context, backend.device, desc)
