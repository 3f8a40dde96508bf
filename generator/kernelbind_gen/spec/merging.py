"""Lays the conventions and then the overlay over the imported facts."""

import fnmatch
import functools
import re
from collections.abc import Iterable
from typing import Any

from kernelbind_gen.spec.meanings import PARTS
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
    return [name for name in named if isinstance(name, str) and name.isidentifier()]


def _matches(convention: Convention, param: dict[str, Any]) -> bool:
    goes_that_way = convention.dir in (None, param.get("dir", "in"))
    return goes_that_way and bool(pattern(convention.type).match(str(param.get("type"))))


def with_conventions(
    name: str, entry: Any, conventions: Iterable[Convention], part: str = "params"
) -> Any:
    """For a function's params or a struct's fields. A rule applies only where its partners are."""
    slots = entry.get(part, {}) if isinstance(entry, dict) else None
    if not isinstance(slots, dict):
        return entry
    before = dict(zip(slots, ["", *slots], strict=False))
    for convention in conventions:
        is_for_fields = convention.field is not None
        owner, wanted = (
            (convention.struct, convention.field)
            if is_for_fields
            else (convention.function, convention.param)
        )
        if is_for_fields != (part == "fields") or not pattern(owner).match(name):
            continue
        settings = expand(convention.set)
        if not all(partner in slots for partner in _partners(settings)):
            continue
        if wanted is None:
            entry = patched(entry, settings)
            continue
        for key in filter(pattern(wanted).match, slots):
            slot = entry[part][key]
            follows = convention.follows is None or pattern(convention.follows).match(before[key])
            if isinstance(slot, dict) and follows and _matches(convention, slot):
                own = {"len": before[key]} if settings.get("len") == "$previous" else {}
                entry = patched(entry, {part: {key: settings | own}})
    return entry


def overlaid(lower: Any, upper: Any) -> Any:
    """Makes one patch of two. A null stays, since it is meant for what lies under both."""
    if not (isinstance(lower, dict) and isinstance(upper, dict)):
        return upper
    return lower | {key: overlaid(lower.get(key), value) for key, value in upper.items()}


def _described(entry: Any, meaning: Any) -> Any:
    """A meaning adds no parameter, field or member."""
    if not (meaning and isinstance(entry, dict)):
        return entry
    known = {
        part: {name: each for name, each in meaning[part].items() if name in entry.get(part, ())}
        for part in meaning.keys() & set(PARTS)
    }
    return patched(entry, meaning | known)


def applied(fact: Any, patch: Any, meaning: Any = None) -> Any:
    """Patches a definition. Each further form of a function is a patch on its first form."""
    first = patched(patched({}, fact), patch)
    if meaning:
        first = patched(_described(first, meaning), patch)
    if not isinstance(patch, dict):
        return first
    shared = {key: value for key, value in first.items() if key not in ("forms", "signatures")}
    if isinstance(forms := patch.get("forms"), dict):
        first["forms"] = {key: patched({**shared, "name": key}, forms[key]) for key in forms}
    if isinstance(stated := patch.get("signatures"), dict):
        blank = {**shared, "params": {}}
        first["signatures"] = {
            key: _described(patched(blank, expand(stated[key])), meaning) for key in stated
        }
    return first
