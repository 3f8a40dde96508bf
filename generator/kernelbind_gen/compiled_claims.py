"""The claims that no static assertion can state: a function's symbol, and a bit-field's bits."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from kernelbind_gen.compiler import run_compiler
from kernelbind_gen.emitters.raw import c_types
from kernelbind_gen.problems import input_error
from kernelbind_gen.spec.model import Api

Outcome = tuple[str, str, str, bool]
"""The C name, the kind of claim, its statement, and whether it holds."""
_MARK_BYTES = 4096


def check(api: Api, declared: set[str], options: list[str], source: str) -> Iterator[Outcome]:
    yield from _symbols(api, declared, options, source)
    yield from _bit_fields(api, declared, options, source)


def _compiled(options: list[str], source: str, lines: list[str]) -> tuple[bytes, set[int]]:
    """Returns the output, and the lines that had to be left out for it to compile."""
    failed: set[int] = set()
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "claims")
        for _ in range(2):
            kept = "\n".join("" if index in failed else line for index, line in enumerate(lines))
            done = run_compiler(
                [*options, "-o", str(output), "-"], f'{source}#line 1 "claims"\n{kept}\n'
            )
            if not done.returncode:
                return output.read_bytes(), failed
            failed |= {int(line) - 1 for line in re.findall(r"^claims:(\d+):", done.stderr, re.M)}
    raise input_error("verify", f"the compiler failed:\n{done.stderr.strip()}")


def _symbols(api: Api, declared: set[str], options: list[str], source: str) -> Iterator[Outcome]:
    wanted = [
        (name, function.symbol or c_name)
        for c_name, function in api.definitions.functions.items()
        for name in (c_name, *function.aliases)
        if name in declared and not (function.inline or function.is_in_table)
    ]
    lines = [f"void *kernelbind_{i} = (void *){name};" for i, (name, _) in enumerate(wanted)]
    assembly = _compiled([*options, "-S"], source, lines)[0].decode(errors="replace")
    found = dict(
        re.findall(r"^kernelbind_(\d+):.*\s+\.(?:quad|xword|8byte)\s+(\S+)", assembly, re.M)
    )
    for index, (name, symbol) in enumerate(wanted):
        yield name, "symbol", f"a call of it reaches {symbol}", found.get(str(index)) == symbol


def _bit_fields(api: Api, declared: set[str], options: list[str], source: str) -> Iterator[Outcome]:
    fields = [
        (name, key, field.bits)
        for name, struct in api.definitions.structs.items()
        for key, field in struct.fields.items()
        if field.bits and name in declared
    ]
    if not fields:
        return
    lines = [
        f"struct {{ char mark[{_MARK_BYTES}]; {name} value; }} kernelbind_{index} = "
        f'{{"<bits {index}>", {{.{key} = -1}}}};'
        for index, (name, key, _) in enumerate(fields)
    ]
    (data, failed), (ffi, _) = _compiled([*options, "-c"], source, lines), c_types(api)
    for index, (name, key, bits) in enumerate(fields):
        ours = ffi.new(f"{name} *")
        is_signed = int(ffi.cast(str(api.definitions.structs[name].fields[key].type), -1)) < 0
        setattr(ours, key, -1 if is_signed else 2**bits - 1)
        start = data.find(f"<bits {index}>".encode()) + _MARK_BYTES
        holds = index not in failed and data[start:].startswith(bytes(ffi.buffer(ours)))
        yield name, "bits", f"{key} has the bits {bytes(ffi.buffer(ours)).hex()}", holds
