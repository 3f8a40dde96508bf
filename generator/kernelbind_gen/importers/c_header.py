"""Imports a C header: its functions, its constants, and every type that they need."""

import fnmatch
import functools
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from clang.cindex import CursorKind, StorageClass

from kernelbind_gen.importers import c_values, inference, used_packages
from kernelbind_gen.importers.c_source import (
    Source,
    Unsupported,
    is_plain_name,
    place_of,
    read_header,
    require_plain_name,
)
from kernelbind_gen.importers.c_types import Types
from kernelbind_gen.importers.imported import Entry, Imported, Options
from kernelbind_gen.plans.clashes import OWN_MODULES
from kernelbind_gen.problems import Problem, input_error
from kernelbind_gen.spec.checks import can_name_a_package
from kernelbind_gen.spec.reserved import is_reserved, is_special
from kernelbind_gen.spec.schema import FORMAT

_TAGS = (CursorKind.STRUCT_DECL, CursorKind.UNION_DECL, CursorKind.ENUM_DECL)


def import_header(header: Path, options: Options) -> Imported:
    if not header.is_file():
        raise input_error(header, "this is a folder; name the header itself")
    source = read_header(header, options.folders, options.defines)
    try:
        return _Importer(header, source, options).read()
    except RecursionError:
        raise input_error(header, "its declarations are nested too deeply") from None


