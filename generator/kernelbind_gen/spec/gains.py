"""Adds to a user's copy of one of kernelbind's own specs what the original has gained since.

A table of gains has the shape of an overlay, and its names are globs. An entry is one step, or a
list of steps.

- A key is set unless the spec sets it. Each form of a function takes the step.
- A list's new items go where ``...`` says, which stands for those that are there, or else last.
- ``loses`` first takes a hook or a value from under each of its keys.
- A step is left out as a whole if it meets a user's own hook, or if a hook's arguments are gone.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from kernelbind_gen.spec import merging
from kernelbind_gen.spec.meanings import PARTS
from kernelbind_gen.spec.yaml_reader import KeyPath

Entry = dict[str, Any]
Missed = tuple[KeyPath, str]
"""A definition, and a hook that it can't gain because the spec's package of hooks lacks that."""
_HOOK_LISTS = ("guards", "after", "failed")
_JOINED_LISTS = (*_HOOK_LISTS, "success", "truth")
_HOOKS = ("adjust", "check", "convert", "hook", "instead", "reader")
# With one of these, a parameter's argument is no longer what kernelbind's hooks expect.
_OWN_ARGUMENT = {"convert", "fallback", "fixed", "unsafe"}
_ALWAYS_KNOWN = ("command", "next", "result", "status")


class _ConflictError(Exception):
    """The user has decided otherwise."""


def apply(table: Entry, merged: Entry, is_shipped: Callable[[str], bool]) -> list[Missed]:
    missed: list[Missed] = []
    for kind, globs, step in _steps(table):
        if not all(map(is_shipped, _lost_hooks(step))):
            continue
        lacking = [_target(hook) for hook in _hooks(step) if not is_shipped(hook)]
        for name, entry in forms(merged, kind):
            if not merging.pattern(globs).match(name):
                continue
            gained = _gained_or_same(entry, step)
            if not lacking:
                entry.update(gained)
            elif gained != entry:
                missed += [((kind, name), hook) for hook in lacking]
    return missed


def entries(node: Entry, key: str) -> list[tuple[str, Entry]]:
    """What has the wrong shape is left for the schema to report."""
    found = node.get(key)
    items = found.items() if isinstance(found, dict) else ()
    return [(name, entry) for name, entry in items if isinstance(entry, dict)]


def forms(merged: Entry, kind: str) -> Iterator[tuple[str, Entry]]:
    """Each definition, and a function's further forms and signatures under the function's name."""
    for name, first in entries(merged, kind):
        yield name, first
        for _, further in (*entries(first, "forms"), *entries(first, "signatures")):
            yield name, further


def _steps(table: Entry) -> Iterator[tuple[str, str, Entry]]:
    for kind, named in table.items():
        for globs, steps in named.items():
            for step in steps if isinstance(steps, list) else [steps]:
                yield kind, globs, step


def _gained_or_same(entry: Entry, step: Entry) -> Entry:
    known = {*_ALWAYS_KNOWN, *dict(entries(entry, "params"))}
    needed = (word for hook in _hooks(step) for word in re.findall(r"\w+", hook.partition("(")[2]))
    try:
        return _gained(entry, step) if known.issuperset(needed) else entry
    except _ConflictError:
        return entry


def _gained(node: Entry, step: Entry) -> Entry:
    """Returns a copy, since the forms of a function share their parts."""
    node = _without(node, step.get("loses", {}))
    if step.keys() & {"adjust", "convert"} and node.keys() & _OWN_ARGUMENT:
        raise _ConflictError
    for key, gain in step.items():
        if key == "loses":
            continue
        if key in PARTS:
            for globs, inner in gain.items():
                for name, part in entries(node, key):
                    if merging.pattern(globs).match(name):
                        node[key] = node[key] | {name: _gained(part, inner)}
        elif isinstance(gain, dict) and isinstance(node.get(key, {}), dict):
            node[key] = _gained(node.get(key, {}), gain)
        elif key in _JOINED_LISTS and isinstance(present := node.get(key, []), (list, str)):
            node[key] = _joined([present] if isinstance(present, str) else present, gain)
        elif node.setdefault(key, gain) != gain and key in _HOOKS:
            raise _ConflictError
    return node


def _without(node: Entry, lost: Entry) -> Entry:
    node = dict(node)
    for key in lost.keys() & node.keys():
        if isinstance(node[key], list):
            node[key] = [item for item in node[key] if _target(item) != lost[key]]
        elif _target(node[key]) == lost[key]:
            del node[key]
    return node


def _joined(present: list[Any], gain: list[str]) -> list[Any]:
    new = [item for item in gain if _target(item) not in map(_target, present)]
    at = new.index("...") if "..." in new else 0
    return [item for item in (*new[:at], *present, *new[at:]) if item != "..."]


def _hooks(step: Entry) -> Iterator[str]:
    for key, gain in step.items():
        if isinstance(gain, dict) and key != "loses":
            yield from _hooks(gain)
        elif key in _HOOK_LISTS:
            yield from (hook for hook in gain if hook != "...")
        elif key in _HOOKS:
            yield gain


def _lost_hooks(step: Entry) -> Iterator[str]:
    for key, inner in step.items():
        if key == "loses":
            yield from (inner[each] for each in inner.keys() & {*_HOOKS, *_HOOK_LISTS})
        elif isinstance(inner, dict):
            yield from _lost_hooks(inner)


def _target(call: object) -> str:
    return str(call).partition("(")[0].strip()
