"""Describes a package's types for the specs that build on it. spec/descriptions.py reads this."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from kernelbind_gen.output import MARKER
from kernelbind_gen.plans import call
from kernelbind_gen.plans.model import EnumPlan, HandlePlan, PackagePlan, StructPlan
from kernelbind_gen.plans.package import plan_packages
from kernelbind_gen.spec import schema
from kernelbind_gen.spec.descriptions import FORMAT, Class, Description, Queue
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.syntax import CType

# What C knows of a type, and what a call that passes one must know besides.
_KEYS: dict[type[BaseModel], str] = {
    schema.Typedef: "type foreign undeclared",
    schema.Handle: "type states size",
    schema.Enum: "tag member_of type closed undeclared members",
    schema.Member: "",
    schema.Struct: "tag member_of layout union view vector extends fields",
    schema.Layout: "size alignment",
    schema.StructField: "type role memory offset bit bits undeclared union",
    schema.Callback: "returns variadic function undeclared params",
    schema.Param: "type",
}


def describe(api: Api) -> Description:
    manifest, plans = api.manifest, plan_packages(api)
    types: dict[str, dict[str, Any]] = defaultdict(dict)
    for kind, name, definition in api.types():
        if name not in api.uses.owners:
            types[kind][name] = _written(api, name, definition)
    return Description(
        notice=MARKER,
        format=FORMAT,
        module=plans[0].module,
        title=manifest.title,
        hooks=manifest.hooks,
        uses=manifest.uses,
        packages={plan.name: plan.module for plan in plans},
        headers=(*manifest.headers.include, *manifest.headers.optional),
        functions=tuple(api.definitions.functions),
        queues=_queues(api, plans),
        classes=dict(_classes(api, plans)),
        types=types,
    )


def as_text(description: Description) -> str:
    """The notice is on the first line, where the generator looks for it. Each type has a line."""

    def laid_out(node: Any, depth: int) -> str:
        if not (depth and node and isinstance(node, dict)):
            return json.dumps(node)
        depths = {key: depth - 1 + (node is whole and key == "types") for key in node}
        lines = (f"{json.dumps(key)}: {laid_out(node[key], depths[key])}" for key in node)
        return "{" + "\n" * (node is not whole) + ",\n".join(lines) + "}"

    whole = description.model_dump(exclude_defaults=True)
    return laid_out(whole, 2) + "\n"


def _written(api: Api, name: str, value: Any) -> Any:
    """Spells a part of a definition as a spec would, with numbers in place of constants."""
    if isinstance(value, BaseModel):
        defaults = type(value).model_fields
        stated = (key for key in _KEYS[type(value)].split())
        entry = {
            key: _written(api, name, getattr(value, key))
            for key in stated
            if getattr(value, key) != defaults[key].default
        }
        if isinstance(value, schema.Typedef) and value.boolean:
            entry["python"] = value.python
        if isinstance(value, schema.Member):
            entry["value"] = str(api.values[name])
        if isinstance(value, schema.StructField) and value.fixed:
            is_constant = value.fixed in api.values
            entry["fixed"] = str(api.integer(value.fixed)) if is_constant else value.fixed
        return entry
    if isinstance(value, dict):
        return {key: _written(api, key, item) for key, item in value.items()}
    if isinstance(value, CType):
        lengths = tuple(length and str(api.integer(length)) for length in value.lengths)
        return str(replace(value, lengths=lengths))
    if isinstance(value, tuple):
        return list(value)
    return value if isinstance(value, bool) else str(value)


def _classes(api: Api, plans: list[PackagePlan]) -> Iterator[tuple[str, Class]]:
    for plan in plans:
        for topic in plan.topics:
            classes: list[HandlePlan | StructPlan | EnumPlan]
            classes = [*topic.handles, *topic.structs, *topic.enums]
            for each in classes:
                c_name = each.about.c_name
                described = Class(
                    package=plan.name,
                    name=each.name,
                    summary=each.about.summary,
                    url=each.about.url,
                    has_destructor=c_name in api.definitions.handles and api.has_destructor(c_name),
                )
                yield c_name, described


def _queues(api: Api, plans: list[PackagePlan]) -> dict[str, Queue]:
    """For each handle that takes commands, the way in which most functions add one."""
    ways: dict[str, Counter[Queue]] = defaultdict(Counter)
    handles = (handle for plan in plans for topic in plan.topics for handle in topic.handles)
    for handle in handles:
        for made in (member.action for member in handle.members):
            if not isinstance(made, call.Call):
                continue
            if any(isinstance(k, call.UntilComplete) and not k.other_api for k in made.keeps):
                params = api.definitions.functions[made.c_name].params
                event = made.event and api.resolve(params[made.event].type).base
                needs = next((each.states for each in made.needs if each.param == made.anchor), ())
                way = Queue(event=event, lock=made.anchor in made.locks, needs=needs)
                ways[handle.about.c_name][way] += 1
    return {name: counts.most_common(1)[0][0] for name, counts in ways.items()}
