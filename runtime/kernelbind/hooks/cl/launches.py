"""Refuses the launches that drivers don't survive."""

from __future__ import annotations

from collections.abc import Sequence

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.kernels.packer import local_bytes
from kernelbind.runtime.references import resource

_MOST_IN_A_GROUP, _MOST_ITEMS = 2**31 - 1, 2**63 - 1
_LOCAL_MEMORY_LIMIT = object()


def _local_memory_limit(target: cl.CommandQueue | cl.CommandBufferKHR) -> int:
    limit: int | None = resource(target).fact(_LOCAL_MEMORY_LIMIT)
    if limit is None:
        queues = target.queues_khr if isinstance(target, cl.CommandBufferKHR) else [target]
        limit = min([queue.device.local_mem_size for queue in queues])
        resource(target).facts()[_LOCAL_MEMORY_LIMIT] = limit
    return limit


def check_local_memory(target: cl.CommandQueue | cl.CommandBufferKHR, kernel: cl.Kernel) -> None:
    wanted = local_bytes(resource(kernel))
    if wanted and wanted > _local_memory_limit(target):
        raise ValueError(
            f"The kernel's LocalMemory arguments take {wanted} bytes, "
            f"but the device has {_local_memory_limit(target)}"
        )


def check_range(offset: Sequence[int], size: Sequence[int], local: Sequence[int] = ()) -> None:
    if not 1 <= len(size) <= 3:
        raise ValueError(f"global_work_size must have 1 to 3 items, not {len(size)}")
    if not 0 < _product(local) <= _MOST_IN_A_GROUP:
        raise ValueError("local_work_size must be positive, and less than 2**31 in all")
    largest = _product(size)
    for axis in range(len(size) if offset or not largest else 0):
        largest = max(largest, size[axis] + offset[axis] if offset else size[axis])
    if largest > _MOST_ITEMS:
        raise OverflowError("global_work_size and global_work_offset reach past 2**63")


def _product(numbers: Sequence[int]) -> int:
    found = 1
    for number in numbers:
        found *= number
    return found


def suggestion_function(queue: cl.CommandQueue) -> str:
    """Loaders older than OpenCL 3.1 don't pass the core function on."""
    core = "clGetKernelSuggestedLocalWorkSize"
    try:
        getattr(rt.resource(queue).lib, core)
    except NotAvailableError:
        return f"{core}KHR"
    return core
