"""Finds out what a program's kernels declare, from its SPIR-V or from the driver.

That is done when it is built, since the files that it includes may change or be gone later.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterable

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import Error, NotAvailableError
from kernelbind.hooks.cl import programs, rebuilds, type_probe
from kernelbind.hooks.cl.probe_kernel import Meaning
from kernelbind.kernels import KernelArgument
from kernelbind.kernels.opencl_c import base_name, listed_argument

Declared = tuple[KernelArgument, ...]
KERNELS = rt.Fact[dict[str, Declared]]()


def note_built(program: cl.Program, callback: object = None) -> None:
    """A build that has a callback may still be running. Then its first kernel asks."""
    KERNELS.set(program, {})
    has_source = any(isinstance(unit.code, str) for unit in programs.units(program))
    if callback is None and has_source and not programs.IS_PROBE.get(program):
        # What fails here, as for a library, is tried again and raised when a kernel needs it.
        with contextlib.suppress(Error):
            KERNELS.set(
                program, _of_program(program, filter(None, program.kernel_names.split(";")))
            )


@rt.remembered
def of_kernel(kernel: cl.Kernel) -> Declared:
    name, held = kernel.function_name, rt.resource(kernel).parents
    try:
        program = rt.handle_of(cl.Program, held[0]) if _is_program(held) else kernel.program
    except cl.Error:
        # Another library has released it, after which Intel's runtime disowns it.
        return _listed(kernel, kernel.num_args)
    known, units = KERNELS.setdefault(program, {}), programs.units(program)
    for unit in units:
        if unit.module and name in unit.module.kernels:
            return unit.module.kernels[name]
    if not units:
        return known.get(name) or _listed(kernel, kernel.num_args)
    if name not in known:
        known |= _of_program(program, [name])
    return known[name]


def _is_program(parents: list[object]) -> bool:
    first = next(iter(parents), None)
    return isinstance(first, rt.Resource) and first.has_type(cl.raw.ffi.typeof("cl_program"))


def _of_program(program: cl.Program, names: Iterable[str]) -> dict[str, Declared]:
    is_mute = programs.refuses_argument_info(program)
    told = rebuilds.with_argument_info(program) if is_mute else program
    listed = {
        name: _listed(cl.Kernel(told, name), cl.Kernel(program, name).num_args) for name in names
    }
    # One measurement serves all the kernels of one source.
    groups = [[name] for name in listed] if programs.units(program)[1:] else [list(listed)]
    for group in groups:
        arguments = (argument for name in group for argument in listed[name])
        unknown = sorted({base_name(a.type_name) for a in arguments if _is_unknown(a)} - {"void"})
        found = type_probe.measure(program, group[0], unknown) if unknown else {}
        listed |= {name: tuple(_measured(a, found) for a in listed[name]) for name in group}
    return listed


def _is_unknown(argument: KernelArgument) -> bool:
    return argument.kind in ("value", "global", "constant") and not argument.value_type


def _measured(argument: KernelArgument, found: dict[str, Meaning]) -> KernelArgument:
    meaning = found.get(base_name(argument.type_name)) if _is_unknown(argument) else None
    if isinstance(meaning, str):
        return argument._replace(kind=meaning)
    return argument._replace(value_type=meaning) if meaning else argument


def _listed(kernel: cl.Kernel, count: int) -> Declared:
    try:
        return tuple(_argument(kernel, position) for position in range(count))
    except NotAvailableError:
        return tuple(KernelArgument(at, "", "unknown", "of unknown type") for at in range(count))


def _argument(kernel: cl.Kernel, position: int) -> KernelArgument:
    return listed_argument(
        position,
        kernel.arg_name(position),
        kernel.arg_type_name(position).strip(),
        kernel.arg_address_qualifier(position).name,
        kernel.arg_access_qualifier(position).name,
        kernel.arg_type_qualifier(position).name or "",
    )
