"""Asks the driver's compiler what a kernel's typedefs and structs are.

A driver reports only their names, and PoCL accepts a struct of any size and reads past it. So
the program is compiled once more, with a small kernel added that measures them.
"""

from __future__ import annotations

import contextlib
import itertools
import re
import struct
from collections.abc import Callable, Iterator, Sequence

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.hooks.cl import programs
from kernelbind.runtime.includes import included
from kernelbind.runtime.opencl_c import ATOMIC, BUILT_IN, OPAQUE

Meaning = rt.ValueType | rt.ArgumentKind
_MEANINGS: dict[str, Meaning] = {**BUILT_IN, **OPAQUE, "bool": rt.ValueType("integer", 1)}
_MEANINGS |= {name: ATOMIC[name] for name in ("atomic_int", "atomic_uint", "atomic_float")}
_HAS_ATOMICS = "__OPENCL_C_VERSION__ >= 200"
# Of a larger struct, this much is compared.
_SEEN_BYTES = 256
_ANSWER_BYTES = 16 + 2 * _SEEN_BYTES
_ONLY_IF = {
    "half": "defined(cl_khr_fp16)",
    "double": "defined(cl_khr_fp64)",
    "queue_t": "__OPENCL_C_VERSION__ == 200 || defined(__opencl_c_device_enqueue)",
}
_PROBE = "kernelbind_probe"
# With this, exactly those types grow that hold a union.
_SWOLLEN_BYTES = 1024
_SWELL_UNIONS = f"#define union union __attribute__((aligned({_SWOLLEN_BYTES})))\n"


def measure(program: cl.Program, kernel: str, names: Sequence[str]) -> dict[str, Meaning]:
    """Returns what each type is. One that has no size, such as an opaque struct, is left out."""
    context, units, device = program.context, programs.units(program), program.devices[0]
    sources = [index for index, unit in enumerate(units) if isinstance(unit.code, str)]
    if len(sources) > 1:
        # Two units may mean different things by one name, so the kernel's own is needed.
        sources = [index for index in sources if _declares(context, device, units[index], kernel)]
    if not sources:
        return {}
    own = units[sources[0]]
    texts = (
        str(own.code),
        *(text for _, text in own.headers),
        *included(str(own.code), own.options).texts,
    )

    def ask(asked: Sequence[str], with_parts: bool, prelude: str = "") -> dict[str, Meaning]:
        extended = list(units)
        extended[sources[0]] = own._replace(
            code=f"{prelude}{own.code!s}\n\n{_probe_source(asked, with_parts)}"
        )
        built = _built(context, device, extended)
        answers = _run(built, device, _ANSWER_BYTES * len(asked)) if asked else b""
        found = (_meaning(answers[index * _ANSWER_BYTES :]) for index in range(len(asked)))
        return {name: meaning for name, meaning in zip(asked, found, strict=True) if meaning}

    found = _each_that_compiles(ask, names)
    structs = {name: each for name, each in found.items() if isinstance(each, rt.ValueType)}
    structs = {name: each for name, each in structs.items() if each.parts}
    if structs and any(re.search(r"\bunion\b", text) for text in texts):
        # An initialiser reaches only a union's first member, and a record may have any other.
        swollen: dict[str, Meaning] = {}
        with contextlib.suppress(cl.Error):
            swollen = ask(list(structs), False, _SWELL_UNIONS)
        for name, each in structs.items():
            if each.size >= _SWOLLEN_BYTES or getattr(swollen.get(name), "size", 0) != each.size:
                found[name] = each._replace(parts=())
    return found


def _each_that_compiles(
    ask: Callable[[Sequence[str], bool], dict[str, Meaning]], names: Sequence[str]
) -> dict[str, Meaning]:
    with contextlib.suppress(cl.Error):
        return ask(names, True)
    # If the source itself no longer compiles, this raises.
    ask([], False)
    found: dict[str, Meaning] = {}
    for name, with_parts in itertools.product(names, [True, False]):
        with contextlib.suppress(cl.Error):
            found |= {} if name in found else ask([name], with_parts)
    return found


def _meaning(answer: bytes) -> Meaning | None:
    size, match = struct.unpack_from("QQ", answer)
    if match or not size:
        return list(_MEANINGS.values())[match - 1] if match else None
    counted, negative = (
        answer[16 + turn * _SEEN_BYTES :][: min(size, _SEEN_BYTES)] for turn in (0, 1)
    )
    return rt.ValueType("struct", size, 1, tuple(_parts(counted, negative)))


