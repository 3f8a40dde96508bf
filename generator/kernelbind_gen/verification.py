"""Has a C compiler hold the spec against the vendor's own headers.

Each claim becomes a static assertion, or is read off compiled data, so nothing is linked or run.
The sizes and offsets are those that cffi computes, since those are what the bindings use.
"""

import itertools
import math
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cffi

from kernelbind_gen import c_header, compiled_claims, omissions
from kernelbind_gen.c_layouts import cffi_alignment
from kernelbind_gen.compiler import STANDARD_HEADERS, run_compiler
from kernelbind_gen.emitters.raw import c_types
from kernelbind_gen.problems import InputError, input_error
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
    omitted: omissions.Omissions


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
    defines = "".join(f"#define {name} {value}\n" for name, value in headers.define.items())
    includes = [f"#include <{name}>" for name in headers.include]
    includes += [f"#if __has_include(<{n}>)\n#include <{n}>\n#endif" for n in headers.optional]
    included = "".join(f"{line}\n" for line in includes)
    options = [f"-I{folder}" for folder in include_folders]
    for text in (included + STANDARD_HEADERS, included, STANDARD_HEADERS + included):
        preamble = defines + text
        alone = run_compiler([*options, "-fsyntax-only", "-"], preamble)
        if not alone.returncode:
            break
    else:
        failure = input_error(manifest, f"the headers do not compile:\n{alone.stderr.strip()}")
        raise InputError(
            failure.problems, f"With -I, name the folder that holds {headers.include[0]}."
        )
    alone = run_compiler([*options, "-E", "-dD", "-P", "-"], preamble)
    declared = set(re.findall(IDENTIFIER, alone.stdout))

    claims = list(_claims(api))
    ours = dict(_our_names(api, declared))
    declared |= ours.keys()
    testable = [claim for claim in claims if claim.symbol in declared]
    assertions = "".join(map(_assertion, testable, itertools.count()))
    # A macro may have a field's name, and stand for the whole path to that field.
    fields = {key for struct in api.definitions.structs.values() for key in struct.fields}
    fields -= {*api.values, *api.definitions.functions, *api.kind_of}
    preamble += "".join(f"#undef {key}\n" for key in sorted(fields - {"defined"}))
    source = preamble + "".join(f"typedef {text} {name};\n" for name, text in ours.items())
    compiled = run_compiler(
        [*options, "-fsyntax-only", "-"], f'{source}#line 1 "claims"\n{assertions}'
    )
    failed = {int(line) - 1 for line in re.findall(r"^claims:(\d+):", compiled.stderr, re.M)}
    if compiled.returncode and not failed:
        raise input_error(manifest, f"the compiler failed:\n{compiled.stderr.strip()}")
    for symbol, kind, statement, holds in compiled_claims.check(api, declared, options, source):
        failed |= set() if holds else {len(testable)}
        testable.append(Claim(symbol, kind, statement, ""))
    wrong = [claim for index, claim in enumerate(testable) if index in failed]
    excused = {*headers.differ, *api.markers}
    return Report(
        [claim for index, claim in enumerate(testable) if index not in failed],
        [claim for claim in wrong if claim.symbol not in excused],
        [claim for claim in wrong if claim.symbol in excused],
        sorted({claim.symbol for claim in claims} - declared),
        omissions.find(api, includes, include_folders),
    )


def _assertion(claim: Claim, number: int) -> str:
    if claim.kind == "constant":
        # An initialiser may use a static const, as an assertion may not. Dividing by zero fails it.
        return f"static const int kernelbind_{number} = 1 / ({claim.condition});\n"
    return f'_Static_assert({claim.condition}, "");\n'


def _our_names(api: Api, declared: set[str]) -> Iterator[tuple[str, str]]:
    """How C spells each type that has a name only in the spec, outer ones first."""
    known = set(declared)
    for _, name, entry in api.types():
        if entry.tag and entry.tag.split()[1] in declared:
            known.add(name)
            yield name, entry.tag
    waiting = {name: entry.member_of for _, name, entry in api.types() if entry.member_of}
    while ready := [name for name, place in waiting.items() if place.partition(".")[0] in known]:
        for name in ready:
            owner, _, key = waiting.pop(name).partition(".")
            holder = (
                api.definitions.structs[owner].fields[key]
                if key
                else api.definitions.typedefs[owner]
            )
            c_type = api.resolve(holder.type)
            value = f"(({owner} *)0)->{key}" if key else f"(*({owner} *)0)"
            known.add(name)
            yield name, f"__typeof__({value}{'[0]' * (c_type.depth + len(c_type.lengths))})"


def _same_type(first: str, second: str) -> str:
    return f"__builtin_types_compatible_p({first}, {second})"


def _claims(api: Api) -> Iterator[Claim]:
    ffi, types = c_types(api)
    for _, name, definition in api.types():
        yield from _type_claims(api, ffi, types[name], name, definition)
    for name, value in api.values.items():
        yield Claim(name, "constant", f"its value is {value!r}", _equals(name, value))
    for name, function in api.definitions.functions.items():
        if function.is_in_table:
            continue  # The claims about its table cover it.
        forms = [*function.signatures.values()] or [function]
        prototypes = (c_header.signature(api, form, "", named=False) for form in forms)
        statement = " or ".join(c_header.signature(api, form, name) for form in forms)
        condition = " || ".join(_same_type(f"__typeof__({name})", text) for text in prototypes)
        yield Claim(name, "prototype", f"it is {statement}", condition)


def _type_claims(
    api: Api, ffi: cffi.FFI, c_type: Any, name: str, definition: Definition
) -> Iterator[Claim]:
    if isinstance(definition, (Enum, Callback, Typedef)) and definition.undeclared:
        return
    if isinstance(definition, Typedef) and definition.foreign:
        return
    if isinstance(definition, Callback):
        pointer = c_header.signature(
            api, definition, "" if definition.function else "(*)", named=False
        )
        yield Claim(name, "prototype", f"it is {pointer}", _same_type(name, pointer))
        return
    if isinstance(definition, (Typedef, Handle, Enum)) and definition.type:
        target = c_header.spelled(api, definition.type)
        yield Claim(name, "type", f"it is {target}", _same_type(name, target))
    try:
        size, alignment = ffi.sizeof(c_type), ffi.alignof(c_type)
    except ValueError:
        return  # It is opaque.
    if isinstance(definition, Struct) and definition.layout:
        is_nearest = alignment == cffi_alignment(definition.layout)
        alignment = definition.layout.alignment if is_nearest else alignment
    yield Claim(name, "size", f"its size is {size}", f"sizeof({name}) == {size}")
    # An attribute on a typedef shows in the layout of each struct that uses it.
    if not isinstance(definition, Typedef):
        yield Claim(
            name, "alignment", f"it aligns to {alignment}", f"__alignof__({name}) == {alignment}"
        )
    for key, field in definition.fields.items() if isinstance(definition, Struct) else ():
        if field.bits or field.undeclared:
            continue
        offset, expected = ffi.offsetof(c_type, key), c_header.spelled(api, field.type)
        at_offset = f"__builtin_offsetof({name}, {key}) == {offset}"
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
    return f"(double)({name}) == {literal}"
