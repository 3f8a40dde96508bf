"""Adds the Python of a call's roles up to a wrapper."""

from kernelbind_gen.emitters import prose, python_outputs, python_rules
from kernelbind_gen.emitters import python_types as py
from kernelbind_gen.emitters.entries import Code, Output
from kernelbind_gen.emitters.python_draft import RESULT, STATUS, Draft, Step, indented, variable
from kernelbind_gen.emitters.python_keeping import write_ends, write_keep, write_part
from kernelbind_gen.emitters.python_roles import write_role
from kernelbind_gen.plans import call, roles


def write_call(plan: call.Call) -> Code:
    draft = Draft(plan)
    if plan.anchor is None:
        # Each handle that comes back is asked which driver it belongs to.
        draft.add(Step.ANCHOR, "lib = None")
    for role in plan.roles:
        write_role(draft, role)
    python_rules.one_context(draft)
    draft.add(Step.GUARD, *(py.condition(c, draft.checked.__getitem__) for c in plan.conditions))
    for role in plan.roles:
        if isinstance(role, roles.Scalar) and role.adjust:
            draft.add(Step.CONVERT, f"{role.name} = {draft.hook(role.adjust)}")
    for needed in plan.needs:
        python_rules.needs(draft, needed)
    for rule in plan.rules:
        python_rules.check(draft, rule)
    draft.add(Step.GUARD, *map(draft.hook, plan.guards))
    write_ends(draft)
    for keep in plan.keeps:
        write_keep(draft, keep)
    if isinstance(plan.result, call.Bound):
        _bind(draft, plan.result)
    else:
        _call(draft)
        if plan.result:
            python_outputs.result(draft, plan.result)
    for part in plan.parts:
        write_part(draft, part)
    draft.add(Step.AFTER, *map(draft.hook, plan.after))
    for entered in plan.enters:
        python_rules.enters(draft, entered)
    draft.add(Step.AFTER, *draft.finish)

    is_constructor = any(isinstance(answer, roles.Constructed) for answer in plan.answers)
    order = [] if is_constructor else [STATUS, RESULT, *plan.order]
    outputs = tuple(draft.outputs[key] for key in order if key in draft.outputs)
    if plan.may_give_none and plan.statuses:
        outputs = (_or_none(outputs, plan.statuses),)
    inputs = tuple(draft.inputs[parameter] for parameter in call.parameters(plan))
    once = ["if self._is_built():", "    return"] * is_constructor
    decorator = "rt.drops_locals" * plan.drops_locals
    return Code(inputs, outputs, (*once, *_body(draft, outputs)), decorator)


def _or_none(outputs: tuple[Output, ...], statuses: call.Statuses) -> Output:
    annotation = ", ".join(output.annotation for output in outputs)
    annotation = f"tuple[{annotation}]" if outputs[1:] else annotation.removesuffix(" | None")
    note = f"None for {' or '.join(code.c_name for code in statuses.empty)}."
    summary = " ".join(filter(None, [*(output.summary for output in outputs), note]))
    return Output(", ".join(each.expression for each in outputs), f"{annotation} | None", summary)


def _call(draft: Draft) -> None:
    plan, statuses = draft.call, draft.call.statuses
    lib = "lib" if plan.anchor else "api.unscoped()"
    target, name = f"{lib}.{plan.c_name}", f'"{plan.c_name}"'
    if plan.route:
        draft.add(Step.GUARD, f"routed = {draft.hook(plan.route)}")
        target, name = f"getattr({lib}, routed)", "routed"
    if plan.retyped:
        target = f'api.library.retyped({target}, "{plan.retyped}")'
    for other in plan.before:
        made = f"lib.{other}({draft.variable_of(str(plan.anchor))}.pointer)"
        draft.add(Step.PREPARE, f'api.check({made} or 0, "{other}")')

    returns_status = statuses is not None and statuses.param is None
    timeout = next((role for role in plan.roles if isinstance(role, roles.Timeout)), None)
    if timeout:
        draft.arguments[timeout.c_name] = "_slice"
    for key, c_type in plan.variable_params or ():
        draft.arguments[key] = f'rt.variable_argument(ffi, "{c_type}", {draft.arguments[key]})'
    made = f"{target}({', '.join(draft.arguments[key] for key, _ in plan.c_params)})"
    if timeout and statuses:
        not_yet = py.status(statuses, statuses.returned[0])
        made = f"rt.wait_in_slices(lambda _slice: {made}, {timeout.name}, {not_yet})"
    lines = [f"{'status = ' if returns_status else 'result = ' * plan.returns_value}{made}"]
    lines += draft.returned
    if statuses:
        lines += [f"status = {draft.variable_of(statuses.param)}[0]"] if statuses.param else []
        lines += _status_check(draft, statuses, name)
    if plan.instead:
        asked = f"if {draft.hook(plan.instead, command='_command')} is None:"
        otherwise = ["else:", "    result = None"] * (plan.returns_value and not returns_status)
        lines = [asked, *indented(lines), *otherwise]
    if draft.repeated:
        is_code = statuses is not None and returns_status and not statuses.consume
        answer = "int(status)" if is_code else "int(result)" if plan.returns_value else "0"
        head = [f"def call({', '.join(f'{key}: Any' for key in draft.repeated)}) -> int:"]
        if STATUS in draft.outputs:
            # A warning may come with any of the calls.
            head = ["outcome = 0", *head, "    nonlocal outcome"]
            lines.append("outcome = outcome or status")
        lines = [*head, *indented([*lines, f"return {answer}"]), *filter(None, [draft.repeater])]
    draft.add(Step.CALL, *lines)


