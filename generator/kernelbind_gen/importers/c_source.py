"""Runs a header through the system's preprocessor, and parses it one declaration at a time.

One at a time, so that something that pycparser can't read costs only that declaration.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pycparser import c_ast, c_parser

from kernelbind_gen.compiler import run_compiler
from kernelbind_gen.problems import Place, input_error
from kernelbind_gen.spec.syntax import IDENTIFIER

MAX_PREPROCESSED_BYTES = 32_000_000
_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'|[(){};]')
_LINE_MARK = re.compile(r'# (\d+) "(.*)"([ \d]*)')
_DECORATION = re.compile(r"\b(?:__attribute__|__attribute|__asm__|__asm|__declspec|_Alignas)\s*\(")
_CHANGES_LAYOUT = re.compile(r"packed|aligned|_Alignas|vector_size|mode")
_NOISE = re.compile(
    r"\b(?:__extension__|__restrict(?:__)?|_Noreturn|_Nonnull|_Nullable|volatile)\b"
)


@dataclass(frozen=True)
class Declaration:
    node: Any
    place: Place
    is_own: bool
    has_odd_layout: bool


@dataclass
class Source:
    include: str
    """How a program includes the header."""
    declarations: list[Declaration] = field(default_factory=list)
    macros: dict[str, str] = field(default_factory=dict)
    own_macros: dict[str, Place] = field(default_factory=dict)
    unreadable: list[Place] = field(default_factory=list)


def read_header(header: Path, folders: Sequence[Path], defines: Mapping[str, str]) -> Source:
    header, root = header.resolve(), _include_root(header.resolve())
    options = [f"-I{folder.resolve()}" for folder in (root, *folders)]
    options += [f"-D{name}={value}" for name, value in defines.items()]
    done = run_compiler([*options, "-E", "-dD", str(header)])
    if done.returncode:
        raise input_error(header, f"the preprocessor failed:\n{done.stderr.strip()}")
    if len(done.stdout) > MAX_PREPROCESSED_BYTES:
        raise input_error(header, f"with its includes it is over {MAX_PREPROCESSED_BYTES:,} bytes")
    source = Source(header.relative_to(root).as_posix())
    typedefs = {"__builtin_va_list"}
    for text, place, is_own, is_packed in _statements(done.stdout, source, header):
        text, is_odd = _undecorated(text)
        known = sorted(typedefs.intersection(re.findall(IDENTIFIER, text)))
        try:
            unit = c_parser.CParser().parse(
                "".join(f"typedef int {name};" for name in known) + text
            )
        except (c_parser.ParseError, RecursionError):
            source.unreadable += [place] * is_own
            continue
        for node in unit.ext[len(known) :]:
            typedefs.update([node.name] if isinstance(node, c_ast.Typedef) else ())
            source.declarations.append(Declaration(node, place, is_own, is_odd or is_packed))
    return source


def _include_root(header: Path) -> Path:
    """A header that includes "a/b/c.h" lies below the folder that holds a/."""
    text = header.read_text(encoding="utf-8", errors="replace")
    included = re.findall(r'#\s*include\s*[<"](\w[^">]*/[^">]*)', text)
    roots = (root for root in header.parents for name in included if (root / name).is_file())
    return next(roots, header.parent)


def _statements(text: str, source: Source, header: Path) -> Iterator[tuple[str, Place, bool, bool]]:
    """Yields each top-level declaration, and notes the macros. A function's body is dropped."""
    file, number, is_own, packing = "", 0, False, 0
    pending, start, depth, is_body = "", Place(""), 0, False
    for line in text.split("\n"):
        number += 1
        if mark := _LINE_MARK.fullmatch(line):
            file, number = mark[2], int(mark[1]) - 1
            is_own = file == str(header) or not (file.startswith("<") or "3" in mark[3].split())
        elif macro := re.fullmatch(r"#define (\w+) (.*)", line):
            source.macros[macro[1]] = macro[2].strip()
            source.own_macros.update({macro[1]: Place(file, number)} if is_own else {})
        elif line.startswith("#undef "):
            source.own_macros.pop(line.split()[1], None)
        elif pack := re.match(r"#pragma\s+pack\s*\((.*)\)", line):
            packing = max(packing - 1, 0) if "pop" in pack[1] else (packing + 1) * bool(pack[1])
        if line.startswith("#"):
            continue
        taken = 0
        start = start if pending.strip() else Place(file, number)
        for token in _TOKEN.finditer(line):
            if token[0] == "{" and not depth:
                before = _undecorated(pending + line[taken : token.start()])[0]
                is_body = before.rstrip().endswith(")")
            depth += (token[0] in "({") - (token[0] in ")}")
            if not depth and token[0] == ("}" if is_body else ";"):
                if not is_body:
                    yield pending + line[taken : token.end()], start, is_own, bool(packing)
                pending, taken, start, is_body = "", token.end(), Place(file, number), False
        pending += f"{line[taken:]} "
    source.unreadable += [start] * bool(pending.strip())


def _undecorated(text: str) -> tuple[str, bool]:
    """Drops compilers' extensions, and tells whether one of them changes a layout."""
    is_odd = False
    while found := _DECORATION.search(text):
        depth, end = 0, len(text)
        for token in _TOKEN.finditer(text, found.end() - 1):
            depth += (token[0] == "(") - (token[0] == ")")
            if not depth:
                end = token.end()
                break
        is_odd |= bool(_CHANGES_LAYOUT.search(text, found.start(), end))
        text = f"{text[: found.start()]} {text[end:]}"
    return re.sub(r"\b__(signed|const|inline)(?:__)?\b", r"\1", _NOISE.sub("", text)), is_odd
