"""Carries an overlay across a bump: sets aside what it says of names that upstream has dropped."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from kernelbind_gen.spec.checks import Finding
from kernelbind_gen.spec.layers import Layer, Layers
from kernelbind_gen.spec.meanings import PARTS
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.syntax import parse_c_type, parse_number
from kernelbind_gen.spec.yaml_reader import KeyPath

_FACT_READERS: dict[str, Callable[[str], object]] = {
    "type": parse_c_type,
    "returns": parse_c_type,
    "value": parse_number,
    "text": str,
}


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
            found |= {name, *_parts(entry, "members")}
            found |= {f"{name}.{part}" for key in PARTS[:2] for part in _parts(entry, key)}
    return found


def _parts(entry: Any, key: str) -> dict[str, Any]:
    """An overlay's entry may be null."""
    parts = entry.get(key) if isinstance(entry, dict) else None
    return parts if isinstance(parts, dict) else {}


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


def contradicted(old: Api, new: Api) -> Iterator[tuple[KeyPath, str]]:
    """Where the overlay defined a name before upstream did, and upstream now says otherwise.

    The overlay lies over the facts, so its mistake would outlast the bump. Each comes with what
    upstream says.
    """
    for kind, patches in new.patches.items():
        for name, patch in patches.items():
            was, now = old.facts[kind].get(name), new.facts[kind].get(name)
            if was is None:
                yield from _other_facts((kind, name), patch, now)
            for part in PARTS:
                for key in sorted(_parts(patch, part).keys() - _parts(was, part).keys()):
                    path = kind, name, part, key
                    yield from _other_facts(path, patch[part][key], _parts(now, part).get(key))


def _other_facts(path: KeyPath, patch: Any, fact: Any) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(patch, dict) and isinstance(fact, dict):
        for key, read in _FACT_READERS.items():
            if patch.get(key) and key in fact and read(patch[key]) != read(fact[key]):
                yield (*path, key), fact[key]
