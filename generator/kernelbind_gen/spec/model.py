"""One API after its overlay was applied: what every later pass reads."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from kernelbind_gen.problems import Place, Problem
from kernelbind_gen.spec.merging import pattern
from kernelbind_gen.spec.schema import Definition, Definitions, Function, Manifest, Topic
from kernelbind_gen.spec.syntax import CType, is_integer
from kernelbind_gen.spec.uses import Uses
from kernelbind_gen.spec.yaml_reader import Document, KeyPath

# Each of C's own types, with the name of the runtime's check for it.
PRIMITIVES = {
    "void": "",
    "bool": "boolean",
    "char": "int8",
    "signed char": "int8",
    "unsigned char": "uint8",
    "short": "int16",
    "unsigned short": "uint16",
    "int": "int32",
    "unsigned int": "uint32",
    "long": "long",
    "unsigned long": "ulong",
    "long long": "int64",
    "unsigned long long": "uint64",
    "float": "float32",
    "double": "float64",
    "long double": "",
    "float _Complex": "complex64",
    "double _Complex": "complex128",
    "size_t": "size",
    "uintptr_t": "size",
    "intptr_t": "intptr",
    "ptrdiff_t": "intptr",
    **{f"{sign}int{bits}_t": f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)},
}
_VERSION_MARKER = re.compile(r"VERSION(_CURRENT(_M)?|_MAJOR|_MINOR|_PATCH|_HASH|_NUMBER)?$", re.I)
_END_MARKER = re.compile(r"_(LAST|FORCE_UINT32|MAX_ENUM)$", re.I)
TYPE_KINDS = ("typedefs", "handles", "enums", "structs", "callbacks")


@dataclass(frozen=True)
class Sources:
    """The files of an API folder, in the order in which they were merged."""

    documents: tuple[Document, ...]

    def place(self, path: KeyPath) -> Place:
        """Finds the line that says the most about ``path``. Later files win."""
        for length in range(len(path), 0, -1):
            for document in reversed(self.documents):
                if path[:length] in document.lines:
                    return Place(document.file, document.lines[path[:length]])
        return Place(self.documents[0].file)

    def problem(self, path: KeyPath, message: str) -> Problem:
        subject = ".".join(map(str, path[1:] or path))
        return Problem(self.place(path), f"{subject}: {message}" if subject else message)


@dataclass(frozen=True, eq=False)
class Api:
    manifest: Manifest
    definitions: Definitions
    topics: Mapping[str, Topic]
    topic_of: Mapping[str, str]
    sources: Sources
    stale: tuple[Problem, ...]
    facts: dict[str, dict[str, Any]]
    patches: dict[str, dict[str, Any]]
    """The overlay as it was written. Like ``facts``, it is by kind and then by name."""
    drafts: dict[str, dict[str, Any]]
    """What a tool has written in the overlay, and ``patches`` lies over."""
    meanings: dict[str, dict[str, Any]]
    uses: Uses

    @cached_property
    def annotated(self) -> frozenset[str]:
        return frozenset(name for entries in self.patches.values() for name in entries)

    def members_of(self, name: str) -> list[str]:
        return list(self.definitions.enums[name].members) if name in self.definitions.enums else []

    def types(self) -> Iterator[tuple[str, str, Definition]]:
        for kind in TYPE_KINDS:
            for name, definition in getattr(self.definitions, kind).items():
                yield kind, name, definition

    @cached_property
    def kind_of(self) -> Mapping[str, str]:
        return {name: kind for kind, name, _ in self.types()}

    @cached_property
    def tags(self) -> frozenset[str]:
        """The tags that the spec states, without their keywords."""
        return frozenset(entry.tag.split()[1] for _, _, entry in self.types() if entry.tag)

    @cached_property
    def values(self) -> Mapping[str, int | float | str]:
        """Every constant and enumerator."""
        found: dict[str, int | float | str] = {}
        for name, constant in self.definitions.constants.items():
            value = constant.value if constant.text is None else constant.text
            if value is not None:
                found[name] = value
        for enum in self.definitions.enums.values():
            for name, member in enum.members.items():
                if member.value is not None:
                    found.setdefault(name, member.value)
        return found

    @cached_property
    def markers(self) -> frozenset[str]:
        """The constants that only tell which release this is, or where a list ends for now."""
        found = set(filter(_VERSION_MARKER.search, self.definitions.constants))
        for enum in self.definitions.enums.values():
            counts = Counter(self.values.get(name) for name in enum.members)
            for name in enum.members:
                is_alias = counts[self.values.get(name)] > 1
                is_current = name.upper().endswith("_CURRENT")
                if _END_MARKER.search(name) or (is_current and (is_alias or "VERSION" in name)):
                    found.add(name)
        return frozenset(found)

    def integer(self, word: str) -> int:
        """Reads a literal or a constant's name."""
        return int(word, 0) if is_integer(word) else int(self.values[word])

    def resolve(self, c_type: CType) -> CType:
        """Follows typedefs that only rename, down to a type that means something in Python.

        However C spells a handle, it comes out as the handle's name without a star.
        """
        if c_type.is_resolved:
            return c_type
        while typedef := self.definitions.typedefs.get(c_type.base):
            if typedef.boolean or typedef.decode:
                break
            target = typedef.type
            c_type = CType(
                target.base,
                target.const or (c_type.const and not target.stars),
                target.stars + c_type.stars,
                c_type.lengths + target.lengths,
            )
        if c_type.stars and (handle := self._handles_by_pointee.get(c_type.base)):
            is_const = "const" in c_type.stars[0]
            c_type = CType(handle, is_const, c_type.stars[1:], c_type.lengths)
        return replace(c_type, is_resolved=True)

    @cached_property
    def _handles_by_pointee(self) -> Mapping[str, str]:
        found = {}
        for name, handle in self.definitions.handles.items():
            if handle.type.base.startswith(("struct ", "union ")):
                found[handle.type.base] = name
                found.update({} if handle.type.stars else {name: name})
        return found

    def pointer_to(self, handle: str) -> str:
        """Returns how C spells a handle that is passed."""
        return f"{handle}*" if handle in self._handles_by_pointee else handle

    def primitive(self, c_type: CType) -> str:
        """Returns the C type in which a number, a truth value or an enum is stored."""
        name = c_type.base
        while name not in PRIMITIVES:
            definition = self.definitions.typedefs.get(name) or self.definitions.enums[name]
            name = definition.type.base if definition.type else self._enum_storage(name)
        return name

    def _enum_storage(self, name: str) -> str:
        values = map(self.integer, self.definitions.enums[name].members)
        return "unsigned int" if min(values, default=-1) >= 0 else "int"

    def has_destructor(self, handle: str) -> bool:
        cls = self.uses.cls(handle)
        return cls.has_destructor if cls else bool(self.definitions.handles[handle].destroy)

    def aliased(self, handle: str) -> str | None:
        """Returns the handle that ``handle`` is another name for."""
        target = self.definitions.handles[handle].type
        return target.base if target.is_plain and target.base in self.definitions.handles else None

    @cached_property
    def extensions_of(self) -> Mapping[str, list[str]]:
        """For a struct or a function, the structs that its chain may hold."""
        found: dict[str, list[str]] = {}
        for name, struct in self.definitions.structs.items():
            for host in struct.extends:
                found.setdefault(host, []).append(name)
        return found

    def returns_status(self, c_name: str, function: Function) -> bool:
        status = self.manifest.status
        if status is None or not function.result.status or function.returns != CType(status.type):
            return False
        return pattern(status.functions).match(c_name) is not None

    def is_typed(self, definition: Definition) -> bool:
        """An extension gets typed forms only once the overlay vouches for it."""
        if definition.extension is None:
            return True
        extension = self.definitions.extensions.get(definition.extension)
        return extension is not None and extension.typed
