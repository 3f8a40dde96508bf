"""Finds what a vendor's headers declare and the spec lacks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from clang.cindex import CursorKind, StorageClass, TokenKind

from kernelbind_gen.importers import sources, used_packages
from kernelbind_gen.importers.c_source import Source, place_of, read_header
from kernelbind_gen.problems import InputError
from kernelbind_gen.spec.merging import pattern
from kernelbind_gen.spec.model import Api

_TAGS = (CursorKind.STRUCT_DECL, CursorKind.UNION_DECL, CursorKind.ENUM_DECL)
# Such an enumerator only sets the width of its enum.
_FILLER = re.compile(r"_(FORCE_UINT32|MAX_ENUM)$")


@dataclass(frozen=True)
class Omissions:
    names: dict[str, list[str]]
    """By kind: functions, types and constants."""
    outside_filter: int
    """How many more there are, which ``origin.symbols`` leaves out on purpose."""
    failure: str = ""
    """Why nothing could be found. The C compiler may take a header that libclang doesn't."""


def find(api: Api, includes: Sequence[str], folders: Sequence[Path]) -> Omissions:
    """``includes`` are the lines of C that include the headers."""
    manifest, functions = api.manifest, api.definitions.functions
    with sources.umbrella(includes) as header:
        try:
            source = read_header(header, folders, manifest.headers.define)
        except InputError as failure:
            return Omissions({}, 0, str(failure.problems[0]))
        files = _vendors_files(source, header.resolve())
    if api.uses.descriptions:
        named = {file for file in files if Path(file).as_posix().endswith(manifest.headers.include)}
        files -= used_packages.files_of(api.uses.descriptions, source) - named
    declared = dict(_declared(source, files))
    known = {*api.kind_of, *api.values, *functions}
    known |= {*api.definitions.extensions, *manifest.headers.define}
    known |= {alias for function in functions.values() for alias in function.aliases}
    known |= {entry.tag.split()[1] for _, _, entry in api.types() if entry.tag}
    excused = pattern("|".join(manifest.headers.differ))
    lacking = [n for n in declared if not (n in known or excused.match(n) or _FILLER.search(n))]
    wanted = sorted(filter(pattern("|".join(manifest.origin.symbols or "*")).match, lacking))
    names = {
        kind: [name for name in wanted if declared[name] == kind]
        for kind in ("functions", "types", "constants")
    }
    return Omissions(names, len(lacking) - len(wanted))


def _vendors_files(source: Source, umbrella: Path) -> set[str]:
    """The named headers, and those that they include from their own folders.

    Where such a folder holds the C library's headers too, only a namesake counts.
    """
    directives = (c for c in source.cursors if c.kind == CursorKind.INCLUSION_DIRECTIVE)
    included = [(Path(place_of(c).file), c.get_included_file().name) for c in directives]
    named = {Path(file).resolve() for includer, file in included if includer == umbrella}
    starts = [
        (header.parent, header.stem if (header.parent / "stdlib.h").exists() else "")
        for header in named
    ]
    paths = {file: Path(file).resolve() for _, file in included}
    return {
        file
        for file, path in paths.items()
        for folder, start in starts
        if path.is_relative_to(folder) and str(path.relative_to(folder)).startswith(start)
    }


def _declared(source: Source, files: set[str]) -> Iterator[tuple[str, str]]:
    cursors = [cursor for cursor in source.cursors if place_of(cursor).file in files]
    typedefs = (cursor for cursor in cursors if cursor.kind == CursorKind.TYPEDEF_DECL)
    renamed = {c.underlying_typedef_type.get_declaration().canonical.hash for c in typedefs}
    for cursor in cursors:
        name = cursor.spelling
        if cursor.kind == CursorKind.FUNCTION_DECL and cursor.storage_class != StorageClass.STATIC:
            yield name, "functions"
        elif cursor.kind == CursorKind.TYPEDEF_DECL:
            yield name, "types"
        elif cursor.kind == CursorKind.MACRO_DEFINITION and _is_constant(cursor):
            yield name, "constants"
        elif cursor.kind in _TAGS and cursor.is_definition():
            if name.isidentifier() and cursor.canonical.hash not in renamed:
                yield name, "types"
            members = (c for c in cursor.get_children() if c.kind == CursorKind.ENUM_CONSTANT_DECL)
            yield from ((member.spelling, "constants") for member in members)


def _is_constant(macro: Any) -> bool:
    """It takes no arguments, has a literal, and is no attribute or statement."""
    name, *body = macro.get_tokens()
    if not body or body[0].extent.start == name.extent.end:
        return False
    kinds = [token.kind for token in body]
    is_attribute = kinds[0] == TokenKind.KEYWORD or macro.spelling.startswith("_")
    return TokenKind.LITERAL in kinds and not is_attribute
