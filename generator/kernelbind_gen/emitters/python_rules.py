"""The Python that holds a call to its states, its ranges and its kinds of memory."""

from typing import assert_never

from kernelbind_gen.emitters.python_draft import Draft, Step, label, variable
from kernelbind_gen.plans import roles, rules


def size_of(draft: Draft, c_name: str, measure: str | None) -> str:
    role = draft.call.role(c_name)
    if measure is None:
        return f"{variable(role)}.nbytes"
    return f"{measure}({draft.checked[c_name]}, {label(role)})"


def one_context(draft: Draft) -> None:
    given = [f"{r.name}={variable(r)}" for r in map(draft.call.role, draft.call.in_one_context)]
    if given:
        draft.add(Step.COUNT, f"rt.require_one_context(Lib, {', '.join(given)})")


def needs(draft: Draft, rule: rules.Needs) -> None:
    role = draft.call.role(rule.param)
    name = '""' if rule.param == draft.call.owner else label(role)
    check = "require_states" if isinstance(role, roles.Handles) else "require_state"
    arguments = [variable(role), rule.cls, name, repr(rule.states)]
    draft.add(Step.STATE, f"rt.{check}({', '.join(arguments)})")


def enters(draft: Draft, rule: rules.Enters) -> None:
    role = draft.call.role(rule.param)
    is_new = isinstance(role, roles.Output)
    resource = f"rt.resource({draft.checked[rule.param]})" if is_new else variable(role)
    if rule.fails:
        draft.add(Step.PREPARE, f"{resource}.enter({rule.fails!r})")
    if rule.state:
        state = rule.state if isinstance(rule.state, str) else dict(rule.state)
        # A hook that refuses the outcome leaves the handle as a failure does.
        draft.add(Step.AFTER if rule.fails else Step.KEEP, f"{resource}.enter({state!r})")


def check(draft: Draft, rule: rules.Rule) -> None:
    role, given = draft.call.role(rule.param), draft.checked
    match rule:
        case rules.Within():
            extent = f"{given[rule.offset] if rule.offset else 0}, {given[rule.size]}"
            available = size_of(draft, rule.param, rule.measure)
            made = f"require_range({label(role)}, {available}, {extent})"
        case rules.BoxWithin():
            extent = ", ".join(given[key] for key in rule.box)
            made = (
                f"require_box({label(role)}, {size_of(draft, rule.param, rule.measure)}, {extent})"
            )
        case rules.Apart():
            both = (
                f"{variable(each)}, {label(each)}" for each in (role, draft.call.role(rule.other))
            )
            made = f"require_apart({given[rule.size] if rule.size else None}, {', '.join(both)})"
        case rules.FreedBy():
            context = (
                f", hooks.{rule.context}({given[str(draft.call.anchor)]})" if rule.context else ""
            )
            made = f"require_freed_by({variable(role)}, {label(role)}, {rule.free!r}{context})"
        case _:
            assert_never(rule)
    draft.add(Step.GUARD, f"rt.{made}")
