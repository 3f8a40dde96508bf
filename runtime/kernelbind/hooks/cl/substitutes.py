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
    if name in _SUGGESTIONS and any(q.suggestion_needs_an_offset for q in _quirks(platform)):
        return partial(_with_an_offset, function)
    if name == "clEnqueueCopyImageToBuffer" and any(
        q.scales_the_offset_of_an_image_copy for q in _quirks(platform)
    ):
        return partial(_through_a_buffer, rt.resource(platform).lib, function)
    if name == "clEnqueueCopyBufferRect" and any(
        q.box_copies_crash_on_sub_buffers for q in _quirks(platform)
    ):
        return partial(_between_parents, function)
    return function


def _quirks(platform: cl.Platform) -> list[quirks.Quirks]:
    return [quirks.of_device(device) for device in platform.devices()]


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


def _between_parents(
    copy: Any, queue: Any, source: Any, target: Any, start: Any, to: Any, *rest: Any
) -> int:
    (source, start), (target, to) = _in_parent(source, start), _in_parent(target, to)
    status: int = copy(queue, source, target, start, to, *rest)
    return status


def _in_parent(pointer: Any, origin: Any) -> tuple[Any, list[int]]:
    """Returns the whole buffer, and a box's origin in it."""
    buffer = rt.borrow(cl.Mem, pointer)
    whole = buffer.associated_memobject or buffer
    return rt.resource(whole).pointer, [origin[0] + buffer.offset, origin[1], origin[2]]


def _through_a_buffer(
    lib: Any,
    copy: Any,
    queue: Any,
    image: Any,
    target: Any,
    origin: Any,
    region: Any,
    offset: int,
    count: int,
    waited: Any,
    event: Any,
) -> int:
    """Copies the pixels to the start of a new buffer, and from there to their place."""
    if not offset:
        return int(copy(queue, image, target, origin, region, 0, count, waited, event))
    pixels, copied = rt.borrow(cl.Mem, image), cl.raw.ffi.new("cl_event *")
    nbytes = region[0] * region[1] * region[2] * pixels.image_element_size
    try:
        between = pixels.context.create_buffer(cl.MemFlags.READ_WRITE, nbytes)
    except cl.Error as failure:
        return failure.status
    # The driver keeps the buffer and the event for as long as its commands need them.
    with between:
        start = rt.resource(between).pointer
        status = copy(queue, image, start, origin, region, 0, count, waited, copied)
        if not status:
            status = lib.clEnqueueCopyBuffer(
                queue, start, target, 0, offset, nbytes, 1, copied, event
            )
            lib.clReleaseEvent(copied[0])
    return int(status)
