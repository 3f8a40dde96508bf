"""Holds each kernel argument against the kernel's declaration in its module."""

from __future__ import annotations

from functools import partial
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.ze import modules
from kernelbind.kernels import KernelArgument, LocalMemory
from kernelbind.kernels.packer import POINTER_SIZE, Binder, Packer
from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.handles import use
from kernelbind.runtime.memory import Allocation
from kernelbind.runtime.primitives import new_block
from kernelbind.runtime.references import resource
from kernelbind.runtime.spans import Span, span_at

# No value at all, since Debian 12's driver refuses a pointer to a null pointer.
_NULL_POINTER = span_at(0, POINTER_SIZE)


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
    held = resource(kernel)
    if held.destroy is None:
        return kernel.get_module_handle()
    return rt.handle_of(ze.Module, held.parents[0])


@rt.remembered
def _count(kernel: ze.Kernel) -> int:
    try:
        return len(of_kernel(kernel))
    except NotAvailableError:
        return kernel.get_properties().num_kernel_args


class KernelBinder(Binder):
    def __init__(self, kernel: ze.Kernel) -> None:
        self._lib, name = resource(kernel).lib, "zeKernelSetArgumentValue"
        setter = rt.c_function(ze.Kernel, self._lib, name, never_waits=True)
        fail, method = partial(rt.check, ze.Kernel, function=name), ze.Kernel.set_argument_value
        Binder.__init__(self, of_kernel(kernel), setter, fail, method, {"arguments.pack"})
        for packer in self.packers:
            _note_class(packer)

    def store_other(self, packer: Packer, value: Any) -> object:
        name = packer.name
        if packer.is_pointer:
            if value is None:
                packer.store_size(_NULL_POINTER.nbytes)
                return None
            held = use(value, Allocation, name, self._lib)
            packer.require_aligned(held.address)
        elif packer.handle_class is not None:
            held = use(value, packer.handle_class, name, self._lib)
        else:
            raise NotAvailableError(f"{name} can't be checked: use set_argument_value_unchecked")
        packer.store_address(held.address)
        return held


def _note_class(packer: Packer) -> None:
    packer.handle_class = {"image": ze.Image, "sampler": ze.Sampler}.get(packer.kind)


def binder_of(kernel: ze.Kernel) -> Binder:
    held = resource(kernel)
    if held.description is None:
        held.description = KernelBinder(kernel)
    binder: Binder = held.description
    return binder


def pack(kernel: ze.Kernel, position: int, value: Any) -> Span:
    return binder_of(kernel).pack(position, value)


def set_all(kernel: ze.Kernel, values: tuple[Any, ...]) -> None:
    binder_of(kernel).set_all(kernel, values)


def unchecked(value: Any, name: str = "arg_value", lib: Any = None) -> Span:
    """Packs a value by what it is, with no declaration to hold it against."""
    if isinstance(value, LocalMemory):
        return span_at(0, value.nbytes, value)
    if isinstance(value, (Allocation, ze.Image, ze.Sampler)):
        held = use(value, type(value), name, lib)
        return Span(ffi.new("void **", held.pointer), POINTER_SIZE, held)
    if value is None:
        return _NULL_POINTER
    return rt.readable(rt.contents(rt.readable(value, name)), name)


def pack_all(kernel: ze.Kernel, given: Any) -> Span:
    """An array of pointers to the values. For local memory that is a pointer to its size."""
    count = len(of_kernel(kernel))
    found = rt.items(given, "arguments")
    if len(found) != count:
        raise ValueError(f"arguments has {len(found)} items, but the kernel takes {count}")
    binder, held = binder_of(kernel), resource(kernel)
    spans = [binder.pack(position, found[position]) for position in range(count)]
    # The sizes lie behind the pointers, and a null pointer's is zero.
    block = new_block(2 * max(count, 1) * POINTER_SIZE)
    for position in range(count):
        span, behind = spans[position], (count + position) * POINTER_SIZE
        block.store_integer(behind, POINTER_SIZE, span.nbytes if span.owner else 0)
        target = span.address or block.address + behind
        block.store_integer(position * POINTER_SIZE, POINTER_SIZE, target)
        held.offer(position, span)
    return span_at(block.address, 0, [spans, block])


def note_all(kernel: ze.Kernel, packed: Span) -> None:
    assert isinstance(packed.owner, list)
    for position, span in enumerate(packed.owner[0]):
        resource(kernel).bind(position, span)


def require_all(kernels: ze.Kernel | list[ze.Kernel]) -> None:
    """A driver launches a kernel with whatever its unset arguments hold."""
    for kernel in kernels if isinstance(kernels, list) else (kernels,):
        held = resource(kernel)
        count = _count(kernel) if held.description is None else len(binder_of(kernel).packers)
        if held.destroy is not None and held.count_slots() < count:
            unset = [index for index in range(count) if index not in held.slots]
            raise ValueError(f"{kernel.get_name()} has no value yet for the arguments {unset}")
