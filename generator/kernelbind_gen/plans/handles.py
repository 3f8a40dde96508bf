"""Plans a handle's class."""

from collections.abc import Iterable, Iterator

from kernelbind_gen.plans import call
from kernelbind_gen.plans.about import About, about
from kernelbind_gen.plans.model import CallPlan, HandlePlan
from kernelbind_gen.plans.naming import Names
from kernelbind_gen.plans.resolver import NoTypedForm, Resolver
from kernelbind_gen.plans.types import Parameter
from kernelbind_gen.problems import InputError
from kernelbind_gen.spec import destructors
from kernelbind_gen.spec.syntax import CType, Hook


def plan_handle(names: Names, c_name: str, calls: Iterable[CallPlan]) -> HandlePlan:
    definitions, aliased = names.api.definitions, names.api.aliased(c_name)
    handle = definitions.handles[c_name]
    calls = [*calls, *_accessors(names, c_name), *_alias_constructor(names, c_name)]
    members = (each for each in calls if each.kind != "constructor")
    destroy = definitions.functions.get(handle.destroy or "")
    return HandlePlan(
        about=about(names.api, c_name, handle),
        name=names.class_name(c_name),
        c_type=names.api.pointer_to(c_name),
        destroy=handle.destroy or "",
        destroy_takes=(destroy and destructors.arguments(names.api, destroy, c_name)) or (),
        destroy_reports=destroy is None
        or destroy.returns == CType("void")
        or names.api.returns_status(str(handle.destroy), destroy),
        retain=handle.retain or "",
        isolates=handle.isolates,
        is_shared=bool(handle.destroy) and _is_shared(names, c_name),
        states=tuple(handle.states.items()),
        closed_hint=handle.closed_hint,
        label=handle.label or "",
        alias_of=names.reference(aliased) if aliased else "",
        constructor=next((each for each in calls if each.kind == "constructor"), None),
        members=tuple(sorted(members, key=lambda each: (each.kind == "property", each.name))),
    )


def _is_shared(names: Names, c_name: str) -> bool:
    """Whether an isolating handle is made from such handles, as a context is from devices."""
    definitions, resolver = names.api.definitions, Resolver(names.api, names)
    creates = {each.create for each in definitions.handles.values() if each.isolates}
    return any(
        c_name in resolver.handles_in(name, param)
        for name in definitions.functions.keys() & creates
        for param in definitions.functions[name].params.values()
    )


def _alias_constructor(names: Names, c_name: str) -> Iterator[CallPlan]:
    if aliased := names.api.aliased(c_name):
        cls, name = names.reference(aliased), names.safe("_".join(names.type_words(aliased)))
        summary = f"Refer to the same object as a {cls}. Each of the two is closed on its own."
        described = About("", summary, names.api.topic_of[c_name])
        yield CallPlan(
            described,
            "__init__",
            "constructor",
            c_name,
            call.Alias(Parameter(name, "The object to refer to."), cls),
        )


def _accessors(names: Names, c_name: str) -> Iterator[CallPlan]:
    resolver = Resolver(names.api, names)
    for name, accessor in names.api.definitions.handles[c_name].accessors.items():
        try:
            result = call.Hooked(Hook(accessor.hook, ()), resolver.annotation(accessor.python), "")
            takes = resolver.annotation(accessor.takes) if accessor.takes else ""
        except NoTypedForm as reason:
            path = "handles", c_name, "accessors", name
            raise InputError([names.api.sources.problem(path, str(reason))]) from None
        described = About("", accessor.summary, names.api.topic_of[c_name])
        action = call.Accessor(result, takes)
        yield CallPlan(
            described, names.safe(name), "method" if takes else "property", c_name, action
        )
