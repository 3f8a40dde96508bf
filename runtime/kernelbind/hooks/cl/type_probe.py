"""Asks the driver's compiler what a kernel's typedefs and structs are.

A driver reports only their names, and PoCL accepts a struct of any size and reads past it. So
the program is compiled once more, with a small kernel added that measures them.
"""

from __future__ import annotations

import array
from collections.abc import Sequence

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import Error
from kernelbind.hooks.cl import programs
from kernelbind.runtime.opencl_c import BUILT_IN, OPAQUE

_MEANINGS: dict[str, rt.ValueType | rt.ArgumentKind] = {**BUILT_IN, **OPAQUE}
_ONLY_IF = {
    "half": "defined(cl_khr_fp16)",
    "double": "defined(cl_khr_fp64)",
    "queue_t": "__OPENCL_C_VERSION__ == 200 || defined(__opencl_c_device_enqueue)",
}
_PROBE = "kernelbind_probe"


def measure(kernel: cl.Kernel, names: Sequence[str]) -> dict[str, rt.ValueType | rt.ArgumentKind]:
    """Returns what each type is, or nothing if the source isn't at hand."""
    context, units = kernel.context, programs.units(kernel.program)
    device = kernel.program.devices[0]
    sources = [index for index, unit in enumerate(units) if isinstance(unit.code, str)]
    if len(sources) > 1:
        # Two units may mean different things by one name, so the kernel's own is needed.
        sources = [i for i in sources if _declares(context, device, units[i], kernel.function_name)]
    if not sources:
        return {}
    extended = list(units)
    own = units[sources[0]]
    extended[sources[0]] = own._replace(code=f"{own.code!s}\n\n{_probe_source(names)}")
    try:
        answers = _run(_built(context, device, extended), device, 2 * len(names))
    except Error:
        return {}
    meanings = list(_MEANINGS.values())
    return {
        name: meanings[match - 1] if match else rt.ValueType("struct", size)
        for name, size, match in zip(names, answers[::2], answers[1::2], strict=True)
    }


def required_subgroup_size(kernel: cl.Kernel) -> int:
    """Builds the source once more, with that attribute turned into one that drivers report."""
    disguise = (
        "#define reqd_work_group_size(x, y, z) unused\n"
        "#define intel_reqd_sub_group_size(n) __reqd_work_group_size__(n, 1, 1)\n"
    )
    device = kernel.program.devices[0]
    units = [
        unit._replace(code=disguise + unit.code) if isinstance(unit.code, str) else unit
        for unit in programs.units(kernel.program)
    ]
    twin = cl.Kernel(_built(kernel.context, device, units), kernel.function_name)
    return twin.compile_work_group_size(device)[0]


def with_argument_info(kernel: cl.Kernel) -> cl.Kernel:
    """Builds the source once more, with a parameter for each kernel that has none."""
    units = [
        unit._replace(code=programs.NO_PARAMETERS.sub(rf"\1int {_PROBE}", str(unit.code)))
        for unit in programs.units(kernel.program)
    ]
    twin = _built(kernel.context, kernel.program.devices[0], units)
    return cl.Kernel(twin, kernel.function_name)


def _declares(context: cl.Context, device: cl.Device, unit: programs.Unit, kernel: str) -> bool:
    """If it does, the kernel's name can't be given to a type."""
    try:
        _compiled(context, device, unit._replace(code=f"{unit.code!s}\n\ntypedef int {kernel};"))
    except cl.Error:
        return True
    return False


def _probe_source(names: Sequence[str]) -> str:
    lines = [f"__kernel void {_PROBE}(__global unsigned long *{_PROBE}_out) {{"]
    for index, name in enumerate(names):
        size, match = f"{_PROBE}_out[{2 * index}]", f"{_PROBE}_out[{2 * index + 1}]"
        lines.append(f"{size} = sizeof({name}); {match} = 0;")
        for number, known in enumerate(_MEANINGS, 1):
            lines += [
                f"#if {_ONLY_IF.get(known.rstrip('0123456789'), '1')}",
                f"if (__builtin_types_compatible_p({name}, {known})) {match} = {number};",
                "#endif",
            ]
    return "\n".join([*lines, "}\n"])


def _program(context: cl.Context, code: str | bytes) -> cl.Program:
    if isinstance(code, str):
        return context.create_program_with_source(code)
    return context.create_program_with_il(code)


def _compiled(context: cl.Context, device: cl.Device, unit: programs.Unit) -> cl.Program:
    program = _program(context, unit.code)
    program.compile(
        f"{unit.options} -w",
        device_list=[device],
        input_headers=[_program(context, text) for _, text in unit.headers],
        header_include_names=[name for name, _ in unit.headers],
    )
    return program


def _built(context: cl.Context, device: cl.Device, units: Sequence[programs.Unit]) -> cl.Program:
    if len(units) > 1 or units[0].headers:
        parts = [_compiled(context, device, unit) for unit in units]
        return context.link_program(parts, device_list=[device])
    program = _program(context, units[0].code)
    program.build(f"{units[0].options} -w", device_list=[device])
    return program


def _run(program: cl.Program, device: cl.Device, count: int) -> list[int]:
    answers = array.array("Q", [0] * count)
    buffer = program.context.create_buffer(cl.MemFlags.WRITE_ONLY, 8 * count)
    probe, queue = cl.Kernel(program, _PROBE), cl.CommandQueue(program.context, device)
    probe.set_arg(0, buffer)
    queue.enqueue_nd_range_kernel(probe, (1,))
    queue.enqueue_read_buffer(buffer, answers)
    queue.finish()
    return answers.tolist()
