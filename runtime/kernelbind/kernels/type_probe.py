"""Asks a compiler what a source's typedefs and structs are. A driver reports only their names.

The source is built once more, with a table of constants added: the size, the offset and the type
of each member. Our own reading of the source only supplies the members' names.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Callable, Iterator, Mapping, Sequence

from kernelbind.errors import Error
from kernelbind.kernels.arguments import Field, Meaning, ValueType, struct_of
from kernelbind.kernels.c_declarations import CType, Declarations, Record
from kernelbind.kernels.opencl_c import ATOMIC, BUILT_IN, NAMED, OPAQUE
from kernelbind.kernels.preprocessor import Preprocessed
from kernelbind.kernels.snapshots import Snapshot

KERNEL = "kernelbind_probe"
"""It copies the table to its one argument, a word for each work-item."""
WORD = struct.Struct("Q")
_START = b"kernelbind-table"
_MEANINGS: dict[str, Meaning] = {**BUILT_IN, **OPAQUE, "bool": NAMED["bool"]}
_MEANINGS |= {name: ATOMIC[name] for name in ("atomic_int", "atomic_uint", "atomic_float")}
_MEANINGS["signed char"] = BUILT_IN["char"]
_ONLY_IF = {
    "half": "defined(cl_khr_fp16)",
    "double": "defined(cl_khr_fp64)",
    "queue_t": "__OPENCL_C_VERSION__ == 200 || defined(__opencl_c_device_enqueue)",
    **dict.fromkeys(ATOMIC, "__OPENCL_C_VERSION__ >= 200"),
}
_NAME = re.compile(r"\*?((struct|union|enum) )?\w+")

Run = Callable[[str, int], bytes]
"""Builds a source, and returns bytes that hold its table, which has so many words."""
_Ask = Callable[[str], int]


class Probe:
    def __init__(self, unit: Snapshot, usual: Mapping[str, int], run: Run) -> None:
        self._unit, self._usual, self._run = unit, usual, run

    def measure(self, names: Sequence[str]) -> dict[str, Meaning]:
        """``*Name`` is what a typedef points to. A type that has no size is left out.

        It takes one build, unless an ``#if`` on the compiler's own macros hid or showed members.
        """
        names = [name for name in names if _NAME.fullmatch(name)]
        truths: dict[str, bool] = {}
        while True:
            read = Preprocessed(self._unit, self._usual, truths)
            types = Declarations(read.tokens).types
            code = self._unit.source if self._unit.is_current() else read.flattened
            if not (questions := _questions(names, types)) and read.conditions.keys() <= {*truths}:
                return {}
            try:
                answers, decided = self._ask(read, code, questions)
            except Error:
                decided = self._ask(read, "", [])[1]
                if decided == read.conditions:
                    return self._sizes_alone(read, code, names)
                truths |= decided
                continue
            truths |= decided
            if decided != read.conditions:
                again = Preprocessed(self._unit, self._usual, truths)
                types = Declarations(again.tokens).types
                is_same_code = code is self._unit.source or code == again.flattened
                is_settled = is_same_code and again.conditions.keys() <= truths.keys()
                if not (is_settled and set(_questions(names, types)) <= answers.keys()):
                    continue
            return _meanings(names, types, answers.__getitem__)

    def _sizes_alone(self, read: Preprocessed, code: str, names: list[str]) -> dict[str, Meaning]:
        """The compiler has refused our reading. If it refuses the source itself, this raises."""
        try:
            answers = self._ask(read, code, _questions(names, {}))[0]
        except Error:
            if not names:
                raise
            parts = [[name] for name in names] if names[1:] else [[]]
            found = (self._sizes_alone(read, code, part) for part in parts)
            return {name: meaning for each in found for name, meaning in each.items()}
        return _meanings(names, {}, answers.__getitem__)

    def _ask(
        self, read: Preprocessed, code: str, questions: list[str]
    ) -> tuple[dict[str, int], dict[str, bool]]:
        """Also returns how the compiler decides the conditions."""
        flags = [f"{KERNEL}_if_{index}" for index in range(len(read.conditions))]
        head = "".join(
            f"#if {condition}\n#define {flag} 1\n#else\n#define {flag} 0\n#endif\n"
            for flag, condition in zip(flags, read.conditions, strict=True)
        )
        words = [*(f"{word}UL" for (word,) in WORD.iter_unpack(_START)), *flags, *questions]
        tail = "\n".join([*_macros(), *self._kernel(words)])
        shadowing = sorted(read.macros.defined.keys() & re.findall(r"\w+", tail))
        undefined = "".join(f"#undef {name}\n" for name in shadowing)
        data = self._run(f"{head}#line 1\n{code}\n\n{undefined}{tail}\n", len(words))
        _, is_found, table = data.partition(_START)
        # A driver that executes nothing gives no table, and so no type has a size.
        count = len(flags) + len(questions)
        values = struct.unpack_from(f"{count}Q", table) if is_found else [0] * count
        decided = dict(zip(read.conditions, map(bool, values), strict=False))
        answers = dict(zip(questions, values[len(flags) :], strict=True))
        return answers, decided if is_found else read.conditions

    def _kernel(self, words: list[str]) -> Iterator[str]:
        yield f"__constant ulong {KERNEL}_table[] = {{"
        yield from (f"{word}," for word in words)
        yield f"}};\n__kernel void {KERNEL}(__global ulong *{KERNEL}_out) {{"
        # Without volatile, a compiler may put a short table in the code.
        yield f"{KERNEL}_out[get_global_id(0)] ="
        yield f"((volatile __constant ulong *){KERNEL}_table)[get_global_id(0)]; }}"


class LinkedProbe(Probe):
    """For a unit that is linked with others."""

    def _kernel(self, words: list[str]) -> Iterator[str]:
        """A table would raise the unit's SPIR-V version, and rusticl 25.0 links only equal ones."""
        yield f"__kernel void {KERNEL}(__global ulong *{KERNEL}_out) {{"
        yield "if (get_global_id(0)) return;"
        yield from (f"{KERNEL}_out[{index}] = {word};" for index, word in enumerate(words))
        yield "}"


