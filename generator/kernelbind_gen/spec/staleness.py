"""Carries an overlay across a bump: sets aside what it says of names that upstream has dropped."""

import re
from collections.abc import Iterator
from typing import Any

from kernelbind_gen.spec.checks import Finding
from kernelbind_gen.spec.layers import Layer, Layers
from kernelbind_gen.spec.meanings import PARTS
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.yaml_reader import KeyPath


def set_aside(finding: Finding, merged: Layer, layers: Layers) -> None:
    """Takes away as little as leaves the definition safe."""
    kind, name, *rest = map(str, finding.path)
    entry = merged[kind].get(name)
    if entry is None:
        return
    if rest[:2] == ["statuses", "causes"]:
        entry["statuses"]["causes"].pop(finding.missing, None)
    elif rest[:1] in (["extends"], ["statuses"]):
        # These lists mean the same without one of their items.
        holder = entry[rest[0]] if rest[1:] else entry
        items = holder[rest[-1]] if isinstance(holder[rest[-1]], list) else []
        holder[rest[-1]] = [item for item in items if item != finding.missing]
    elif rest[:1] == ["params"] and rest[2:3] == ["keys"]:
        entry["params"][rest[1]].get("keys", {}).pop(rest[3], None)
    elif rest[:1] == ["fields"] and rest[2:3] == ["cases"]:
        entry["fields"][rest[1]]["cases"].pop(rest[3], None)
    elif rest[:1] == ["members"]:
        known = layers.facts[kind].get(name, {}).get("members", {})
        entry["members"].pop(rest[1], None)
        entry["members"].update({rest[1]: known[rest[1]]} if rest[1] in known else {})
    elif kind == "handles" and rest[0] != "type":
        entry.pop(rest[0], None)
    elif name in layers.facts[kind] and entry != layers.bare(kind, name):
        merged[kind][name] = layers.bare(kind, name)
    else:
        del merged[kind][name]
        layers.retired.add(name)


def names_in(facts: Layer) -> set[str]:
    """Every name, and each parameter and field as ``owner.part``."""
    found = set()
    for entries in facts.values():
        for name, entry in entries.items():
            found |= {name, *entry.get("members", ())}
            found |= {f"{name}.{part}" for key in PARTS[:2] for part in entry.get(key, ())}
    return found


def retired(before: set[str], after: set[str], overlay_text: str) -> list[str]:
    """The names that are gone, as far as anything written by hand mentions them."""
    words = set(re.findall(r"\w+", overlay_text))
    gone = (name.partition(".") for name in before - after)
    return sorted(
        owner + dot + part
        for owner, dot, part in gone
        if (part in words and owner in after if part else owner in words)
    )


def supplied(old: Api, new: Api) -> Iterator[KeyPath]:
    """The settings of the overlay that upstream has come to state itself."""
    for kind, patches in new.patches.items():
        for name, patch in patches.items():
            if name in old.facts[kind]:
                was, now = old.facts[kind][name], new.facts[kind].get(name)
                yield from _same_leaves((kind, name), patch, was, now)


def _same_leaves(path: KeyPath, patch: Any, was: Any, now: Any) -> Iterator[KeyPath]:
    if isinstance(patch, dict) and isinstance(now, dict):
        for key, value in patch.items():
            earlier = was.get(key) if isinstance(was, dict) else None
            yield from _same_leaves((*path, key), value, earlier, now.get(key))
    elif patch is not None and patch == now != was:
        yield path
