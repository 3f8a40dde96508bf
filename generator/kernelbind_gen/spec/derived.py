"""Writes out what a spec states by a rule: the codes of a plain status, and each struct's tag."""

import re
from typing import Any

from kernelbind_gen.spec.layers import Layer, Layers
from kernelbind_gen.spec.merging import patched, pattern
from kernelbind_gen.spec.schema import Status


def derive(merged: Layer, status: Status | None, layers: Layers) -> None:
    if status and status.codes:
        codes = list(filter(pattern(status.codes).match, merged["constants"]))
        entry = {"type": status.type, "undeclared": True, "members": {name: {} for name in codes}}
        entry["prefix"] = status.success.rpartition("_")[0] or None
        merged["enums"][status.enum] = patched(
            patched({}, entry), merged["enums"].get(status.enum, {})
        )
        layers.topic_of.setdefault(status.enum, next((layers.topic_of[n] for n in codes), "other"))
    _fix_tags(merged)


def _letters(name: object) -> str:
    return re.sub("[^a-z0-9]", "", str(name).lower())


def _mapping(node: Any, key: str) -> dict[str, Any]:
    found = node.get(key) if isinstance(node, dict) else None
    return found if isinstance(found, dict) else {}


def _fix_tags(merged: Layer) -> None:
    """A tag is the enumerator that is spelled as the struct is, after their prefixes."""
    by_enum: dict[str, dict[str, str]] = {}
    for name, struct in merged["structs"].items():
        for field in _mapping(struct, "fields").values():
            if not (isinstance(field, dict) and field.get("role") == "tag") or "fixed" in field:
                continue
            enum = str(field.get("type"))
            own = _letters(enum.removesuffix("_t"))
            if enum not in by_enum:
                members = _mapping(merged["enums"].get(enum), "members")
                by_enum[enum] = {_letters(key).removeprefix(own): key for key in members}
            letters = _letters(name.removesuffix("_t"))
            tails = (letters[start:] for start in range(len(own)) if own[:start] == letters[:start])
            if tag := next(filter(None, map(by_enum[enum].get, tails)), None):
                field["fixed"] = tag
            else:
                struct.setdefault("raw_only", f"no member of {enum} is spelled like the struct")
