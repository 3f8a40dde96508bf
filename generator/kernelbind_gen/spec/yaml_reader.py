"""Reads YAML with every scalar as text, and remembers the line of each value.

The schema then says what is a number or a truth value. So ``1.10`` stays a version, and an
enumerator called ``NO`` stays a name.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from kernelbind_gen.problems import InputError, Place, Problem, input_error

MAX_FILE_BYTES = 8_000_000
MAX_DEPTH = 20
MAX_VALUES = 500_000

KeyPath = tuple[str | int, ...]
_NO_BREAK = "a no-break space stands where YAML needs a plain one"
_NULLS = ("", "~", "null")


@dataclass
class Document:
    file: str
    data: Any = None
    lines: dict[KeyPath, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    """The faults after which the rest could still be read."""
    slips: list[Problem] = field(default_factory=list)
    """What is valid YAML, and surely not what was meant."""
    blanks: list[KeyPath] = field(default_factory=list)
    """The keys after whose colon the line ends, with nothing below."""

    @property
    def layer(self) -> str:
        return Path(self.file).parent.name


def read_document(path: Path, instead: bytes | None = None) -> Document:
    try:
        if instead is None and path.stat().st_size > MAX_FILE_BYTES:
            raise input_error(path, f"the file is larger than {MAX_FILE_BYTES:,} bytes")
        data = instead or path.read_bytes()
        return _Builder(str(path), yaml.parse(data, Loader=yaml.CBaseLoader)).build()
    except OSError as failure:
        raise input_error(path, failure.strerror or str(failure)) from None
    except yaml.MarkedYAMLError as failure:
        line = failure.problem_mark.line + 1 if failure.problem_mark else 0
        cause = " ".join(filter(None, [failure.problem, failure.context]))
        cause = _unseen_cause(data, line) or cause
        raise input_error(path, f"not valid YAML: {cause}", line) from None
    except yaml.YAMLError as failure:
        cause = str(failure).splitlines()[0]
        raise input_error(path, f"{cause}; save the file as UTF-8") from None


def _unseen_cause(data: bytes, line: int) -> str | None:
    """YAML notices a wrong space on its line, or on the next."""
    nearby = b"\n".join(data.splitlines()[max(line - 2, 0) : line])
    if re.search(rb"^ *\t", nearby, re.M):
        return "a tab indents a line; use spaces"
    return _NO_BREAK if "\xa0".encode() in nearby else None


class _Builder:
    def __init__(self, file: str, events: Iterator[Any]) -> None:
        self.document = Document(file)
        self.events = events
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0

    def build(self) -> Document:
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self.node(event, ())
                if value is not None and self.document.data is not None:
                    raise self.refusal(event, "a spec file holds one YAML document, not several")
                self.document.data = self.document.data if value is None else value
        return self.document

    def node(self, event: Any, path: KeyPath) -> Any:
        if len(path) > MAX_DEPTH:
            raise self.refusal(event, f"nesting is deeper than {MAX_DEPTH} levels")
        self.document.lines.setdefault(path, event.start_mark.line + 1)
        before = self.values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.refusal(event, f"*{event.anchor} names no anchor that ends before it")
            value, weight = self.anchors[str(event.anchor)]
            self.count(event, weight)
            return value
        self.count(event, 1)
        if event.tag:
            raise self.refusal(event, f"the spec has no use for YAML tags such as {event.tag}")
        if isinstance(event, yaml.ScalarEvent):
            if not event.style and re.match(r"\w+:\xa0", event.value) and path[-1:] != ("summary",):
                raise self.refusal(event, _NO_BREAK)
            value = None if not event.style and event.value in _NULLS else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.node(item, (*path, index)) for index, item in enumerate(self.children())]
        else:
            value = self.mapping(path, event.flow_style)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def mapping(self, path: KeyPath, is_flow: bool) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key in self.children():
            if not isinstance(key, yaml.ScalarEvent):
                raise self.refusal(key, "a key must be a plain name")
            child = (*path, key.value)
            if key.value in found:
                message = f"'{key.value}' is already on line {self.document.lines[child]}"
                self.document.problems += self.refusal(key, message).problems
            self.document.lines.setdefault(child, key.start_mark.line + 1 if key.start_mark else 0)
            found[key.value] = self.node(value := next(self.events), child)
            is_blank = found[key.value] is None and getattr(value, "value", None) == ""
            if "\xa0" in key.value:
                self.document.problems += self.refusal(key, _NO_BREAK).problems
            elif is_blank and not is_flow:
                self.document.blanks.append(child)
            elif is_blank:
                advice = (
                    "a space after the colon"
                    if ":" in key.value
                    else "quotes around a text with a comma"
                )
                self.document.slips += self.refusal(
                    key, f"'{key.value}' has no value; put {advice}"
                ).problems
        inherited = found.pop("<<", [])
        for other in inherited if isinstance(inherited, list) else [inherited]:
            if not isinstance(other, dict):
                line = self.document.lines[*path, "<<"]
                raise input_error(self.document.file, "<< takes a mapping, or a list of them", line)
            found = other | found
        return found

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def count(self, event: Any, values: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise self.refusal(event, f"with its aliases the file has over {MAX_VALUES:,} values")

    def refusal(self, event: Any, message: str) -> InputError:
        return InputError([Problem(Place(self.document.file, event.start_mark.line + 1), message)])
