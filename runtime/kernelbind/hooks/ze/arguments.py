"""Holds each kernel argument against the kernel's declaration in its module."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import ClosedError, NotAvailableError
from kernelbind.hooks.ze import modules
from kernelbind.kernels import KernelArgument, LocalMemory, check_alignment, declared_at, pack_value
from kernelbind.kernels.opencl_c import WIDEST_VECTOR
from kernelbind.runtime.cdata import ffi

_POINTER_SIZE = ffi.sizeof("void *")
# No value at all, since Debian 12's driver refuses a pointer to a null pointer.
_NULL_POINTER = rt.Span(ffi.NULL, _POINTER_SIZE)


@rt.remembered
def of_kernel(kernel: ze.Kernel) -> tuple[KernelArgument, ...]:
    name = kernel.get_name()
    declared = modules.kernels(module_of(kernel)).get(name)
    if declared is None:
        raise NotAvailableError(
            f"The module's binary doesn't tell the arguments of {name}, so they can't be checked. "
            "Create the module from SPIR-V, or use set_argument_value_unchecked."
        )
    return declared


def module_of(kernel: ze.Kernel) -> ze.Module:
    """Only a kernel from another library is asked, since that takes a recent driver."""
    resource = rt.resource(kernel)
    if resource.destroy is None:
        return kernel.get_module_handle()
    return rt.handle_of(ze.Module, resource.parents[0])


@rt.remembered
def _count(kernel: ze.Kernel) -> int:
    try:
        return len(of_kernel(kernel))
    except NotAvailableError:
        return kernel.get_properties().num_kernel_args


def pack(kernel: ze.Kernel, position: int, value: Any) -> rt.Span:
    declared = of_kernel(kernel)
    span = _pack(kernel, declared_at(declared, position, "arg_index"), value)
    rt.learn(kernel, declared, position, value, token(value))
    return span


def token(value: object) -> object:
    """What memory has in common if any pointer of its context can take it."""
    is_plain = isinstance(value, rt.Allocation) and not int(value) % WIDEST_VECTOR
    return rt.resource(value).lib if isinstance(value, rt.Allocation) and is_plain else None


def _pack(kernel: ze.Kernel, declared: KernelArgument, value: Any) -> rt.Span:
    name, lib = str(declared), rt.resource(kernel).lib
    if declared.kind == "value" and declared.value_type:
        return rt.readable(pack_value(declared.value_type, value, name), name)
    if declared.kind == "local":
        if not isinstance(value, LocalMemory):
            raise rt.wrong_type(name, "LocalMemory", value)
        return rt.Span(ffi.NULL, value.nbytes, value)
    if declared.kind in ("image", "sampler"):
        cls = ze.Image if declared.kind == "image" else ze.Sampler
        return _by_address(rt.use(value, cls, name, lib))
    if declared.kind not in ("global", "constant"):
        raise NotAvailableError(f"{name} can't be checked: use set_argument_value_unchecked")
    if value is None:
        return _NULL_POINTER
    resource = rt.use(value, rt.Allocation, name, lib)
    check_alignment(declared, int(value))
    return _by_address(resource)


def _by_address(resource: rt.Resource) -> rt.Span:
    return rt.Span(ffi.new("void **", resource.pointer), _POINTER_SIZE, resource)


def unchecked(value: Any, name: str = "arg_value", lib: Any = None) -> rt.Span:
    """Packs a value by what it is, with no declaration to hold it against."""
    if isinstance(value, LocalMemory):
        return rt.Span(ffi.NULL, value.nbytes, value)
    if isinstance(value, (rt.Allocation, ze.Image, ze.Sampler)):
        return _by_address(rt.use(value, type(value), name, lib))
    if value is None:
        return _NULL_POINTER
    return rt.readable(rt.contents(rt.readable(value, name)), name)


def pack_all(kernel: ze.Kernel, given: Any) -> rt.Span:
    """An array of pointers to the values. For local memory that is a pointer to its size."""
    count = len(of_kernel(kernel))
    found = rt.items(given, "arguments")
    if len(found) != count:
        raise ValueError(f"arguments has {len(found)} items, but the kernel takes {count}")
    spans = [pack(kernel, position, value) for position, value in enumerate(found)]
    targets = [
        span.pointer or ffi.new("size_t *", span.nbytes if span.owner else 0) for span in spans
    ]
    for position, span in enumerate(spans):
        rt.resource(kernel).offer(position, span)
    return rt.Span(ffi.new("void *[]", targets or [ffi.NULL]), 0, [spans, targets])


def note_all(kernel: ze.Kernel, packed: rt.Span) -> None:
    assert isinstance(packed.owner, list)
    for position, span in enumerate(packed.owner[0]):
        rt.resource(kernel).bind(position, span)


def require_all(kernels: ze.Kernel | Iterable[ze.Kernel]) -> None:
    """A driver launches a kernel with whatever its unset arguments hold."""
    for kernel in [kernels] if isinstance(kernels, ze.Kernel) else kernels:
        resource, count = rt.resource(kernel), _count(kernel)
        if resource.destroy is not None and len(resource.slots) < count:
            unset = [index for index in range(count) if index not in resource.slots]
            raise ValueError(f"{kernel.get_name()} has no value yet for the arguments {unset}")


def clear(commands: ze.CommandList, kernel: ze.Kernel) -> None:
    """Lets C append the launch again, for as long as the list keeps what the kernel has."""
    # Another thread may have closed either since the launch.
    with contextlib.suppress(ClosedError):
        rt.clear(rt.resource(commands), rt.resource(kernel))
