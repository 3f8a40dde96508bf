"""A handle of a queue that puts barriers around each command, or reports it.

A back end uses this in the place of the queue's plain handle only while it needs either.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.compute.devices.backend import Report
from kernelbind.runtime.primitives import Lock

# The word that follows "enqueue" or "submit" in the name of a command. Maps are never reported.
_KINDS = {"nd": "kernel", "read": "read", "write": "write", "copy": "copy", "fill": "fill"}
_MAPS = "map", "unmap"


class _ObservedQueue(cl.CommandQueue):
    detour: cl.CommandQueue | None
    needs_barriers: bool
    plain: cl.CommandQueue
    report: Report | None
    turn: Lock


def queue_of(
    plain: cl.CommandQueue,
    needs_barriers: bool,
    detour: cl.CommandQueue | None,
    report: Report | None,
) -> cl.CommandQueue:
    """``detour`` runs the commands in their turn, if the queue itself can't time them."""
    queue = rt.handle_of(_ObservedQueue, rt.resource(plain))
    queue.plain, queue.needs_barriers, queue.detour = plain, needs_barriers, detour
    queue.report, queue.turn = report, Lock()
    return queue


def _in_order(
    queue: _ObservedQueue, detour: cl.CommandQueue | None, enqueue: Callable[[cl.CommandQueue], Any]
) -> Any:
    """Enqueues a command after all that the queue has, and before all that it gets later."""
    plain = queue.plain
    if detour is None and not queue.needs_barriers:
        return enqueue(plain)
    with queue.turn:
        before = plain.enqueue_barrier_with_wait_list()
        if detour is not None:
            plain.flush()
            detour.enqueue_barrier_with_wait_list(event_wait_list=[before])
        try:
            return enqueue(detour or plain)
        finally:
            after = None
            if detour is not None:
                after = [detour.enqueue_marker()]
                detour.flush()
            plain.enqueue_barrier_with_wait_list(event_wait_list=after)


def _nbytes(method: str, given: tuple[Any, ...], options: dict[str, Any]) -> int:
    if method.endswith("_rect"):
        return int(math.prod(options["region"]))
    sizes = (each.nbytes for each in given if hasattr(each, "nbytes"))
    return int(options.get("size") or next(sizes, 0))


def _observing(method: str, kind: str | None) -> Callable[..., Any]:
    as_asked = getattr(cl.CommandQueue, method)
    with_event = getattr(cl.CommandQueue, method.replace("submit", "enqueue"))

    def observe(queue: _ObservedQueue, *given: Any, **options: Any) -> Any:
        if queue.report is None or kind is None:
            return _in_order(queue, None, lambda target: as_asked(target, *given, **options))
        event = _in_order(queue, queue.detour, lambda target: with_event(target, *given, **options))
        if kind == "kernel":
            queue.report(kind, given[0].function_name, 0, event)
        else:
            queue.report(kind, "", _nbytes(method, given, options), event)
        return event if as_asked is with_event else None

    return observe


for _method in dir(cl.CommandQueue):
    _verb, _word, *_ = *_method.split("_"), ""
    if _verb in ("enqueue", "submit") and (_word in _KINDS or _word in _MAPS):
        setattr(_ObservedQueue, _method, _observing(_method, _KINDS.get(_word)))
