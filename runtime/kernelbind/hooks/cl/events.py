"""Tells when commands complete."""

from __future__ import annotations

import sys
import weakref
from collections.abc import Callable, Sequence
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.runtime.cdata import ffi

_EXECUTION_STATUS = 0x11D3
_ABANDONED = -1
_user_events: weakref.WeakSet[rt.Resource] = weakref.WeakSet()
_watched: weakref.WeakKeyDictionary[rt.Resource, Callable[[Any], None]] = (
    weakref.WeakKeyDictionary()
)


def is_done(event: rt.Resource) -> bool:
    """A command that failed has a negative status, and is done too."""
    state = ffi.new("int32_t *")
    failure = event.lib.clGetEventInfo(event.pointer, _EXECUTION_STATUS, 4, state, ffi.NULL)
    return not failure and state[0] <= 0


def wait(event: rt.Resource) -> None:
    event.lib.clWaitForEvents(1, [event.pointer])


def sweep(waited_for: Sequence[cl.Event] = ()) -> None:
    cl.Event._api.pending.sweep(*filter(None, (event._resource for event in waited_for)))
    # NVIDIA's wait reports success for a user event that has failed.
    for event in waited_for if _user_events else ():
        if event._resource in _user_events and event.command_execution_status < 0:
            raise cl.Error._for(
                cl.Status.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "clWaitForEvents"
            )


def note_user_event(event: cl.Event) -> None:
    _user_events.add(event._use())


def watch(queue: rt.Resource) -> None:
    """The fast path keeps no record of its launches, so a marker stands for them at the end."""
    if queue.cleared or queue.destroy is None:
        return
    lib, release, pending = queue.lib, queue.destroy, cl.Event._api.pending
    enqueue_marker, event_class = lib.clEnqueueMarker, cl.Event

    def mark(pointer: Any) -> None:
        marker = event_class._api.library.ffi.new("cl_event *")
        if not sys.is_finalizing() and not enqueue_marker(pointer, marker):
            pending.hold(rt.Resource(None, lib, None), event_class._own(marker[0], lib)._use())

    def destroy(pointer: Any) -> None:
        mark(pointer)
        release(pointer)

    queue.destroy, queue.cleared, _watched[queue] = destroy, True, mark


def prepare_exit() -> None:
    """Nobody is left to set a user event, and what waits for one would hold the exit up."""
    for event in list(_user_events):
        if event.process.is_current and not is_done(event):
            event.lib.clSetUserEventStatus(event.pointer, _ABANDONED)
    for queue, mark in list(_watched.items()):
        if queue.process.is_current:
            mark(queue.pointer)
