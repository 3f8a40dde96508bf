"""Gives a spec the types of the generated packages that it `uses`."""

import copy
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from kernelbind_gen.problems import suggestion
from kernelbind_gen.spec.descriptions import Class, Description, Queue, installed
from kernelbind_gen.spec.syntax import IDENTIFIER

Finder = Callable[[str], Description | None]
Layer = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Uses:
    descriptions: tuple[Description, ...] = ()
    """Those that api.yaml names, and those that they use in turn."""
    owners: Mapping[str, Description] = field(default_factory=dict)
    """For each C type of the spec whose class is another package's, that package."""

    @property
    def packages(self) -> dict[str, str]:
        return {name: path for each in self.descriptions for name, path in each.packages.items()}

    @property
    def hooks(self) -> dict[str, str]:
        """The packages of hooks, by the names under which generated code imports them."""
        return {hooks_name(each): each.hooks for each in self.descriptions if each.hooks}

    def cls(self, c_name: str) -> Class | None:
        return self.owners[c_name].classes[c_name] if c_name in self.owners else None

    def queue(self, c_name: str) -> Queue | None:
        return self.owners[c_name].queues.get(c_name) if c_name in self.owners else None


def hooks_name(description: Description) -> str:
    return f"{description.name}_hooks"


def lack_of(module: str) -> str:
    advice = "generate it first, and install it or put its folder on PYTHONPATH"
    return f"there is no generated package {module}{suggestion(module, installed())}; {advice}"


def gather(modules: Sequence[str], find: Finder) -> tuple[tuple[Description, ...], list[str]]:
    """Returns the descriptions of these modules and of those that they use, and what is missing."""
    waiting = list(dict.fromkeys(modules))
    found: dict[str, Description | None] = {}
    for module in waiting:
        found[module] = description = find(module)
        waiting += [
            name for name in (description.uses if description else ()) if name not in waiting
        ]
    return tuple(filter(None, found.values())), [name for name in found if not found[name]]


def add_types(merged: Layer, descriptions: tuple[Description, ...], own: Sequence[str]) -> Uses:
    """Completes ``merged`` with each type of those packages that it mentions.

    A type that means something in Python replaces the spec's own definition. The types in ``own``
    get a class of this package all the same, as the enum of its exceptions must.
    """
    offered = {
        name: (description, kind, entry)
        for description in reversed(descriptions)
        for kind, entries in description.types.items()
        for name, entry in entries.items()
    }
    extensions: dict[str, list[str]] = {}
    for name, (_, _, entry) in offered.items():
        for host in entry.get("extends", ()):
            extensions.setdefault(host, []).append(name)
    kinds = {kind for _, kind, _ in offered.values()}
    owners: dict[str, Description] = {}
    waiting = [name for name in dict.fromkeys([*own, *_words(merged)]) if name in offered]
    for name in waiting:
        description, kind, entry = offered[name]
        has_class = name in description.classes
        is_shared = has_class and name not in own
        is_defined = any(name in merged[each] for each in kinds)
        if is_defined and not (is_shared or entry.get("view") or entry.get("python")):
            continue
        for other in kinds - {kind}:
            merged[other].pop(name, None)
        merged[kind][name] = copy.deepcopy(entry)
        if is_shared:
            owners[name] = description
        elif kind == "structs" and not entry.get("view"):
            merged[kind][name]["raw_only"] = f"{description.module} has no class for {name}"
        further = [*_words({**entry, "extends": ()}), *extensions.get(name, ())]
        waiting += [n for n in dict.fromkeys(further) if n in offered and n not in waiting]
    for name in owners.keys() & merged["structs"].keys():
        entry = merged["structs"][name]
        entry["extends"] = [host for host in entry.get("extends", ()) if host in owners]
    return Uses(descriptions, owners)


def _words(node: Any) -> Iterator[str]:
    """Every name in a part of a spec, apart from its prose."""
    if isinstance(node, dict):
        for key, value in node.items():
            yield from () if key == "summary" else (key, *_words(value))
    elif isinstance(node, list):
        for item in node:
            yield from _words(item)
    elif isinstance(node, str):
        yield from re.findall(IDENTIFIER, node)
