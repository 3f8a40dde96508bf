"""Says in words which exceptions a call can raise, and when."""

import re
from collections.abc import Iterator, Sequence
from typing import assert_never

from kernelbind_gen.emitters.entries import Input
from kernelbind_gen.plans import call, roles, rules, types
from kernelbind_gen.plans.model import CallPlan

Raises = tuple[tuple[str, ...], str]
Cause = tuple[str, str]
"""The bare name of an exception, and a sentence."""
_BUILT_IN = ("TypeError", "ValueError", "OverflowError")
_SHARED = ("NotAvailableError", "InUseError", "ClosedError")


def listed(names: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def raised_by(
    plan: CallPlan, action: call.Action, inputs: Sequence[Input], module: str
) -> tuple[Raises, ...]:
    made, failures = action.query if isinstance(action, call.Selector) else action, plan.failures
    rows: list[Raises] = [((f"{module}.{each.name}",), each.summary) for each in failures.own]
    if failures.common:
        common = tuple(f"{module}.{each.name}" for each in failures.common)
        rows.append((common, "As with any call."))
    has_status = isinstance(made, call.Ending) or (isinstance(made, call.Call) and made.statuses)
    causes = [*_of_library(plan, action), *_of_arguments(made, inputs), *failures.refusals]
    if isinstance(action, call.Selector) and action.input and action.input.is_list:
        causes.append(("ValueError", f"{action.input.parameter.name} is empty."))
    if has_status and not rows:
        causes.append(("Error", "The library reports a failure."))
    homes = {"Error": f"{module}."} | dict.fromkeys(_BUILT_IN, "")
    for name in "Error", *_BUILT_IN, *_SHARED:
        if sentences := dict.fromkeys(text for kind, text in causes if kind == name):
            rows.append(((homes.get(name, "kernelbind.errors.") + name,), " ".join(sentences)))
    return tuple(rows)


def _of_library(plan: CallPlan, action: call.Action) -> Iterator[Cause]:
    made = action.query if isinstance(action, call.Selector) else action
    about = action.query_about if isinstance(action, call.Selector) else plan.about
    # A hook that chooses the function says itself when there is none.
    if isinstance(made, call.Call) and made.route:
        return
    if about.extension:
        yield "NotAvailableError", f"The driver lacks {about.extension}."
    elif about.since not in (None, "1.0"):
        yield "NotAvailableError", f"The library or the driver is older than {about.since}."


def _of_arguments(made: call.Action, inputs: Sequence[Input]) -> Iterator[Cause]:
    if names := [each.name.lstrip("*") for each in inputs]:
        yield "TypeError", f"The type of {listed(names, 'or')} is wrong."
    own = made.roles if isinstance(made, call.Call) else ()
    numeric = {role.name for role in own if isinstance(role, (roles.Scalar, roles.Struct))}
    numeric -= {each.name for each in inputs if each.annotation == "bool"}
    numeric |= {each.name for each in inputs if re.search(r"\b(int|float)\b", each.annotation)}
    if numbers := [name for name in names if name in numeric]:
        yield "OverflowError", f"A number in {listed(numbers, 'or')} does not fit its C type."
    if isinstance(made, call.Call):
        yield from (("ValueError", text) for text in _of_values(made, names))
    elif isinstance(made, call.Ending):
        yield "ValueError", "This object came from a call that needs close() instead."
    if any(isinstance(role, roles.Freed) for role in own):
        yield "InUseError", "Something still uses the memory."
    if isinstance(made, call.Call) and made.own_ends:
        yield "ValueError", "A handle that it would end is borrowed."
        yield "InUseError", "Something still uses a handle that it would end."
    takes_handle = any(isinstance(role, (roles.Handle, roles.Handles)) for role in own)
    if takes_handle or not isinstance(made, call.Call):
        yield "ClosedError", "A handle is closed."


def _of_values(made: call.Call, shown: Sequence[str]) -> Iterator[str]:
    def name(key: str) -> str:
        return "This object" if key == made.owner else made.role(key).name

    for role in made.roles:
        if role.name in shown and (flaw := _flaw(role)):
            yield f"{role.name} {flaw}."
        if role.name in shown and _needs_an_item(role, made):
            yield f"{role.name} is empty."
    for needed in made.needs:
        yield f"{name(needed.param)} is not {' or '.join(needed.states)}."
    yield from map(_condition, made.conditions)
    if made.in_one_context:
        yield "The arguments belong to different contexts."
    for rule in made.rules:
        match rule:
            case rules.Within() | rules.BoxWithin():
                yield f"The range passes the end of {name(rule.param).lower()}."
            case rules.Apart():
                yield f"{name(rule.param)} and {name(rule.other)} overlap."
            case rules.FreedBy():
                yield f"{name(rule.param)} is another kind of memory, or of another context."
            case _:
                assert_never(rule)


def _needs_an_item(role: roles.Role, made: call.Call) -> bool:
    if isinstance(role, roles.Chain):
        return not role.is_optional
    return isinstance(role, roles.Items) and role.length is None and role.c_name == made.anchor


def _flaw(role: roles.Role) -> str:
    """What can be wrong with a value that has the right type."""
    if isinstance(role, roles.Memory):
        flaws = ["too small", *["not contiguous"] * (role.bytes.kind != "device")]
        return f"is {listed(flaws + ['read-only'] * role.bytes.is_written, 'or')}"
    if isinstance(role, roles.Scalar) and isinstance(role.type, types.Enumerator):
        return f"is no member of {role.type.cls}" * (
            role.type.is_closed and not role.type.takes_any
        )
    if isinstance(role, (roles.Struct, roles.Structs)):
        return "has a field that is invalid"
    if isinstance(role, roles.Items) and role.length:
        return f"has {'more than' if role.pad is not None else 'other than'} {role.length} items"
    if isinstance(role, roles.Freed):
        return "is no whole allocation of this kind"
    return "holds a null character" * isinstance(role, roles.String)


def _condition(condition: types.Condition) -> str:
    subject, operand = condition.subject, condition.operand
    limit = operand.name if isinstance(operand, types.Subject) else operand
    flaw = {
        "nonzero": "is empty" if subject.is_length else "is zero",
        "maximum": f"is more than {limit}",
        "power_of_two": "is no power of two",
        "multiple_of": f"is no multiple of {limit}",
    }[condition.rule]
    return f"{subject.name} {flaw}."
