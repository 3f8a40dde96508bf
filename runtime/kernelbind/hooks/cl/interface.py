"""All that kernelbind.compute may ask of OpenCL's hooks, beyond the typed layer."""

from __future__ import annotations

from collections.abc import Sequence

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.hooks.cl import allocations, declarations, events, programs, type_probe
from kernelbind.hooks.cl.arguments import binder_of
from kernelbind.hooks.cl.events import tracker_of
from kernelbind.hooks.cl.nd_ranges import NDRange
from kernelbind.hooks.cl.platforms import has_extension
from kernelbind.hooks.cl.subgroups import overlooked_size
from kernelbind.hooks.cl.versions import parse as parse_version
from kernelbind.kernels.type_tables import Kernels, table_of

__all__ = [
    "NDRange",
    "binder_of",
    "declared_kernels",
    "has_extension",
    "lent_origin",
    "may_be_in_use",
    "note_restored",
    "overlooked_size",
    "parse_version",
    "tracker_of",
]


def note_restored(program: cl.Program, source: str, options: str, kernels: Kernels) -> None:
    """Tells what a program from a binary was built from, if known, and what its kernels declare."""
    if source:
        programs.note_origin(program, source, options)
    declarations.KERNELS.set(program, kernels)
    if (table := table_of(kernels)) and table.found is None and source:
        table.measure = type_probe.measurer(program, 0)


def declared_kernels(program: cl.Program) -> Kernels:
    """Unlike ``Kernel.arguments``, this measures no type."""
    units = programs.units(program)
    return (
        units[0].module.kernels if units and units[0].module else declarations.of_program(program)
    )


def lent_origin(context: cl.Context) -> rt.Origin:
    """With this origin, host memory counts as shared virtual memory of the context."""
    return rt.Origin(allocations.SVM, int(context), 0, True)


def may_be_in_use(spans: Sequence[rt.Span]) -> bool:
    """Whether a command that may still run could use any of this host memory."""
    for kept in events.pending().held():
        for thing in list(kept.values()):
            if not isinstance(thing, rt.Span) or any(rt.overlap(thing, each) for each in spans):
                return True
    return False
