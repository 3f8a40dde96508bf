"""Makes functions of the pointers in a struct that the library hands out in place of exports."""

from collections.abc import Iterator
from typing import Any

from kernelbind_gen.spec import merging
from kernelbind_gen.spec.gains import Entry, entries
from kernelbind_gen.spec.layers import Layers

_UNCONFIRMED = "It is in a table, and the overlay has no entry that says what it does."
_GETTER = "It gives a table, whose functions are typed in its place."


def add_drafts(layers: Layers) -> None:
    """As in any draft, an entry of the overlay's own lies over such a function and confirms it."""
    handles = (_entry(layers, "handles", name) for name in _described(layers, "handles"))
    lifetime = {str(each.get(key)) for each in handles for key in ("create", "destroy", "retain")}
    drafts, taken = layers.drafts["functions"], set(layers.facts["functions"])
    for table in _described(layers, "structs"):
        struct = _entry(layers, "structs", table)
        if not isinstance(getter := struct.get("table"), str):
            continue
        for key, name, function in _functions(layers, struct):
            if name in taken:
                message = f"another function is called {name} too; give this field a 'name'"
                path = "structs", table, "fields", key
                layers.problems.append(layers.sources.problem(path, message))
                continue
            taken.add(name)
            function |= {"added": "true", "member_of": f"{table}.{key}"}
            function |= {} if name in lifetime else {"unconfirmed": _UNCONFIRMED}
            drafts[name] = merging.overlaid(function, drafts.get(name, {}))
            layers.topic_of.setdefault(name, layers.topic_of[table])
        if getter in taken or getter in _described(layers, "functions"):
            drafts[getter] = merging.overlaid(drafts.get(getter), {"raw_only": _GETTER})


def _described(layers: Layers, kind: str) -> dict[str, Any]:
    return layers.drafts[kind] | layers.patches[kind]


def _entry(layers: Layers, kind: str, name: str) -> Entry:
    """What has the wrong shape is left for the schema to report."""
    patch = merging.overlaid(layers.drafts[kind].get(name), layers.patches[kind].get(name, {}))
    found = merging.patched(layers.facts[kind].get(name), patch)
    return found if isinstance(found, dict) else {}


def _functions(layers: Layers, struct: Entry) -> Iterator[tuple[str, str, Entry]]:
    """Yields each one's field, name and signature."""
    for key, field in entries(struct, "fields"):
        name, seen = str(field.get("type")), set()
        while (name := name.removeprefix("const ").strip(" *")) not in seen:
            seen.add(name)
            if callback := _entry(layers, "callbacks", name):
                keys = callback.keys() & {"returns", "variadic", "params"}
                yield key, str(field.get("name", key)), {each: callback[each] for each in keys}
            name = str(_entry(layers, "typedefs", name).get("type", name))
