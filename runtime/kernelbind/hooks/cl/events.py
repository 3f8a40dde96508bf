"""Tells when commands complete, and waits for them in a way that Ctrl-C can end."""

from __future__ import annotations

import contextlib
import sys
import weakref
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import ClosedError
from kernelbind.runtime.cdata import ffi

_EXECUTION_STATUS = 0x11D3
_ABANDONED = -1
_user_events: weakref.WeakSet[rt.Resource] = weakref.WeakSet()
_watched: weakref.WeakKeyDictionary[rt.Resource, Callable[[Any], None]] = (
    weakref.WeakKeyDictionary()
)


def pending() -> rt.Pending:
    found: rt.Pending = rt.api_of(cl.Event).pending
    return found


def is_done(event: rt.Resource) -> bool:
    """A command that failed has a negative status, and is done too."""
    return _is_done(event.lib, event.pointer)


def _is_done(lib: Any, event: Any) -> bool:
    state = ffi.new("int32_t *")
    return not lib.clGetEventInfo(event, _EXECUTION_STATUS, 4, state, ffi.NULL) and state[0] <= 0


def wait(event: rt.Resource) -> None:
    _await(event)
    event.lib.clWaitForEvents(1, [event.pointer])


def _await(event: rt.Resource) -> None:
    """Afterwards the driver's own wait, which is deaf to signals, returns at once."""
    if not is_done(event) and rt.hears_signals():
        for queue in event.parents[:1]:
            if isinstance(queue, rt.Resource) and _is_queue(queue):
                event.lib.clFlush(queue.pointer)
        rt.wait_aside(lambda: is_done(event), lambda: event.lib.clWaitForEvents(1, [event.pointer]))


def _is_queue(resource: rt.Resource) -> bool:
    return resource.has_type(cl.raw.ffi.typeof("cl_command_queue"))


def await_all(events: Sequence[cl.Event]) -> None:
    for event in events:
        _await(rt.resource(event))


def may_be_busy(handle: cl.CommandQueue) -> bool:
    """It knows nothing of another library's commands."""
    queue = rt.resource(handle)
    return bool(queue.has_unseen or (pending().busy and pending().running_on(queue)))


def await_queue(handle: cl.CommandQueue) -> None:
    queue = rt.resource(handle)
    if not rt.hears_signals():
        return
    if queue.has_unseen:
        _await_marker(queue)
        queue.has_unseen = False
        return
    for event in pending().running_on(queue):
        _await(event)


def _await_marker(queue: rt.Resource) -> None:
    lib, marker = queue.lib, cl.raw.ffi.new("cl_event *")
    try:
        if not lib.clEnqueueMarker(queue.pointer, marker):
            lib.clFlush(queue.pointer)
            rt.wait_aside(lambda: _is_done(lib, marker[0]), lambda: lib.clFinish(queue.pointer))
    finally:
        if marker[0]:
            lib.clReleaseEvent(marker[0])


def note_unseen(queue: cl.CommandQueue) -> None:
    """For a command that has no event."""
    rt.resource(queue).has_unseen = True


def mark_if_missing(queue: cl.CommandQueue, waited: Sequence[cl.Event], event: cl.Event) -> None:
    """Intel's CPU runtime gives no event for a fill of no bytes."""
    if not int(event):
        resource, held = rt.resource(queue), [rt.resource(each) for each in waited]
        name = "clEnqueueMarkerWithWaitList"
        mark = partial(getattr(resource.lib, name), resource.pointer, len(held), rt.pointers(held))
        pending().reissue(event, lambda written: rt.api_of(queue).check(mark(written), name))


def note_finished(queue: cl.CommandQueue) -> None:
    # Another thread may have closed it meanwhile.
    with contextlib.suppress(ClosedError):
        pending().finished(rt.resource(queue))


def sweep(waited_for: Sequence[cl.Event] = ()) -> None:
    resources: list[rt.Resource] = []
    with contextlib.suppress(ClosedError):
        resources += map(rt.resource, waited_for)
    _note_completed(resources)


def _note_completed(resources: Sequence[rt.Resource]) -> None:
    pending().completed(resources)
    # NVIDIA's wait reports success for a user event that has failed.
    for resource in resources if _user_events else ():
        if (
            resource in _user_events
            and rt.handle_of(cl.Event, resource).command_execution_status < 0
        ):
            status = cl.Status.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
            raise rt.failure(cl.Error, status, "clWaitForEvents")


def note_user_event(event: cl.Event) -> None:
    _user_events.add(rt.resource(event))
    rt.on_last_close(event, _abandon)


def _abandon(event: rt.Resource) -> None:
    """Nobody is left to set a user event, and what waits for it would wait for ever."""
    if event.process.is_current and not is_done(event):
        event.lib.clSetUserEventStatus(event.pointer, _ABANDONED)


def watch(queue: rt.Resource) -> None:
    """The fast path keeps no record of its launches, so a marker stands for them at the end."""
    if queue in _watched or queue.destroy is None:
        return
    lib, release, commands, cls = queue.lib, queue.destroy, pending(), cl.Event
    enqueue_marker, new = lib.clEnqueueMarker, cl.raw.ffi.new

    def mark(pointer: Any) -> None:
        if not sys.is_finalizing():
            written = new("cl_event *")
            marker = commands.begin(cls, written, rt.Resource(None, lib, None))
            if enqueue_marker(pointer, written):
                commands.withdraw(marker, written)

    def destroy(pointer: Any) -> None:
        try:
            mark(pointer)
        finally:
            release(pointer)

    queue.destroy, _watched[queue] = destroy, mark


def prepare_exit() -> None:
    for event in list(_user_events):
        _abandon(event)
    for queue, mark in list(_watched.items()):
        if queue.process.is_current:
            mark(queue.pointer)


rt.share("cl", await_one=_await, note_completed=_note_completed, note_finished=note_finished)
