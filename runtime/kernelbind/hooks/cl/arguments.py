"""Holds each kernel argument against the kernel's own declaration."""

from __future__ import annotations

from functools import partial
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import allocations, declarations, platforms, quirks
from kernelbind.hooks.cl.mem import facts
from kernelbind.kernels import ArgumentKind, LocalMemory, pack_by_type
from kernelbind.kernels.arguments import SpentArgumentError
from kernelbind.kernels.packer import Binder, Packer
from kernelbind.runtime.allocations import origin_of
from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.handles import use
from kernelbind.runtime.memory import Allocation
from kernelbind.runtime.primitives import Function
from kernelbind.runtime.references import resource
from kernelbind.runtime.resources import Resource
from kernelbind.runtime.spans import Span

# A kernel's slots hold what set_exec_info was given too, under numbers that no argument has.
_EXEC_INFO = range(0x1000, 0x10000)


class KernelBinder(Binder):
    """Holds a kernel's arguments against its declaration."""

    def __init__(self, kernel: cl.Kernel) -> None:
        self.lib = resource(kernel).lib
        setter = rt.c_function(cl.Kernel, self.lib, "clSetKernelArg", never_waits=True)
        fail = partial(rt.check, cl.Kernel, function="clSetKernelArg")
        hooks = {"arguments.pack", "arguments.set_pointer"}
        Binder.__init__(
            self, declarations.of_kernel(kernel), setter, fail, cl.Kernel.set_arg, hooks
        )
        self.quirks, self.mem_class = quirks.of_context(kernel.context), cl.Mem
        # The function that sets each kind of allocation, by the name of the one that frees it.
        self._pointer_setters: dict[str, Function] = {}
        # The positions at which the driver can take nothing but an allocation any more.
        self.only_pointers: set[int] | None = None
        if self.quirks.pointer_arguments_stay_pointers:
            self.only_pointers = set()

    def store_other(self, packer: Packer, value: Any) -> object:
        if packer.is_pointer:
            return _store_pointer(self, packer, value)
        kind = packer.kind
        if packer.handle_class is None and kind in ("unknown", "value"):
            kind = _kind_of(value) if kind == "unknown" else kind
            if kind == "global":
                return _store_pointer(self, packer, value)
            if kind == "value":
                packer.store_untyped(pack_by_type(value, packer.name))
                return None
            if kind == "local":
                packer.store_local_memory(value)
                return value
        return _store_handle(self, packer, kind, value)

    def tell(self, kernel: Resource, packer: Packer, position: int, held: object) -> None:
        if not self.tell_if_allocation(kernel, position, held):
            Binder.tell(self, kernel, packer, position, held)

    def tell_if_allocation(self, kernel: Resource, position: int, bound: object) -> bool:
        if not isinstance(bound, Resource):
            return False
        memory = bound
        if memory.origin is None:
            return False
        free = memory.origin.free
        setter = self._pointer_setters.get(free)
        if setter is None:
            setter = rt.c_function(cl.Kernel, self.lib, allocations.ARGUMENT_SETTERS[free], True)
            self._pointer_setters[free] = setter
        if status := setter.call(kernel.address, position, memory.address):
            rt.check(cl.Kernel, status, allocations.ARGUMENT_SETTERS[free])
        if self.only_pointers is not None:
            self.only_pointers.add(position)
        return True


def binder_of(kernel: cl.Kernel) -> KernelBinder:
    held = resource(kernel)
    if held.description is None:
        held.description = KernelBinder(kernel)
    binder: KernelBinder = held.description
    return binder


def pack(kernel: cl.Kernel, position: int, value: Any) -> Span:
    return binder_of(kernel).pack(position, value)


def set_all(kernel: cl.Kernel, values: tuple[Any, ...]) -> None:
    binder_of(kernel).set_all(kernel, values)


def _store_pointer(binder: KernelBinder, packer: Packer, value: Any) -> Resource | None:
    if value is None:
        packer.store_address(0)
        return None
    if type(value) is not binder.mem_class and isinstance(value, Allocation):
        # clSetKernelArg takes no allocation, so it gets a null pointer, and set_pointer() follows.
        held = use(value, Allocation, packer.name, binder.lib)
        if held.origin is None:
            raise ValueError(f"{packer.name} must be shared virtual or unified shared memory")
        packer.require_aligned(held.address)
        packer.store_address(0)
        return held
    held = use(value, binder.mem_class, packer.name, binder.lib)
    known = facts(value)
    if not known.is_buffer:
        raise TypeError(f"{packer.name} must be a Mem of type BUFFER, not {known.type.name}")
    if binder.only_pointers and packer.position in binder.only_pointers:
        raise SpentArgumentError(
            f"{packer.name} has been an allocation, after which NVIDIA's driver takes no buffer "
            "for it: create a second kernel for buffers"
        )
    packer.require_aligned(known.host_address)
    packer.store_address(held.address)
    return held


