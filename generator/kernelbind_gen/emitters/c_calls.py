"""Adds the C of a call's roles up to a method: checks, holding, the call and its result."""

from typing import assert_never

from kernelbind_gen.emitters.c_draft import Draft, NotHot, made, success
from kernelbind_gen.emitters.c_roles import read_roles, size_of
from kernelbind_gen.plans import call, roles, rules
from kernelbind_gen.plans.types import Condition, Subject

# A longer wait is left to Python, which hears signals. runtime/waits.py has the same figure.
_FIRST_SLICE = 100_000


def write_call(draft: Draft) -> None:
    plan = draft.plan
    if plan.enters or plan.route or plan.before or plan.retyped or plan.ends or plan.failed:
        raise NotHot("it changes a state, or does more than make one call")
    read_roles(draft)
    draft.require(*(_condition(draft, condition) for condition in plan.conditions))
    for rule in plan.rules:
        draft.require(_rule(draft, rule))
    draft.function("function", plan.c_name)
    new = _prepare_light(draft)
    may_be_needless = _guard(draft)
    draft.lines.append("/* From here to the call no Python runs. */")
    draft.require(*(f"is_cleared({draft.resource(name)})" for name in _to_be_cleared(draft)))
    for needed in plan.needs:
        _needs(draft, needed)
    locks = _locks(draft)
    _hold(draft)
    _call(draft, locks, may_be_needless)
    _conclude(draft, new)


def _guard(draft: Draft) -> bool:
    """A call that neither gives nor keeps anything may be left out, if its guard did its work."""
    plan = draft.plan
    twins = [draft.twin(hook) for hook in plan.guards if draft.scope.twin(hook.target)]
    if len(twins) != 1 or plan.keeps or plan.result:
        draft.require(*twins)
        return False
    draft.lines.append(f"int verdict = {twins[0]};")
    draft.require("verdict")
    return True


def _condition(draft: Draft, condition: Condition) -> str:
    number, operand = draft.checked[condition.subject.c_name], condition.operand
    other = draft.checked[operand.c_name] if isinstance(operand, Subject) else f"{operand}ull"
    return {
        "nonzero": number,
        "maximum": f"{number} <= {other}",
        "power_of_two": f"!({number} & ({number} - 1))",
        "multiple_of": f"{other} && !({number} % {other})",
    }[condition.rule]


def _rule(draft: Draft, rule: rules.Rule) -> str:
    match rule:
        case rules.Within():
            offset, size = draft.checked.get(rule.offset or "", "0"), draft.checked[rule.size]
            return f"is_within({size_of(draft, rule.param)}, {offset}, {size})"
        case rules.Apart():
            spans = (
                f"c_{key}.address, {draft.checked.get(rule.size or '') or size_of(draft, key)}"
                for key in (rule.param, rule.other)
            )
            return f"!overlap({', '.join(spans)})"
        case rules.BoxWithin() | rules.FreedBy():
            raise NotHot(f"C can't check {rule.param}")
    assert_never(rule)


def _to_be_cleared(draft: Draft) -> list[str]:
    """A hook that has no twin is skipped, for handles that Python has cleared."""
    plan, found = draft.plan, list[str]()
    for hook in (*plan.guards, *plan.after):
        if not draft.scope.twin(hook.target):
            named = [key for key in hook.arguments if key not in draft.extents]
            if not all(
                key in plan.order and isinstance(plan.role(key), roles.Handle) for key in named
            ):
                raise NotHot(f"the hook {hook.target} has no twin in C")
            found += [str(plan.anchor), *named]
    measured = [rule.param for rule in plan.rules if isinstance(rule, rules.Within)]
    for keep in plan.keeps:
        if isinstance(keep, call.UntilComplete) and keep.event:
            # C keeps no record of handles, so the driver must be known to hold all that they hold.
            handles = (key for key in keep.things if isinstance(plan.role(key), roles.Handle))
            found += [str(plan.anchor), *(key for key in handles if key not in measured)]
    return list(dict.fromkeys(found))


def _each(draft: Draft, c_name: str) -> tuple[str, str]:
    """Returns what stands before a statement about each handle of a parameter, and its resource."""
    if isinstance(draft.plan.role(c_name), roles.Handles):
        return f"for (uint32_t i = 0; i < c_{c_name}.count; i++) ", f"c_{c_name}.resources[i]"
    return "", draft.resource(c_name)


def _needs(draft: Draft, needed: rules.Needs) -> None:
    loop, resource = _each(draft, needed.param)
    states = (f'is_in_state({resource}, "{state}")' for state in needed.states)
    draft.require(" || ".join([*states, f"!has_state({resource})"]))
    draft.lines[-1] = loop + draft.lines[-1]


def _locks(draft: Draft) -> bool:
    """Finds them all free, and takes none yet."""
    if not (draft.plan.locks or draft.plan.is_serial):
        return False
    draft.lines += ["Locks locks;", "locks.count = 0;"]
    if draft.plan.is_serial:
        draft.require(f'add_lock(&locks, SHARED("{draft.scope.api}.lock"))')
    for name in draft.plan.locks:
        loop, resource = _each(draft, name)
        draft.require(f"add_lock(&locks, lock_of({resource}))")
        draft.lines[-1] = loop + draft.lines[-1]
    return True


