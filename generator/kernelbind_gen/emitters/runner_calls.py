"""Adds the steps of a call's roles up to a plan for the runner."""

from typing import assert_never

from kernelbind_gen.emitters.python_draft import RESULT, STATUS, Step
from kernelbind_gen.emitters.runner_draft import (
    Data,
    Draft,
    LeftToPython,
    apply,
    attribute,
    codec,
    constant,
    keyword,
    value,
)
from kernelbind_gen.emitters.runner_roles import answer_codec, write_role
from kernelbind_gen.emitters.runner_rules import write_keep, write_rules, write_states
from kernelbind_gen.plans import call, roles
from kernelbind_gen.plans import types as t

_UNCHANGING = t.Number, t.Boolean, t.Enumerator, t.Decoded, t.AddressValue


def write_plan(action: call.Action, cls: str) -> Data:
    """Returns a header and then the steps, or raises. ``cls`` is the callable's class."""
    match action:
        case call.Call():
            draft = _draft(action, cls)
            return _plan(draft, "constructor" if draft.is_constructor else "call")
        case call.Selector():
            return _selector(action)
        case call.ByVersion():
            raise LeftToPython("its C signature depends on the library's version")
        case call.Replaced() | call.Accessor():
            raise LeftToPython("a hook does all of its work")
        case call.Ending() | call.Alias():
            raise LeftToPython("it calls no C function itself")
    assert_never(action)


def _draft(plan: call.Call, cls: str) -> Draft:
    if plan.is_inline:
        raise LeftToPython("no library exports it, so a hook stands for it")
    if isinstance(plan.result, call.Bound):
        raise LeftToPython("it only checks, and returns a call that is made without Python")
    if plan.variable_params is not None:
        raise LeftToPython("its C function is variadic")
    if plan.parts or plan.own_ends:
        raise LeftToPython("it ends a handle, or makes one that ends with its owner")
    if plan.may_give_none:
        raise LeftToPython("one of its statuses means that it returns None")
    draft = Draft(plan, cls)
    for role in plan.roles:
        write_role(draft, role)
    write_rules(draft)
    for keep in plan.keeps:
        write_keep(draft, keep)
    _call(draft)
    if plan.result:
        _result(draft, plan.result)
    draft.add(Step.AFTER, *map(draft.hook, plan.after))
    write_states(draft)
    return draft


def _plan(draft: Draft, kind: str, start: tuple[Data, ...] = ()) -> Data:
    plan, phases = draft.call, list(Step)
    order = [] if draft.is_constructor else [STATUS, RESULT, *plan.order]
    results = tuple(draft.outputs[key] for key in order if key in draft.outputs)
    first_locked = phases.index(Step.STATE)
    before = [step for phase in phases[:first_locked] for step in draft.steps[phase]]
    rest = [step for phase in phases[first_locked:-1] for step in draft.steps[phase]]
    if plan.locks or plan.is_serial:
        rest = [("Locked", plan.is_serial, tuple(map(draft.held, plan.locks)), tuple(rest))]
    names = tuple(key for key, _ in plan.c_params)
    header = kind, plan.c_name, plan.retyped or "", names, tuple(draft.untouched), results
    return header, *start, *before, *rest, *draft.steps[Step.WAIT]


def _call(draft: Draft) -> None:
    plan, statuses, name = draft.call, draft.call.statuses, value(draft.call.c_name)
    if plan.route:
        draft.add(Step.GUARD, draft.hook(plan.route, "<route>"))
    for other in plan.before:
        made: Data = "Call", "<before>", other, (draft.held(str(plan.anchor)),), True, False
        draft.add(Step.PREPARE, made, apply(None, "api.check", "<before>", value(other)))
    returns_status = statuses is not None and statuses.param is None
    arguments = tuple(draft.arguments[key] for key, _ in plan.c_params)
    made = "Call", STATUS if returns_status else RESULT, plan.c_name, arguments
    steps = [
        (*made, plan.anchor is not None, plan.never_waits, *(["<route>"] if plan.route else []))
    ]
    timeout = next((role for role in plan.roles if isinstance(role, roles.Timeout)), None)
    if timeout and statuses:
        steps = [("Sliced", timeout.name, statuses.returned[0].value, tuple(steps))]
    if statuses:
        if statuses.param:
            role = plan.role(statuses.param)
            assert isinstance(role, roles.Output)
            steps.append(("Read", STATUS, f"c_{role.name}", "raw", ("c", role.c_item)))
        steps.append(_status_check(draft, statuses, "<route>" if plan.route else name))
    if plan.instead:
        asked = draft.hook(plan.instead, "<instead>", command="<command>")
        steps = [asked, ("IfNone", "<instead>", tuple(steps), (("Set", RESULT, None),))]
    if draft.repeater:
        head, tail = draft.repeater
        steps = [("Set", "<outcome>", 0)] * (STATUS in draft.outputs) + [
            (*head, tuple(steps), *tail)
        ]
    draft.add(Step.CALL, *steps)


