"""Builds a program's source once more, with a change that makes a driver tell what it hides."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from kernelbind import cl
from kernelbind.hooks.cl import programs

if TYPE_CHECKING:
    from kernelbind.kernels.preprocessor import Preprocessed


def required_subgroup_size(kernel: cl.Kernel) -> int:
    """Turns that attribute into one that drivers report."""
    disguise = (
        "#define reqd_work_group_size(x, y, z) unused\n"
        "#define intel_reqd_sub_group_size(n) __reqd_work_group_size__(n, 1, 1)\n"
    )
    device = programs.built_for(kernel.program)[0]
    units = [
        unit._replace(code=disguise + unit.code) if isinstance(unit.code, str) else unit
        for unit in _units_as_built(kernel.program)
    ]
    twin = cl.Kernel(built(kernel.context, device, units), kernel.function_name)
    return twin.compile_work_group_size(device)[0]


def with_argument_info(program: cl.Program) -> cl.Program:
    """Gives a parameter to each kernel that has none."""
    units = [
        unit._replace(code=programs.NO_PARAMETERS.sub(r"\1int kernelbind_unused", unit.code))
        if isinstance(unit.code, str)
        else unit
        for unit in _units_as_built(program)
    ]
    return built(program.context, programs.built_for(program)[0], units)


def _units_as_built(program: cl.Program) -> list[programs.Unit]:
    return [as_built(unit, programs.built_for(program)[0]) for unit in programs.units(program)]


def as_built(unit: programs.Unit, device: cl.Device) -> programs.Unit:
    """If a file that it includes has changed, the unit gets that file's earlier text."""
    if unit.snapshot is None or unit.snapshot.is_current():
        return unit
    return unit._replace(code=preprocessed(unit, device).flattened)


def preprocessed(unit: programs.Unit, device: cl.Device) -> Preprocessed:
    # Most programs never need this module.
    from kernelbind.kernels.preprocessor import Preprocessed

    assert unit.snapshot
    return Preprocessed(unit.snapshot, programs.usual_macros(device, unit.options))


def built(context: cl.Context, device: cl.Device, units: Sequence[programs.Unit]) -> cl.Program:
    is_linked = len(units) > 1 or units[0].headers or isinstance(units[0].code, cl.Program)
    return repeated(context, [device], [*map(_quiet, units)], "" if is_linked else None)


def repeated(
    context: cl.Context,
    devices: Sequence[cl.Device],
    units: Sequence[programs.Unit],
    link_options: str | None,
) -> cl.Program:
    """Without ``link_options`` there is one unit, which is built in one step."""
    if link_options is not None:
        parts = [_compiled(context, devices, unit) for unit in units]
        return context.link_program(parts, device_list=devices, options=link_options)
    program = _program(context, units[0])
    program.build(units[0].options, device_list=devices)
    return program


def _quiet(unit: programs.Unit) -> programs.Unit:
    return unit._replace(options=f"{unit.options} -w")


def _program(context: cl.Context, unit: programs.Unit) -> cl.Program:
    if isinstance(unit.code, str):
        program = context.create_program_with_source(unit.code)
    else:
        program = context.create_program_with_il(cast(bytes, unit.code))
    for spec_id, value in unit.constants:
        program.set_specialization_constant(spec_id, value)
    programs.IS_PROBE.set(program, True)
    return program


def _compiled(context: cl.Context, devices: Sequence[cl.Device], unit: programs.Unit) -> cl.Program:
    if isinstance(unit.code, cl.Program):
        return unit.code
    program = _program(context, unit)
    program.compile(
        unit.options,
        device_list=devices,
        input_headers=[_program(context, programs.Unit(text)) for _, text in unit.headers],
        header_include_names=[name for name, _ in unit.headers],
    )
    return program
