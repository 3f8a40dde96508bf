"""Lays the conventions and then the overlay over the imported facts."""

import fnmatch
import functools
import re
from collections.abc import Iterable
from typing import Any

from kernelbind_gen.spec.schema import Convention

# What a bare scalar means, by the key above it.
SHORTHANDS = {
    "constants": "value",
    "members": "value",
    "typedefs": "type",
    "params": "type",
    "fields": "type",
    "keys": "type",
    "handles": "summary",
    "enums": "summary",
    "structs": "summary",
    "callbacks": "summary",
    "functions": "summary",
    "extensions": "summary",
    "forms": "summary",
}


def expand(node: Any) -> Any:
    """Writes out the shorthands in a file's data, or in one definition."""
    if not isinstance(node, dict):
        return node
    expanded = dict(node)
    for key, entries in node.items():
        if key in SHORTHANDS and isinstance(entries, dict):
            expanded[key] = {
                name: {SHORTHANDS[key]: entry} if isinstance(entry, str) else expand(entry)
                for name, entry in entries.items()
            }
    return expanded


def patched(base: Any, patch: Any) -> Any:
    """Merges mappings key by key. Anything else replaces, and null removes."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(base) if isinstance(base, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = patched(merged.get(key), value)
    return merged


@functools.cache
def pattern(globs: str) -> re.Pattern[str]:
    return re.compile("|".join(fnmatch.translate(glob.strip()) for glob in globs.split("|")))


def _partners(settings: dict[str, Any]) -> list[str]:
    query = settings.get("query")
    named = [*query.values()] if isinstance(query, dict) else []
    for group in (settings, *(value for value in settings.values() if isinstance(value, dict))):
        named += [group.get(key) for key in ("len", "user_data", "count", "apart")]
    return [name for name in named if isinstance(name, str) and not name.isdigit()]


def _matches(convention: Convention, param: dict[str, Any]) -> bool:
    goes_that_way = convention.dir in (None, param.get("dir", "in"))
    return goes_that_way and bool(pattern(convention.type).match(str(param.get("type"))))


def with_conventions(name: str, function: Any, conventions: Iterable[Convention]) -> Any:
    """A convention that refers to a parameter applies only where the function has it."""
    params = function.get("params", {}) if isinstance(function, dict) else None
    if not isinstance(params, dict):
        return function
    for convention in conventions:
        if not pattern(convention.function).match(name):
            continue
        settings = expand(convention.set)
        if not all(partner in params for partner in _partners(settings)):
            continue
        if convention.param is None:
            function = patched(function, settings)
            continue
        for param_name in filter(pattern(convention.param).match, params):
            param = function["params"][param_name]
            if isinstance(param, dict) and _matches(convention, param):
                function = patched(function, {"params": {param_name: settings}})
    return function


def applied(fact: Any, patch: Any) -> Any:
    """Patches a definition. Each further form of a function is a patch on its first form."""
    first = patched(patched({}, fact), patch)
    if not isinstance(patch, dict):
        return first
    shared = {key: value for key, value in first.items() if key not in ("forms", "signatures")}
    if isinstance(forms := patch.get("forms"), dict):
        first["forms"] = {key: patched({**shared, "name": key}, forms[key]) for key in forms}
    if isinstance(stated := patch.get("signatures"), dict):
        blank = {**shared, "params": {}}
        first["signatures"] = {key: patched(blank, expand(stated[key])) for key in stated}
    return first