def _bind(draft: Draft, bound: call.Bound) -> None:
    plan = draft.call
    anchor = draft.variable_of(str(plan.anchor))
    calls = [f'("{other}", [{anchor}.pointer])' for other in plan.before]
    calls.append(f'("{plan.c_name}", [{", ".join(map(draft.arguments.__getitem__, plan.order))}])')
    lent = [variable(role) for role in plan.roles if isinstance(role, roles.Lent)]
    draft.add(Step.CALL, f"calls = [{', '.join(calls)}]")
    expression = f"rt.BoundCall(api, calls, {', '.join(dict.fromkeys([anchor, *lent]))})"
    draft.outputs[RESULT] = Output(expression, "Callable[[], None]", bound.summary)


def _status_check(draft: Draft, statuses: call.Statuses, name: str) -> list[str]:
    """The status is raised before any output is decoded, since those may be junk."""
    undo = indented([*draft.undo, *map(draft.hook, draft.call.failed), *draft.finish])
    if statuses.consume:
        return ["if status:", *undo, f"    raise hooks.{statuses.consume}(status, {name})"]

    def named(*codes: call.Code) -> str:
        names = [py.status(statuses, code) for code in codes]
        return f"({', '.join(names)})" if names[1:] else f"({names[0]},)"

    good = statuses.success, *statuses.returned, *statuses.empty
    arguments = ["status", name]
    if statuses.unsupported:
        arguments.append(f"unsupported={named(*statuses.unsupported)}")
    if statuses.log:
        unread = {key: f"{memory}[0]" for key, memory in draft.written.items()}
        arguments.append(f"log={draft.hook(statuses.log, **unread)}")
    elif statuses.message and not statuses.selector:
        arguments.append(f"log={_message(draft, statuses.message)}")
    if statuses.selector and isinstance(role := draft.call.role(statuses.selector), roles.Scalar):
        arguments.append(f"log=rt.query_log({py.decode(role.type, role.name)})")
    outcome = "outcome" if draft.repeated else "status"
    if statuses.truth:
        first, *others = statuses.truth
        test = f"in {named(*statuses.truth)}" if others else f"== {py.status(statuses, first)}"
        draft.outputs[STATUS] = Output(f"int({outcome}) {test}", "bool")
    elif statuses.returned:
        summary = prose.returned_status(statuses)
        draft.outputs[STATUS] = Output(f"{statuses.enum}({outcome})", statuses.enum, summary)
    not_found = [f"if status in {named(*statuses.empty)}:"] if draft.call.may_give_none else []
    return [
        f"if status not in {named(*good)}:"
        if good[1:]
        else f"if status != {py.status(statuses, good[0])}:",
        *undo,
        f"    raise {statuses.package}.Error._for({', '.join(arguments)})",
        *(not_found and [*not_found, *indented([*draft.finish, "return None"])]),
    ]


def _message(draft: Draft, message: call.Message) -> str:
    anchor = draft.call.anchor
    arguments = {
        "nothing": [],
        "status": ["status"],
        "status and output": ["status", "rt.TEXT_OUTPUT"],
        "anchor": [f"{draft.variable_of(anchor)}.pointer"] if anchor else [],
    }[message.takes]
    function = f"{'lib' if anchor else 'api.unscoped()'}.{message.function}"
    return f"rt.message({', '.join([function, *arguments])})"


def _body(draft: Draft, outputs: tuple[Output, ...]) -> list[str]:
    steps = list(Step)
    first_locked = steps.index(Step.STATE)
    before = [line for step in steps[:first_locked] for line in draft.lines[step]]
    rest = [line for step in steps[first_locked:-1] for line in draft.lines[step]]
    locks = ["api.lock"] * draft.call.is_serial + [
        f"rt.all_locked({variable(role)})"
        if isinstance(role, roles.Handles)
        else f"{variable(role)}.lock"
        for role in map(draft.call.role, draft.call.locks)
    ]
    waits = draft.lines[Step.WAIT]
    returned = [f"return {', '.join(output.expression for output in outputs)}"] if outputs else []
    # An output may point into the locked object, so it is copied before another thread gets that.
    rest, last = (rest, [*waits, *returned]) if waits else ([*rest, *returned], [])
    return before + ([f"with {', '.join(locks)}:", *indented(rest)] if locks else rest) + last
