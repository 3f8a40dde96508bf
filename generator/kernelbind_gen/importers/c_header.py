"""Imports a C header: its functions, its constants, and every type that they need."""

import fnmatch
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from pycparser import c_ast

from kernelbind_gen.importers.c_source import Source, read_header
from kernelbind_gen.importers.c_types import Types, Unsupported
from kernelbind_gen.importers.imported import Entry, Imported, Options
from kernelbind_gen.plans.clashes import OWN_MODULES
from kernelbind_gen.problems import Place, Problem, input_error
from kernelbind_gen.spec.checks import is_reserved
from kernelbind_gen.spec.schema import FORMAT

_WORD = re.compile(r"[A-Z]?[a-z]+[0-9]*|[A-Z]+[0-9]*(?![a-z])")
_CREATES = {"create", "new", "open", "alloc", "clone", "copy", "dup"}
_DESTROYS = ("destroy", "release", "free", "delete", "close")


def import_header(header: Path, options: Options) -> Imported:
    if not header.is_file():
        raise input_error(header, "this is a folder; name the header itself")
    source = read_header(header, options.folders, options.defines)
    try:
        return _Importer(header, source, options).read()
    except RecursionError:
        raise input_error(header, "its declarations are nested too deeply") from None


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


class _Importer:
    def __init__(self, header: Path, source: Source, options: Options) -> None:
        self.header, self.source, self.options = header, source, options
        self.types = Types(source)
        self.found, self.notes = self.types.found, self.types.notes

    def is_wanted(self, name: str | None) -> bool:
        patterns = self.options.symbols or ("[!_]*",)
        return (
            name is not None
            and not is_reserved(name)
            and any(fnmatch.fnmatchcase(name, glob) for glob in patterns)
        )

    def read(self) -> Imported:
        self.read_declarations()
        self.read_constants()
        functions = {
            name: entry for name, (kind, entry, _) in self.found.items() if kind == "functions"
        }
        if not self.found:
            raise input_error(self.header, "it declares nothing that was asked for")
        for name, (kind, entry, _) in self.found.items():
            if kind == "handles":
                entry |= self.lifetime(name, entry["type"], functions)
        imported = Imported(self.manifest(functions), notes=self.notes)
        self.notes += [Problem(at, "left out: it can't be parsed") for at in self.source.unreadable]
        for name, (kind, entry, place) in self.found.items():
            topic = re.sub(r"[^a-z0-9]+", "_", Path(place.file or self.header).stem.lower())
            is_taken = topic.removeprefix(f"{imported.manifest['name']}_") in OWN_MODULES
            imported.add(topic + "_h" * is_taken, kind, name, entry)
        return imported

    def read_declarations(self) -> None:
        for declaration in self.source.declarations:
            node, place = declaration.node, declaration.place
            inner = getattr(node, "type", None)
            name = getattr(node, "name", None) or getattr(inner, "name", None)
            if not (declaration.is_own or self.options.symbols) or not self.is_wanted(name):
                continue
            try:
                if isinstance(node, c_ast.Typedef):
                    if not isinstance(inner, c_ast.FuncDecl):
                        self.types.named([node.name])
                elif isinstance(inner, c_ast.FuncDecl) and "static" not in node.storage:
                    self.found[node.name] = (
                        "functions",
                        self.types.signature(node.name, inner),
                        place,
                    )
                elif self.types.body_of(inner):
                    self.types.tagged(inner)
            except Unsupported as reason:
                self.notes.append(Problem(place, f"{name} is left out: {reason}"))

    def read_constants(self) -> None:
        places = dict(self.source.own_macros)
        for body, declaration in self.types.bodies.items():
            if isinstance(body, c_ast.Enum) and declaration.is_own:
                places |= {item.name: declaration.place for item in body.values.enumerators}
        members = {key for _, entry, _ in self.found.values() for key in entry.get("members", ())}
        for name, place in places.items():
            if self.is_wanted(name) and name not in members and name not in self.found:
                self.constant(name, place)

    def constant(self, name: str, place: Place) -> None:
        if text := re.fullmatch(r'"([^"\\]*)"', self.types.expressions.get(name, "")):
            self.found[name] = "constants", {"text": text[1]}, place
            return
        with suppress(ValueError):
            value = self.types.evaluator.value_of(name)
            if isinstance(value, float) or -(2**63) <= value < 2**64:
                self.found[name] = "constants", {"value": value}, place

    def lifetime(self, handle: str, c_type: str, functions: dict[str, Entry]) -> Entry:
        """Goes by the usual verbs. What a function of another name returns is only borrowed."""
        passed = handle + "*" * (not c_type.endswith("*"))
        makers, takers = [], []
        for name, function in functions.items():
            params = function["params"].values()
            is_maker = not _CREATES.isdisjoint(_words(name))
            outputs = [param for param in params if param["type"] == f"{passed}*"]
            for param in outputs if is_maker else ():
                param["dir"] = "out"
            if function["returns"] == passed and not is_maker:
                function["result"] = {"borrowed": True}
            makers += [name] * (is_maker and bool(outputs or function["returns"] == passed))
            takers += [name] * ([param["type"] for param in params] == [passed])

        def shortest(names: list[str], *verbs: str) -> str | None:
            found = (name for name in names if not set(verbs).isdisjoint(_words(name)))
            return min(found, key=len, default=None)

        create = shortest(makers, "create", "new", "open")
        return {
            "create": create,
            "destroy": shortest(takers, *_DESTROYS),
            "retain": shortest(takers, "retain"),
        }

    def manifest(self, functions: dict[str, Entry]) -> Entry:
        options = self.options
        starts = Counter(word for name in functions for word in _words(name)[:1])
        prefix = next((word for word, count in starts.items() if 2 * count > len(functions)), None)
        stem = re.sub(r"[^a-z0-9]+", "_", self.header.stem.lower()).strip("_")
        name = options.name or prefix or (stem if stem[:1].isalpha() else f"lib{stem}")
        return {
            "format": FORMAT,
            "name": name,
            "namespace": options.namespace,
            "title": name,
            "version": options.version or self.version(),
            "origin": {
                "importer": "c-header",
                "source": self.header.name,
                "symbols": list(options.symbols) or None,
            },
            "library": {
                "linux": list(options.libraries) or [f"lib{name}.so"],
                "macos": [f"lib{name}.dylib"],
                "windows": [f"{name}.dll"],
            },
            "headers": {"include": [self.source.include], "define": dict(options.defines) or None},
            "naming": {"prefix": prefix},
            "status": self.status(functions),
        }

    def version(self) -> str:
        macros = {name: self.source.macros[name] for name in self.source.own_macros}
        parts = [
            next(
                (text for name, text in macros.items() if re.search(f"VER(SION)?_{part}$", name)),
                "",
            )
            for part in ("MAJOR", "MINOR", "(PATCH|MICRO|RELEASE|REVISION)")
        ]
        strings = (text for name, text in macros.items() if re.search("VERSION(_STRING)?$", name))
        found = re.search(r"\d+(\.\d+){1,2}", " ".join([".".join(parts), *strings]))
        return found[0] if found else "0.0"

    def status(self, functions: dict[str, Entry]) -> Entry | None:
        for name, _ in Counter(entry["returns"] for entry in functions.values()).most_common():
            members = self.found[name][1].get("members", {}) if name in self.found else {}
            zeros = [key for key, member in members.items() if member["value"] == 0]
            if zeros and re.search("status|result|err", name, re.I):
                return {"type": name, "enum": name, "success": zeros[0]}
        return None
