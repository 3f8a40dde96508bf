"""Reads a spec of format 2 as one of format 3, by the steps in format_2_steps.yaml."""

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kernelbind_gen.spec import gains, hook_sources, merged_keys, merging
from kernelbind_gen.spec.format_1 import filled
from kernelbind_gen.spec.gains import Entry, entries
from kernelbind_gen.spec.yaml_reader import read_document

_HOOK = re.compile(r"\s*(\w+(?:\.\w+)+)\s*(?:\((.*)\))?\s*", re.S)


def migrate_manifest(manifest: Entry, folder: Path) -> Entry:
    manifest = {key: value for key, value in manifest.items() if key != "c_twins"}
    merged_keys.migrate_manifest(manifest)
    for steps in _steps(manifest.get("hooks"), folder):
        before, manifest = manifest, steps.with_new_names(manifest)
        # The conventions stay as they are, since what they set is migrated with the definitions.
        manifest |= {key: before[key] for key in before.keys() & {"conventions"}}
        completion = manifest.get("completion")
        if isinstance(completion, dict) and {"is_done", "wait"} & (
            before["completion"].keys() - completion.keys()
        ):
            completion["adapter"] = steps.table["adapter"]
        if isinstance(refusals := manifest.get("refusals", {}), dict):
            gained = steps.table.get("refusals", {})
            manifest["refusals"] = {hook: gained[hook] for hook in filter(steps.is_shipped, gained)}
            for hook, raised in refusals.items():
                if (new := steps.renamed(hook)) is not None:
                    name = new.partition("(")[0]
                    manifest["refusals"][name] = merging.overlaid(gained.get(name), raised)
    return manifest


def migrate_definitions(merged: Entry, hooks: str | None, folder: Path) -> list[gains.Missed]:
    for _, export in entries(merged, "exports"):
        if (module := str(export.get("module"))) in _table()["modules"]:
            export["module"] = _table()["modules"][module]
    for _, function in gains.forms(merged, "functions"):
        function.pop("hot", None)
    merged_keys.migrate_definitions(merged)
    missed = []
    for steps in _steps(hooks, folder):
        merged.update(steps.with_new_names(merged))
        missed += gains.apply(steps.table["gains"], merged, steps.is_shipped)
    return missed


class _Steps:
    """The steps for one of kernelbind's packages of hooks, as far as a spec uses that package."""

    def __init__(self, package: str, hooks: str, folder: Path) -> None:
        self.table: Entry = _table()["packages"][package]
        self._renamed: Entry = self.table.get("renamed", {})
        self._package, self._hooks, self._folder = package, hooks, folder

    def applies(self) -> bool:
        return self._hooks == self._package or any(map(self.is_shipped, self._renamed))

    def is_shipped(self, call: str) -> bool:
        """A user's package may import kernelbind's hooks, or have its own under their names."""
        target = call.partition("(")[0]
        return hook_sources.origin(self._hooks, target, self._folder) == f"{self._package}.{target}"

    def renamed(self, text: str) -> str | None:
        """Returns ``None`` for a hook that is gone, and any other text as it is."""
        if not (found := _HOOK.fullmatch(text)):
            return text
        target, arguments = found[1], re.findall(r"[^\s,]+", found[2] or "")
        is_empty = found[2] is not None and not arguments
        key = f"{target}()" if is_empty and f"{target}()" in self._renamed else target
        if key not in self._renamed or not self.is_shipped(target):
            return text
        new: str | None = filled(self._renamed[key], arguments)
        if new is None or found[2] is None:
            return new and new.partition("(")[0]
        return new if "(" in new else f"{new}({', '.join(arguments)})"

    def with_new_names(self, node: Any) -> Any:
        """Returns a copy. A hook that is gone takes its key, or its place in a list, with it."""
        if isinstance(node, dict):
            pairs = ((key, old, self.with_new_names(old)) for key, old in node.items())
            return {key: new for key, old, new in pairs if new is not None or old is None}
        if isinstance(node, list):
            items = ((old, self.with_new_names(old)) for old in node)
            return [new for old, new in items if new is not None or old is None]
        return self.renamed(node) if isinstance(node, str) else node


def _steps(hooks: object, folder: Path) -> Iterator[_Steps]:
    if isinstance(hooks, str):
        candidates = (_Steps(package, hooks, folder) for package in _table()["packages"])
        yield from filter(_Steps.applies, candidates)


@functools.cache
def _table() -> Any:
    return read_document(Path(__file__).with_name("format_2_steps.yaml")).data
