"""Gives each platform its own functions, and only those that are safe to call on it.

The loader passes any core call on through the platform's table, whether or not the table is
that long or the slot is filled. And a driver may hand out the address of an extension
that it can't run.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import dispatch_tables, signals, substitutes, versions
from kernelbind.hooks.cl.versions import Version

# For each type of handle: the query, its selector, and the type of the answer.
_TOWARDS_PLATFORM = {
    "cl_device_id": ("clGetDeviceInfo", "CL_DEVICE_PLATFORM", "cl_platform_id"),
    "cl_context": ("clGetContextInfo", "CL_CONTEXT_DEVICES", "cl_device_id"),
    "cl_command_queue": ("clGetCommandQueueInfo", "CL_QUEUE_DEVICE", "cl_device_id"),
    "cl_mem": ("clGetMemObjectInfo", "CL_MEM_CONTEXT", "cl_context"),
    "cl_sampler": ("clGetSamplerInfo", "CL_SAMPLER_CONTEXT", "cl_context"),
    "cl_program": ("clGetProgramInfo", "CL_PROGRAM_CONTEXT", "cl_context"),
    "cl_kernel": ("clGetKernelInfo", "CL_KERNEL_CONTEXT", "cl_context"),
    "cl_event": ("clGetEventInfo", "CL_EVENT_CONTEXT", "cl_context"),
}
# Earlier revisions have other signatures under the same names.
_OLDEST_REVISION = {"cl_khr_command_buffer": Version.of(0, 9, 5)}
_ALSO_BROUGHT_BY = {"cl_khr_subgroups": "cl_intel_subgroups"}
# The kinds of request for a context or for sub-devices that have been met once.
_started: set[object] = set()


def locate(pointer: Any) -> Any:
    ffi, lib = cl.raw.ffi, cl.raw.lib
    c_type = ffi.typeof(pointer).item.cname.removeprefix("struct _")
    if c_type == "cl_platform_id":
        return pointer
    if c_type not in _TOWARDS_PLATFORM:
        raise TypeError(f"parent is needed, since a {c_type} can't be asked for its platform")
    function, selector, answer_type = _TOWARDS_PLATFORM[c_type]

    def call(size: int, answer: Any, answered: Any) -> int:
        status = getattr(lib, function)(pointer, getattr(lib, selector), size, answer, answered)
        rt.check(cl.Platform, status, function)
        return int(status)

    return locate(rt.many(ffi, answer_type, rt.query(call, None))[0])


def load(pointer: Any, symbol: rt.Symbol) -> Any:
    driver = cl.raw.for_platform(pointer)
    if symbol.name == "clGetPlatformInfo":
        # The checks below call it.
        return driver.clGetPlatformInfo
    platform = rt.borrow(cl.Platform, pointer)
    _require_promised(platform, symbol)
    if substitute := substitutes.replacing(platform, symbol.name):
        return substitute
    function = getattr(driver, symbol.name)
    if dispatch_tables.is_left_out(platform, symbol.name):
        raise NotAvailableError(f"{platform.name} does not implement {symbol.name}")
    if symbol.name == "clGetDeviceIDs":
        _count_once(function, pointer, cl.DeviceType.ALL)
    return substitutes.amended(platform, symbol.name, function)


def _require_promised(platform: cl.Platform, symbol: rt.Symbol) -> None:
    """Raises unless the platform's version, or one of its extensions, has the function."""
    # Finding an extension's function takes a call of OpenCL 1.2.
    since = "1.2" if symbol.extension else symbol.since
    if since and versions.parse(platform.version) < versions.parse(since):
        raise NotAvailableError(
            f"{symbol.name} needs OpenCL {since}, and {platform.name} is {platform.version}"
        )
    if symbol.extension and not any(
        has_extension(device, symbol.extension) for device in platform.devices()
    ):
        oldest = _OLDEST_REVISION.get(symbol.extension)
        wanted = f"{symbol.extension} {oldest} or later" if oldest else symbol.extension
        raise NotAvailableError(f"{symbol.name} needs {wanted}, which {platform.name} lacks")


@functools.cache
def start_loader() -> None:
    _count_once(rt.api_of(cl.Platform).unscoped().clGetPlatformIDs)


def _count_once(enumeration: Any, *arguments: Any) -> None:
    """Drivers start at the first enumeration, so later ones need not look after the signals."""
    signals.keep()
    try:
        enumeration(*arguments, 0, cl.raw.ffi.NULL, cl.raw.ffi.new("cl_uint *"))
    finally:
        signals.keep()


def before_start(devices: Sequence[cl.Device] | cl.Device) -> None:
    """Intel's runtime starts its compiler with its first context, or its first sub-devices."""
    if _request(devices) not in _started:
        signals.keep()


def after_start(devices: Sequence[cl.Device] | cl.Device) -> None:
    if (request := _request(devices)) not in _started:
        signals.keep()
        _started.add(request)


def _request(devices: Sequence[cl.Device] | cl.Device) -> object:
    if isinstance(devices, cl.Device):
        return rt.resource(devices).lib, "sub-devices"
    return rt.resource(devices[0]).lib


def before_context_of_type(properties: Sequence[int] | None, device_type: int) -> None:
    if (device_type, *(properties or ())) not in _started:
        signals.keep()


def after_context_of_type(properties: Sequence[int] | None, device_type: int) -> None:
    if (request := (device_type, *(properties or ()))) not in _started:
        signals.keep()
        _started.add(request)


def has_extension(device: cl.Device, name: str) -> bool:
    if name not in _OLDEST_REVISION:
        return not {name, _ALSO_BROUGHT_BY.get(name)}.isdisjoint(device.extensions.split())
    return versions.parse(device.version) >= Version.of(3, 0) and any(
        extension.name == name and extension.version >= _OLDEST_REVISION[name]
        for extension in device.extensions_with_version
    )


def install_advice() -> str:
    from kernelbind.hooks.cl import advice

    return advice.for_no_driver()


def check_partition(properties: Any) -> None:
    """The list is a key, then one value or counts and their terminator, then a terminator."""
    ways = cl.DevicePartitionProperty
    by_counts = properties and properties[0] == ways.BY_COUNTS
    values = properties[1 : -2 if by_counts else -1] if properties else []
    if not values or 0 in values or (len(values) > 1 and not by_counts):
        raise ValueError("Give one of equally, by_counts and by_affinity_domain, without zeros")


@rt.remembered
def context_address(handle: Any) -> int:
    if isinstance(handle, cl.Context):
        return int(handle)
    # To name the class of command buffers would load their module, which few programs need.
    if hasattr(type(handle), "queues_khr"):
        return context_address(handle.queues_khr[0])
    return int(handle.context)
