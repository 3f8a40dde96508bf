"""Plans a handle's class."""

from collections.abc import Iterable, Iterator

from kernelbind_gen.plans.about import about
from kernelbind_gen.plans.model import About, CallPlan, HandlePlan, Input, Output
from kernelbind_gen.plans.naming import Names
from kernelbind_gen.plans.values import NoTypedForm, Values
from kernelbind_gen.problems import InputError


def plan_handle(names: Names, c_name: str, calls: Iterable[CallPlan]) -> HandlePlan:
    handle = names.api.definitions.handles[c_name]
    calls = [*calls, *_accessors(names, c_name), *_alias_constructor(names, c_name)]
    members = (call for call in calls if call.kind != "constructor")
    return HandlePlan(
        about(names.api, c_name, handle),
        names.class_name(c_name),
        handle.destroy or "",
        handle.retain or "",
        _settings(names, c_name),
        next((call for call in calls if call.kind == "constructor"), None),
        tuple(sorted(members, key=lambda call: (call.kind == "property", call.name))),
    )


def _settings(names: Names, c_name: str) -> dict[str, str]:
    definitions, aliased = names.api.definitions, names.api.aliased(c_name)
    handle = definitions.handles[c_name]
    settings = {
        "_c_type": names.api.pointer_to(c_name),
        "_retain": handle.retain,
        "_destroy": handle.destroy,
        "_destroy_takes_parent": handle.destroy
        and len(definitions.functions[handle.destroy].params) > 1,
        "_isolates": handle.isolates,
        "_closed_hint": handle.closed_hint,
        "_label": handle.label,
    }
    literals = {name: repr(value) for name, value in settings.items() if value}
    return literals | ({"_alias_of": names.reference(aliased)} if aliased else {})


def _alias_constructor(names: Names, c_name: str) -> Iterator[CallPlan]:
    if aliased := names.api.aliased(c_name):
        cls, name = names.reference(aliased), names.safe("_".join(names.type_words(aliased)))
        summary = f"Refer to the same object as a {cls}. Each of the two is closed on its own."
        described = About("", summary, names.api.topic_of[c_name])
        body = (f'self._register(rt.use({name}, {cls}, "{name}"))',)
        yield CallPlan(described, "__init__", "constructor", c_name, (Input(name, cls),), (), body)


def _accessors(names: Names, c_name: str) -> Iterator[CallPlan]:
    values = Values(names.api, names)
    for name, accessor in names.api.definitions.handles[c_name].accessors.items():
        try:
            result = Output(f"extras.{accessor.hook}(self)", values.annotation(accessor.python))
        except NoTypedForm as reason:
            path = "handles", c_name, "accessors", name
            raise InputError([names.api.sources.problem(path, str(reason))]) from None
        described = About("", accessor.summary, names.api.topic_of[c_name])
        body = (f"return {result.expression}",)
        yield CallPlan(described, names.safe(name), "property", c_name, (), (result,), body)
