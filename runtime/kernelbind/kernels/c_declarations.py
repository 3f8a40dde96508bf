"""Reads the typedefs, structs and functions of preprocessed OpenCL C. It computes no layout."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

_QUALIFIERS = {
    prefix + word + suffix
    for word in """const volatile restrict static extern inline register global local constant
    private generic kernel read_only write_only read_write extension""".split()
    for prefix, suffix in (("", ""), ("__", ""), ("__", "__"))
} - {"extension"}
_NUMBER_WORDS = {"signed", "unsigned", "char", "short", "int", "long", "float", "double"}
_ANNOTATIONS = {"__attribute__", "__attribute", "_Alignas", "_Pragma", "__declspec"}
_ASSERTIONS = {"_Static_assert", "static_assert"}
_TYPEOF = {"typeof", "__typeof", "__typeof__", "_Atomic"}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Record:
    """A struct or a union. Its tag may be used before its members are known."""

    def __init__(self, is_union: bool) -> None:
        self.is_union, self.is_complete = is_union, False
        self.members: list[tuple[str, CType]] | None = None
        """None if they could not be read. An anonymous member has an empty name."""


class CType(NamedTuple):
    base: Record | str
    """A record, "enum", or a name that the source does not define."""
    steps: str = ""
    """What is derived from the base, outermost first: "[" an array, "*" a pointer, "(" a function.

    An array without a length is "?".
    """


class _UnreadableError(Exception):
    pass


class Declarations:
    def __init__(self, tokens: Sequence[str]) -> None:
        self.types: dict[str, CType] = {}
        """By their names, such as ``Pair`` and ``struct pair``."""
        self.functions: set[str] = set()
        """Those that have a body."""
        self._rest = _without_annotations(tokens)[::-1]
        while self._rest:
            try:
                self._declaration()
            except _UnreadableError:
                self._skip_to(";", "{")
                self._skip()

    def _peek(self) -> str:
        return self._rest[-1] if self._rest else ""

    def _takes(self, token: str) -> bool:
        return self._peek() == token and bool(self._rest.pop())

    def _skip(self) -> list[str]:
        """Takes one token, or all that a bracket encloses."""
        taken: list[str] = []
        depth = 0
        while self._rest and (depth or not taken):
            taken.append(token := self._rest.pop())
            depth = max(0, depth + (token in _CLOSERS) - (token in _CLOSERS.values()))
        return taken

    def _skip_to(self, *ends: str) -> None:
        while self._rest and self._peek() not in ends:
            self._skip()

    def _declaration(self) -> list[tuple[str, CType]]:
        if self._peek() in _ASSERTIONS:
            self._skip_to(";")
        if self._takes(";"):
            return []
        base, is_typedef = self._specifiers()
        if self._takes(";"):
            is_anonymous = isinstance(base.base, Record) and base not in self.types.values()
            return [("", base)] if is_anonymous else []
        declared = []
        while True:
            name, steps = self._declarator()
            declared.append((name, CType(base.base, steps + base.steps)))
            if is_typedef:
                self.types[name] = declared[-1][1]
            if self._peek() == "{":
                self._skip()
                self.functions.add(name)
                return []
            if self._peek() == "=":
                self._skip_to(",", ";")
            if self._takes(";"):
                return declared
            if not self._takes(","):
                raise _UnreadableError

    def _specifiers(self) -> tuple[CType, bool]:
        found, is_typedef = None, False
        while True:
            word = self._peek()
            if word in ("struct", "union", "enum"):
                found = self._tagged()
                continue
            if word in _TYPEOF:
                self._rest.pop()
                if self._peek() == "(":
                    found = self.types.get(" ".join(self._skip()[1:-1]), CType(word))
                continue
            if word == "typedef":
                is_typedef = True
            elif word in _NUMBER_WORDS or (found is None and word.isidentifier()):
                found = found if word in _QUALIFIERS else self.types.get(word, CType(word))
            elif word not in _QUALIFIERS:
                if found is None:
                    raise _UnreadableError
                return found, is_typedef
            self._rest.pop()

    def _tagged(self) -> CType:
        keyword = self._rest.pop()
        found = CType("enum" if keyword == "enum" else Record(keyword == "union"))
        if self._peek().isidentifier():
            found = self.types.setdefault(f"{keyword} {self._rest.pop()}", found)
        if self._peek() == "{":
            body = self._skip()[1:-1]
            if isinstance(found.base, Record):
                found.base.is_complete, found.base.members = True, self._members(body)
        return found

    def _members(self, body: list[str]) -> list[tuple[str, CType]] | None:
        outer, self._rest = self._rest, [";", *body[::-1]]
        members = None
        with contextlib.suppress(_UnreadableError):
            found = []
            while self._rest:
                found += self._declaration()
            members = found
        self._rest = outer
        return members

    def _declarator(self) -> tuple[str, str]:
        pointers = ""
        while self._peek() == "*" or self._peek() in _QUALIFIERS:
            pointers += "*" * (self._rest.pop() == "*")
        if self._takes("("):
            name, steps = self._declarator()
            if not self._takes(")"):
                raise _UnreadableError
        elif self._peek().isidentifier():
            name, steps = self._rest.pop(), ""
        else:
            raise _UnreadableError
        while self._peek() in ("[", "("):
            enclosed = self._skip()
            steps += "?" if enclosed == ["[", "]"] else enclosed[0]
        return name, steps + pointers


def _without_annotations(tokens: Sequence[str]) -> list[str]:
    kept, depth = [], None
    for token in tokens:
        if depth is not None:
            depth += (token == "(") - (token == ")")
            depth = depth or None
        elif token in _ANNOTATIONS:
            depth = 0
        else:
            kept.append(token)
    return kept
