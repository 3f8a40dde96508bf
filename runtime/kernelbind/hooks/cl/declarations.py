"""Finds out what a program's kernels declare, from its SPIR-V or from the driver."""

from __future__ import annotations

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import kernel_names, programs, rebuilds, type_probe
from kernelbind.kernels import KernelArgument
from kernelbind.kernels.opencl_c import base_name, listed_argument
from kernelbind.kernels.type_tables import Declared, Kernels, TypeTable

KERNELS = rt.Fact[Kernels | None]()


def note_built(program: cl.Program, callback: object = None) -> None:
    """What an earlier build declared no longer holds."""
    KERNELS.set(program, None)


@rt.remembered
def of_kernel(kernel: cl.Kernel) -> Declared:
    name, held = kernel.function_name, rt.resource(kernel).parents
    try:
        program = rt.handle_of(cl.Program, held[0]) if _is_program(held) else kernel.program
    except cl.Error:
        # Another library has released it, after which Intel's runtime disowns it.
        return _listed(kernel, kernel.num_args)
    units = programs.units(program)
    for unit in units:
        if unit.module and name in unit.module.kernels:
            return unit.module.kernels[name]
    if KERNELS.get(program) is None and not (units and programs.refuses_argument_info(program)):
        listed = _listed(kernel, kernel.num_args)
        if not (units and any(map(_is_unknown, listed))):
            return listed
    return tuple(map(_with_kind, of_program(program)[name]))


def _with_kind(argument: KernelArgument) -> KernelArgument:
    """A typedef may stand for a sampler. A kernel can't run until this argument has a value."""
    meaning = argument.table and argument.kind == "value" and argument.table.meaning(argument)
    return argument._replace(kind=meaning, table=None) if isinstance(meaning, str) else argument


def _is_program(parents: list[object]) -> bool:
    first = next(iter(parents), None)
    return isinstance(first, rt.Resource) and first.has_type(cl.raw.ffi.typeof("cl_program"))


def of_program(program: cl.Program) -> Kernels:
    """For a program from source. Its own types are left to be measured when they are needed."""
    if (known := KERNELS.get(program)) is not None:
        return known
    is_mute = programs.refuses_argument_info(program)
    told = rebuilds.with_argument_info(program) if is_mute else program
    kernels = {
        name: _listed(cl.Kernel(told, name), cl.Kernel(program, name).num_args)
        for name in filter(None, program.kernel_names.split(";"))
    }
    units = programs.units(program)
    for index, unit in enumerate(units):
        names = {name for name, each in kernels.items() if any(map(_is_unknown, each))}
        if names and unit.snapshot:
            # Two units may mean different things by one name, so the kernel's own is needed.
            names &= _functions(program, unit) if units[1:] else names
            table = TypeTable(type_probe.measurer(program, index))
            for name in names:
                kernels[name] = tuple(
                    table.adopt(a) if _is_unknown(a) else a for a in kernels[name]
                )
    KERNELS.set(program, kernels)
    return kernels


def _functions(program: cl.Program, unit: programs.Unit) -> set[str]:
    from kernelbind.kernels.c_declarations import Declarations

    read = rebuilds.preprocessed(unit, programs.built_for(program)[0])
    return Declarations(read.tokens).functions


def _is_unknown(argument: KernelArgument) -> bool:
    is_typed = argument.known_type or argument.table or base_name(argument.type_name) == "void"
    return argument.kind in ("value", "global", "constant") and not is_typed


def _listed(kernel: cl.Kernel, count: int) -> Declared:
    try:
        return tuple(_argument(kernel, position) for position in range(count))
    except NotAvailableError:
        return tuple(KernelArgument(at, "", "unknown", "of unknown type") for at in range(count))


def _argument(kernel: cl.Kernel, position: int) -> KernelArgument:
    return listed_argument(
        position,
        kernel_names.of_argument(kernel, position),
        kernel.arg_type_name(position).strip(),
        kernel.arg_address_qualifier(position).name,
        kernel.arg_access_qualifier(position).name,
        kernel.arg_type_qualifier(position).name or "",
    )
