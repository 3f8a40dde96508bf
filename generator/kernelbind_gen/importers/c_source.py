"""Has libclang compile a header, and tells which files are the library's own."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from clang import cindex

from kernelbind_gen.compiler import run_compiler
from kernelbind_gen.problems import InputError, Place, Problem, input_error

MAX_HEADER_BYTES = 32_000_000
_MOST_ERRORS = 10
_OPTIONS = ["-xc", "-std=gnu11", "-w", "-ferror-limit=0", "-fparse-all-comments", "-fno-builtin"]
_MAIN = "kernelbind.c"
# Many headers count on these, and verify has them too.
PRELUDE = "".join(f"#include <std{name}.h>\n" for name in ("arg", "bool", "def", "int"))


class Unsupported(Exception):
    """Why something is left out."""


def compile_text(text: str, options: Sequence[str] = ()) -> Any:
    wanted = cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    wanted |= cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
    try:
        return cindex.Index.create().parse(_MAIN, [*_OPTIONS, *options], [(_MAIN, text)], wanted)
    except cindex.TranslationUnitLoadError:
        raise input_error("libclang", "it could not compile the input") from None


def errors(unit: Any) -> list[Problem]:
    found = (each for each in unit.diagnostics if each.severity >= cindex.Diagnostic.Error)
    return [Problem(place_of(each), each.spelling) for each in found]


def place_of(cursor: Any) -> Place:
    location = cursor.location
    return Place(location.file.name if location.file else "", location.line)


@dataclass(frozen=True)
class Source:
    include: str
    """How a program includes the header."""
    text: str
    options: list[str]
    cursors: list[Any]
    own_files: set[str]

    def is_own(self, cursor: Any) -> bool:
        return place_of(cursor).file in self.own_files


def read_header(header: Path, folders: Sequence[Path], defines: Mapping[str, str]) -> Source:
    if header.stat().st_size > MAX_HEADER_BYTES:
        raise input_error(header, f"the file is larger than {MAX_HEADER_BYTES:,} bytes")
    header, system = header.resolve(), _system_folders()
    root = _include_root(header, system)
    options = [f"-I{path}" for path in map(Path.resolve, (root, *folders)) if path not in system]
    options += [*_target(), "-nostdinc", *(f"-isystem{folder}" for folder in system)]
    options += [f"-D{name}={value}" for name, value in defines.items()]
    text = f'{PRELUDE}#include "{header}"\n'
    unit = compile_text(text, options)
    if faults := errors(unit)[:_MOST_ERRORS]:
        raise InputError(
            Problem(Place(str(header)), f.message) if f.place.file == _MAIN else f for f in faults
        )
    cursors = list(unit.cursor.get_children())
    own = _own_files(header, cursors, system)
    return Source(header.relative_to(root).as_posix(), text, options, cursors, own)


def _system_folders() -> list[Path]:
    """libclang comes without headers, so it uses those of the system's compiler."""
    listed = run_compiler(["-E", "-v", "-"]).stderr.partition("#include <...>")[2]
    return [
        Path(line).resolve() for line in re.findall(r"^ ((?:[A-Za-z]:)?[/\\].*)$", listed, re.M)
    ]


def _target() -> list[str]:
    """On Windows libclang would play MSVC, which can't read mingw's headers."""
    if sys.platform != "win32":
        return []
    return [f"--target={run_compiler(['-dumpmachine']).stdout.strip()}"]


def _include_root(header: Path, system: list[Path]) -> Path:
    """A header that includes "a/b/c.h" lies below the folder that holds a/."""
    text = header.read_text(encoding="utf-8", errors="replace")
    included = re.findall(r'#\s*include\s*[<"](\w[^">]*/[^">]*)', text)
    roots = (
        root
        for root in header.parents
        if root in system or any((root / name).is_file() for name in included)
    )
    return next(roots, header.parent)


def _own_files(header: Path, cursors: list[Any], system: list[Path]) -> set[str]:
    """Among the system's, those that it includes with quotes, or that lie under its name."""
    own = {str(header)}
    for cursor in cursors:
        if cursor.kind == cindex.CursorKind.INCLUSION_DIRECTIVE and place_of(cursor).file in own:
            file = cursor.get_included_file().name
            path = Path(file).resolve()
            home = next((folder for folder in system if path.is_relative_to(folder)), None)
            is_quoted = any(token.spelling.startswith('"') for token in cursor.get_tokens())
            is_beside = header.parent not in system and path.is_relative_to(header.parent)
            is_namesake = home and path.relative_to(home).parts[0].startswith(header.stem)
            is_local = is_quoted and not cursor.spelling.startswith("std")
            if not home or is_beside or is_namesake or is_local:
                own.add(file)
    return own
