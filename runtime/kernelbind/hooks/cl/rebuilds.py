"""Builds a program's source once more, with a change that makes a driver tell what it hides."""

from __future__ import annotations

from collections.abc import Sequence

from kernelbind import cl
from kernelbind.hooks.cl import programs


def required_subgroup_size(kernel: cl.Kernel) -> int:
    """Turns that attribute into one that drivers report."""
    disguise = (
        "#define reqd_work_group_size(x, y, z) unused\n"
        "#define intel_reqd_sub_group_size(n) __reqd_work_group_size__(n, 1, 1)\n"
    )
    device = kernel.program.devices[0]
    units = [
        unit._replace(code=disguise + unit.code) if isinstance(unit.code, str) else unit
        for unit in programs.units(kernel.program)
    ]
    twin = cl.Kernel(built(kernel.context, device, units), kernel.function_name)
    return twin.compile_work_group_size(device)[0]


def with_argument_info(program: cl.Program) -> cl.Program:
    """Gives a parameter to each kernel that has none."""
    units = [
        unit._replace(code=programs.NO_PARAMETERS.sub(r"\1int kernelbind_unused", str(unit.code)))
        for unit in programs.units(program)
    ]
    return built(program.context, program.devices[0], units)


def declares(context: cl.Context, device: cl.Device, unit: programs.Unit, kernel: str) -> bool:
    """If it does, the kernel's name can't be given to a type."""
    try:
        _compiled(context, device, unit._replace(code=f"{unit.code!s}\n\ntypedef int {kernel};"))
    except cl.Error:
        return True
    return False


def built(context: cl.Context, device: cl.Device, units: Sequence[programs.Unit]) -> cl.Program:
    if len(units) > 1 or units[0].headers:
        parts = [_compiled(context, device, unit) for unit in units]
        return context.link_program(parts, device_list=[device])
    program = _program(context, units[0].code)
    program.build(f"{units[0].options} -w", device_list=[device])
    return program


def _program(context: cl.Context, code: str | bytes) -> cl.Program:
    program = (
        context.create_program_with_source(code)
        if isinstance(code, str)
        else context.create_program_with_il(code)
    )
    programs.IS_PROBE.set(program, True)
    return program


def _compiled(context: cl.Context, device: cl.Device, unit: programs.Unit) -> cl.Program:
    program = _program(context, unit.code)
    program.compile(
        f"{unit.options} -w",
        device_list=[device],
        input_headers=[_program(context, text) for _, text in unit.headers],
        header_include_names=[name for name, _ in unit.headers],
    )
    return program
