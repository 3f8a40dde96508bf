"""Turns libclang's types into the spec's definitions, each when something first needs it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from clang.cindex import CursorKind, TypeKind

from kernelbind_gen.importers import c_passing, c_records, libclang
from kernelbind_gen.importers.c_source import (
    Source,
    Unsupported,
    is_plain_name,
    place_of,
    require_plain_name,
)
from kernelbind_gen.importers.imported import Entry
from kernelbind_gen.problems import Place, Problem
from kernelbind_gen.spec.model import PRIMITIVES
from kernelbind_gen.spec.reserved import is_special
from kernelbind_gen.spec.syntax import CType

FUNCTIONS = (TypeKind.FUNCTIONPROTO, TypeKind.FUNCTIONNOPROTO)
ARRAYS = (TypeKind.CONSTANTARRAY, TypeKind.INCOMPLETEARRAY, TypeKind.VARIABLEARRAY)
_KEYWORDS = {CursorKind.STRUCT_DECL: "struct", CursorKind.UNION_DECL: "union"}
_KEYWORDS[CursorKind.ENUM_DECL] = "enum"
_VARIADIC_LIST = ("va_list", "__gnuc_va_list", "__builtin_va_list")


def _bare(c_type: Any) -> Any:
    while c_type.kind == TypeKind.ELABORATED:
        c_type = c_type.get_named_type()
    return c_type


def _has_tag(declaration: Any) -> bool:
    """Without one, libclang spells the type by its typedef or by its place."""
    keyword, _, name = declaration.type.spelling.partition(" ")
    return keyword in _KEYWORDS.values() and " " not in name and not name.startswith("(")


def _is_free(name: str) -> bool:
    """Whether a type can have this name in the spec. A header may define a ``bool`` of its own."""
    return is_plain_name(name) and name not in PRIMITIVES


class Types:
    def __init__(self, source: Source, has_comments: bool, meanings: Mapping[str, object]) -> None:
        """``meanings`` has what each macro without parameters comes to, or None."""
        self.source, self.has_comments, self.meanings = source, has_comments, meanings
        self.found: dict[str, tuple[str, Entry, Place]] = {}
        self.notes: list[Problem] = []
        self._names: dict[int, tuple[str, Any]] = {}
        self._handles: set[str] = set()
        named = (cursor for cursor in source.cursors if cursor.kind not in _KEYWORDS)
        self._ordinary = {cursor.spelling for cursor in named if cursor.kind.is_declaration()}
        self._type_names = {*PRIMITIVES}
        for cursor in source.cursors:
            if cursor.kind == CursorKind.TYPEDEF_DECL or cursor.kind in _KEYWORDS:
                self._type_names.add(cursor.spelling)
            if cursor.kind == CursorKind.TYPEDEF_DECL:
                target = cursor.underlying_typedef_type
                is_plain = not (target.is_const_qualified() or target.is_volatile_qualified())
                is_plain = is_plain and _is_free(cursor.spelling)
                if is_plain and _bare(target).kind in (TypeKind.RECORD, TypeKind.ENUM):
                    key = target.get_declaration().canonical.hash
                    self._names.setdefault(key, (cursor.spelling, cursor.type))

    def add(self, kind: str, name: str, entry: Entry, cursor: Any) -> Entry:
        entry = self.described(cursor) | entry
        self.found[name] = kind, entry, place_of(cursor) if cursor else Place("")
        return entry

    def described(self, cursor: Any) -> Entry:
        return {"summary": cursor.brief_comment or None} if cursor and self.has_comments else {}

    def of(self, c_type: Any, owner: str, member_of: str | None = None) -> CType:
        """``owner`` names a type that is declared in place, and ``member_of`` is where."""
        is_const, is_volatile = c_type.is_const_qualified(), c_type.is_volatile_qualified()
        c_type = _bare(c_type)
        if c_type.kind == TypeKind.POINTER:
            star = "*" + " const" * is_const + " volatile" * is_volatile
            return self.pointer_to(c_type.get_pointee(), owner, star, member_of)
        if c_type.kind in ARRAYS:
            item = self.of(c_type.element_type, owner, member_of)
            length = str(c_type.element_count) if c_type.kind == TypeKind.CONSTANTARRAY else ""
            if "" in item.lengths:
                raise Unsupported("it has an array whose rows have no fixed length")
            base = replace(item, lengths=(length, *item.lengths))
        elif c_type.kind == TypeKind.TYPEDEF:
            base = self.typedef(c_type.get_declaration(), owner)
        elif c_type.kind in (TypeKind.RECORD, TypeKind.ENUM):
            base = self.tagged(c_type.get_declaration(), owner, member_of, by_value=True)
        elif c_type.kind == TypeKind.UNEXPOSED and c_type.get_canonical().kind != c_type.kind:
            base = self.of(c_type.get_canonical(), owner)
        else:
            words = c_type.get_canonical().spelling.replace("_Bool", "bool").split()
            words.sort(key="_Complex".__eq__)
            base = CType(" ".join(word for word in words if word not in ("const", "volatile")))
            if base.base not in PRIMITIVES:
                raise Unsupported(f"cffi has no type {c_type.spelling}")
        return _qualified(base, is_const, is_volatile)

    def pointer_to(self, target: Any, owner: str, star: str, member_of: str | None = None) -> CType:
        canonical = target.get_canonical()
        if canonical.kind in FUNCTIONS:
            is_named = _bare(target).kind == TypeKind.TYPEDEF
            name = f"{_bare(target).spelling}_pointer" if is_named else self.unused(owner)
            declaration = target.get_declaration() if is_named else None
            if name not in self.found:
                self.callback(name, target, declaration, {"undeclared": True})
            return CType(name, "const" in star)
        declaration = canonical.get_declaration()
        is_foreign = canonical.kind == TypeKind.RECORD and not self.source.is_own(declaration)
        if (
            is_foreign
            and _has_tag(declaration)
            and not self.source.is_own(target.get_declaration())
        ):
            # The C library's structs differ between systems, so a pointer to one stays opaque.
            item = self.tagged(declaration, owner, None, by_value=False)
            item = _qualified(
                item, canonical.is_const_qualified(), canonical.is_volatile_qualified()
            )
        else:
            item = self.of(target, owner, member_of)
        if item.lengths:
            name = self.unused(f"{owner}_array")
            self.add("typedefs", name, {"type": str(item), "undeclared": True}, None)
            item = CType(name)
        return replace(item, stars=(*item.stars, star))

    def unused(self, name: str) -> str:
        while name in self.found or name in self._ordinary or name in self._type_names:
            name += "_"
        return name

    def typedef(self, cursor: Any, owner: str) -> CType:
        name, target = cursor.spelling, cursor.underlying_typedef_type
        if name in self.found or (name in PRIMITIVES and not self.source.is_own(cursor)):
            return CType(name)
        self.source.require_readable(cursor)
        if name in _VARIADIC_LIST:
            self.add("typedefs", "va_list", {"type": "struct _va_list*", "foreign": True}, None)
            return CType("va_list")
        if not self.source.is_own(cursor) or not _is_free(name):
            # The C library's names differ between systems, so only what they stand for is kept.
            return self.of(target, owner)
        if target.get_canonical().kind in FUNCTIONS:
            self.callback(name, target, cursor, {"function": True})
        elif (
            target.kind == TypeKind.POINTER
            and target.get_pointee().get_canonical().kind in FUNCTIONS
        ):
            self.callback(name, target.get_pointee(), cursor, {})
        elif c_records.is_only_bytes(target.get_canonical()):
            self.add("structs", name, c_records.as_bytes(cursor.type), cursor)
        else:
            self._alias(name, self.of(target, f"{name}_target", name), cursor)
        return CType(name)

    def _alias(self, name: str, target: CType, cursor: Any) -> None:
        if name in self.found:
            return
        is_opaque = target.base.startswith(("struct ", "union ")) and not target.lengths
        is_handle = is_opaque and target.depth < 2 and not target.const
        is_handle = is_handle and target.base not in self._handles
        self._handles.update([target.base] * is_handle)
        self.add("handles" if is_handle else "typedefs", name, {"type": str(target)}, cursor)

    def tagged(self, cursor: Any, owner: str, member_of: str | None, by_value: bool) -> CType:
        keyword, body = _KEYWORDS[cursor.kind], cursor.get_definition()
        tag = f"{keyword} {cursor.spelling}" if _has_tag(cursor) else None
        if tag:
            require_plain_name(cursor.spelling)
        if body is None or not by_value:
            if keyword == "enum":
                raise Unsupported(f"{tag} has no definition")
            return CType(str(tag))
        key = cursor.canonical.hash
        if self.source.faults:
            self.source.require_layout(body.type)
        facts: Entry = {}
        if key not in self._names:
            name = cursor.spelling if tag else self.unused(owner)
            name = self.unused(f"{name}_t") if name in self._ordinary else name
            self._names[key] = name, body.type
            facts = {} if tag else {"member_of": member_of}
            if not (tag or member_of):
                del self._names[key]
                raise Unsupported(f"it has a {keyword} without a name")
        name, named_type = self._names[key]
        facts = {"tag": tag} | facts
        if name not in self.found and keyword == "enum":
            self.add("enums", name, facts | self._enum(name, body), body)
        elif name not in self.found:
            entry = self.add("structs", name, facts | {"union": keyword == "union"}, body)
            entry |= c_records.described(self, name, named_type)
        return CType(name)

    def _enum(self, name: str, body: Any) -> Entry:
        items = (c for c in body.get_children() if c.kind == CursorKind.ENUM_CONSTANT_DECL)
        members, is_changed = {}, False
        for item in items:
            try:
                members[item.spelling] = {"value": self.enumerator(item)} | self.described(item)
            except Unsupported as reason:
                self.notes.append(Problem(place_of(item), f"{item.spelling} is left out: {reason}"))
            is_changed |= members.get(item.spelling, {}).get("value") != item.enum_value
        # The type follows from the values only if they are those that the compiler saw.
        is_implied = body.type.get_size() == 4 and not is_changed
        stored = None if is_implied else str(self.of(body.enum_type, name))
        return {"type": stored, "flags": "flag" in name.lower(), "members": members}

    def enumerator(self, item: Any) -> int:
        """A macro of the same name wins, as it does in C."""
        require_plain_name(item.spelling)
        if is_special(item.spelling):
            raise Unsupported("Python can't have an attribute of this name")
        value = self.meanings.get(item.spelling, item.enum_value)
        if not isinstance(value, int):
            raise Unsupported("a macro of this name hides it")
        return value

    def callback(self, name: str, function: Any, cursor: Any, facts: Entry) -> None:
        entry = self.add("callbacks", name, facts, cursor)
        try:
            entry |= self.signature(name, function, cursor)
        except Unsupported:
            del self.found[name]
            raise

    def signature(self, owner: str, function: Any, cursor: Any) -> Entry:
        while (function := _bare(function)).kind == TypeKind.TYPEDEF:
            function = function.get_declaration().underlying_typedef_type
        function = function if function.kind in FUNCTIONS else function.get_canonical()
        if not libclang.has_c_convention(function):
            raise Unsupported("it has another calling convention than C's usual one")
        has_prototype = function.kind == TypeKind.FUNCTIONPROTO
        types = list(function.argument_types()) if has_prototype else []
        children = cursor.get_children() if cursor else ()
        declared = [each for each in children if each.kind == CursorKind.PARM_DECL]
        # Those of a function pointer that it returns come first.
        declared = declared[len(declared) - len(types) :] if len(declared) >= len(types) else []
        params: Entry = {}
        for index, c_type in enumerate(types):
            name = declared[index].spelling if declared else ""
            name = name if is_plain_name(name) else f"arg{index}"
            while name in self._type_names or name in params:
                name += "_"
            params[name] = self._parameter(c_type, f"{owner}_{name}")
        returns = self._passed(function.get_result(), f"{owner}_result")
        return {
            "returns": None if returns == CType("void") else str(returns),
            "variadic": has_prototype and function.is_function_variadic(),
            "params": params,
        }

    def _parameter(self, c_type: Any, owner: str) -> Entry:
        bare = _bare(c_type)
        if c_type.get_canonical().kind in FUNCTIONS:
            return {"type": str(self.pointer_to(c_type, owner, "*"))}
        is_list = "__va_list" in c_type.get_canonical().spelling and bare.kind == TypeKind.TYPEDEF
        is_named = bare.kind == TypeKind.TYPEDEF and self.source.is_own(bare.get_declaration())
        if c_type.get_canonical().kind not in ARRAYS or is_list or is_named:
            return {"type": str(self._passed(c_type, owner, keeps_const=True))}
        while bare.kind == TypeKind.TYPEDEF:
            bare = _bare(bare.get_declaration().underlying_typedef_type)
        pointer = self.pointer_to(bare.element_type, owner, "*")
        is_const = c_type.get_canonical().is_const_qualified() and pointer.depth == 1
        length = bare.element_count if bare.kind == TypeKind.CONSTANTARRAY else None
        return {
            "type": str(replace(pointer, const=pointer.const or is_const)),
            "len": length or None,
        }

    def _passed(self, c_type: Any, owner: str, keeps_const: bool = False) -> CType:
        self.source.require_layout(c_type)
        c_passing.require_passable(c_type)
        found = self.of(c_type, owner)
        return found if keeps_const or found.stars else replace(found, const=False, volatile=False)


def _qualified(base: CType, is_const: bool, is_volatile: bool) -> CType:
    if not base.stars:
        return replace(base, const=base.const or is_const, volatile=base.volatile or is_volatile)
    is_new = is_const and "const" not in base.stars[-1]
    return replace(base, stars=(*base.stars[:-1], "* const")) if is_new else base
