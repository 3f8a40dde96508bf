"""Holds each kernel argument against the kernel's own declaration."""

from __future__ import annotations

from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import allocations, declarations, mem, platforms
from kernelbind.kernels import (
    ArgumentKind,
    KernelArgument,
    LocalMemory,
    check_alignment,
    declared_at,
    pack_by_type,
    pack_value,
)
from kernelbind.runtime.cdata import ffi

_POINTER_SIZE = ffi.sizeof("void *")
# A kernel's slots hold what set_exec_info was given too, under numbers that no argument has.
_EXEC_INFO = range(0x1000, 0x10000)


def pack(kernel: cl.Kernel, position: int, value: Any) -> rt.Span:
    declared = declarations.of_kernel(kernel)
    span = _pack(kernel, declared_at(declared, position, "arg_index"), value)
    is_plain = isinstance(value, cl.Mem) and mem.note_if_plain(value)
    rt.learn(kernel, declared, position, value, mem.token(kernel) if is_plain else None)
    return span


def _pack(kernel: cl.Kernel, declared: KernelArgument, value: Any) -> rt.Span:
    name = str(declared)
    if declared.kind == "unknown":
        declared = declared._replace(
            kind=_kind_of(value), type_name="sampler_t" * isinstance(value, cl.Sampler)
        )
    if declared.kind == "value":
        if declared.value_type is None:
            return rt.readable(pack_by_type(value, name), name)
        return rt.readable(pack_value(declared.value_type, value, name), name)
    if declared.kind == "local":
        if not isinstance(value, LocalMemory):
            raise rt.wrong_type(name, "LocalMemory", value)
        return rt.Span(ffi.NULL, value.nbytes, value)
    if value is None and declared.kind in ("global", "constant"):
        return rt.Span(ffi.new("void **"), _POINTER_SIZE)
    if isinstance(value, rt.Allocation) and declared.kind in ("global", "constant"):
        # clSetKernelArg takes no allocation, so it gets a null pointer, and set_pointer() follows.
        held = rt.use(value, rt.Allocation, name, rt.resource(kernel).lib)
        span = rt.Span(ffi.new("void **"), _POINTER_SIZE, held)
        rt.require_freed_by(span, name, str(rt.freed_by(held)), platforms.context_address(kernel))
        check_alignment(declared, int(value))
        return span
    classes = {"sampler": cl.Sampler, "queue": cl.CommandQueue}
    resource = rt.use(value, classes.get(declared.kind, cl.Mem), name, rt.resource(kernel).lib)
    platforms.require_same_context(kernel, value, name)
    if isinstance(value, cl.Mem):
        _check_memory(declared, mem.facts(value))
    elif declared.kind == "sampler" and declared.type_name != "sampler_t":
        if any(map(platforms.is_pocl, kernel.program.devices)):
            raise NotAvailableError(f"PoCL crashes on {name}: declare it without the typedef")
    elif declared.kind == "queue" and cl.CommandQueueProperties.ON_DEVICE not in value.properties:
        raise TypeError(f"{name} must be a queue on the device")
    return rt.Span(ffi.new("void **", resource.pointer), _POINTER_SIZE, resource)


def _kind_of(value: object) -> ArgumentKind:
    """What an argument is taken for where the driver won't tell."""
    if isinstance(value, cl.Mem) and (kind := mem.facts(value).type) != cl.MemObjectType.BUFFER:
        return "pipe" if kind == cl.MemObjectType.PIPE else "image"
    kinds: dict[Any, ArgumentKind] = {
        (cl.Mem, rt.Allocation, type(None)): "global",
        LocalMemory: "local",
        cl.Sampler: "sampler",
        cl.CommandQueue: "queue",
    }
    return next((kind for classes, kind in kinds.items() if isinstance(value, classes)), "value")


def set_pointer(kernel: cl.Kernel, position: int, bound: rt.Span | None) -> None:
    held = bound.owner if bound else None
    if isinstance(held, rt.Resource) and (free := rt.freed_by(held)):
        function, own = allocations.ARGUMENT_SETTERS[free], rt.resource(kernel)
        rt.check(kernel, getattr(own.lib, function)(own.pointer, position, held.pointer), function)


def _check_memory(declared: KernelArgument, known: mem.Facts) -> None:
    wanted = "PIPE" if declared.kind == "pipe" else "BUFFER"
    if declared.kind == "image":
        wanted = declared.type_name.removesuffix("_t").removesuffix("_depth").upper()
        if wanted not in cl.MemObjectType.__members__:
            # A typedef hides which kind of image it is.
            wanted = known.type.name if known.type.name.startswith("IMAGE") else "IMAGE"
    if known.type.name != wanted:
        raise TypeError(f"{declared} must be a Mem of type {wanted}, not {known.type.name}")
    check_alignment(declared, known.host_address)


def check_pointer(kernel: cl.Kernel, position: int, memory: rt.Span | None) -> None:
    declared = declared_at(declarations.of_kernel(kernel), position, "arg_index")
    if declared.kind not in ("global", "constant", "unknown"):
        raise TypeError(f"{declared} is no pointer to global or constant memory")
    if memory is not None:
        check_alignment(declared, rt.address(memory.pointer))


def copy_bindings(clone: cl.Kernel, source: cl.Kernel) -> None:
    """PoCL's clone takes an allocation for a buffer and crashes, so those are set again."""
    kernel = rt.resource(clone)
    kernel.slots.update(rt.resource(source).slots)
    kernel.keep(rt.resource(source).bound()[len(kernel.slots) :])
    for key, bound in kernel.slots.items():
        if isinstance(key, int) and key not in _EXEC_INFO:
            owner = getattr(bound, "owner", bound)
            set_pointer(clone, key, rt.Span(None, 0, owner))


def exec_info(kernel: cl.Kernel, selector: int, value: Any) -> rt.Span:
    info = cl.KernelExecInfo
    if selector in (info.SVM_PTRS, info.USM_PTRS_INTEL):
        given, lib = rt.items(value, "param_value"), rt.resource(kernel).lib
        resources = rt.use_all(given, rt.Allocation, "param_value", lib)
        free = allocations.SVM if selector == info.SVM_PTRS else allocations.USM
        spans = [rt.Span(resource.pointer, 0, resource) for resource in resources]
        rt.require_freed_by(spans, "param_value", free, platforms.context_address(kernel))
        pointers = ffi.new("void *[]", [resource.pointer for resource in resources])
        return rt.Span(pointers, ffi.sizeof(pointers), resources)
    switches = (
        info.SVM_FINE_GRAIN_SYSTEM,
        info.INDIRECT_HOST_ACCESS_INTEL,
        info.INDIRECT_DEVICE_ACCESS_INTEL,
        info.INDIRECT_SHARED_ACCESS_INTEL,
    )
    if selector not in switches:
        raise ValueError(f"param_name: the typed layer does not know {info(selector).name}")
    return rt.Span(ffi.new("uint32_t *", rt.boolean(value, "param_value")), 4)
