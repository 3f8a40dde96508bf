"""Asks the driver's compiler what a kernel's typedefs and structs are.

A driver reports only their names, and PoCL accepts a struct of any size and reads past it. So
the program is compiled once more, with a small kernel added that measures them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence

from kernelbind import cl
from kernelbind.hooks.cl import probe_kernel, programs, rebuilds
from kernelbind.hooks.cl.probe_kernel import Answer, Meaning
from kernelbind.kernels import ValueType, records
from kernelbind.kernels.includes import included
from kernelbind.kernels.probing import each_that_compiles

Answers = dict[str, Answer]
Ask = Callable[[Mapping[str, int], str], Answers]

# So many numbers are filled at first. Only a struct that has more takes another build.
_USUAL_COUNT = 1024
_MOST_UNROLLED = 1 << 14
# A single byte takes either sign, as a pointer to char does.
_INTEGERS = {records.number("integer", width) for width in (2, 4, 8)}
# Structs lose their padding, and each union takes a multiple of a size that exceeds the rest.
_SWELL_UNIONS = """#define union union __attribute__((__aligned__({})))
#define struct struct __attribute__((__packed__))
#define aligned(bytes) __aligned__(1)
#define _Static_assert(holds, text) _Static_assert(1, text)
"""


def measure(program: cl.Program, kernel: str, names: Sequence[str]) -> dict[str, Meaning]:
    """Returns what each type is. One that has no size, such as an opaque struct, is left out."""
    context, units = program.context, programs.units(program)
    device = programs.built_for(program)[0]
    sources = [index for index, unit in enumerate(units) if isinstance(unit.code, str)]
    if len(units) > 1:
        # Two units may mean different things by one name, so the kernel's own is needed.
        sources = [at for at in sources if rebuilds.declares(context, device, units[at], kernel)]
    if not sources:
        return {}
    own = units[sources[0]]

    def ask(counts: Mapping[str, int], prelude: str, is_unrolled: bool = False) -> Answers:
        extended = list(units)
        code = f"{prelude}{own.code!s}\n\n{probe_kernel.source(counts, is_unrolled)}"
        extended[sources[0]] = own._replace(code=code)
        built = rebuilds.built(context, device, extended)
        found = probe_kernel.run(built, device, counts) if counts else {}
        # NVIDIA stores a constant without the padding after a vector of three. In an unrolled loop
        # the compiler reads the constant itself, and rightly.
        again = {
            n: counts[n] for n, a in found.items() if a.is_askew and 0 < a.size <= _MOST_UNROLLED
        }
        return found | (ask(again, prelude, True) if again and not is_unrolled else {})

    found = _answers(ask, dict.fromkeys(names, _USUAL_COUNT))
    if unfilled := [name for name in names if name not in found]:
        # If the source itself no longer compiles, this raises.
        ask({}, "")
        found |= _answers(ask, dict.fromkeys(unfilled, 0))
    meanings = {name: each.known_as for name, each in found.items() if each.known_as}
    structs = {name: each for name, each in found.items() if each.size and not each.known_as}
    return meanings | (_described(ask, structs, _mentioned(own)) if structs else {})


def _answers(ask: Ask, counts: Mapping[str, int], prelude: str = "") -> Answers:
    return each_that_compiles(
        lambda names: ask({name: counts[name] for name in names}, prelude), [*counts], cl.Error
    )


def _mentioned(unit: programs.Unit) -> set[str]:
    """Which of two keywords the compiler may meet."""
    files = included(str(unit.code), unit.options)
    texts = (str(unit.code), unit.options, *(text for _, text in unit.headers), *files.texts)
    found = {word for text in texts for word in re.findall(r"\b(union|enum)\b", text)}
    return found if files.is_predictable else {"union", "enum"}


def _described(ask: Ask, structs: Answers, mentioned: set[str]) -> dict[str, ValueType]:
    counts = dict.fromkeys(structs, _USUAL_COUNT)
    more = {
        name: min(each.size, records.MOST_BYTES)
        for name, each in structs.items()
        if min(len(each.numbers), each.size - 1) >= _USUAL_COUNT
    }
    for name, whole in _answers(ask, more).items():
        structs[name], counts[name] = whole, more[name]
    signed = {n: counts[n] for n, s in structs.items() if any(m in _INTEGERS for _, m in s.numbers)}
    for name, largest in _answers(ask, signed, probe_kernel.SATURATING).items():
        structs[name] = _with_signs(structs[name], largest.stored, "enum" in mentioned)
    in_unions: dict[str, set[int] | None] = {name: set() for name in structs}
    if "union" in mentioned:
        in_unions |= _numbers_in_unions(ask, {n: s for n, s in structs.items() if s.numbers})
    return {name: _struct(each, counts[name], in_unions[name]) for name, each in structs.items()}


def _with_signs(answer: Answer, largest: bytes, may_hold_enums: bool) -> Answer:
    """An enum without negative members is unsigned, and programs give it an int."""

    def signed(offset: int, number: bytes) -> bytes:
        width = len(number)
        kinds = {2 ** (8 * width - 1) - 1: "signed", 2 ** (8 * width) - 1: "unsigned"}
        kind = kinds.get(int.from_bytes(largest[offset : offset + width], "little"))
        may_be_enum = may_hold_enums and (kind, width) == ("unsigned", 4)
        is_known = number in _INTEGERS and not may_be_enum
        return records.number(kind, width) if kind and is_known else number

    return answer._replace(numbers=[(at, signed(at, number)) for at, number in answer.numbers])


def _struct(answer: Answer, count: int, in_unions: set[int] | None) -> ValueType:
    layout, end = bytearray(min(answer.size, records.MOST_BYTES)), 0
    for index, (offset, number) in enumerate(answer.numbers):
        if offset + len(number) > len(layout):
            break
        end = offset + len(number)
        layout[offset] = (records.IN_UNION if index in (in_unions or ()) else number)[0]
    is_whole = 0 < len(answer.numbers) < count
    return ValueType(
        "struct", answer.size, 1, bytes(layout[: None if is_whole else end]), in_unions is None
    )


def _numbers_in_unions(ask: Ask, structs: Answers) -> dict[str, set[int] | None]:
    """An initialiser reaches only a union's first member, and a record may have any other."""
    step = 1 << max((each.size for each in structs.values()), default=0).bit_length()
    counts = {name: len(each.numbers) for name, each in structs.items()}
    swollen = _answers(ask, counts, _SWELL_UNIONS.format(step))
    return {
        name: _behind_steps(swollen[name], counts[name], step) if name in swollen else None
        for name in structs
    }


def _behind_steps(swollen: Answer, count: int, step: int) -> set[int] | None:
    """Modulo the step, offsets only grow, but after a union they fall back to where it began."""
    if swollen.size < step:
        return set()
    if len(swollen.numbers) != count:
        return None
    inside, following, lowest = set(), swollen.size, swollen.size % step
    for index, (offset, _) in reversed(list(enumerate(swollen.numbers))):
        if offset % step >= lowest:
            inside.add(index)
        elif offset // step < following // step:
            # A union ends here, but an alignment hides where it began.
            return None
        following, lowest = offset, min(lowest, offset % step)
    return inside