def _macros() -> Iterator[str]:
    for number, known in enumerate(_MEANINGS, 1):
        yield f"#if {_ONLY_IF.get(known.rstrip('0123456789'), '1')}"
        yield f"#define {KERNEL}_{number}(T) __builtin_types_compatible_p(T, {known}) ? {number} :"
        yield f"#else\n#define {KERNEL}_{number}(T)\n#endif"
    each = " ".join(f"{KERNEL}_{number}(T)" for number in range(1, len(_MEANINGS) + 1))
    yield f"#define {KERNEL}_kind(T) ({each} 0)"


def _questions(names: Sequence[str], types: Mapping[str, CType]) -> list[str]:
    asked: dict[str, int] = {}
    _meanings(names, types, lambda question: asked.setdefault(question, 0))
    return list(asked)


def _meanings(names: Sequence[str], types: Mapping[str, CType], ask: _Ask) -> dict[str, Meaning]:
    """What it asks doesn't depend on the answers, so it also serves to list the questions."""
    found = {}
    for name in names:
        spelled = name.removeprefix("*")
        declared = types.get(spelled, CType(spelled))
        if spelled != name:
            spelled, declared = (
                f"__typeof__(*({spelled})0)",
                declared._replace(steps=declared.steps[1:]),
            )
        base = declared.base
        is_sized = base.is_complete if isinstance(base, Record) else base != "void"
        if (is_sized or "*" in declared.steps) and (meaning := _meaning(spelled, declared, ask)):
            found[name] = meaning
    return found


def _meaning(spelled: str, declared: CType, ask: _Ask) -> Meaning | None:
    base, size = declared.base, ask(f"sizeof({spelled})")
    meaning: Meaning
    if declared.steps.startswith("["):
        meaning = struct_of(size, [_field("f0", 0, f"(*({spelled} *)0)", declared, ask)])
    elif declared.steps or base == "enum":
        # An enum without negative members is unsigned, and programs give it an int.
        meaning = ValueType("integer", size)
    elif isinstance(base, str):
        unknown = NAMED.get(base) or ValueType("struct", size, layout=b"")
        meaning = [unknown, *_MEANINGS.values()][ask(f"{KERNEL}_kind({spelled})")]
    else:
        fields = _fields(spelled, base, False, ask)
        meaning = (
            ValueType("struct", size, layout=b"") if fields is None else struct_of(size, fields)
        )
    return meaning if size else None


def _fields(spelled: str, record: Record, in_union: bool, ask: _Ask) -> list[Field] | None:
    """The members of an anonymous struct or union are reached as those of the outer one."""
    if record.members is None:
        return None
    fields, in_union = [], in_union or record.is_union
    for name, declared in record.members:
        if not name and isinstance(declared.base, Record):
            if (inner := _fields(spelled, declared.base, in_union, ask)) is None:
                return None
            fields += inner
        elif not declared.steps.startswith("?"):
            offset = ask(f"__builtin_offsetof({spelled}, {name})")
            field = _field(name, offset, f"(({spelled} *)0)->{name}", declared, ask)
            fields.append(field._replace(in_union=in_union))
    return fields


def _field(name: str, offset: int, place: str, declared: CType, ask: _Ask) -> Field:
    shape = []
    while declared.steps.startswith("["):
        shape.append(ask(f"sizeof({place})") // (ask(f"sizeof({place}[0])") or 1))
        place, declared = f"{place}[0]", declared._replace(steps=declared.steps[1:])
    item = _meaning(f"__typeof__({place})", declared, ask)
    return Field(name, offset, item if isinstance(item, ValueType) else struct_of(0, []), (*shape,))