def _parts(counted: bytes, negative: bytes) -> Iterator[rt.Part]:
    """Reads a struct whose numbers were all set to 1, and then all to -1. Padding is zero."""
    at = 0
    while at < len(counted):
        floats = (
            struct.calcsize(code)
            for code in "dfe"
            if counted[at:].startswith(struct.pack(code, 1))
            and negative[at:].startswith(struct.pack(code, -1))
        )
        if counted[at] == 1:
            # It goes on while -1 has all its bits, and no next number starts.
            wide = (
                w
                for w in (8, 4, 2)
                if negative[at : at + w] == b"\xff" * w and not any(counted[at + 1 : at + w])
            )
            part = rt.Part(at, "integer", next(wide, 1))
        elif (width := next(floats, 0)) and not at % width:
            part = rt.Part(at, "float", width)
        else:
            at += 1
            continue
        yield part
        at += part.width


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


def with_argument_info(program: cl.Program) -> cl.Program:
    """Builds the source once more, with a parameter for each kernel that has none."""
    units = [
        unit._replace(code=programs.NO_PARAMETERS.sub(rf"\1int {_PROBE}", str(unit.code)))
        for unit in programs.units(program)
    ]
    return _built(program.context, program.devices[0], units)


def _declares(context: cl.Context, device: cl.Device, unit: programs.Unit, kernel: str) -> bool:
    """If it does, the kernel's name can't be given to a type."""
    try:
        _compiled(context, device, unit._replace(code=f"{unit.code!s}\n\ntypedef int {kernel};"))
    except cl.Error:
        return True
    return False


def _probe_source(names: Sequence[str], with_parts: bool) -> str:
    """An initialiser without braces fills a struct's numbers in turn, whatever their names."""
    lines = ['#pragma clang diagnostic ignored "-Wint-conversion"']
    for index, name in enumerate(names if with_parts else ()):
        for turn, value in enumerate(("1", "-1")):
            values = ", ".join([value] * _SEEN_BYTES)
            lines.append(
                f"__constant struct {{ {name} v; }} {_PROBE}_{index}_{turn} = {{{values}}};"
            )
    lines.append(f"__kernel void {_PROBE}(__global unsigned char *{_PROBE}_out) {{")
    for index, name in enumerate(names):
        start = index * _ANSWER_BYTES
        size, match = (f"*(__global unsigned long *)({_PROBE}_out + {start + at})" for at in (0, 8))
        lines.append(f"{size} = sizeof({name});")
        for number, known in enumerate(_MEANINGS, 1):
            usually = _HAS_ATOMICS if "atomic" in known else "1"
            lines += [
                f"#if {_ONLY_IF.get(known.rstrip('0123456789'), usually)}",
                f"if (__builtin_types_compatible_p({name}, {known})) {match} = {number};",
                "#endif",
            ]
        for turn in range(2 * with_parts):
            at = f"{_PROBE}_at"
            lines.append(
                f"for (unsigned {at} = 0; {at} < sizeof({name}) && {at} < {_SEEN_BYTES}; {at}++) "
                f"{_PROBE}_out[{start + 16 + turn * _SEEN_BYTES} + {at}] = "
                f"((__constant unsigned char *)&{_PROBE}_{index}_{turn})[{at}];"
            )
    return "\n".join([*lines, "}\n"])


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


def _built(context: cl.Context, device: cl.Device, units: Sequence[programs.Unit]) -> cl.Program:
    if len(units) > 1 or units[0].headers:
        parts = [_compiled(context, device, unit) for unit in units]
        return context.link_program(parts, device_list=[device])
    program = _program(context, units[0].code)
    program.build(f"{units[0].options} -w", device_list=[device])
    return program


def _run(program: cl.Program, device: cl.Device, size: int) -> bytes:
    answers = bytearray(size)
    buffer = program.context.create_buffer(cl.MemFlags.COPY_HOST_PTR, host_ptr=answers)
    probe, queue = cl.Kernel(program, _PROBE), cl.CommandQueue(program.context, device)
    probe.set_arg_unchecked(0, struct.pack("P", int(buffer)))
    queue.enqueue_nd_range_kernel(probe, (1,))
    queue.enqueue_read_buffer(buffer, answers)
    queue.finish()
    return bytes(answers)