def _command(plan: call.Call) -> call.UntilComplete | None:
    if not all(isinstance(keep, call.UntilComplete) for keep in plan.keeps):
        raise NotHot("it keeps something for longer than a command")
    return next((keep for keep in plan.keeps if isinstance(keep, call.UntilComplete)), None)


def _lent(draft: Draft) -> str | None:
    """The host memory that a command with an event goes on using."""
    command = _command(draft.plan)
    things = map(draft.plan.role, command.things if command and command.event else ())
    lent = [role for role in things if not isinstance(role, (roles.Handle, roles.Handles))]
    if not lent:
        return None
    if (
        lent[1:]
        or not isinstance(lent[0], roles.Memory)
        or not draft.scope.twin(draft.scope.is_done)
    ):
        raise NotHot(f"C can't hold {lent[-1].c_name} until the command completes")
    return f"c_{lent[0].c_name}.resource"


def _prepare_light(draft: Draft) -> str | None:
    """Makes ready for the handle that the call makes, and returns the variable of its class."""
    plan = draft.plan
    role = plan.role(plan.event) if plan.event else None
    answer: object = plan.result.answer if isinstance(plan.result, call.Returned) else None
    command = _command(plan) if role else None
    may_wait = command and command.blocking
    if isinstance(role, roles.Single) and role.is_hidden and not (may_wait or _lent(draft)):
        draft.arguments[role.c_name] = "NULL"
        if wait := _wait_for_last(draft):
            wanted = f"{wait}_wants_event(&c_{plan.anchor})"
            draft.lines.append(f"void *written = NULL, *wanted = {wanted} ? &written : NULL;")
            draft.arguments[role.c_name] = "wanted"
        return None
    answer = role.answer if isinstance(role, roles.Single) else answer
    if answer is None:
        return None
    if not isinstance(answer, roles.Owned) or not draft.scope.handles[answer.cls].retain:
        raise NotHot("C can return only a new handle whose references are counted")
    if not role and (answer.destroy or answer.parents != (roles.Parent(str(plan.anchor), False),)):
        raise NotHot("what it returns may hold only its first handle")
    cls, anchor = draft.cls(answer.cls), f"c_{plan.anchor}"
    draft.function("destroy", draft.scope.handles[answer.cls].destroy)
    draft.require(f"!is_light({anchor}.resource)")
    draft.lines.append(f"Light *light = new_light({anchor}.resource, {anchor}.address, destroy);")
    draft.require("hold(&frame, light)")
    if role and (is_done := draft.scope.twin(draft.scope.is_done)):
        draft.lines.append(f"light->is_done = {is_done};")
    draft.lines += ["void *written = NULL;"] * bool(role)
    return cls


def _choose_blocking(draft: Draft, blocking: str) -> None:
    """A command that blocks and waits for nothing else will soon have ended."""
    plan = draft.plan
    lists = (f"c_{role.c_name}.count" for role in plan.roles if isinstance(role, roles.Handles))
    waits, asked = " || ".join(lists) or "0", draft.checked[blocking]
    may = f"{_wait(draft)}_blocks(&c_{plan.anchor}, {plan.is_serial:d}, {waits})"
    draft.lines.append(f"int blocks = {asked} && {may};")
    draft.lines.append(f"if (!blocks || {waits}) note_unseen(c_{plan.anchor}.resource);")
    draft.arguments[blocking] = "blocks"
    if plan.event and getattr(plan.role(plan.event), "is_hidden", False):
        draft.arguments[plan.event] = "blocks ? NULL : &written"


def _hold(draft: Draft) -> None:
    command, anchor = _command(draft.plan), f"c_{draft.plan.anchor}.resource"
    if command and command.blocking:
        _choose_blocking(draft, command.blocking)
    elif command and command.event:
        draft.lines.append(f"note_unseen({anchor});")
    elif command:
        tracker = draft.scope.twin(draft.scope.tracker)
        holds = f"{tracker}_hold" if tracker else "keeps_all"
        draft.lines.append(f"int held = {holds}({anchor}, &frame);")
        draft.require("held")


