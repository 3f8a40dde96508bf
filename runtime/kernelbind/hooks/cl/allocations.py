"""What is particular to allocating and freeing shared virtual memory."""

from __future__ import annotations

from collections.abc import Iterable

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.runtime.validation import ValidationCache

SVM, USM = "clSVMFree", "clMemFreeINTEL"
ARGUMENT_SETTERS = {SVM: "clSetKernelArgSVMPointer", USM: "clSetKernelArgMemPointerINTEL"}
_FINE_GRAIN = cl.raw.Lib.CL_MEM_SVM_FINE_GRAIN_BUFFER


def require_svm(context: cl.Context, flags: int) -> None:
    """clSVMAlloc has no status with which to say this."""
    granted = _granted_flags(context)
    if flags not in granted:
        _require_capabilities(context, flags)
        granted.mark_validated(flags, None)


@rt.remembered
def _granted_flags(context: cl.Context) -> ValidationCache[int, None]:
    return ValidationCache()


def _require_capabilities(context: cl.Context, flags: int) -> None:
    wanted = cl.DeviceSVMCapabilities.COARSE_GRAIN_BUFFER
    if flags & cl.SVMMemFlags.FINE_GRAIN_BUFFER:
        wanted |= cl.DeviceSVMCapabilities.FINE_GRAIN_BUFFER
    if flags & cl.SVMMemFlags.ATOMICS:
        wanted |= cl.DeviceSVMCapabilities.ATOMICS
    if not any(wanted in device.svm_capabilities for device in context.devices):
        raise NotAvailableError(f"No device of this context has the SVM capabilities {wanted.name}")


def is_fine_grained(flags: int) -> bool:
    return int(flags) & _FINE_GRAIN != 0


def require_granted(allocation: rt.Allocation) -> None:
    if not int(allocation):
        raise cl.MemObjectAllocationFailureError(
            cl.Status.MEM_OBJECT_ALLOCATION_FAILURE,
            "clSVMAlloc",
            "The size, the alignment or the flags were refused.",
        )


def free_nothing() -> rt.Span:
    """Keeps the driver from freeing: a view or a kernel argument may outlast the command.

    The allocations are closed instead, and the command is one of the users that they wait for.
    """
    return _LEAVE_ALONE


def close_all(allocations: Iterable[rt.Allocation]) -> None:
    for allocation in allocations:
        allocation.close()


_LEAVE_ALONE = rt.Span(cl.raw.ffi.callback("clEnqueueSVMFree_pfn_free_func", lambda *_: None), 0)
