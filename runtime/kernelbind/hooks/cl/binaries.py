"""Reads a program's binaries, and keeps PoCL from spoiling its program-scope variables."""

from __future__ import annotations

from collections.abc import Iterable

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import programs, quirks, rebuilds, versions
from kernelbind.kernels.includes import may_include

# Each query of a program is held against these, and an enum's member is slow to look up.
_BINARY_SIZES, _BINARIES = 0x1165, 0x1166
_GIVEN = rt.Fact[list[bytes]]()


def read(program: cl.Program) -> list[bytes]:
    if not _would_lose_variables(program):
        return programs.binaries(program)
    return list(_GIVEN.get(program) or programs.binaries(_twin(program)))


def sizes(program: cl.Program) -> list[int]:
    return list(programs.once_per_build(program, _sizes))


def _sizes(program: cl.Program) -> list[int]:
    if _would_lose_variables(program):
        return [len(binary) for binary in read(program)]
    return programs.binary_sizes(program)


def check_selector(program: cl.Program, selector: int) -> None:
    if selector == _BINARIES:
        raise ValueError("param_name: BINARIES can't be read as bytes; use Program.binaries")
    if selector == _BINARY_SIZES and _would_lose_variables(program):
        raise NotAvailableError(
            "The driver would lose this program's variables; use Program.binary_sizes"
        )


def check_rebuild(program: cl.Program) -> None:
    if quirks.of_context(program.context).rebuild_frees_variables and _has_variables(program):
        raise NotAvailableError(
            "The driver corrupts memory if a program with program-scope variables is built again; "
            "create another program"
        )


def note_given(program: cl.Program, devices: Iterable[cl.Device], given: Iterable[rt.Span]) -> None:
    if quirks.of_context(program.context).binaries_lose_variables:
        found = dict(zip(map(programs.listed_as, devices), map(rt.contents, given), strict=True))
        _GIVEN.set(program, [found[programs.listed_as(device)] for device in program.devices])


def note_built(program: cl.Program) -> None:
    """The twin is built at once if it reads files, since those may change later."""
    sources = (unit.code for unit in programs.units(program) if isinstance(unit.code, str))
    if _would_lose_variables(program) and any(map(may_include, sources)):
        _twin(program)


def _would_lose_variables(program: cl.Program) -> bool:
    is_affected = quirks.of_context(program.context).binaries_lose_variables
    return is_affected and not programs.IS_PROBE.get(program) and _has_variables(program)


def _has_variables(program: cl.Program) -> bool:
    """PoCL files the size under a device's place in the last build's list, so all are asked."""
    return any(
        program.build_status(device) == cl.BuildStatus.SUCCESS
        and program.binary_type(device) == cl.ProgramBinaryType.EXECUTABLE
        and program.build_global_variable_total_size(device)
        for device in program.devices
        if versions.parse(device.version).major >= 2
    )


@rt.remembered
def _twin(program: cl.Program) -> cl.Program:
    """The same program once more. It never runs, so it can be asked."""
    units = programs.units(program)
    if not units and (code := program.source or program.il):
        units = (programs.Unit(code, None, program.build_options(program.devices[0])),)
    if not units:
        raise NotAvailableError(
            "The driver would lose this program's variables, and what it was made from is not known"
        )
    devices, link_options = programs.built_for(program), programs.LINK_OPTIONS.get(program)
    return rebuilds.repeated(program.context, devices, units, link_options)
