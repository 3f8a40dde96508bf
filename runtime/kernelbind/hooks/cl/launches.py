"""Refuses the launches that drivers don't survive."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Sequence

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import ClosedError, NotAvailableError
from kernelbind.hooks.cl import mem, queues
from kernelbind.kernels import LocalMemory


@rt.remembered
def _local_memory_limit(target: cl.CommandQueue | cl.CommandBufferKHR) -> int:
    queues = target.queues_khr if isinstance(target, cl.CommandBufferKHR) else [target]
    return min(queue.device.local_mem_size for queue in queues)


@rt.remembered
def _least_local_memory(kernel: cl.Kernel) -> int:
    return min(device.local_mem_size for device in kernel.context.devices)


def _bound(kernel: cl.Kernel) -> list[object]:
    return [getattr(bound, "owner", bound) for _, bound in rt.resource(kernel).bound()]


def _local_memory(kernel: cl.Kernel) -> int:
    return sum(owner.nbytes for owner in _bound(kernel) if isinstance(owner, LocalMemory))


def clear(queue: cl.CommandQueue, kernel: cl.Kernel) -> None:
    """Lets C launch the kernel again, if no guard could refuse it and nothing must be kept."""
    # Another thread may have closed either since the launch.
    with contextlib.suppress(ClosedError):
        is_plain = all(isinstance(o, LocalMemory) or mem.is_plain(o) for o in _bound(kernel) if o)
        if (
            is_plain
            and rt.api_of(queue).is_fast
            and _local_memory(kernel) <= _least_local_memory(kernel)
        ):
            queues.clear(queue)
            rt.clear(rt.resource(kernel))


def check_local_memory(target: cl.CommandQueue | cl.CommandBufferKHR, kernel: cl.Kernel) -> None:
    wanted = _local_memory(kernel)
    if wanted and wanted > _local_memory_limit(target):
        raise ValueError(
            f"The kernel's LocalMemory arguments take {wanted} bytes, "
            f"but the device has {_local_memory_limit(target)}"
        )


def check_range(offset: Sequence[int], size: Sequence[int], local: Sequence[int] = ()) -> None:
    if not 1 <= len(size) <= 3:
        raise ValueError(f"global_work_size must have 1 to 3 items, not {len(size)}")
    if 0 in local or math.prod(local) >= 2**31:
        raise ValueError("local_work_size must be positive, and less than 2**31 in all")
    ends = map(sum, zip(offset, size, strict=False))
    if max(math.prod(size), *size, *ends) >= 2**63:
        raise OverflowError("global_work_size and global_work_offset reach past 2**63")


def suggestion_function(queue: cl.CommandQueue) -> str:
    """Loaders older than OpenCL 3.1 don't pass the core function on."""
    core = "clGetKernelSuggestedLocalWorkSize"
    try:
        getattr(rt.resource(queue).lib, core)
    except NotAvailableError:
        return f"{core}KHR"
    return core
