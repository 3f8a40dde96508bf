"""Tells what the generator knows of one C name, and which line of the spec said each thing."""

import dataclasses
import enum
from collections.abc import Iterator
from typing import Any, cast

from kernelbind_gen import c_header
from kernelbind_gen.emitters.raw import parsed_declarations
from kernelbind_gen.emitters.runner_calls import write_plan
from kernelbind_gen.emitters.runner_draft import LeftToPython
from kernelbind_gen.emitters.runner_structs import write_struct_plan
from kernelbind_gen.plans import call
from kernelbind_gen.plans.model import CallPlan, EnumPlan, StructPlan
from kernelbind_gen.plans.package import plan_packages
from kernelbind_gen.problems import Place
from kernelbind_gen.spec import meanings, merging
from kernelbind_gen.spec.layers import PART_OF, overlay_of
from kernelbind_gen.spec.model import Api, Sources
from kernelbind_gen.spec.schema import KINDS
from kernelbind_gen.spec.syntax import Hook
from kernelbind_gen.spec.yaml_reader import KeyPath

_WIDTH = 100
_LAYERS = "imported", meanings.FOLDER, "overlay"
# What the entry has said already, or the reference says better.
_UNSHOWN = ("about", "query_about", "summary", "c_params", "order", "prototype", "owner")


def paths(api: Api) -> dict[str, KeyPath]:
    """Where each C name is defined. An enumerator stands in its enum."""
    found: dict[str, KeyPath] = {}
    for name, definition in api.definitions.enums.items():
        found |= {member: ("enums", name, "members", member) for member in definition.members}
    return found | {name: (kind, name) for kind in KINDS for name in getattr(api.definitions, kind)}


