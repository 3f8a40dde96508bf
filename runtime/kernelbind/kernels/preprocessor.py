"""Preprocesses OpenCL C, since no driver tells the names of a struct's members."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from kernelbind.kernels import conditions
from kernelbind.kernels.macros import LITERAL, Macros, tokens

if TYPE_CHECKING:
    from kernelbind.kernels.snapshots import Snapshot

_SPLICE = re.compile(r"\\[ \t]*\n")
_COMMENT = re.compile(rf"(#[ \t]*include[ \t]*<[^>\n]*>|{LITERAL})|//[^\n]*|/\*.*?\*/", re.S)
_DIRECTIVE = re.compile(r"\s*#\s*(\w*)(.*)")
_OPTION = re.compile(r'(?<!\S)-(D|U|include)\s*((?:"[^"]*"|\S)+)')
_DEFINED = re.compile(r"\bdefined\b\s*(?:\(\s*([\w$]+)\s*\)|([\w$]+))")
_DEEPEST_INCLUDE = 200


class Preprocessed:
    """``truths`` has the conditions that the compiler has decided. The others are foreseen."""

    def __init__(
        self, unit: Snapshot, usual: Mapping[str, int], truths: Mapping[str, bool] | None = None
    ) -> None:
        self.macros = Macros()
        self.tokens: list[str] = []
        self.conditions: dict[str, bool] = {}
        """Each condition that was met, without the source's own macros, and how it was decided."""
        self._unit, self._usual, self._truths = unit, usual, truths or {}
        self._lines: list[str] = []
        self._unexpanded: list[str] = []
        self._read_once: set[str] = set()
        forced = ""
        for option, value in _OPTION.findall(unit.options):
            value = (
                value.replace('"', "") if option != "D" else re.sub('(^|=)"(.*)"$', r"\1\2", value)
            )
            if option == "D":
                self.macros.define(value.replace("=", " ", 1) if "=" in value else f"{value} 1")
            elif option == "U":
                self.macros.remove(value)
            else:
                forced += f'#include "{value}"\n'
        self._read(forced, "", 0)
        # The compiler reads those files by the same option.
        self._lines.clear()
        self._read(unit.source, "", 0)
        self._flush()

    @property
    def flattened(self) -> str:
        """The source with the text of each include in its place."""
        return "\n".join(self._lines)

    def _read(self, text: str, path: str, depth: int) -> None:
        # For each open #if: whether this branch is read, and whether no later one will be.
        branches = [(True, True)]
        for line in _lines(text):
            found = _DIRECTIVE.match(line)
            word, rest = found.groups() if found else ("", "")
            is_read, is_decided = branches[-1]
            if not found:
                self._unexpanded += tokens(line) if is_read else ()
            elif word in ("if", "ifdef", "ifndef"):
                holds = is_read and self._holds(word.removeprefix("if"), rest)
                branches.append((holds, holds or not is_read))
            elif word in ("else", "elif", "elifdef", "elifndef"):
                holds = not is_decided and (word == "else" or self._holds(word[4:], rest))
                branches[-1] = holds, holds or is_decided
            elif word == "endif":
                branches = branches[:-1] or branches
            elif is_read and not self._obey(word, rest.strip(), path, depth):
                continue
            self._lines.append(line)

    def _obey(self, word: str, rest: str, path: str, depth: int) -> bool:
        """Returns whether the directive stays in the flattened source."""
        self._flush()
        if word == "define":
            self.macros.define(rest)
        elif word == "undef":
            self.macros.remove(rest)
        elif (word, rest) == ("pragma", "once"):
            self._read_once.add(os.path.normpath(path))
            return False
        elif word == "include" and depth < _DEEPEST_INCLUDE:
            name = (
                rest if rest.startswith(('"', "<")) else "".join(self.macros.expand(tokens(rest)))
            )
            beside = os.path.dirname(path) if name.startswith('"') else None
            if found := self._unit.find(name[1:-1], beside):
                if os.path.normpath(found[0]) not in self._read_once:
                    self._read(found[1], found[0], depth + 1)
                return False
        return True

    def _flush(self) -> None:
        self.tokens += self.macros.expand(self._unexpanded)
        self._unexpanded = []

    def _holds(self, form: str, text: str) -> bool:
        macros = self.macros

        def known(found: re.Match[str]) -> str:
            name = found[1] or found[2]
            is_known = name in macros.defined or name in macros.removed
            return f" {int(name in macros.defined)} " if is_known else f" defined {name} "

        text = {"def": "defined ", "ndef": "!defined "}.get(form, "") + text
        expanded = " ".join(macros.expand(tokens(_DEFINED.sub(known, text))))
        # A name that the source has defined or removed is not the compiler's own any more.
        left = [
            "0" if token in macros.defined or token in macros.removed else token
            for token in tokens(_DEFINED.sub(known, expanded))
        ]
        condition = " ".join(left)
        if condition not in self.conditions:
            foreseen = conditions.foresee(left, self._usual)
            self.conditions[condition] = self._truths.get(condition, foreseen)
        return self.conditions[condition]


def _lines(text: str) -> Iterator[str]:
    spliced = _SPLICE.sub("", re.sub(r"\r\n?", "\n", text))
    yield from _COMMENT.sub(lambda found: found[1] or " ", spliced).split("\n")
