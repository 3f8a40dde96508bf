"""Has a C compiler hold the spec against the vendor's own headers.

Each claim becomes one static assertion, so nothing is linked or run. The sizes and offsets are
those that cffi computes, since those are what the bindings use.
"""

import math
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cffi

from kernelbind_gen import c_header
from kernelbind_gen.compiler import run_compiler
from kernelbind_gen.emitters.raw import c_types
from kernelbind_gen.problems import input_error
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Callback, Definition, Enum, Handle, Struct, Typedef
from kernelbind_gen.spec.syntax import IDENTIFIER


@dataclass(frozen=True)
class Claim:
    symbol: str
    kind: str
    statement: str
    condition: str


@dataclass(frozen=True)
class Report:
    held: list[Claim]
    broken: list[Claim]
    excused: list[Claim]
    uncovered: list[str]


def verify(api: Api, include_folders: Sequence[Path]) -> Report:
    with tempfile.TemporaryDirectory() as stand_ins:
        _write_stand_ins(api, Path(stand_ins))
        return _verify(api, [Path(stand_ins), *include_folders])


def _write_stand_ins(api: Api, folder: Path) -> None:
    """A vendor's header may include a third party's, such as Direct3D's, just for type names."""
    foreign = {name: entry for name, entry in api.definitions.typedefs.items() if entry.foreign}
    text = "".join(f"typedef {entry.type.declare(name)};\n" for name, entry in foreign.items())
    for header in api.manifest.headers.stand_in:
        (folder / header).parent.mkdir(parents=True, exist_ok=True)
        (folder / header).write_text(text)


def _verify(api: Api, include_folders: Sequence[Path]) -> Report:
    headers = api.manifest.headers
    manifest = api.sources.documents[0].file
    if not headers.include:
        raise input_error(manifest, "headers.include must name the vendor's headers")
    preamble = "".join(f"#define {name} {value}\n" for name, value in headers.define.items())
    preamble += "".join(
        f"#include <{name}>\n" for name in ("stdbool.h", "stddef.h", "stdint.h", *headers.include)
    )
    for name in headers.optional:
        preamble += f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n"
    options = [f"-I{folder}" for folder in include_folders]
    for probe in (["-fsyntax-only"], ["-E", "-dD", "-P"]):
        alone = run_compiler([*options, *probe, "-"], preamble)
        if alone.returncode:
            raise input_error(manifest, f"the headers do not compile:\n{alone.stderr.strip()}")
    declared = set(re.findall(IDENTIFIER, alone.stdout))

    claims = list(_claims(api))
    testable = [claim for claim in claims if claim.symbol in declared]
    assertions = "".join(f'_Static_assert({claim.condition}, "");\n' for claim in testable)
    tags = ((name, entry.tag) for _, name, entry in api.types() if entry.tag and name in declared)
    source = preamble + "".join(f"typedef {tag} {name};\n" for name, tag in tags)
    compiled = run_compiler(
        [*options, "-fsyntax-only", "-"], f'{source}#line 1 "claims"\n{assertions}'
    )
    failed = {int(line) - 1 for line in re.findall(r"^claims:(\d+):", compiled.stderr, re.M)}
    if compiled.returncode and not failed:
        raise input_error(manifest, f"the compiler failed:\n{compiled.stderr.strip()}")
    wrong = [claim for index, claim in enumerate(testable) if index in failed]
    excused = {*headers.differ, *api.markers}
    return Report(
        [claim for index, claim in enumerate(testable) if index not in failed],
        [claim for claim in wrong if claim.symbol not in excused],
        [claim for claim in wrong if claim.symbol in excused],
        sorted({claim.symbol for claim in claims} - declared),
    )


def _same_type(first: str, second: str) -> str:
    return f"__builtin_types_compatible_p({first}, {second})"


def _claims(api: Api) -> Iterator[Claim]:
    ffi, types = c_types(api)
    for _, name, definition in api.types():
        yield from _type_claims(api, ffi, types[name], name, definition)
    for name, value in api.values.items():
        yield Claim(name, "constant", f"its value is {value!r}", _equals(name, value))
    for name, function in api.definitions.functions.items():
        forms = [*function.signatures.values()] or [function]
        prototypes = (c_header.signature(api, form, "", named=False) for form in forms)
        statement = " or ".join(c_header.signature(api, form, name) for form in forms)
        condition = " || ".join(_same_type(f"__typeof__({name})", text) for text in prototypes)
        yield Claim(name, "prototype", f"it is {statement}", condition)


def _type_claims(
    api: Api, ffi: cffi.FFI, c_type: Any, name: str, definition: Definition
) -> Iterator[Claim]:
    if isinstance(definition, (Enum, Callback)) and definition.undeclared:
        return
    if isinstance(definition, Typedef) and definition.foreign:
        return
    if isinstance(definition, Callback):
        pointer = c_header.signature(api, definition, "(*)", named=False)
        yield Claim(name, "prototype", f"it is {pointer}", _same_type(name, pointer))
        return
    if isinstance(definition, (Typedef, Handle, Enum)) and definition.type:
        target = c_header.spelled(api, definition.type)
        yield Claim(name, "type", f"it is {target}", _same_type(name, target))
    try:
        size, alignment = ffi.sizeof(c_type), ffi.alignof(c_type)
    except ValueError:
        return  # It is opaque.
    yield Claim(name, "size", f"its size is {size}", f"sizeof({name}) == {size}")
    yield Claim(name, "alignment", f"it aligns to {alignment}", f"_Alignof({name}) == {alignment}")
    for key, field in definition.fields.items() if isinstance(definition, Struct) else ():
        offset, expected = ffi.offsetof(c_type, key), c_header.spelled(api, field.type)
        at_offset = f"offsetof({name}, {key}) == {offset}"
        yield Claim(name, "offset", f"{key} is at {offset}", at_offset)
        actual = f"__typeof__((({name} *)0)->{key})"
        yield Claim(name, "type", f"{key} is {expected}", _same_type(actual, expected))


def _equals(name: str, value: int | float | str) -> str:
    if isinstance(value, str):
        literal = "".join(f"\\{byte:03o}" for byte in value.encode())
        return f'__builtin_strcmp({name}, "{literal}") == 0'
    if isinstance(value, int):
        if 2**31 <= value < 2**32:
            # A mask such as 0xFF << 24 overflows C's int, and is meant as these bits.
            return f"(sizeof({name}) == 4 ? (unsigned)({name}) : ({name}) + 0ULL) == {value}ULL"
        # Without the sign test, -1 would equal the largest unsigned value.
        return f"({name}) == {value % 2**64}ULL && (({name}) < 0) == {int(value < 0)}"
    if math.isnan(value):
        return f"__builtin_isnan({name})"
    literal = f"{'-' * (value < 0)}__builtin_inf()" if math.isinf(value) else value.hex()
    return f"({name}) == {literal}"
