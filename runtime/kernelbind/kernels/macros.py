"""C's tokens, and the expansion of its macros."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

LITERAL = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_TOKEN = re.compile(
    rf"{LITERAL}|\.?\d(?:[eEpP][+-]|[\w.])*|[\w$]+|\.\.\.|##|[<>=!]=|<<|>>|&&|\|\||\S"
)
_DEFINITION = re.compile(r"\s*([\w$]+)(?:\(([^)]*)\))?(.*)")
# Each token goes with the macros that it came from, which don't expand in it again.
_Marked = tuple[str, frozenset[str]]


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


class _Macro(NamedTuple):
    parameters: list[str] | None
    is_variadic: bool
    body: list[str]


class Macros:
    def __init__(self) -> None:
        self.defined: dict[str, _Macro] = {}
        self.removed: set[str] = set()

    def define(self, text: str) -> None:
        """``text`` is what follows ``#define``."""
        if not (found := _DEFINITION.match(text)):
            return
        name, listed, body = found.groups()
        parameters = None
        if listed is not None:
            parameters = [each.strip(". \t") or "__VA_ARGS__" for each in listed.split(",")]
        self.defined[name] = _Macro(parameters, "..." in (listed or ""), tokens(body))

    def remove(self, name: str) -> None:
        self.defined.pop(name, None)
        self.removed.add(name)

    def expand(self, plain: Iterable[str]) -> list[str]:
        unmarked = frozenset[str]()
        return [token for token, _ in self._expand([(token, unmarked) for token in plain])]

    def _expand(self, marked: list[_Marked]) -> list[_Marked]:
        done, rest = [], marked[::-1]
        while rest:
            name, hidden = token = rest.pop()
            macro = self.defined.get(name)
            if macro is None or name in hidden:
                done.append(token)
            elif macro.parameters is None:
                rest += reversed(self._body(macro, {}, hidden | {name}))
            elif rest and rest[-1][0] == "(":
                most = len(macro.parameters) if macro.is_variadic else None
                values, closing = _arguments(rest, most)
                given = dict(zip(macro.parameters, [*values, []], strict=False))
                rest += reversed(self._body(macro, given, hidden & closing | {name}))
            else:
                done.append(token)
        return done

    def _body(
        self, macro: _Macro, given: dict[str, list[_Marked]], hidden: frozenset[str]
    ) -> list[_Marked]:
        # An empty token stands for an empty argument until all is pasted.
        made: list[_Marked] = []
        padded = ["", *macro.body, ""]
        for before, token, after in zip(padded, macro.body, padded[2:], strict=False):
            if token == "##" or (token == "#" and after in given):
                continue
            if token not in given:
                part = [(token, hidden)]
            elif before == "#":
                part = [('"' + "".join(text for text, _ in given[token]) + '"', hidden)]
            else:
                part = given[token] if "##" in (before, after) else self._expand(given[token])
            first, *others = part or [("", hidden)]
            if before != "##" or not made:
                made.append(first)
            elif made[-1][0] == ",":
                # In GNU C this drops the comma before an empty list of arguments.
                made[-1:] = [made[-1], first] if part else [first]
            else:
                made[-1] = made[-1][0] + first[0], hidden
            made += others
        return [(token, own | hidden) for token, own in made if token]


def _arguments(rest: list[_Marked], most: int | None) -> tuple[list[list[_Marked]], frozenset[str]]:
    """Takes a call's arguments off the stack. Also returns the marks of its closing parenthesis."""
    found: list[list[_Marked]] = [[]]
    depth, (_, hidden) = 1, rest.pop()
    while rest:
        text, hidden = token = rest.pop()
        depth += (text == "(") - (text == ")")
        if not depth:
            break
        if text == "," and depth == 1 and len(found) != most:
            found.append([])
        else:
            found[-1].append(token)
    return found, hidden
