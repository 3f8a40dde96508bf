"""The runner's steps for what a call demands, what it keeps, and the states that it leaves."""

from typing import assert_never

from kernelbind_gen.emitters.python_draft import Step
from kernelbind_gen.emitters.runner_draft import Draft, LeftToPython, apply, codec, keyword, value
from kernelbind_gen.plans import call, roles, rules
from kernelbind_gen.plans import types as t


def write_rules(draft: Draft) -> None:
    plan = draft.call
    _one_context(draft)
    for condition in plan.conditions:
        _condition(draft, condition)
    for role in plan.roles:
        if isinstance(role, roles.Scalar) and role.adjust:
            checked = "Scalar", role.name, codec(role.type)
            draft.add(Step.CONVERT, draft.hook(role.adjust, role.name), checked)
    for needed in plan.needs:
        role = plan.role(needed.param)
        held, name = draft.held(needed.param), "" if needed.param == plan.owner else role.name
        if isinstance(role, roles.Handles):
            given = held, needed.cls, value(name), value(needed.states)
            draft.add(Step.STATE, apply(None, "rt.require_states", *given))
        else:
            draft.add(Step.STATE, ("InState", held, needed.cls, name, needed.states))
    for rule in plan.rules:
        _rule(draft, rule)
    draft.add(Step.GUARD, *map(draft.hook, plan.guards))


def _one_context(draft: Draft) -> None:
    given = []
    for role in map(draft.call.role, draft.call.in_one_context):
        variables = draft.parents(Step.COUNT, (roles.Parent(role.c_name, "itself"),))
        given += [keyword(variable.removeprefix("c_"), variable) for variable in variables]
    if given:
        draft.add(Step.COUNT, apply(None, "rt.require_one_context", "Lib", *given))


def _condition(draft: Draft, rule: t.Condition) -> None:
    def named(subject: t.Subject) -> tuple[object, object]:
        words = f"the length of {subject.name}" if subject.is_length else subject.name
        return draft.checked[subject.c_name], value(words)

    function = {"maximum": "at_most", "multiple_of": "multiple"}.get(rule.rule, rule.rule)
    operand = named(rule.operand) if isinstance(rule.operand, t.Subject) else (rule.operand,)
    given = *named(rule.subject), *(() if rule.operand is None else operand)
    draft.add(Step.GUARD, apply(None, f"rt.require_{function}", *given))


def _rule(draft: Draft, rule: rules.Rule) -> None:
    name, given = value(draft.call.role(rule.param).name), draft.checked
    match rule:
        case rules.Within():
            available = draft.size_of(Step.GUARD, rule.param, rule.measure)
            extent = given[rule.offset] if rule.offset else 0, given[rule.size]
            step = apply(None, "rt.require_range", name, available, *extent)
        case rules.BoxWithin():
            available = draft.size_of(Step.GUARD, rule.param, rule.measure)
            step = apply(None, "rt.require_box", name, available, *map(given.get, rule.box))
        case rules.Apart():
            other = draft.held(rule.other), value(draft.call.role(rule.other).name)
            size = given[rule.size] if rule.size else None
            step = apply(None, "rt.require_apart", size, draft.held(rule.param), name, *other)
        case rules.FreedBy():
            if rule.context:
                anchor = given[str(draft.call.anchor)]
                draft.add(Step.GUARD, apply("<context>", f"hooks.{rule.context}", anchor))
            checked = draft.held(rule.param), name, value(rule.free), rule.context and "<context>"
            step = apply(None, "rt.require_freed_by", *checked)
        case _:
            assert_never(rule)
    draft.add(Step.GUARD, step)


def write_states(draft: Draft) -> None:
    for rule in draft.call.enters:
        is_new = isinstance(draft.call.role(rule.param), roles.Output)
        held = "<entering>" if is_new else draft.held(rule.param)
        if rule.fails:
            draft.add(Step.PREPARE, apply(None, f"{held}.enter", value(rule.fails)))
        if rule.state:
            phase = Step.AFTER if rule.fails else Step.KEEP
            if is_new:
                draft.add(phase, apply(held, "rt.resource", draft.checked[rule.param]))
            state = rule.state if isinstance(rule.state, str) else dict(rule.state)
            draft.add(phase, apply(None, f"{held}.enter", value(state)))


def write_keep(draft: Draft, keep: call.Keep) -> None:
    anchor = draft.held(draft.call.anchor) if draft.call.anchor else ""
    match keep:
        case call.CallbackLife():
            # The runner takes only calls that give no callback.
            pass
        case call.InSlot():
            # No interrupt can come between the runner's call and this, so nothing is offered first.
            given = draft.checked[keep.key], draft.held(keep.thing)
            draft.add(Step.KEEP, ("Bind", anchor, *given))
        case call.ByHandle() if keep.holder == draft.call.anchor:
            if keep.things:
                draft.add(
                    Step.HOLD, apply("<added>", f"{anchor}.keep", *map(draft.held, keep.things))
                )
                draft.undo.append(apply(None, f"{anchor}.unkeep", "<added>"))
        case call.ByHandle():
            if draft.written:
                raise LeftToPython("C writes its outputs after it has returned")
            holder = draft.held(keep.holder)
            things = filter(None, [anchor, *map(draft.held, keep.things)])
            kept = apply(None, f"{holder}.keep", *things)
            draft.add(Step.HOLD, ("IfNone", holder, (), (kept,)))
        case call.UntilComplete(event=None, queue=str(queue)):
            held = map(draft.held, (queue, *keep.things))
            draft.add(Step.HOLD, apply("<added>", f"{keep.tracker}.hold", *held))
            draft.undo.append(apply(None, f"{draft.held(queue)}.unkeep", "<added>"))
        case call.UntilComplete(event=None):
            draft.add(Step.HOLD, ("Hold", "<added>", anchor, tuple(map(draft.held, keep.things))))
            draft.undo.append(apply(None, f"{anchor}.unkeep", "<added>"))
        case call.UntilComplete():
            _with_event(draft, keep, draft.held(keep.queue) if keep.queue else anchor)
        case _:
            assert_never(keep)


def _with_event(draft: Draft, keep: call.UntilComplete, queue: str) -> None:
    plan, role = draft.call, draft.call.role(str(keep.event))
    assert isinstance(role, roles.Single) and isinstance(role.answer, roles.Owned)
    things, blocking = tuple(map(draft.held, keep.things)), draft.checked.get(keep.blocking or "")
    if keep.other_api:
        draft.add(Step.HOLD, apply("<together>", "rt.together", *things))
        draft.add(Step.ISSUED, apply(None, "<command>.supply_event"))
        things += ("<together>",)
    begin = "Begin", role.answer.cls, queue, things, f"c_{role.name}", keep.wants_event, blocking
    draft.add(Step.HOLD, (*begin, plan.is_serial))
    draft.undo.append(apply(None, "<command>.withdraw"))
    draft.add(Step.ISSUED, ("Issue", draft.checked[role.c_name]))
    if blocking:
        draft.add(Step.WAIT, apply(None, "<command>.finish", value(plan.c_name)))
