"""Reads a spec of format 1 as one of format 2. The files stay as they are.

It works on merged definitions, since after a bump an old overlay lies over new imported facts.
"""

import copy
import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kernelbind_gen.spec import gains, merging
from kernelbind_gen.spec.gains import Entry, entries
from kernelbind_gen.spec.yaml_reader import read_document

_VALID = ("nonzero", "power_of_two", "multiple_of", "maximum", "any_value")
_GROUPS: dict[str, dict[str, tuple[str, ...]]] = {
    "params": {
        "valid": _VALID,
        "array": ("count", "once", "indirect", "pad"),
        "handle": ("borrowed", "destroy", "releases", "lock"),
        "callback": ("user_data", "until"),
    },
    "fields": {"valid": _VALID},
    "members": {"selector": ("input", "length", "query", "reader", "python", "property")},
    "functions": {"statuses": ("success", "empty", "truth", "unsupported")},
}
# Of several that are set, the last wins.
_ROLES = {
    "params": {
        "single": "self",
        "completes": "event",
        "blocking": "blocking",
        "status": "status",
        "chain": "chain",
        "manual": "manual",
        "virtual": "virtual",
    },
    "fields": {"chain": "chain", "size": "size"},
}
_DROPPED = {"params": ("cleared", "at_most"), "functions": ("table", "slot")}
TRUE = ("true", "yes", "on", "1", "y", "t")


def migrate_manifest(manifest: Entry) -> Entry:
    manifest = dict(manifest)
    if "extras" in manifest:
        manifest["hooks"] = manifest.pop("extras")
    migrated: Entry = merging.patched(manifest, _released(manifest).get("manifest", {}))
    return migrated


def migrate_definitions(merged: Entry, hooks: str | None, topic_of: dict[str, str]) -> None:
    shipped = _released({"hooks": hooks})
    for name, constant in shipped.get("constants", {}).items():
        merged["constants"].setdefault(name, {"added": "true", "value": constant["value"]})
        topic_of.setdefault(name, topic_of.get(constant["beside"], "other"))
    for kind, patches in shipped.get("definitions", {}).items():
        for name in patches.keys() & merged[kind].keys():
            merged[kind][name] = merging.patched(merged[kind][name], patches[name])
    for name, function in entries(merged, "functions"):
        if form := shipped.get("forms", {}).get(name):
            forms = merging.applied(function, {"forms": {form["name"]: form}})["forms"]
            function["forms"] = copy.deepcopy(forms) | dict(entries(function, "forms"))
    for name, handle in entries(merged, "handles"):
        if parent := handle.pop("parent", None):
            _keep_parent(merged, name, parent)
    for _, export in entries(merged, "exports"):
        export["module"] = _renamed(export.get("module"))
    for _, struct in entries(merged, "structs"):
        for _, field in entries(struct, "fields"):
            regroup(field, "fields")
    for _, enum in entries(merged, "enums"):
        for _, member in entries(enum, "members"):
            regroup(member, "members")
    for _, function in (*gains.forms(merged, "functions"), *gains.forms(merged, "callbacks")):
        regroup(function, "functions")
        for _, param in entries(function, "params"):
            regroup(param, "params")
        for patch in list(take_hooks(function, shipped.get("hooks", {}))):
            for key in patch.keys() & {"guards", "after"}:
                patch[key] = [*function.get(key, ()), *patch[key]]
            function.update(merging.patched(function, patch))
    # The table was found by the name of the spec's package of hooks, which is so kernelbind's own.
    gains.apply(shipped.get("gains", {}), merged, lambda hook: True)


def regroup(entry: Entry, kind: str) -> None:
    """Moves one entry's keys to where format 2 has them."""
    if kind == "params" and "exclusive" in entry:
        entry["lock"] = entry.pop("exclusive")
    if kind == "params" and str(entry.pop("sibling", "")).lower() in TRUE:
        entry["keep"] = "parents"
    for key in _DROPPED.get(kind, ()):
        entry.pop(key, None)
    for key, role in _ROLES.get(kind, {}).items():
        if key in entry and str(entry.pop(key)).lower() in TRUE:
            entry["role"] = role
    for group, keys in _GROUPS[kind].items():
        if moved := {key: entry.pop(key) for key in keys if key in entry}:
            entry[group] = {**entry.get(group, {}), **moved}


def take_hooks(function: Entry, table: Entry) -> Iterator[Entry]:
    """Removes the calls of hooks that kernelbind once shipped, and yields what stands for them."""

    def instead(call: object, *arguments: str) -> Any:
        target, *given = re.findall(r"[\w.]+", str(call)) or [""]
        return filled(table[target], [*arguments, *given]) if target in table else None

    for key in ("guards", "after"):
        calls = function.get(key)
        if isinstance(calls, list) and any(instead(call) is not None for call in calls):
            patches = [instead(call) for call in calls]
            function[key] = []
            for call, patch in zip(calls, patches, strict=True):
                function[key] += [call] if patch is None else patch.pop(key, [])
            yield from filter(None, patches)
    result = function.get("result")
    if isinstance(result, dict) and (patch := instead(result.get("hook"))) is not None:
        yield from ({"result": {"hook": None}}, patch)
    for name, param in entries(function, "params"):
        for key in ("check", "convert", "fallback"):
            if (patch := instead(param.get(key), name)) is not None:
                yield from ({"params": {name: {key: None}}}, patch)


def filled(patch: Any, arguments: list[str]) -> Any:
    """Puts the arguments in place of $1, $2 and so on. An entry for one that is absent goes."""
    if isinstance(patch, str):
        patch = patch.replace("$*", ", ".join(arguments))
        return re.sub(r"\$(\d)", lambda n: "".join(arguments[int(n[1]) - 1 :][:1]), patch)
    if isinstance(patch, list):
        return [filled(item, arguments) for item in patch]
    if isinstance(patch, dict):
        whole = {filled(key, arguments): filled(item, arguments) for key, item in patch.items()}
        return {key: item for key, item in whole.items() if key}
    return patch


def _keep_parent(merged: Entry, child: str, parent: str) -> None:
    for _, function in entries(merged, "functions"):
        params = [(str(param.get("type")), param) for _, param in entries(function, "params")]
        gives = [function.get("returns"), *(text for text, param in params if param.get("dir"))]
        if any(child in re.findall(r"\w+", str(text)) for text in gives):
            for param in [param for text, param in params if parent in re.findall(r"\w+", text)][
                :1
            ]:
                param.setdefault("keep", "result")


def _released(manifest: Entry) -> Entry:
    found: Entry = _table().get(_renamed(manifest.get("hooks")), {})
    return found


def _renamed(module: object) -> str:
    return str(module or "").replace("kernelbind.extras.", "kernelbind.hooks.")


@functools.cache
def _table() -> Any:
    return read_document(Path(__file__).with_name("format_1_hooks.yaml")).data
