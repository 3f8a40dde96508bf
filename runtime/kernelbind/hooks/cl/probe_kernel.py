"""The kernel that measures types, and how its answers are read.

An initialiser without braces fills a struct's numbers in turn, whatever their names. Each gets a
value that looks different in each type that it is converted to. Padding stays zero.
"""

from __future__ import annotations

import itertools
import re
import struct
from collections.abc import Mapping
from typing import NamedTuple

from kernelbind import cl
from kernelbind.kernels import ArgumentKind, ValueType, records
from kernelbind.kernels.opencl_c import ATOMIC, BUILT_IN, OPAQUE

Meaning = ValueType | ArgumentKind
_MEANINGS: dict[str, Meaning] = {**BUILT_IN, **OPAQUE, "bool": ValueType("integer", 1)}
_MEANINGS |= {name: ATOMIC[name] for name in ("atomic_int", "atomic_uint", "atomic_float")}
_HAS_ATOMICS = "__OPENCL_C_VERSION__ >= 200"
_ONLY_IF = {
    "half": "defined(cl_khr_fp16)",
    "double": "defined(cl_khr_fp64)",
    "queue_t": "__OPENCL_C_VERSION__ == 200 || defined(__opencl_c_device_enqueue)",
}
_NAME = "kernelbind_probe"
_IN_WORDS = "__attribute__((__aligned__(8)))"
_HEAD = struct.Struct("QQ")
# Swollen unions need more room than the struct itself.
_MOST_COPIED = 16 * records.MOST_BYTES
# They take turns, so that only a vector's lanes are equal.
_VALUES, _END = (0x0807060504030201, 0x0807060504030211), 0xA5
_MACROS = "kernelbind_even", "kernelbind_odd"
SATURATING = "".join(f"#define {macro} 1e30f\n" for macro in _MACROS)
"""With this prelude the compiler gives each integer its largest value, which tells its sign."""
_LOOKS = {
    struct.pack("Q", value)[:width]: records.number("integer", width)
    for value in _VALUES
    for width in (8, 4, 2, 1)
} | {
    struct.pack(code, value): records.number("float", struct.calcsize(code))
    for code, value in (("d", _VALUES[0]), ("f", _VALUES[0]), ("e", float("inf")))
}
_NUMBER = re.compile(b"|".join(map(re.escape, _LOOKS)))


class Answer(NamedTuple):
    size: int
    known_as: Meaning | None
    numbers: list[tuple[int, bytes]]
    """The offset and layout of each number that the initialiser reached."""
    stored: bytes
    is_askew: bool
    """Whether the byte after it was not in its place. Then there are no numbers."""


def source(counts: Mapping[str, int], is_unrolled: bool) -> str:
    """``counts`` has each type's name, and how many of its numbers to fill."""
    lines = ['#pragma clang diagnostic ignored "-Wint-conversion"']
    for macro, value in zip(_MACROS, _VALUES, strict=True):
        lines += [f"#ifndef {macro}", f"#define {macro} {value}L", "#endif"]
    for index, (name, count) in enumerate(counts.items()):
        if count:
            members = f"struct {{ {name} {_NAME}_value; }} {_NAME}_braces; uchar {_NAME}_end;"
            holder = f"struct {_IN_WORDS} {{ {members} }}"
            values = ",".join(itertools.islice(itertools.cycle(_MACROS), count))
            lines.append(f"__constant {holder} {_NAME}_{index} = {{{{{values}}}, {_END}}};")
    head, out, at = f"{_NAME}_head", f"{_NAME}_out", f"{_NAME}_at"
    lines.append(f"__kernel void {_NAME}(__global ulong *{head}, __global ulong *{out}) {{")
    for index, (name, count) in enumerate(counts.items()):
        lines.append(f"{head}[{2 * index}] = sizeof({name});")
        for number, known in enumerate(_MEANINGS, 1):
            usually = _HAS_ATOMICS if "atomic" in known else "1"
            lines += [
                f"#if {_ONLY_IF.get(known.rstrip('0123456789'), usually)}",
                f"if (__builtin_types_compatible_p({name}, {known}))",
                f"{head}[{2 * index + 1}] = {number};",
                "#endif",
            ]
        if count:
            lines += [
                f"if ({out}) {{",
                "#pragma unroll" * is_unrolled,
                f"for (uint {at} = 0; {at} <= sizeof({name}) / 8 && {at} < {_MOST_COPIED // 8};",
                f"{at}++)",
                f"*{out}++ = ((__constant ulong *)&{_NAME}_{index})[{at}]; }}",
            ]
    return "\n".join([*lines, "}\n"])


def _layout(number: re.Match[bytes]) -> bytes:
    """A vector of three equal bytes may be stored with a fourth, so that one proves nothing."""
    end = number.end()
    is_fourth = not end % 4 and number.string[end - 4 : end] == number[0] * 4
    return records.IN_UNION if is_fourth else _LOOKS[number[0]]


def run(program: cl.Program, device: cl.Device, counts: Mapping[str, int]) -> dict[str, Answer]:
    """Runs it twice, since the first run tells how much room the second needs."""
    probe, queue = cl.Kernel(program, _NAME), cl.CommandQueue(program.context, device)

    def launch(*outputs: bytearray) -> None:
        buffers = [
            program.context.create_buffer(cl.MemFlags.COPY_HOST_PTR, host_ptr=each) if each else 0
            for each in outputs
        ]
        for position, buffer in enumerate(buffers):
            probe.set_arg_unchecked(position, struct.pack("P", int(buffer)))
        queue.enqueue_nd_range_kernel(probe, (1,))
        for buffer, output in zip(buffers, outputs, strict=True):
            if isinstance(buffer, cl.Mem):
                queue.enqueue_read_buffer(buffer, output)
        queue.finish()

    head = bytearray(_HEAD.size * len(counts))
    launch(head, bytearray())
    heads = dict(zip(counts, _HEAD.iter_unpack(head), strict=True))
    rooms = {n: min(heads[n][0] // 8 * 8 + 8, _MOST_COPIED) * bool(counts[n]) for n in counts}
    if out := bytearray(sum(rooms.values())):
        launch(head, out)
    answers, start = {}, 0
    for name, (size, match) in heads.items():
        copied = bytes(out[start : start + rooms[name]])
        is_askew = size < len(copied) and copied[size] != _END
        stored = b"" if is_askew else copied[:size]
        numbers = [(each.start(), _layout(each)) for each in _NUMBER.finditer(stored)]
        answers[name] = Answer(size, [None, *_MEANINGS.values()][match], numbers, stored, is_askew)
        start += rooms[name]
    return answers
