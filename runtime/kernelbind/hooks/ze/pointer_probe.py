"""Leaves the structs and typedefs of a module from source to a probe, which is built when needed.

SPIR-V has no names for members, and for a pointer only the type by which it was first used.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.hooks.ze import binaries, modules
from kernelbind.kernels import KernelArgument, conditions
from kernelbind.kernels.arguments import Meaning
from kernelbind.kernels.snapshots import Snapshot, take_snapshot
from kernelbind.kernels.type_tables import Measure, TypeTable
from kernelbind.runtime.cdata import ffi

_FEATURES = "cl_khr_fp16", "cl_khr_fp64", "cl_intel_subgroups", "__IMAGE_SUPPORT__"


def learn(module: ze.Module, context: ze.Context, device: ze.Device, desc: rt.Span) -> None:
    if desc.pointer.format != ze.ModuleFormat.OCLC:
        return
    kernels = binaries.kernels_in(module.get_native_binary(), True)
    if any(_is_open(argument) for each in kernels.values() for argument in each):
        source = ffi.buffer(desc.pointer.pInputModule, desc.pointer.inputSize)[:].rstrip(b"\0")
        flags = rt.decode(ffi.string(desc.pointer.pBuildFlags)) if desc.pointer.pBuildFlags else ""
        table = TypeTable(measurer(context, device, source.decode("utf-8-sig", "replace"), flags))
        kernels = {name: tuple(_left_to(table, a) for a in each) for name, each in kernels.items()}
    modules.DECLARED.set(module, kernels)


def _is_open(argument: KernelArgument) -> bool:
    return argument.is_guess or bool(argument.known_type and argument.known_type.kind == "struct")


def _left_to(table: TypeTable, argument: KernelArgument) -> KernelArgument:
    if argument.is_guess:
        return table.adopt(argument._replace(known_type=None, is_guess=False))
    return table.adopt(argument) if _is_open(argument) else argument


def measurer(context: ze.Context, device: ze.Device, source: str, flags: str) -> Measure:
    usual = conditions.usual_macros(flags, 300, _FEATURES)
    # The caller may close the handles that it gave.
    own = rt.handle_of(ze.Context, rt.resource(context))
    target = rt.handle_of(ze.Device, rt.resource(device))
    return functools.partial(
        _measure, own, target, take_snapshot(source, flags, lambda: usual), usual
    )


def _measure(
    context: ze.Context,
    device: ze.Device,
    unit: Snapshot,
    usual: dict[str, int],
    names: Sequence[str],
) -> dict[str, Meaning]:
    # Most programs never need this module.
    from kernelbind.kernels.type_probe import Probe

    def run(code: str, count: int) -> bytes:
        """The binary has the table as it is, so nothing is launched."""
        desc = ze.ModuleDesc(
            format=ze.ModuleFormat.OCLC,
            input_module=code.encode(),
            build_flags=f"{unit.options} -w",
        )
        with ze.Module(context, device, desc) as probe:
            return probe.get_native_binary()

    return Probe(unit, usual, run).measure(names)
