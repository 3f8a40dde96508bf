"""Finds out what a kernel declares of its arguments: from its SPIR-V, or from the driver."""

from __future__ import annotations

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import programs, type_probe
from kernelbind.runtime.opencl_c import listed_argument

_KERNELS = rt.Fact[dict[str, tuple[rt.KernelArgument, ...]]]()


@rt.remembered
def of_kernel(kernel: cl.Kernel) -> tuple[rt.KernelArgument, ...]:
    program, name = kernel.program, kernel.function_name
    known = _KERNELS.setdefault(program, {})
    units = programs.units(program)
    for unit in units:
        if unit.module and name in unit.module.kernels:
            return unit.module.kernels[name]
    # A rebuild with other options may change a kernel's declaration.
    key = f"{name} {[unit.options for unit in units]}"
    if key not in known:
        known[key] = _with_probed_types(kernel, _from_driver(kernel))
    return known[key]


def _from_driver(kernel: cl.Kernel) -> list[rt.KernelArgument]:
    if kernel.num_args and programs.refuses_argument_info(kernel.program):
        kernel = type_probe.with_argument_info(kernel)
    try:
        return [_argument(kernel, position) for position in range(kernel.num_args)]
    except NotAvailableError as failure:
        raise NotAvailableError(
            f"The driver won't tell the arguments of {kernel.function_name}, so they can't be "
            "checked. Build the program from source or SPIR-V, or use set_arg_unchecked."
        ) from failure


def _argument(kernel: cl.Kernel, position: int) -> rt.KernelArgument:
    return listed_argument(
        position,
        kernel.arg_name(position),
        kernel.arg_type_name(position).strip(),
        kernel.arg_address_qualifier(position).name,
        kernel.arg_access_qualifier(position).name,
        kernel.arg_type_qualifier(position).name or "",
    )


def _with_probed_types(
    kernel: cl.Kernel, arguments: list[rt.KernelArgument]
) -> tuple[rt.KernelArgument, ...]:
    unknown = sorted({a.type_name for a in arguments if a.kind == "value" and not a.value_type})
    found = type_probe.measure(kernel, unknown) if unknown else {}
    for position, argument in enumerate(arguments):
        meaning = found.get(argument.type_name) if argument.kind == "value" else None
        if isinstance(meaning, str):
            arguments[position] = argument._replace(kind=meaning)
        elif meaning:
            arguments[position] = argument._replace(value_type=meaning)
    return tuple(arguments)


def with_pointee_types(kernel: cl.Kernel) -> tuple[rt.KernelArgument, ...]:
    """Also measures the typedefs and structs that are pointed to, which takes another build."""
    arguments = of_kernel(kernel)
    targets = {
        argument.position: argument.type_name.removesuffix("*").strip()
        for argument in arguments
        if argument.kind in ("global", "constant") and not argument.value_type
    }
    names = sorted(set(targets.values()) - {"void"})
    found = type_probe.measure(kernel, names) if names else {}
    meanings = (found.get(targets.get(argument.position, "")) for argument in arguments)
    return tuple(
        argument._replace(value_type=meaning) if isinstance(meaning, rt.ValueType) else argument
        for argument, meaning in zip(arguments, meanings, strict=True)
    )
