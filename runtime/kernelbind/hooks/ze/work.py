"""Holds what a command uses for as long as the device may use it.

A regular list holds its things until it is reset or destroyed. A command queue or an immediate list
holds them until its commands are done, and is itself held meanwhile.
"""

from __future__ import annotations

import math
from collections.abc import Iterable

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import InUseError
from kernelbind.hooks.ze import mutable, queues, quirks
from kernelbind.hooks.ze.queues import RUNS, CommandQueueTracker, queue_synchronize
from kernelbind.runtime.references import if_open, resource
from kernelbind.runtime.tracker import Tracker

_RESET_SECONDS = 1.0
_IN_ORDER = 2
_SIGNALLED = rt.Fact[list[bool]]()
ORDER = rt.Fact[tuple[bool, bool]]()
"""Whether an immediate list that we created is in order, and whether it is synchronous."""

tracker: Tracker = queues.tracker


def sweep() -> None:
    tracker.sweep()


def note_waited(waited_for: rt.Handle, status: int) -> None:
    """The queue that was waited for comes first, or that which was given the event or the fence."""
    held = if_open(waited_for)
    if status == 0 and tracker.busy:
        if held is not None:
            if held.tracker is not None and held.tracker.synchronize is None:
                _confirm_idle(held)
            tracker.settle((held.last_queue and held.last_queue()) or held)
        tracker.sweep()


def _confirm_idle(commands: rt.Resource) -> None:
    """The driver's answer can't be trusted, so the list's markers must show that it is done."""
    if commands.destroy is not None:
        commands.tracker.becomes_idle(commands, math.inf)


def note_queue(queue: ze.CommandQueue, device: ze.Device, desc: rt.Span) -> None:
    held = resource(queue)
    held.tracker = CommandQueueTracker(held, queue_synchronize(held), (resource(device), desc))


def note_immediate(commands: ze.CommandList, desc: rt.Span) -> None:
    held, c = resource(commands), desc.pointer
    is_in_order = c.flags & _IN_ORDER
    held.facts()[ORDER] = bool(is_in_order), c.mode == held.lib.ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS
    if c.mode == held.lib.ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS:
        held.tracker = CommandQueueTracker(held, None, is_synchronous=True)
    elif not is_in_order and quirks.of(commands).reports_a_timeout_as_success:
        held.tracker = CommandQueueTracker(held, None)
    tracker.of(held)


def require_closable(commands: ze.CommandList) -> None:
    is_immediate = tracker.of(resource(commands)) is not None
    if is_immediate and quirks.of(commands).drops_a_closed_immediate_list:
        raise ValueError(
            "This CommandList is immediate, and once closed this driver would not run it"
        )


def note_fence(lists: Iterable[ze.CommandList], fence: ze.Fence | None = None) -> None:
    """A fence shows that a list is done while its queue is busy with later ones."""
    signaller = None if fence is None else if_open(fence)
    if signaller is None:
        return
    signalled: list[bool] = []
    signaller.facts()[_SIGNALLED] = signalled
    for handle in lists:
        commands = if_open(handle)
        if commands is not None and commands.fact(RUNS) is not None:
            commands.fact(RUNS)[commands.last_queue] = signalled


def note_signalled(fence: ze.Fence, status: int) -> None:
    held = if_open(fence)
    signalled = None if held is None else held.fact(_SIGNALLED)
    if status == 0 and signalled == []:
        signalled.append(True)
    note_waited(fence, status)


def require_idle(commands: ze.CommandList) -> None:
    """Before a reset, or a change."""
    held = resource(commands)
    runs = held.fact(RUNS)
    if not runs and held.tracker is None:
        return
    others = [name() for name, signalled in list(runs.items()) if not signalled] if runs else []
    for queue in (held, *others):
        own = None if queue is None or tracker.settle(queue) else tracker.busy.get(queue)
        if own is None or not (queue is held or any([held in kept for kept in own.held(queue)])):  # noqa: C419
            continue
        if not own.becomes_idle(queue, _RESET_SECONDS):
            raise InUseError("This CommandList may still be running: synchronize first")


def note_reset(commands: ze.CommandList) -> None:
    held = resource(commands)
    held.let_go()
    if ids := held.fact(mutable.IDS):
        ids.clear()
    for name in held.facts().pop(RUNS, ()) if held.fact(RUNS) else ():
        if (queue := name()) is not None:
            tracker.settle(queue)


def note_clone(clone: ze.CommandList) -> None:
    """It must outlast a reset of its source."""
    held = resource(clone)
    source = held.parents[0]
    assert isinstance(source, rt.Resource)
    held.keep(list(source.kept.values()))