class _Importer:
    def __init__(self, header: Path, source: Source, options: Options) -> None:
        self.header, self.options = header, options
        self.used = used = used_packages.find(header, source, options, self.is_wanted)
        self.source = source = replace(source, own_files=used.own_files)
        macros = (c for c in source.cursors if c.kind == CursorKind.MACRO_DEFINITION)
        self.macros = {cursor.spelling: cursor for cursor in macros if source.is_own(cursor)}
        plain = (name for name, cursor in self.macros.items() if _is_expression(cursor))
        self.meanings = c_values.meanings(plain, source.text, source.options)
        # A macro that was undefined again comes to what it hid. One with parameters hides nothing.
        hiding = (name for name, cursor in self.macros.items() if not _takes_arguments(cursor))
        # The types of another package's headers keep their names, as the library's own do.
        named = replace(source, own_files=used.own_files | used.their_files)
        self.types = Types(named, options.comments, {n: self.meanings.get(n) for n in hiding})
        self.found, self.notes = self.types.found, self.types.notes

    def is_wanted(self, name: str) -> bool:
        return any(fnmatch.fnmatchcase(name, glob) for glob in self.options.symbols or ["*"])

    def leave_out(self, cursor: Any, reason: object) -> None:
        self.notes.append(Problem(place_of(cursor), f"{cursor.spelling} is left out: {reason}"))

    def read(self) -> Imported:
        targets = {
            meaning.name
            for name, meaning in self.meanings.items()
            if isinstance(meaning, c_values.FunctionName) and self.is_wanted(name)
        }
        for cursor in self.source.cursors:
            if cursor.kind.is_declaration() and (
                self.options.symbols or self.source.is_own(cursor)
            ):
                self.declaration(cursor, cursor.spelling in targets)
        for name, cursor in self.macros.items():
            if self.is_wanted(name):
                self.macro(name, cursor)
        if not self.found:
            raise input_error(self.header, "it declares nothing that was asked for")
        definitions = {name: (kind, entry) for name, (kind, entry, _) in self.found.items()}
        status = inference.status(definitions)
        imported = Imported(self.manifest() | {"status": status}, notes=self.notes)
        imported.draft, imported.inferred = inference.draft(definitions, status, self.used.classes)
        imported.inferred[:0] = [
            f"{', '.join(names)} are the classes of {module}"
            for module, names in self.classes_used().items()
        ]
        functions = imported.draft["functions"]
        imported.inferred += used_packages.draft_commands(definitions, self.used, functions)
        for name, (kind, entry, place) in self.found.items():
            topic = re.sub(r"[^a-z0-9]+", "_", Path(place.file or self.header).stem.lower())
            is_taken = topic.removeprefix(f"{imported.manifest['name']}_") in OWN_MODULES
            imported.add(topic + "_h" * is_taken, kind, name, entry)
        return imported

    def declaration(self, cursor: Any, is_aliased: bool) -> None:
        name = cursor.spelling
        # libclang spells a type without a name by its place.
        is_named = bool(name) and " " not in name
        try:
            if cursor.kind == CursorKind.ENUM_DECL and not is_named:
                self.source.require_readable(cursor)
                for item in cursor.get_children():
                    if item.kind == CursorKind.ENUM_CONSTANT_DECL and self.is_wanted(item.spelling):
                        self.constant(item, item.enum_value)
            elif not (is_named and (is_aliased or self.is_wanted(name))):
                return
            elif cursor.kind == CursorKind.TYPEDEF_DECL:
                self.types.typedef(cursor, name)
            elif cursor.kind in _TAGS and cursor.is_definition():
                self.types.tagged(cursor, name, None, by_value=True)
            elif cursor.kind == CursorKind.FUNCTION_DECL:
                self.function(cursor)
            elif cursor.kind == CursorKind.VAR_DECL:
                self.source.require_readable(cursor)
                value = c_values.value_of(cursor) if cursor.type.is_const_qualified() else None
                if value is None:
                    raise Unsupported("it is a variable")
                self.constant(cursor, value)
        except Unsupported as reason:
            self.leave_out(cursor, reason)

    def function(self, cursor: Any) -> None:
        name, symbol = cursor.spelling, cursor.mangled_name
        self.source.require_readable(cursor)
        if cursor.storage_class == StorageClass.STATIC:
            raise Unsupported("it is static, so no library has it")
        require_plain_name(name)
        require_plain_name(symbol)
        if is_reserved(name):
            raise Unsupported("Python can't have an attribute of this name")
        if self.meanings.get(name, (name,)) != (name,):
            raise Unsupported("a macro of this name hides it")
        entry = {"symbol": None if symbol == name else symbol}
        entry |= self.types.signature(name, cursor.type, cursor)
        self.types.add("functions", name, entry, cursor)

    def constant(self, cursor: Any, value: c_values.Value) -> None:
        name = cursor.spelling
        if not is_plain_name(name) or is_special(name):
            self.leave_out(cursor, "Python can't have an attribute of this name")
        elif cursor.kind == CursorKind.MACRO_DEFINITION or name not in self.types.meanings:
            entry = {"text" if isinstance(value, str) else "value": value}
            self.types.add("constants", name, entry, cursor)

    def macro(self, name: str, cursor: Any) -> None:
        meaning = self.meanings.get(name)
        if name in self.found or name in self.members:
            return
        if isinstance(meaning, c_values.FunctionName):
            kind, entry, _ = self.found.get(meaning.name, ("", {}, None))
            if kind == "functions" and is_plain_name(name) and not is_reserved(name):
                entry["aliases"] = [*entry.get("aliases", ()), name]
            else:
                self.leave_out(cursor, f"it stands for {meaning.name}, which is not imported")
        elif meaning is not None:
            self.constant(cursor, meaning)
        elif _takes_arguments(cursor):
            self.leave_out(cursor, "it is a macro with parameters")
        elif len(list(cursor.get_tokens())) > 1:
            self.leave_out(cursor, "it is a macro that gives no number and no fixed UTF-8 text")

    @functools.cached_property
    def members(self) -> set[str]:
        return {key for _, entry, _ in self.found.values() for key in entry.get("members", ())}

    def classes_used(self) -> dict[str, list[str]]:
        found = {
            description.module: [name for name in self.found if name in description.classes]
            for description in self.used.descriptions
        }
        return {module: names for module, names in found.items() if names}

    def prefix(self) -> str | None:
        """The word that most functions start with. A used package's name needs a second word."""
        functions = [name for name, (kind, _, _) in self.found.items() if kind == "functions"]
        taken = {name for each in self.used.descriptions for name in each.packages}
        for length in 1, 2:
            starts = Counter("_".join(inference.words(name)[:length]) for name in functions)
            for start, count in starts.most_common(1):
                if 2 * count > len(functions) and start not in taken:
                    return start or None
        return None

    def manifest(self) -> Entry:
        options, prefix = self.options, self.prefix()
        stem = re.sub(r"[^a-z0-9]+", "_", self.header.stem.lower()).strip("_")
        name = prefix.replace("_", "") if prefix else stem
        is_usable = name[:1].isalpha() and can_name_a_package(name, "kernelbind")
        name = options.name or (name if is_usable else f"lib{name}")
        return {
            "format": FORMAT,
            "name": name,
            "namespace": options.namespace,
            "title": name,
            "version": options.version or self.version(),
            "uses": list(options.uses or self.classes_used()) or None,
            "origin": {
                "importer": "c-header",
                "source": self.header.name,
                "symbols": list(options.symbols) or None,
                "comments": options.comments,
            },
            "library": _library_names(name, options.libraries),
            "headers": {"include": [self.source.include], "define": dict(options.defines) or None},
            "naming": {"prefix": prefix},
        }

    def version(self) -> str:
        values = {name: str(value) for name, value in self.meanings.items()}
        parts = [
            next((v for name, v in values.items() if re.search(f"VER(SION)?_{part}$", name)), "")
            for part in ("MAJOR", "MINOR", "(PATCH|MICRO|RELEASE|REVISION)")
        ]
        strings = (text for name, text in values.items() if re.search("VERSION(_STRING)?$", name))
        found = re.search(
            r"(?<!\d)\d{1,6}(\.\d{1,6}(?!\d)){1,2}", " ".join([".".join(parts), *strings])
        )
        return found[0] if found else "0.0"


def _takes_arguments(macro: Any) -> bool:
    name, *rest = list(macro.get_tokens())[:2]
    return bool(rest) and rest[0].spelling == "(" and rest[0].extent.start == name.extent.end


def _is_expression(macro: Any) -> bool:
    """Whether it could be one. A stray brace or bracket would spoil the macros after it."""
    _, *body = (token.spelling for token in macro.get_tokens())
    is_balanced = all(body.count(left) == body.count(right) for left, right in ("()", "[]"))
    return is_balanced and not ({*body} & {*"{};"} or _takes_arguments(macro))


def _library_names(name: str, given: Sequence[str]) -> dict[str, list[str]]:
    """The suffix of a file that the user names tells which system it is for."""
    usual = {"linux": f"lib{name}.so", "macos": f"lib{name}.dylib", "windows": f"{name}.dll"}
    named: dict[str, list[str]] = {}
    for file in given:
        system = {".dll": "windows", ".dylib": "macos"}.get(Path(file).suffix.lower(), "linux")
        named.setdefault(system, []).append(file)
    return {system: named.get(system, [file]) for system, file in usual.items()}
