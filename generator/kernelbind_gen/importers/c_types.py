"""Turns parsed C declarations into the spec's definitions, each when something first needs it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pycparser import c_ast

from kernelbind_gen.importers.c_constants import Evaluator
from kernelbind_gen.importers.c_source import Declaration, Source
from kernelbind_gen.importers.imported import Entry
from kernelbind_gen.problems import Place, Problem
from kernelbind_gen.spec.model import PRIMITIVES
from kernelbind_gen.spec.syntax import CType

_KEYWORDS = {c_ast.Struct: "struct", c_ast.Union: "union", c_ast.Enum: "enum"}


class Unsupported(Exception):
    """Why the spec can't hold a declaration."""


def _walk(node: Any) -> Iterator[Any]:
    yield node
    for child in node:
        yield from _walk(child)


def _primitive(words: list[str]) -> str:
    words = ["bool" if word == "_Bool" else word for word in words]
    sign = "unsigned " * ("unsigned" in words) or "signed " * (
        "signed" in words and "char" in words
    )
    rest = [word for word in words if word not in ("signed", "unsigned", "int")]
    return sign + (" ".join(rest) or "int")


class Types:
    def __init__(self, source: Source) -> None:
        self.typedefs: dict[str, Declaration] = {}
        # Each struct, union and enum that has a body: by its tag, and by its node.
        self.tags: dict[str, Any] = {}
        self.bodies: dict[Any, Declaration] = {}
        self.names: dict[Any, str] = {}
        self.found: dict[str, tuple[str, Entry, Place]] = {}
        self.notes: list[Problem] = []
        self.expressions = dict(source.macros)
        self.aliases: dict[str, str] = {}
        self.evaluator = Evaluator(self.expressions, self.aliases)
        self.ordinary = {d.node.name for d in source.declarations if hasattr(d.node, "name")}
        for declaration in source.declarations:
            self.index(declaration)
        for name, declaration in self.typedefs.items():
            inner = declaration.node.type
            if isinstance(inner, c_ast.TypeDecl) and (body := self.body_of(inner.type)):
                self.names.setdefault(body, name)

    def index(self, declaration: Declaration) -> None:
        node = declaration.node
        if isinstance(node, c_ast.Typedef):
            self.typedefs.setdefault(node.name, declaration)
            if isinstance(getattr(node.type, "type", None), c_ast.IdentifierType):
                self.aliases[node.name] = " ".join(node.type.type.names)
        for part in _walk(node):
            if type(part) in _KEYWORDS and (
                getattr(part, "decls", None) or getattr(part, "values", 0)
            ):
                self.bodies[part] = declaration
                self.tags.update({part.name: part} if part.name else {})
            if isinstance(part, c_ast.EnumeratorList):
                self.number(part.enumerators)

    def number(self, enumerators: list[Any]) -> None:
        value: int | None = -1
        for enumerator in enumerators:
            try:
                following = None if value is None else value + 1
                value = (
                    int(self.evaluator.evaluate(enumerator.value))
                    if enumerator.value
                    else following
                )
            except ValueError:
                value = None
            if value is not None:
                self.expressions[enumerator.name] = str(value)

    def body_of(self, node: Any) -> Any:
        if type(node) not in _KEYWORDS:
            return None
        return node if node in self.bodies else self.tags.get(node.name)

    def of(self, node: Any, owner: str) -> CType:
        """``owner`` names a callback that is declared in place."""
        if isinstance(node, c_ast.PtrDecl):
            if function := self.function_in(node.type):
                self.callback(owner, function, Place(""), undeclared=True)
                return CType(owner)
            target = self.of(node.type, owner)
            if target.lengths:
                raise Unsupported("it has a pointer to an array")
            return replace(
                target, stars=(*target.stars, "* const" if "const" in node.quals else "*")
            )
        if isinstance(node, c_ast.ArrayDecl):
            item = self.of(node.type, owner)
            return replace(item, lengths=(self.length(node.dim), *item.lengths))
        if not isinstance(node, c_ast.TypeDecl):
            raise Unsupported("it has a function's type where a value's is needed")
        is_named = isinstance(node.type, c_ast.IdentifierType)
        base = self.named(node.type.names) if is_named else self.tagged(node.type)
        return replace(base, const=base.const or ("const" in node.quals and not base.stars))

    def function_in(self, node: Any) -> Any:
        names = getattr(node.type, "names", [""]) if isinstance(node, c_ast.TypeDecl) else [""]
        target = self.typedefs[names[0]].node.type if names[0] in self.typedefs else node
        return target if isinstance(target, c_ast.FuncDecl) else None

    def length(self, dimension: Any) -> str:
        with suppress(ValueError):
            return str(int(self.evaluator.evaluate(dimension)))
        return ""

    def named(self, words: list[str]) -> CType:
        name = words[0]
        if name not in self.typedefs or name in PRIMITIVES:
            if _primitive(words) not in PRIMITIVES:
                raise Unsupported(f"the type {' '.join(words)} is not supported")
            return CType(_primitive(words))
        declaration = self.typedefs[name]
        if not declaration.is_own:
            # The C library's names differ between systems, so only what they stand for is kept.
            return self.of(declaration.node.type, name)
        if name not in self.found:
            self.typedef(name, declaration)
        return CType(name)

    def typedef(self, name: str, declaration: Declaration) -> None:
        node, place = declaration.node.type, declaration.place
        if isinstance(node, c_ast.PtrDecl) and (function := self.function_in(node.type)):
            self.callback(name, function, place, undeclared=False)
            return
        target = self.of(node, f"{name}_function")
        if name in self.found:
            return
        is_opaque = target.base.startswith(("struct ", "union ")) and not target.lengths
        if declaration.has_odd_layout and not is_opaque:
            raise Unsupported(f"{name} has an attribute that changes its layout")
        is_taken = any(
            kind == "handles" and re.fullmatch(rf"{target.base}\*?", entry["type"])
            for kind, entry, _ in self.found.values()
        )
        is_handle = is_opaque and target.depth < 2 and not target.const and not is_taken
        self.found[name] = "handles" if is_handle else "typedefs", {"type": str(target)}, place

    def tagged(self, node: Any) -> CType:
        body, keyword = self.body_of(node), _KEYWORDS[type(node)]
        if body is None or not self.bodies[body].is_own:
            if keyword == "enum" or not node.name:
                raise Unsupported(f"it uses a {keyword} of the C library's")
            return CType(f"{keyword} {node.name}")
        name = self.names.get(body) or body.name
        if name is None:
            raise Unsupported(f"it has a {keyword} without a name")
        name += "_t" * (body not in self.names and name in self.ordinary)
        if name not in self.found:
            facts = {"tag": None if body in self.names else f"{keyword} {body.name}"}
            (self.enum if keyword == "enum" else self.struct)(name, body, facts)
        return CType(name)

    def enum(self, name: str, body: Any, facts: Entry) -> None:
        keys = [enumerator.name for enumerator in body.values.enumerators]
        if self.bodies[body].has_odd_layout or not all(key in self.expressions for key in keys):
            raise Unsupported(f"the size or the values of {name} can't be worked out")
        members = {key: {"value": self.evaluator.value_of(key)} for key in keys}
        entry = facts | {"flags": "flag" in name.lower(), "members": members}
        self.found[name] = "enums", entry, self.bodies[body].place

    def struct(self, name: str, body: Any, facts: Entry) -> None:
        declaration, keyword = self.bodies[body], _KEYWORDS[type(body)]
        entry = facts | {"union": keyword == "union"}
        self.found[name] = "structs", entry, declaration.place
        try:
            if declaration.has_odd_layout:
                raise Unsupported("it is packed or aligned")
            entry["fields"] = dict(self.fields(name, body.decls, None))
        except Unsupported as reason:
            self.notes.append(Problem(declaration.place, f"{name} is left opaque: {reason}"))
            opaque = {"type": f"{keyword} {body.name or f'_{name}'}", "foreign": True}
            self.found[name] = "typedefs", facts | opaque, declaration.place

    def fields(
        self, owner: str, members: list[Any], union: int | None
    ) -> Iterator[tuple[str, Entry]]:
        for index, member in enumerate(members):
            if member.name is None and isinstance(member.type, c_ast.Union) and union is None:
                yield from self.fields(owner, member.type.decls, index)
                continue
            if member.bitsize or member.name is None:
                raise Unsupported("it has a bit-field or a member without a name")
            c_type = self.sized(self.of(member.type, f"{owner}_{member.name}"))
            if "" in c_type.lengths:
                raise Unsupported("it has an array of no fixed length")
            yield member.name, {"type": str(c_type), "union": union}

    def sized(self, c_type: CType) -> CType:
        target = c_type.base
        while self.found.get(target, ("",))[0] in ("typedefs", "handles"):
            target = self.found[target][1]["type"].removeprefix("const ")
        if not c_type.stars and re.fullmatch(r"(struct|union) \w+", target):
            raise Unsupported(f"it has {c_type.base} by value, whose layout is not known")
        return c_type

    def callback(self, name: str, node: Any, place: Place, undeclared: bool) -> None:
        if name not in self.found:
            entry = {"undeclared": undeclared}
            self.found[name] = "callbacks", entry, place
            try:
                entry |= self.signature(name, node)
            except Unsupported:
                del self.found[name]
                raise

    def signature(self, owner: str, node: Any) -> Entry:
        params = {}
        for index, param in enumerate(node.args.params if node.args else ()):
            if not hasattr(param, "type"):
                raise Unsupported("it takes a variable number of arguments")
            name = param.name or f"arg{index}"
            name += "_" * (name in self.typedefs or name in self.tags)
            declared = param.type
            declared = c_ast.PtrDecl([], declared) if self.function_in(declared) else declared
            c_type = self.of(declared, f"{owner}_{name}")
            entry: Entry = {"type": str(c_type)}
            if len(c_type.lengths) > 1:
                raise Unsupported("it has a pointer to an array")
            if c_type.lengths:
                pointer = replace(c_type.item, stars=(*c_type.stars, "*"))
                entry = {"type": str(pointer), "len": int(c_type.lengths[0] or 0) or None}
            elif self.sized(c_type) == CType("void"):
                continue
            params[name] = entry
        returns = self.sized(self.of(node.type, f"{owner}_result"))
        if self.found.get(returns.base, ("", {}, 0))[1].get("undeclared"):
            raise Unsupported("it returns a function pointer that has no typedef")
        returns = replace(returns, const=returns.const and bool(returns.stars))
        return {"returns": None if returns == CType("void") else str(returns), "params": params}
