"""What is particular to allocating and freeing shared virtual memory."""

from __future__ import annotations

from collections.abc import Iterable

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import platforms
from kernelbind.runtime.references import resource
from kernelbind.runtime.validation import ValidationCache

SVM, USM = "clSVMFree", "clMemFreeINTEL"
ARGUMENT_SETTERS = {SVM: "clSetKernelArgSVMPointer", USM: "clSetKernelArgMemPointerINTEL"}
_GRANTED_FLAGS = object()
_FINE_GRAIN = cl.raw.Lib.CL_MEM_SVM_FINE_GRAIN_BUFFER


def require_svm(context: cl.Context, flags: int) -> None:
    """clSVMAlloc has no status with which to say this."""
    facts = resource(context).facts()
    granted = facts.get(_GRANTED_FLAGS) or facts.setdefault(_GRANTED_FLAGS, ValidationCache())
    if flags not in granted:
        _require_capabilities(context, flags)
        granted.mark_validated(flags, None)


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
    if not resource(allocation).address:
        raise cl.MemObjectAllocationFailureError(
            cl.Status.MEM_OBJECT_ALLOCATION_FAILURE,
            "clSVMAlloc",
            "The size, the alignment or the flags were refused.",
        )


def _describe(context: cl.Context, memory: rt.Allocation, is_whole: bool) -> tuple[str, bool]:
    """Only Intel's extension can tell about an address. What it doesn't know is taken for SVM."""
    kinds, devices = cl.UnifiedSharedMemoryTypeINTEL, context.devices
    if any(platforms.has_extension(each, "cl_intel_unified_shared_memory") for each in devices):
        rt.resource(memory).origin = rt.Origin(USM, int(context), memory.nbytes, False)
        kind = context.mem_alloc_type_intel(memory)
        if kind in (kinds.HOST_INTEL, kinds.DEVICE_INTEL, kinds.SHARED_INTEL):
            base = context.mem_alloc_base_ptr_intel(memory)
            rt.require_within(memory, base, context.mem_alloc_size_intel(memory), is_whole)
            return USM, kind != kinds.DEVICE_INTEL
    require_svm(context, 0)
    return SVM, False


rt.describe_memory_with("cl_context", _describe)


def free_nothing() -> rt.Span:
    """Keeps the driver from freeing: a view or a kernel argument may outlast the command.

    The allocations are closed instead, and the command is one of the users that they wait for.
    """
    return _LEAVE_ALONE


def close_all(allocations: Iterable[rt.Allocation]) -> None:
    for allocation in allocations:
        allocation.close()


_LEAVE_ALONE = rt.Span(cl.raw.ffi.callback("clEnqueueSVMFree_pfn_free_func", lambda *_: None), 0)
