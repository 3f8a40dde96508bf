"""Gives each selector of an info query a typed property, or a method if it takes arguments."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from kernelbind_gen.plans import call
from kernelbind_gen.plans.about import about
from kernelbind_gen.plans.model import CallPlan
from kernelbind_gen.plans.resolver import NoTypedForm, Resolver
from kernelbind_gen.plans.types import Integer, Parameter
from kernelbind_gen.spec.schema import Function, Member
from kernelbind_gen.spec.syntax import CType, Hook


def selector_enum(resolver: Resolver, function: Function) -> str | None:
    if function.query is None:
        return None
    name = resolver.type_of(function.params[function.query.selector]).base
    return name if name in resolver.api.definitions.enums else None


def plan_selectors(
    resolver: Resolver, function: Function, query: CallPlan, is_default: bool
) -> Iterator[CallPlan]:
    """Where several functions share their selectors, one that names none uses the default."""
    enum, names = selector_enum(resolver, function), resolver.names
    if enum is None or query.owner is None:
        return
    members, firsts = resolver.api.definitions.enums[enum].members, dict[int, Member]()
    assert function.query is not None
    refusals = (each for each in query.failures.refusals if function.query.selector not in each[1])
    failures = replace(query.failures, refusals=tuple(refusals))
    for c_name, member in members.items():
        # An extension's name for a selector answers as the first name does.
        first = firsts.setdefault(resolver.api.integer(c_name), member)
        is_ours = member.selector.query == query.about.c_name or (
            is_default and member.selector.query is None
        )
        if not (is_ours and (member.result or member.selector.reader)):
            continue
        action = _selector(resolver, function, query, enum, c_name)
        described = about(resolver.api, c_name, member)
        url = described.url if member.extension else query.about.url
        yield CallPlan(
            replace(described, topic=query.about.topic, url=url),
            names.safe(member.selector.property)
            if member.selector.property
            else names.selector(c_name, query.owner),
            "method" if call.parameters(action) else "property",
            query.owner,
            action,
            f"{query.about.c_name}({c_name})",
            failures=failures,
            returns=first.meaning if call.parameters(action) else "",
        )


def _selector(
    resolver: Resolver, function: Function, query: CallPlan, enum: str, c_name: str
) -> call.Selector:
    selectors, chosen = resolver.api.definitions.enums[enum], resolver.constant(c_name, CType(enum))
    member = selectors.members[c_name]
    layout, made = function.query, query.action
    assert layout is not None
    if not isinstance(made, call.Call):
        raise NoTypedForm("an info query can't have several signatures")
    answer: call.SelectorAnswer | call.Hooked
    if member.selector.reader:
        annotation = resolver.annotation(member.selector.python or "object")
        answer = call.Hooked(Hook(member.selector.reader, ()), annotation, "")
    else:
        answer = _answer(resolver, member)
    is_usual = made.order[1:] == (layout.selector, layout.size, layout.value, layout.size_ret)
    has_hooks = any([made.guards, made.route, made.after, made.before, made.locks])
    fails_if_set = made.statuses and not made.statuses.consume and not made.statuses.success.value
    is_number = member.result is not None and resolver.is_scalar(member.result)
    return call.Selector(
        query=made,
        query_about=query.about,
        method=query.name,
        selector=(made.role(layout.selector).name, chosen),
        payload=made.role(layout.input).name if layout.input else None,
        input=_input(resolver, member),
        answer=answer,
        length=Parameter(member.selector.length, "How many values to return.", Integer("1"), True)
        if member.selector.length
        else None,
        is_direct=bool(is_usual and is_number and fails_if_set and not has_hooks),
        value=resolver.api.integer(c_name),
        is_constant=selectors.constant and not member.selector.varies,
    )


def _input(resolver: Resolver, member: Member) -> call.SelectorInput | None:
    if member.selector.input is None:
        return None
    c_type = member.selector.input.type
    item = c_type.item if c_type.lengths else c_type
    parameter = Parameter(
        resolver.names.safe(member.selector.input.name or "value"), member.selector.input.meaning
    )
    return call.SelectorInput(parameter, resolver.of(item), str(item), bool(c_type.lengths))


def _answer(resolver: Resolver, member: Member) -> call.SelectorAnswer:
    c_type = member.result
    assert c_type is not None
    if not c_type.lengths:
        return call.SelectorAnswer(resolver.of(c_type, member.optional), str(c_type), "one", None)
    item, length = c_type.item, c_type.lengths[0]
    shape: Literal["text", "bytes", "list"]
    shape = "text" if item == CType("char") else "bytes" if resolver.is_byte(item) else "list"
    count = member.selector.length or (resolver.api.integer(length) if length else None)
    return call.SelectorAnswer(resolver.of(item), str(item), shape, count)
