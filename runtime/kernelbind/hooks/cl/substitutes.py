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
_BOX_COPIES = "clEnqueueReadBufferRect", "clEnqueueWriteBufferRect", "clEnqueueCopyBufferRect"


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
    lib = rt.resource(platform).lib
    if name in _SUGGESTIONS and _has(platform, "suggestion_needs_an_offset"):
        return partial(_with_an_offset, function)
    if name == "clEnqueueCopyImageToBuffer" and _has(
        platform, "scales_the_offset_of_an_image_copy"
    ):
        return partial(_through_a_buffer, lib, function)
    if name == "clEnqueueCopyBufferRect" and _has(platform, "box_copies_crash_on_sub_buffers"):
        return partial(_between_parents, function)
    if name in _BOX_COPIES and _has(platform, "refuses_boxes_near_the_end"):
        return partial(_in_parts, lib, function)
    if name == "clEnqueueMigrateMemObjects" and _has(platform, "sub_buffers_crash_in_migration"):
        return partial(_leaving_sub_buffers, lib, function)
    return function


def _has(platform: cl.Platform, quirk: str) -> bool:
    return any(getattr(quirks.of_device(device), quirk) for device in platform.devices())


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


def _in_parts(lib: Any, copy: Any, *arguments: Any) -> int:
    """A box that is refused is copied without its last plane or row, and that one follows."""
    head, (first, second, region), pitches = arguments[:3], arguments[3:6], arguments[6:10]
    *host, count, waited, event = arguments[10:]
    width, height, depth = region[0], region[1], region[2]
    rows = [pitch or width for pitch in pitches[0::2]]
    planes = [pitch or height * row for pitch, row in zip(pitches[1::2], rows, strict=True)]
    # An origin that counts only bytes leaves the driver the most room.
    starts = [
        origin[0] + origin[1] * row + origin[2] * plane
        for origin, row, plane in zip((first, second), rows, planes, strict=True)
    ]

    def box(starts: list[int], height: int, depth: int, *events: Any) -> int:
        origins, kept = [[start, 0, 0] for start in starts], [0, 0, 0, 0]
        if height > 1 or depth > 1:
            kept[0::2] = rows
        if depth > 1:
            kept[1::2] = planes
        status = int(copy(*head, *origins, [width, height, depth], *kept, *host, *events))
        # Within one buffer, the driver would miss an overlap of two parts.
        is_in_place = not host and head[1] == head[2]
        if status != cl.Status.INVALID_VALUE or height == depth == 1 or is_in_place:
            return status
        done = cl.raw.ffi.new("cl_event *")
        most, last = ((height, depth - 1), (height, 1)) if depth > 1 else ((height - 1, 1), (1, 1))
        if status := box(starts, *most, *events[:2], done):
            return status
        steps = [p * (depth - 1) for p in planes] if depth > 1 else [r * (height - 1) for r in rows]
        ends = [start + step for start, step in zip(starts, steps, strict=True)]
        if status := box(ends, *last, 1, done, events[2]):
            # After a failure the caller lets go of the memory that the first part is using.
            lib.clWaitForEvents(1, done)
        lib.clReleaseEvent(done[0])
        return status

    return box(starts, height, depth, count, waited, event)


def _leaving_sub_buffers(
    lib: Any, migrate: Any, queue: Any, count: int, objects: Any, flags: int, *events: Any
) -> int:
    """A migration only saves time later, so what stays behind gives the same results."""
    moved = [objects[index] for index in range(count)]
    if moved and flags & cl.MemMigrationFlags.HOST:
        moved = [each for each in moved if rt.borrow(cl.Mem, each).associated_memobject is None]
        if not moved:
            return int(lib.clEnqueueMarkerWithWaitList(queue, *events))
    return int(migrate(queue, len(moved), moved or objects, flags, *events))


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