def explain(api: Api, c_name: str) -> str:
    path = paths(api)[c_name]
    rows = list(_rows(api, path))
    width = min(max((len(text) for text, _ in rows), default=0), _WIDTH // 2 + 10)
    lines = [f"{c_name}, among the {path[0]} of {api.manifest.name}:"]
    lines += [f"  {text:{width}}  # {source}" if source else f"  {text}" for text, source in rows]
    for title, plan in _plans(api, c_name):
        lines += ["", title, *(_shown(plan, "  ") if plan else ())]
    return "\n".join(lines)


def _leaves(node: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    if isinstance(node, dict):
        for key, value in node.items():
            yield from _leaves(value, (*path, key))
    elif node is not None:
        yield path, node


def _rows(api: Api, path: KeyPath) -> Iterator[tuple[str, str]]:
    """Merges the entry again, step by step, and notes the step that set each value."""
    kind, name = map(str, path[:2])
    manifest, *files = api.sources.documents
    layers = [[f for f in files if f.layer == layer] for layer in _LAYERS]
    imported, described, overlay = (Sources((manifest, *layer)) for layer in layers)
    patch = overlay_of(api.drafts[kind], api.patches[kind]).get(name) or {}
    entry = api.facts[kind].get(name, patch)
    sources = {leaf: str(imported.place((kind, name, *leaf))) for leaf, _ in _leaves(entry)}
    for index, convention in enumerate(api.manifest.conventions if kind in PART_OF else ()):
        before, entry = (
            dict(_leaves(entry)),
            merging.with_conventions(name, entry, [convention], PART_OF[kind]),
        )
        place = Place(manifest.file, manifest.lines.get(("conventions", index), 0))
        changed = (leaf for leaf, value in _leaves(entry) if before.get(leaf) != value)
        sources |= dict.fromkeys(changed, f"{place}, a convention")
    meaning = api.meanings[kind].get(name, {})
    sources |= {leaf: str(described.place((kind, name, *leaf))) for leaf, _ in _leaves(meaning)}
    sources |= {leaf: str(overlay.place((kind, name, *leaf))) for leaf, _ in _leaves(patch)}
    opened: KeyPath = path[2:]
    for leaf, value in _leaves(merging.applied(entry, patch, meaning)):
        # A further form repeats the first, except in what it states itself.
        if leaf in sources and leaf[: len(path) - 2] == path[2:]:
            for depth in range(len(path) - 2, len(leaf) - 1):
                if opened[: depth + 1] != leaf[: depth + 1]:
                    yield f"{'  ' * (depth + 2 - len(path))}{leaf[depth]}:", ""
            opened, text = leaf[:-1], f"[{', '.join(value)}]" if isinstance(value, list) else value
            yield f"{'  ' * (len(leaf) + 1 - len(path))}{leaf[-1]}: {text}", sources[leaf]


def _plans(api: Api, c_name: str) -> Iterator[tuple[str, object]]:
    for package in plan_packages(api):
        for group in (group for group in package.raw_only if c_name in group.symbols):
            yield f"It is in {package.module}.raw alone. {group.reason}", None
        for topic in package.topics:
            calls: list[tuple[str, CallPlan]] = [("", each) for each in topic.functions]
            for handle in topic.handles:
                own = filter(None, [handle.constructor, *handle.members])
                calls += [(f"{handle.name}.", each) for each in own]
                title = f"{package.module}.{handle.name}"
                if c_name in (handle.destroy, handle.retain):
                    yield f"{title} calls it itself, to count its references.", None
                if handle.about.c_name == c_name:
                    bare = dataclasses.replace(handle, constructor=None, members=())
                    yield f"The plan of {title}:", bare
            for owner, each in calls:
                if each.about.c_name == c_name:
                    yield f"The plan of {package.module}.{owner}{each.name}:", each.action
                    yield _who_runs(api, each.action), None
            types: list[StructPlan | EnumPlan] = [*topic.structs, *topic.enums]
            for plan in types:
                if plan.about.c_name == c_name:
                    yield f"The plan of {package.module}.{plan.name}:", plan
                    if isinstance(plan, StructPlan):
                        yield _who_runs(api, plan), None


def _who_runs(api: Api, plan: call.Action | StructPlan) -> str:
    try:
        if isinstance(plan, StructPlan):
            write_struct_plan(plan)
            return "The runner executes it."
        header = cast(tuple[Any, ...], write_plan(plan, "")[0])
        _, c_name, _, _, untouched, _ = header
        _require_prototype(api, c_name)
    except LeftToPython as reason:
        return f"The runner leaves it to Python: {reason}."
    if untouched:
        given = " or ".join(untouched)
        return f"The runner executes it, but leaves a call that gives {given} to Python."
    return "The runner executes it."


def _require_prototype(api: Api, c_name: str) -> None:
    """A plan is the same everywhere, but the runner's own code knows what this machine can call."""
    from kernelbind.native import calling_convention

    c_type = c_header.pointer_type(api.definitions.functions[c_name])
    try:
        calling_convention.arrange(parsed_declarations(api).typeof(c_type))
    except calling_convention.UnsupportedError:
        raise LeftToPython(
            f"on this machine it can't call {c_type}, which has too many arguments, or a type "
            "that the runner can't pass by value"
        ) from None


def _fields(plan: Any) -> Iterator[tuple[str, Any]]:
    for field in dataclasses.fields(plan):
        value = getattr(plan, field.name)
        if field.name == "name" and value == getattr(plan, "c_name", None):
            continue
        if field.name not in _UNSHOWN and not any(value is blank for blank in (None, False)):
            yield from [(field.name, value)] * (value not in ((), ""))


def _shown(plan: object, indent: str) -> Iterator[str]:
    for name, value in _fields(plan):
        if isinstance(value, call.Call):
            yield from (f"{indent}{name}:", *_shown(value, f"{indent}  "))
        elif isinstance(value, tuple) and len(_inline(value)) > _WIDTH:
            yield from (f"{indent}{name}:", *(f"{indent}  {_inline(item)}" for item in value))
        else:
            yield f"{indent}{name}: {_inline(value)}"


def _inline(value: object) -> str:
    if isinstance(value, Hook):
        return f"{value.target}({', '.join(value.arguments)})"
    if dataclasses.is_dataclass(value):
        stated = ", ".join(f"{name}={_inline(item)}" for name, item in _fields(value))
        return f"{type(value).__name__}({stated})"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return value.name if isinstance(value, enum.Enum) else str(value)
