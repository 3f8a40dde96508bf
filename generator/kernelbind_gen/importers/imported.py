"""What an importer produces, and how it is laid out as YAML."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kernelbind_gen.output import MARKER
from kernelbind_gen.problems import Problem
from kernelbind_gen.spec.merging import SHORTHANDS
from kernelbind_gen.spec.schema import KINDS

Entry = dict[str, Any]
_NESTED = ("params", "fields", "members")


@dataclass(frozen=True)
class Options:
    """What an importer is told besides its source. All but the version are for C headers."""

    version: str | None = None
    folders: tuple[Path, ...] = ()
    defines: Mapping[str, str] = field(default_factory=dict)
    symbols: tuple[str, ...] = ()
    name: str | None = None
    namespace: str | None = None
    libraries: tuple[str, ...] = ()
    comments: bool = False
    uses: tuple[str, ...] | None = None
    """The generated packages whose types it takes. By default the installed ones are tried."""


@dataclass
class Imported:
    manifest: Entry
    topics: dict[str, dict[str, Entry]] = field(default_factory=lambda: defaultdict(dict))
    notes: list[Problem] = field(default_factory=list)
    """What was left out, and why."""
    draft: Entry = field(default_factory=dict)
    """An overlay of what was inferred, which ``inferred`` lists."""
    inferred: list[str] = field(default_factory=list)
    tables: Entry = field(default_factory=dict)
    """The functions in each of a loader's dispatch tables. Only a driver needs them."""

    def add(self, topic: str, kind: str, name: str, entry: Entry) -> None:
        self.topics[topic].setdefault(kind, {})[name] = entry

    def files(self) -> dict[str, str]:
        """Returns the text of each file in imported/."""
        found = {}
        for topic, sections in sorted(self.topics.items()):
            ordered = {kind: sections[kind] for kind in KINDS if kind in sections}
            found[f"{topic}.yaml"] = f"# {MARKER}\n{as_yaml(ordered)}"
        if self.tables:
            found["loader/tables.yaml"] = f"# {MARKER}\n{as_yaml(self.tables)}"
        return found


def as_yaml(data: Entry) -> str:
    """One line for each parameter, field, member and constant, with defaults left out."""
    return "".join(f"{line}\n" for line in _block(data, "", ""))


def _stated(data: Entry) -> Entry:
    return {key: value for key, value in data.items() if value is not None and value is not False}


def _block(data: Entry, indent: str, parent: str) -> Iterator[str]:
    for key, value in _stated(data).items():
        head = f"{indent}{_inline(key)}:"
        if isinstance(value, dict):
            value = _stated(value)
            if list(value) == [SHORTHANDS.get(parent)]:
                (value,) = value.values()
        if isinstance(value, dict) and value and (not indent or _has_parts(key, value)):
            yield head
            yield from _block(value, f"{indent}  ", key)
        elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
            yield head
            yield from (f"{indent}  - {_inline(item)}" for item in value)
        elif value != {} or key not in _NESTED:
            yield f"{head} {_inline(value)}"


def _has_parts(key: str, value: Entry) -> bool:
    return key in _NESTED or any(value.get(part) for part in _NESTED)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_inline(key)}: {_inline(item)}" for key, item in _stated(value).items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return hex(value) if value > 255 else str(value)
    if isinstance(value, float):
        return repr(value) if math.isfinite(value) else re.sub("(?=inf|nan)", ".", repr(value))
    is_plain = re.fullmatch(r"[A-Za-z_/][\w*./ -]*", value, re.ASCII) and value == value.strip()
    is_word = value.lower() in ("null", "true", "false", "yes", "no", "on", "off")
    return str(value) if is_plain and not is_word else json.dumps(value, ensure_ascii=False)