def _call(draft: Draft, has_locks: bool, may_be_needless: bool) -> None:
    plan = draft.plan
    assert plan.statuses is not None
    timeout = next((role for role in plan.roles if isinstance(role, roles.Timeout)), None)
    if timeout:
        limit = draft.checked[timeout.c_name]
        draft.arguments[timeout.c_name] = f"{limit} < {_FIRST_SLICE} ? {limit} : {_FIRST_SLICE}"
        draft.lines.append(f"note_turns(&c_{plan.anchor});")
    target, gives = ("result", "void *") if plan.statuses.param else ("status", "int")
    unless_needless = f"verdict == CALL_IS_NEEDLESS ? {success(plan)} : " * may_be_needless
    draft.lines += [
        "int status;",
        *["void *result;"] * bool(plan.statuses.param),
        *["take_all(&locks);"] * has_locks,
        _release_of_the_gil(draft),
        f"{target} = {unless_needless}{made(plan, 'function', draft.arguments, gives)};",
        "if (thread) PyEval_RestoreThread(thread);",
        *["leave_all(&locks);"] * has_locks,
    ]
    outcomes = [success(plan), *(str(code.value) for code in plan.statuses.returned)]
    has_failed = " && ".join(f"status != {each}" for each in outcomes)
    if plan.failed or plan.statuses.log or plan.statuses.message or plan.statuses.unsupported:
        raise NotHot("C has no way to report its failures")
    # The twin must not try again: a driver may take the second time what it refused the first.
    raised = f'raise_status(self, status, "{plan.c_name}")'
    draft.lines.append(f"if ({has_failed}) return leave(&frame, {raised});")
    if timeout and plan.statuses.returned:
        draft.require(f"status == {success(plan)} || {limit} <= {_FIRST_SLICE}")
    draft.checked |= {"status": "status", "result": "result"}


def _release_of_the_gil(draft: Draft) -> str:
    """It is not worth it to create something with no data in it, or to record a command."""
    plan, command = draft.plan, _command(draft.plan)
    data = (role for role in plan.roles if isinstance(role, (roles.Memory, roles.Converted)))
    may_be_slow = " || ".join(f"c_{role.c_name}.resource" for role in data)
    if not isinstance(plan.result, call.Returned):
        may_be_slow = "held != ONLY_RECORDED" if command and not command.event else ""
    released = (
        f"{may_be_slow} ? PyEval_SaveThread() : NULL" if may_be_slow else "PyEval_SaveThread()"
    )
    return f"PyThreadState *thread = {released};"


def _wait(draft: Draft) -> str:
    if (wait := draft.scope.twin(draft.scope.wait)) is None:
        raise NotHot(f"it may block, and the hook {draft.scope.wait} has no twin in C")
    return wait


def _wait_for_last(draft: Draft) -> str | None:
    """The twin, if any, that may keep this command's event to finish its queue by."""
    command = _command(draft.plan)
    is_left_running = command and command.event and not command.blocking
    return draft.scope.twin(draft.scope.wait) if is_left_running else None


def _conclude(draft: Draft, new: str | None) -> None:
    """The call has succeeded, so nothing may jump to the twin."""
    plan, command, lines = draft.plan, _command(draft.plan), draft.lines
    assert plan.statuses is not None
    answers, failed = [], "return leave(&frame, NULL);"
    if new:
        lines.append(f"light->address = {'written' if plan.event else 'result'};")
    if lent := _lent(draft):
        is_running = "!blocks" if command and command.blocking else "1"
        lines.append(f"note_lent(light, {lent}, {is_running});")
    elif new and command and command.blocking:
        # One that was lent memory may return as soon as it has copied that.
        lines.append("light->has_ended = blocks;")
    if wait := _wait_for_last(draft):
        lines.append(f"{wait}_note_last(&c_{plan.anchor}, written, {bool(new):d});")
    if isinstance(plan.result, call.Hooked):
        lines.append(f"PyObject *hooked = {draft.twin(plan.result.hook)};")
        lines.append(f"if (!hold(&frame, hooked)) {failed}")
        answers.append("hooked")
    elif plan.result and not isinstance(plan.result, call.Returned):
        raise NotHot("C has no way to make its result")
    if command and command.blocking:
        asked, raised = draft.checked[command.blocking], f'self, status, "{plan.c_name}"'
        lines.append(f"if ({asked} && !blocks) status = {_wait(draft)}(light);")
        if not plan.is_serial:
            lines.append(f"if (status) raise_status({raised});")
        lines.append(f"if (PyErr_Occurred()) {failed}")
    if new and not getattr(plan.role(plan.event) if plan.event else None, "is_hidden", False):
        lines.append(f"PyObject *handle = new_reference({new}, (PyObject *)light, light->address);")
        lines.append(f"if (!hold(&frame, handle)) {failed}")
        draft.checked[plan.event or "result"] = "handle"
        answers.append("handle")
    for hook in plan.after:
        lines += [f"if (!{draft.twin(hook)}) {failed}"] if draft.scope.twin(hook.target) else []
    lines.append(f"return leave(&frame, {_returned(draft, plan.statuses, answers)});")


def _returned(draft: Draft, statuses: call.Statuses, answers: list[str]) -> str:
    if statuses.truth or statuses.empty or statuses.consume or (statuses.returned and answers):
        raise NotHot("C has no way to make its result")
    if statuses.returned:
        draft.lines.append(f"static Enum outcome = {{{draft.scope.quoted(statuses.enum)}}};")
        return "outcome_of(&outcome, status)"
    if answers[1:]:
        return f"PyTuple_Pack({len(answers)}, {', '.join(answers)})"
    return f"Py_NewRef({answers[0] if answers else 'Py_None'})"
