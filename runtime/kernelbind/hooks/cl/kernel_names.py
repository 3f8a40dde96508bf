"""Gives kernels and their arguments the source's names, where the driver has changed those."""

from __future__ import annotations

from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.hooks.cl import programs, quirks

_PREFIX = "_cl_"


def of_program(program: cl.Program) -> str:
    listed = programs.once_per_build(program, _listed)
    if _PREFIX not in listed:
        return listed
    return ";".join(_declared(program, name) for name in listed.split(";"))


@rt.remembered
def of_kernel(kernel: cl.Kernel) -> str:
    return _within(kernel, rt.decode(kernel.get_info(cl.KernelInfo.FUNCTION_NAME)))


def of_argument(kernel: cl.Kernel, position: int) -> str:
    return _within(kernel, kernel.arg_name(position))


def _within(kernel: cl.Kernel, name: str) -> str:
    return _declared(kernel.program, name) if name.startswith(_PREFIX) else name


def for_driver(program: cl.Program, name: Any) -> rt.Span:
    given = rt.terminated(name, "kernel_name")
    if _may_rename(program):
        try:
            listed = programs.once_per_build(program, _listed).split(";")
        except cl.Error:
            # The program is not built, which the call itself will report.
            return given
        if name not in listed and _PREFIX + name in listed:
            return rt.terminated(_PREFIX + name, "kernel_name")
    return given


def _listed(program: cl.Program) -> str:
    return rt.decode(program.get_info(cl.ProgramInfo.KERNEL_NAMES))


def _declared(program: cl.Program, name: str) -> str:
    """C reserves names with the prefix, but a source may use one all the same."""
    is_renamed = _may_rename(program) and name not in program.source
    return name.removeprefix(_PREFIX) if is_renamed else name


@rt.remembered
def _may_rename(program: cl.Program) -> bool:
    return quirks.of_context(program.context).prefixes_built_in_names
