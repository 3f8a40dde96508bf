"""Guards on queues, and what the fast path must know of one."""

from __future__ import annotations

import contextlib

from kernelbind import cl, native
from kernelbind import runtime as rt
from kernelbind.errors import ClosedError, NotAvailableError
from kernelbind.hooks.cl import events, mappings, platforms, versions

# For how many nanoseconds C polls for a transfer, and for anything else, before it leaves the wait
# to a thread. On a CPU that takes time from the kernels, and Intel's run on the thread that waits.
_ON_A_GPU, _ON_POCL, _ON_INTELS_CPU = (2_000_000, 2_000_000), (300_000, 300_000), (300_000, 18_000)
_PATIENCE = rt.Fact[tuple[int, int]]()
_POLLS, _MAPS_IN_PLACE = rt.Fact[bool](), rt.Fact[bool]()
# Only on a queue whose events C keeps: those of its present run of launches, and of the one before.
_RUNS = rt.Fact[list[list[object]]]()
rt.share("cl", patience=_PATIENCE, polls=_POLLS, runs=_RUNS, maps_in_place=_MAPS_IN_PLACE)


def polls(queue: cl.CommandQueue) -> bool:
    """There a blocking call sleeps, and takes twice as long to wake as polling does."""
    return platforms.is_pocl(queue.device) and mappings.maps_in_place(queue)


def clear(queue: cl.CommandQueue) -> None:
    """Lets C give it commands, of which Python will have no record."""
    # Another thread may have closed it since the call.
    with contextlib.suppress(ClosedError):
        resource = rt.resource(queue)
        if not rt.api_of(queue).is_fast or _PATIENCE.get(resource) is not None:
            return
        if native.extension.cl_add_platform(resource.lib):
            in_place, is_pocl = mappings.maps_in_place(queue), platforms.is_pocl(queue.device)
            _MAPS_IN_PLACE.set(resource, in_place)
            _POLLS.set(resource, polls(queue))
            unordered = cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE
            if in_place and unordered not in queue.properties:
                _RUNS.set(resource, [[], []])
            events.watch(resource)
            events.pending().include_fast_path()
            rt.clear(resource)
            on_a_cpu = _ON_POCL if is_pocl else _ON_INTELS_CPU
            _PATIENCE.set(resource, on_a_cpu if in_place else _ON_A_GPU)


def check_on_host(properties: int) -> None:
    if properties & cl.CommandQueueProperties.ON_DEVICE:
        raise ValueError("properties: ON_DEVICE needs create_command_queue_with_properties")


def require_mutable_properties(queue: cl.CommandQueue) -> None:
    """Later drivers leave its slot empty, or end the process in it."""
    version = queue.device.platform.version
    if versions.parse(version) > versions.Version.of(1, 0):
        raise NotAvailableError(f"Only OpenCL 1.0 can change a queue, and this is {version}")
