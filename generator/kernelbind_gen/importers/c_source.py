"""Has libclang compile a header, and tells which files are the library's own."""

import re
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from clang import cindex

from kernelbind_gen.compiler import STANDARD_HEADERS, run_compiler
from kernelbind_gen.importers import libclang
from kernelbind_gen.problems import InputError, Place, Problem, input_error
from kernelbind_gen.spec.syntax import IDENTIFIER

MAX_HEADER_BYTES = 32_000_000
_MOST_ERRORS = 10
_OPTIONS = ["-xc", "-std=gnu11", "-ferror-limit=0", "-fparse-all-comments", "-fno-builtin"]
_OPTIONS += ["-Wno-everything", "-Wunknown-attributes"]
# GCC has these types built in, and the C library leaves them undefined for it.
_GCC_TYPES = {"_Float32": "float", "_Float64": "double", "_Float32x": "double"}
_GCC_TYPES |= {"_Float64x": "long double", "__float80": "long double", "_Float128": "__float128"}
# Of what libclang rejects, the first changes no type. Of what it ignores, the second does.
_HARMLESS, _HARMFUL = re.compile(r"'_*malloc_*' attribute"), re.compile("scalar_storage_order")
_MAIN = "kernelbind.c"


class Unsupported(Exception):
    """Why something is left out."""


def is_plain_name(name: str) -> bool:
    return re.fullmatch(IDENTIFIER, name) is not None


def require_plain_name(name: str) -> None:
    """GCC takes a dollar sign and the letters of any script too, and cffi doesn't."""
    if not is_plain_name(name):
        raise Unsupported(f"the name {name} has more than ASCII's letters, digits and underscore")


def compile_text(text: str, options: Sequence[str] = ()) -> Any:
    wanted = cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    wanted |= cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
    try:
        return libclang.index().parse(_MAIN, [*_OPTIONS, *options], [(_MAIN, text)], wanted)
    except cindex.TranslationUnitLoadError:
        raise input_error("libclang", "it could not compile the input") from None


def errors(unit: Any) -> list[Problem]:
    found = (
        each
        for each in unit.diagnostics
        if each.severity >= cindex.Diagnostic.Error or _HARMFUL.search(each.spelling)
        if not _HARMLESS.search(each.spelling)
    )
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
    faults: dict[str, dict[int, str]]
    """By file and line, what libclang rejects although the C compiler takes it."""

    def is_own(self, cursor: Any) -> bool:
        return place_of(cursor).file in self.own_files

    def require_readable(self, cursor: Any) -> None:
        """After an error libclang guesses a type, so nothing on the error's line is trusted."""
        if faults := self.faults.get(place_of(cursor).file):
            for line in range(cursor.extent.start.line, cursor.extent.end.line + 1):
                if line in faults:
                    raise Unsupported(f"libclang can't read {cursor.spelling}: {faults[line]}")

    def require_layout(self, c_type: Any) -> None:
        """The same for all that a value of the type is made of."""
        if c_type.kind == cindex.TypeKind.ELABORATED:
            self.require_layout(c_type.get_named_type())
        elif c_type.kind == cindex.TypeKind.TYPEDEF:
            self.require_readable(c_type.get_declaration())
            self.require_layout(c_type.get_declaration().underlying_typedef_type)
        elif c_type.kind in (cindex.TypeKind.RECORD, cindex.TypeKind.ENUM):
            self.require_readable(c_type.get_declaration())
            for field in c_type.get_fields() if c_type.kind == cindex.TypeKind.RECORD else ():
                self.require_layout(field.type)
        elif c_type.kind in (cindex.TypeKind.CONSTANTARRAY, cindex.TypeKind.INCOMPLETEARRAY):
            self.require_layout(c_type.element_type)


def read_header(header: Path, folders: Sequence[Path], defines: Mapping[str, str]) -> Source:
    if header.stat().st_size > MAX_HEADER_BYTES:
        raise input_error(header, f"the file is larger than {MAX_HEADER_BYTES:,} bytes")
    header, system = header.resolve(), _system_folders()
    root = _include_root(header, system)
    options = [f"-I{path}" for path in map(Path.resolve, (root, *folders)) if path not in system]
    options += [f"-D{name}={value}" for name, value in defines.items()]
    searched = ["-nostdinc", *(f"-isystem{folder}" for folder in system)]
    for_libclang = [*_target(), *_predefined_macros(), *searched, *options]
    text = f'#include "{header}"\n'
    is_valid = _compiles(text, options)
    if not is_valid:
        text = STANDARD_HEADERS + text
        is_valid = _compiles(text, options)
    unit = compile_text(text, for_libclang)
    found, faults = errors(unit), defaultdict[str, dict[int, str]](dict)
    is_cut_short = any(each.severity == cindex.Diagnostic.Fatal for each in unit.diagnostics)
    if found and (is_cut_short or not is_valid):
        own_first = sorted(found, key=lambda fault: _is_below(fault.place.file, system))
        raise InputError(
            Problem(Place(str(header)), f.message) if f.place.file == _MAIN else f
            for f in own_first[:_MOST_ERRORS]
        )
    for fault in found:
        faults[fault.place.file].setdefault(fault.place.line, fault.message)
    cursors = list(unit.cursor.get_children())
    own = _own_files(header, cursors, system)
    return Source(header.relative_to(root).as_posix(), text, for_libclang, cursors, own, faults)


def _compiles(text: str, options: list[str]) -> bool:
    return not run_compiler([*options, "-fsyntax-only", "-"], text).returncode


def _is_below(file: str, folders: list[Path]) -> bool:
    return any(Path(file).is_relative_to(folder) for folder in folders)


def _predefined_macros() -> list[str]:
    """libclang gets the C compiler's macros for its own, so that each #if goes the same way."""
    listed = run_compiler(["-E", "-dM", "-"]).stdout
    macros = dict(re.findall(r"^#define (\S+) ?(.*)$", listed, re.M))
    macros |= {} if "__clang__" in macros else _GCC_TYPES
    return ["-undef", *(f"-D{name}={value}" for name, value in macros.items())]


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