def _store_handle(binder: KernelBinder, packer: Packer, kind: str, value: Any) -> Resource:
    cls = packer.handle_class
    if cls is None:
        cls = cl.Sampler if kind == "sampler" else cl.CommandQueue if kind == "queue" else cl.Mem
    held = use(value, cls, packer.name, binder.lib)
    # The further check reads only the type of a memory object, and nothing of a sampler.
    key = facts(value).type if cls is binder.mem_class else cls
    if key is not packer.accepted:
        _check_handle(binder, packer, kind, value)
        if packer.kind not in ("unknown", "queue"):
            packer.handle_class, packer.accepted = cls, key
    packer.store_address(held.address)
    return held


def _check_handle(binder: KernelBinder, packer: Packer, kind: str, value: Any) -> None:
    name = packer.name
    if isinstance(value, cl.Mem):
        _check_type(packer, kind, facts(value).type.name)
    is_typedef = packer.kind == "sampler" and packer.declared.type_name != "sampler_t"
    if is_typedef and binder.quirks.crashes_on_a_sampler_typedef:
        raise NotAvailableError(f"PoCL crashes on {name}: declare it without the typedef")
    if kind == "queue" and cl.CommandQueueProperties.ON_DEVICE not in value.properties:
        raise TypeError(f"{name} must be a queue on the device")


def _check_type(packer: Packer, kind: str, found: str) -> None:
    wanted = "PIPE"
    if kind == "image":
        wanted = packer.declared.type_name.removesuffix("_t").removesuffix("_depth").upper()
        if wanted not in cl.MemObjectType.__members__:
            # A typedef hides which kind of image it is.
            wanted = found if found.startswith("IMAGE") else "IMAGE"
    if found != wanted:
        raise TypeError(f"{packer.name} must be a Mem of type {wanted}, not {found}")


def _kind_of(value: object) -> ArgumentKind:
    """What an argument is taken for where the driver won't tell."""
    if isinstance(value, cl.Mem) and (kind := facts(value).type) != cl.MemObjectType.BUFFER:
        return "pipe" if kind == cl.MemObjectType.PIPE else "image"
    kinds: dict[Any, ArgumentKind] = {
        (cl.Mem, Allocation, type(None)): "global",
        LocalMemory: "local",
        cl.Sampler: "sampler",
        cl.CommandQueue: "queue",
    }
    return next((kind for classes, kind in kinds.items() if isinstance(value, classes)), "value")


def set_pointer(kernel: cl.Kernel, position: int, bound: Span | None) -> None:
    if bound is not None and bound.owner is not None:
        binder_of(kernel).tell_if_allocation(resource(kernel), position, bound.owner)


def check_pointer(kernel: cl.Kernel, position: int, memory: Span | None) -> None:
    packer = binder_of(kernel).packer_at(position)
    if not packer.is_pointer and packer.kind != "unknown":
        raise TypeError(f"{packer.name} is no pointer to global or constant memory")
    if memory is not None:
        packer.require_aligned(memory.address)


def copy_bindings(clone: cl.Kernel, source: cl.Kernel) -> None:
    """PoCL's clone takes an allocation for a buffer and crashes, so those are set again."""
    kernel = resource(clone)
    kernel.slots.update(resource(source).slots)
    kernel.keep(resource(source).bound()[len(kernel.slots) :])
    for key, bound in kernel.slots.items():
        if isinstance(key, int) and key not in _EXEC_INFO and origin_of(bound):
            binder_of(clone).tell_if_allocation(kernel, key, bound)


def exec_info(kernel: cl.Kernel, selector: int, value: Any) -> Span:
    info = cl.KernelExecInfo
    if selector in (info.SVM_PTRS, info.USM_PTRS_INTEL):
        given, lib = rt.items(value, "param_value"), resource(kernel).lib
        resources = rt.use_all(given, Allocation, "param_value", lib)
        free = allocations.SVM if selector == info.SVM_PTRS else allocations.USM
        spans = [rt.span_at(each.address, 0, each) for each in resources]
        rt.require_freed_by(spans, "param_value", free, platforms.context_address(kernel))
        pointers = ffi.new("void *[]", [each.pointer for each in resources])
        return Span(pointers, ffi.sizeof(pointers), resources)
    switches = (
        info.SVM_FINE_GRAIN_SYSTEM,
        info.INDIRECT_HOST_ACCESS_INTEL,
        info.INDIRECT_DEVICE_ACCESS_INTEL,
        info.INDIRECT_SHARED_ACCESS_INTEL,
    )
    if selector not in switches:
        raise ValueError(f"param_name: the typed layer does not know {info(selector).name}")
    return Span(ffi.new("uint32_t *", rt.boolean(value, "param_value")), 4)
