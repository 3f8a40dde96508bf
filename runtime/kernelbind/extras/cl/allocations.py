"""Shared virtual memory and Intel's unified shared memory, as objects that free themselves."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.extras.cl import events, platforms

_SVM, _USM = "svm_alloc", "the mem_alloc_intel functions"
ARGUMENT_SETTERS = {_SVM: "clSetKernelArgSVMPointer", _USM: "clSetKernelArgMemPointerINTEL"}


def require_svm(context: cl.Context, flags: int) -> None:
    """clSVMAlloc has no status with which to say this."""
    wanted = cl.DeviceSVMCapabilities.COARSE_GRAIN_BUFFER
    if flags & cl.SVMMemFlags.FINE_GRAIN_BUFFER:
        wanted |= cl.DeviceSVMCapabilities.FINE_GRAIN_BUFFER
    if flags & cl.SVMMemFlags.ATOMICS:
        wanted |= cl.DeviceSVMCapabilities.ATOMICS
    if not any(wanted in device.svm_capabilities for device in context.devices):
        raise NotAvailableError(f"No device of this context has the SVM capabilities {wanted.name}")


def svm(pointer: Any, context: cl.Context, flags: int, size: int) -> rt.Allocation:
    if not pointer:
        raise cl.MemObjectAllocationFailureError(
            cl.Status.MEM_OBJECT_ALLOCATION_FAILURE,
            "clSVMAlloc",
            "The size, the alignment or the flags were refused.",
        )
    fine_grained = bool(flags & cl.SVMMemFlags.FINE_GRAIN_BUFFER)
    return _allocation(pointer, context, size, fine_grained, _SVM, "clSVMFree")


def usm(pointer: Any, context: cl.Context, size: int, host_accessible: int) -> rt.Allocation:
    return _allocation(pointer, context, size, bool(host_accessible), _USM, "clMemFreeINTEL")


def _allocation(
    pointer: Any, context: cl.Context, size: int, host_accessible: bool, allocator: str, free: str
) -> rt.Allocation:
    parent, check = context._use(), context._api.check
    function = getattr(parent.lib, free)

    def destroy(address: Any) -> None:
        check(function(parent.pointer, address) or 0, free)

    resource = rt.Resource(pointer, parent.lib, destroy, [parent])
    resource.memo.update(allocator=allocator, context=int(context))
    return rt.Allocation._wrap(resource, size, host_accessible)


def check_svm(user: rt.Handle, *given: rt.Span | Iterable[rt.Allocation] | None) -> None:
    _check(user, _SVM, given)


def check_usm(user: rt.Handle, *given: rt.Span | Iterable[rt.Allocation] | None) -> None:
    _check(user, _USM, given)


def _check(user: rt.Handle, allocator: str, given: Iterable[Any]) -> None:
    """A driver takes a pointer that it doesn't know for host memory, and follows it."""
    for item in filter(None, given):
        owners = [item.owner] if isinstance(item, rt.Span) else [each._use() for each in item]
        for memo in (owner.memo for owner in owners if isinstance(owner, rt.Resource)):
            if memo["allocator"] != allocator:
                raise ValueError(f"This call takes allocations from {allocator}, not from others")
            if memo["context"] != platforms.context_address(user):
                raise ValueError("The allocation belongs to another context")


def surrender_svm(context: cl.Context, allocation: Any) -> rt.Span:
    return _surrender(context, allocation, _SVM, wait=False)


def surrender_usm(context: cl.Context, allocation: Any, wait: int) -> rt.Span:
    return _surrender(context, allocation, _USM, bool(wait))


def _surrender(context: cl.Context, allocation: Any, allocator: str, wait: bool) -> rt.Span:
    if rt.use(allocation, rt.Allocation, "allocation").destroy is None:
        raise ValueError("allocation is a part of another, and only the whole can be freed")
    _check(context, allocator, [[allocation]])
    if wait:
        context._api.pending.drain(using=allocation._use())
    return take(allocation, "allocation")


def take(memory: rt.Allocation | rt.Mapping, name: str) -> rt.Span:
    events.sweep()
    return rt.surrender(memory, name)


disown = rt.disown


def free_nothing() -> rt.Span:
    """Keeps the driver from freeing: a view or a kernel argument may outlast the command.

    The allocations are closed instead, and the command is one of the users that they wait for.
    """
    return rt.Span(_leave_alone, 0)


def close_all(allocations: Iterable[rt.Allocation]) -> None:
    for allocation in allocations:
        allocation.close()


_leave_alone = cl.raw.ffi.callback("clEnqueueSVMFree_pfn_free_func", lambda *arguments: None)
