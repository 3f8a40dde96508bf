"""A handle of an immediate list that puts barriers around each command, or reports it.

A back end uses this in the place of the list's plain handle only while it needs either.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.compute.devices.backend import Report
from kernelbind.compute.devices.level_zero.event_source import EventSource
from kernelbind.runtime.primitives import Lock

_COMMANDS = "append_launch_kernel", "append_memory_copy", "append_memory_fill", "append_image_copy"
_ON_THE_DEVICE = ze.Allocation, ze.Image


class _ObservedList(ze.CommandList):
    events: EventSource
    needs_barriers: bool
    report: Report | None
    turn: Lock


def list_of(
    plain: ze.CommandList, needs_barriers: bool, events: EventSource, report: Report | None
) -> ze.CommandList:
    commands = rt.handle_of(_ObservedList, rt.resource(plain))
    commands.needs_barriers, commands.events, commands.report = needs_barriers, events, report
    commands.turn = Lock()
    return commands


def _describe(method: str, given: tuple[Any, ...], size: int | None) -> tuple[str, str, int]:
    """Returns the command's kind, its kernel's name, and its bytes. A copy's target comes first."""
    if "kernel" in method:
        return "kernel", given[0].get_name(), 0
    ends = [each for each in given if hasattr(each, "nbytes") or isinstance(each, ze.Image)]
    if method == "append_memory_copy_region":
        size = given[1].width * given[1].height * (given[1].depth or 1)
    if size is None:
        size = min((each.nbytes for each in ends if hasattr(each, "nbytes")), default=0)
    if "fill" in method:
        return "fill", "", size
    if not isinstance(ends[0], _ON_THE_DEVICE):
        return "read", "", size
    return "copy" if isinstance(ends[-1], _ON_THE_DEVICE) else "write", "", size


def _observing(method: str) -> Callable[..., None]:
    append = getattr(ze.CommandList, method)

    def observe(commands: _ObservedList, *given: Any, **options: Any) -> None:
        if commands.report and options.get("signal_event") is None:
            options["signal_event"] = commands.events.take()
        if not commands.needs_barriers:
            append(commands, *given, **options)
        else:
            with commands.turn:
                commands.append_barrier()
                try:
                    append(commands, *given, **options)
                finally:
                    commands.append_barrier()
        if commands.report:
            commands.report(*_describe(method, given, options.get("size")), options["signal_event"])

    return observe


for _method in dir(ze.CommandList):
    if _method.startswith(_COMMANDS):
        setattr(_ObservedList, _method, _observing(_method))
