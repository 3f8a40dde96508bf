"""All that kernelbind.compute may ask of Level Zero's hooks, beyond the typed layer."""

from __future__ import annotations

from typing import NamedTuple

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import Error
from kernelbind.hooks.ze import binaries, drivers, modules, pointer_probe, queues, timestamps, work
from kernelbind.hooks.ze.arguments import binder_of
from kernelbind.hooks.ze.modules import build_log
from kernelbind.hooks.ze.modules import kernels as declared_kernels
from kernelbind.hooks.ze.quirks import of as quirks_of
from kernelbind.kernels.type_tables import table_of

__all__ = [
    "binder_of",
    "build_log",
    "declared_kernels",
    "has_timestamps",
    "note_restored",
    "origin_of_immediate",
    "quirks_of",
]


class ListOrigin(NamedTuple):
    """What an immediate list was made from, and how it runs its commands."""

    driver: ze.Driver
    device: ze.Device
    context: ze.Context
    is_in_order: bool
    is_synchronous: bool


def origin_of_immediate(commands: ze.CommandList) -> ListOrigin:
    """The driver is asked only about another library's list, since old ones can't answer."""
    held = rt.resource(commands)
    if queues.tracker.of(held) is None:
        raise ValueError("queue is a regular CommandList, and only an immediate one runs commands")
    if (order := work.ORDER.get(held)) is not None:
        context = rt.handle_of(ze.Context, held.parents[0])
        device = rt.handle_of(ze.Device, held.parents[1])
        is_in_order, is_synchronous = order
    else:
        context, device = commands.get_context_handle(), commands.get_device_handle()
        is_in_order, is_synchronous = _is_surely_in_order(commands), False
    driver = rt.borrow(ze.Driver, drivers.locate(rt.resource(device).pointer))
    return ListOrigin(driver, device, context, is_in_order or is_synchronous, is_synchronous)


def _is_surely_in_order(commands: ze.CommandList) -> bool:
    try:
        return ze.CommandQueueFlags.IN_ORDER in commands.immediate_get_flags()
    except Error:
        return False


def has_timestamps(event: ze.Event) -> bool:
    try:
        timestamps.require_timed(event)
    except ValueError:
        return False
    return True


def note_restored(
    module: ze.Module,
    context: ze.Context,
    device: ze.Device,
    source: str,
    options: str,
    kernels: binaries.Kernels,
) -> None:
    """Tells what a module from a binary was built from, if known, and what its kernels declare."""
    modules.DECLARED.set(module, kernels)
    if (table := table_of(kernels)) and table.found is None and source:
        table.measure = pointer_probe.measurer(context, device, source, options)
