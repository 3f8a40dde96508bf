"""Fails a user event that nobody is left to set, since its commands would wait for ever."""

from __future__ import annotations

from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.runtime.references import if_open

# The second is -1, as the unsigned word that C gets.
_COMPLETE, _ABANDONED = 0, 2**32 - 1
# The user events whose status nobody has set. Each leaves when its last handle is closed.
unset: set[rt.Resource] = set()
has_any_failed = False
"""Until one has, a driver that fails commands only for their wait lists has no failed event."""


def note_created(event: cl.Event) -> None:
    unset.add(rt.resource(event))
    rt.on_last_close(event, _abandon)


def note_set(event: cl.Event) -> None:
    unset.discard(if_open(event))


def check_status(event: cl.Event, status: int) -> None:
    global has_any_failed
    has_any_failed |= status < 0
    if status < 0 and _endangered(rt.resource(event)):
        raise NotAvailableError(
            "This driver crashes if a user event fails while a command with a wait list is "
            "pending: PoCL up to 6.0 in any queue, and Intel's in a queue that is out of order, or "
            "if the command waits for several unfinished events. Complete the event instead."
        )


def _endangered(event: rt.Resource) -> list[Any]:
    """Returns the trackers of the queues that would not survive a failure of this event."""
    pending = rt.api_of(cl.Event).pending
    if not pending.busy:
        return []
    busy: Any = pending.askable()
    return [
        own
        for queue, own in busy
        if queue.lib is event.lib and hasattr(own, "quirks")
        if any(
            each.may_be_cancelled and own.crashes_if_cancelled(each) and not own.is_done(each)
            for each in own.inflight_events.copy()
        )
    ]


def _abandon(event: rt.Resource) -> None:
    global has_any_failed
    if event not in unset:
        return
    has_any_failed = True
    unset.discard(event)
    endangered = _endangered(event)
    set_status = rt.c_function(cl.Event, event.lib, "clSetUserEventStatus")
    # The driver refuses this if another library has set the event.
    if not set_status.call(event.address, _COMPLETE if endangered else _ABANDONED):
        for own in endangered:
            own.note_doomed("A user event was closed before it was set.")


def abandon_all() -> None:
    for event in list(unset):
        if event.process.is_current:
            _abandon(event)
