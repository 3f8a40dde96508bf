"""Picks the subgroup query that a device can run.

Neither the extension string nor a function's address tells. PoCL 3.1 and NVIDIA crash in the
KHR function, PoCL 7.1 lists the extension and refuses the function, and Intel's runtime has
subgroups without listing it.
"""

from __future__ import annotations

import math

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import platforms, programs, rebuilds, versions
from kernelbind.runtime.validation import ValidationCache


@rt.remembered
def entry_point(device: cl.Device) -> str:
    if versions.parse(device.version) >= versions.Version.of(2, 1):
        if device.max_num_sub_groups > 0:
            return "clGetKernelSubGroupInfo"
    elif platforms.has_extension(device, "cl_khr_subgroups"):
        return "clGetKernelSubGroupInfoKHR"
    raise NotAvailableError(f"{device.name} has no subgroups")


def check_input(kernel: cl.Kernel, device: cl.Device, selector: int, given: rt.Span | None) -> None:
    """Drivers divide by these numbers, and read them without looking at their count."""
    data = b"" if given is None else rt.contents(given)
    key, validated = (rt.resource(device).address, selector, data), _validated(kernel)
    if key not in validated:
        _check_input(kernel, device, selector, data)
        # The device is held, so that no other can come to have its address.
        validated.mark_validated(key, rt.resource(device))


@rt.remembered
def _validated(kernel: cl.Kernel) -> ValidationCache[object, object]:
    return ValidationCache()


def _check_input(kernel: cl.Kernel, device: cl.Device, selector: int, data: bytes) -> None:
    if programs.listed_as(device) not in map(programs.listed_as, kernel.program.devices):
        raise ValueError("device is not one of the kernel's")
    info = cl.KernelSubGroupInfo
    if selector in (info.MAX_SUB_GROUP_SIZE_FOR_NDRANGE, info.SUB_GROUP_COUNT_FOR_NDRANGE):
        name, most = "local_work_size", 3
    elif selector == info.LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
        name, most = "count", 1
    else:
        return
    if size := overlooked_size(kernel):
        raise NotAvailableError(
            f"{kernel.function_name} requires subgroups of {size}, "
            f"and {device.platform.name} would answer as if it did not"
        )
    width = cl.raw.ffi.sizeof("size_t")
    if len(data) % width or not 1 <= len(data) // width <= most:
        wanted = "1 to 3 size_t values" if most > 1 else "one size_t"
        raise ValueError(f"{name} must be {wanted}, but it has {len(data)} bytes")
    if not 0 < math.prod(rt.many(cl.raw.ffi, "size_t", data)) < 2**31:
        raise ValueError(f"{name} must be positive, and less than 2**31 in all")


def check_answer_size(selector: int, size: int | None) -> None:
    """PoCL copies as many bytes as it is asked for, from an array of three on its stack."""
    if size is not None and selector == cl.KernelSubGroupInfo.LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
        width = cl.raw.ffi.sizeof("size_t")
        if rt.size(size, "size") not in (width, 2 * width, 3 * width):
            raise ValueError(f"work_dim must be 1, 2 or 3, and size {width} bytes for each")


@rt.remembered
def overlooked_size(kernel: cl.Kernel) -> int:
    """Returns the subgroup size that the kernel requires, where only its compiler knows of it.

    PoCL 7.1 runs such a kernel as it asks, and answers queries as for any other.
    """
    device, units = programs.built_for(kernel.program)[0], programs.units(kernel.program)
    if not platforms.has_extension(device, "cl_intel_required_subgroup_size"):
        return 0
    try:
        kernel.compile_sub_group_size_intel(device)
    except NotAvailableError:
        for unit in units:
            if unit.module and kernel.function_name in unit.module.kernels:
                return unit.module.subgroup_sizes.get(kernel.function_name, 0)
        texts = [f"{unit.code!s} {unit.options}" for unit in units]
        if any("reqd_sub_group_size" in text or "include" in text for text in texts):
            return rebuilds.required_subgroup_size(kernel)
    return 0
