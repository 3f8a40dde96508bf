"""All that kernelbind.compute may ask of OpenCL's hooks, beyond the typed layer."""

from __future__ import annotations

from collections.abc import Sequence

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.hooks.cl import allocations, declarations, events, programs
from kernelbind.hooks.cl.arguments import binder_of
from kernelbind.hooks.cl.events import tracker_of
from kernelbind.hooks.cl.nd_ranges import NDRange
from kernelbind.hooks.cl.platforms import has_extension
from kernelbind.hooks.cl.subgroups import overlooked_size
from kernelbind.hooks.cl.versions import parse as parse_version

__all__ = [
    "NDRange",
    "binder_of",
    "has_extension",
    "lent_origin",
    "may_be_in_use",
    "note_restored",
    "overlooked_size",
    "parse_version",
    "tracker_of",
]


def note_restored(
    program: cl.Program, source: str, options: str, kernels: dict[str, declarations.Declared]
) -> None:
    """Tells what a program from a binary was built from, and what its kernels declare."""
    programs.note_origin(program, source, options)
    declarations.KERNELS.set(program, kernels)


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