def _status_check(draft: Draft, statuses: call.Statuses, name: object) -> Data:
    failure = [*draft.undo, *map(draft.hook, draft.call.failed)]
    if statuses.consume:
        failure.append(apply("<error>", f"hooks.{statuses.consume}", STATUS, name))
        return "Check", (0,), (*failure, ("Raise", "<error>"))
    log = _log(draft, statuses)
    unsupported = value(tuple(code.value for code in statuses.unsupported))
    given = STATUS, name, unsupported, *(["<log>"] if log else [])
    error = apply("<error>", f"{statuses.package}.Error._for", *given)
    failure += [*log, error, ("Raise", "<error>")]
    outcome = "<outcome>" if draft.repeater else STATUS
    if statuses.truth:
        truths = "Set", "<truths>", value(tuple(code.value for code in statuses.truth))
        draft.add(Step.OWN, truths, apply("<answer>", "<truths>.__contains__", outcome))
    elif statuses.returned:
        kind = "enum", statuses.enum, "int64", False, False
        draft.add(Step.OWN, ("Read", "<answer>", outcome, "word", kind))
    good = tuple(code.value for code in (statuses.success, *statuses.returned, *statuses.empty))
    if not (statuses.truth or statuses.returned):
        return "Check", good, tuple(failure)
    draft.outputs[STATUS] = "<answer>"
    return "Check", good, tuple(failure), *(["<outcome>"] if draft.repeater else [])


def _log(draft: Draft, statuses: call.Statuses) -> list[Data]:
    """Returns the steps that find a failure's text, if it has one."""
    plan = draft.call
    if statuses.selector and isinstance(role := plan.role(statuses.selector), roles.Scalar):
        read = "Read", "<log>", role.name, "word", codec(role.type)
        return [read, apply("<log>", "rt.query_log", "<log>")]
    if statuses.log:
        unread = {key: draft.written[key] for key in statuses.log.arguments if key in draft.written}
        reads: list[Data] = [
            ("Read", f"{key} raw", f"c_{each.name}", "raw", ("c", each.c_item))
            for key, each in unread.items()
        ]
        return [*reads, draft.hook(statuses.log, "<log>", **{key: f"{key} raw" for key in unread})]
    if statuses.message is None or statuses.selector:
        return []
    steps = [] if plan.anchor else [apply("lib", "api.unscoped")]
    takes = {"nothing": [], "status": [STATUS], "status and output": [STATUS, "rt.TEXT_OUTPUT"]}
    if statuses.message.takes == "anchor" and plan.anchor:
        steps.append(attribute("<pointer>", draft.held(plan.anchor), "pointer"))
        takes["anchor"] = ["<pointer>"]
    steps.append(attribute("<log>", "lib", statuses.message.function))
    return [*steps, apply("<log>", "rt.message", "<log>", *takes.get(statuses.message.takes, []))]


def _result(
    draft: Draft, result: call.Returned | call.Pointee | call.Hooked | call.Allocated
) -> None:
    answer, draft.checked[RESULT] = "<returned>", RESULT
    match result:
        case call.Hooked():
            draft.add(Step.OWN, draft.hook(result.hook, answer))
            if result.annotation == "None":
                return
        case call.Allocated():
            _allocated(draft, result, answer)
        case call.Pointee():
            if not result.is_optional:
                raise LeftToPython("it returns a pointer that may not be null")
            draft.add(Step.OWN, ("Read", answer, RESULT, "one", codec(result.type)))
        case call.Returned():
            if isinstance(result.answer, (t.StructValue, t.ViewValue)):
                raise LeftToPython("it returns a struct by value")
            draft.add(
                Step.OWN, ("Read", answer, RESULT, "word", answer_codec(draft, result.answer))
            )
        case _:
            assert_never(result)
    draft.checked[RESULT] = draft.outputs[RESULT] = answer


def _allocated(draft: Draft, new: call.Allocated, answer: str) -> None:
    if not new.address:
        draft.add(Step.OWN, ("Read", answer, RESULT, "word", "size"))
    structs = [f"c_{role.name}" for role in draft.call.roles if isinstance(role, roles.Struct)]
    parents = dict.fromkeys([*draft.parents(Step.OWN, new.parents), *structs])
    options = (
        keyword("free", value(new.free or "")),
        keyword("free_takes_size", new.free_takes_size),
        keyword("viewable", draft.condition(Step.OWN, new.viewable)),
    )
    given = draft.checked[new.address] if new.address else answer, draft.checked[new.size]
    draft.add(Step.OWN, apply(answer, "rt.allocated", "api", *given, *parents, *options))


def _selector(action: call.Selector) -> Data:
    answer, (key, word) = action.answer, action.selector
    if isinstance(answer, call.Hooked):
        raise LeftToPython("a hook does all of its work")
    start: list[Data] = [("Set", action.payload, None)] if action.payload else []
    if given := action.input:
        name, kind = given.parameter.name, codec(given.type)
        start = [("Packed", action.payload, name, kind, given.is_list)]
    count = 1 if answer.shape == "one" else answer.count
    start += [("Set", key, constant(word)), ("Size", count, answer.c_item)]
    draft = _draft(action.query, "")
    query = next(role for role in action.query.roles if isinstance(role, roles.Query))
    # A direct query takes whatever the driver has written, as its wrapper does.
    shape = {"one": None if action.is_direct else "one", "list": "many"}.get(answer.shape)
    is_typed = answer.shape in ("one", "list")
    for steps in draft.steps.values():
        for index, step in enumerate(steps):
            if step[0] == "Query" and is_typed:
                steps[index] = *step, shape, answer.c_item
            elif step[:3] == ("Read", draft.outputs[query.c_name], f"c_{query.name}"):
                way = "all" if answer.shape == "list" else answer.shape
                steps[index] = *step[:3], way, codec(answer.type) if is_typed else None
    is_immutable = answer.shape == "text" or (
        answer.shape == "one" and isinstance(answer.type, _UNCHANGING)
    )
    is_constant = action.is_constant and is_immutable and not call.parameters(action)
    return _plan(draft, "constant" if is_constant else "call", tuple(start))
