"""Tells when commands complete."""

from __future__ import annotations

import weakref
from collections.abc import Iterable

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.runtime.cdata import ffi

_EXECUTION_STATUS = 0x11D3
_ABANDONED = -1
_user_events: weakref.WeakSet[rt.Resource] = weakref.WeakSet()


def is_done(event: rt.Resource) -> bool:
    """A command that failed has a negative status, and is done too."""
    state = ffi.new("int32_t *")
    failure = event.lib.clGetEventInfo(event.pointer, _EXECUTION_STATUS, 4, state, ffi.NULL)
    return not failure and state[0] <= 0


def wait(event: rt.Resource) -> None:
    event.lib.clWaitForEvents(1, [event.pointer])


def sweep(waited_for: Iterable[cl.Event] = ()) -> None:
    cl.Event._api.pending.sweep(*filter(None, (event._resource for event in waited_for)))


def note_user_event(event: cl.Event) -> None:
    _user_events.add(event._use())


def fail_unset_user_events() -> None:
    """At exit nobody is left to set them, and what waits for them would hold the exit up."""
    for event in list(_user_events):
        if event.process.is_current and not is_done(event):
            event.lib.clSetUserEventStatus(event.pointer, _ABANDONED)
