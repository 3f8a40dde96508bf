"""Equal routes for the calls that a driver leaves out or gets wrong.

Each substitute takes the arguments of the C function that it stands for.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.hooks.cl import quirks, versions

_SUGGESTIONS = "clGetKernelSuggestedLocalWorkSize", "clGetKernelSuggestedLocalWorkSizeKHR"


def replacing(platform: cl.Platform, name: str) -> Callable[..., int] | None:
    """Returns what to call without a look at the driver's own function, if anything."""
    # OpenCL 1.2 deprecated it. PoCL up to 6.0 ends the process in it, which nothing reveals.
    if name == "clEnqueueWaitForEvents" and versions.parse(platform.version) >= versions.parse(
        "1.2"
    ):
        return partial(_as_a_barrier, rt.resource(platform).lib.clEnqueueBarrierWithWaitList)
    return None


def amended(platform: cl.Platform, name: str, function: Any) -> Any:
    """Returns the driver's function, or a wrapper that steers it round a fault."""
    if name in _SUGGESTIONS and any(
        quirks.of_device(device).suggestion_needs_an_offset for device in platform.devices()
    ):
        return partial(_with_an_offset, function)
    return function


def _as_a_barrier(barrier: Any, queue: Any, count: int, events: Any) -> int:
    if not count:
        # With an empty list the barrier would wait for all earlier commands.
        return cl.Status.INVALID_VALUE
    status: int = barrier(queue, count, events, cl.raw.ffi.NULL)
    return status


def _with_an_offset(
    suggest: Any, queue: Any, kernel: Any, axes: int, offset: Any, size: Any, answer: Any
) -> int:
    status: int = suggest(queue, kernel, axes, offset or [0] * axes, size, answer)
    return status
