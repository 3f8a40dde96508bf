"""Gives each selector of an info query a typed property, or a method if it takes arguments."""

from collections.abc import Iterator
from dataclasses import replace

from kernelbind_gen.plans.about import about
from kernelbind_gen.plans.model import CallPlan, Input, Output
from kernelbind_gen.plans.values import Values
from kernelbind_gen.spec.schema import Function, Member
from kernelbind_gen.spec.syntax import CType


def selector_enum(values: Values, function: Function) -> str | None:
    if function.query is None:
        return None
    name = values.type_of(function.params[function.query.selector]).base
    return name if name in values.api.definitions.enums else None


def plan_selectors(
    values: Values, function: Function, query: CallPlan, is_default: bool
) -> Iterator[CallPlan]:
    """Where several functions share their selectors, one that names none uses the default."""
    enum = selector_enum(values, function)
    if enum is None or query.owner is None:
        return
    for c_name, member in values.api.definitions.enums[enum].members.items():
        is_ours = member.query == query.about.c_name or (is_default and member.query is None)
        if is_ours and (member.result or member.reader):
            yield _plan(values, function, query, enum, c_name, member)


def _plan(
    values: Values, function: Function, query: CallPlan, enum: str, c_name: str, member: Member
) -> CallPlan:
    layout, names = function.query, values.names
    assert layout is not None and query.owner is not None
    selector, payload = (
        names.variable(name, function.params[name]) if name else None
        for name in (layout.selector, layout.input)
    )
    inputs = [item for item in query.inputs if item.name not in (selector, payload, "size")]
    chosen = values.literal(c_name, CType(enum))
    arguments = [
        f"{item.name}=" * item.keyword + (chosen if item.name == selector else item.name)
        for item in query.inputs
        if item.name not in (payload, "size")
    ]
    body = []
    if member.input:
        given, statement = _input(values, member)
        inputs.append(given)
        body.append(f"packed = {statement}")
        arguments.append(f"{payload}=packed")
    if member.length:
        inputs.append(Input(member.length, "int", "How many values to return.", "1", True))

    if member.reader:
        passed = ", ".join(["self", *(item.name for item in inputs)])
        expression, annotation = f"extras.{member.reader}({passed})", member.python or "object"
        annotation = values.annotation(annotation)
    elif member.result and values.is_scalar(member.result) and _is_bare(values, function):
        value, general = values.of(member.result), f"self.{query.name}"
        asked = f'"{query.about.c_name}", {chosen}, ffi, "{member.result}", {general}'
        body.append(f"answer = rt.scalar(self, {asked})")
        expression, annotation = value.decode("answer"), value.gives
    else:
        size, expression, annotation = _result(values, member)
        body.append(f"answer = self.{query.name}({', '.join([*arguments, *size])})")
        if "lib" in expression:
            body[:0] = ["resource = self._use()", "lib = resource.lib"]
    described = about(values.api, c_name, member)
    url = described.url if member.extension else query.about.url
    return CallPlan(
        replace(described, topic=query.about.topic, raises=query.about.raises[:2], url=url),
        names.safe(member.property) if member.property else names.selector(c_name, query.owner),
        "method" if inputs else "property",
        query.owner,
        tuple(inputs),
        (Output(expression, annotation),),
        (*body, f"return {expression}"),
        f"{query.about.c_name}({c_name})",
    )


def _is_bare(values: Values, function: Function) -> bool:
    """Whether the query is a handle, a selector and the answer, in that order, with no hooks."""
    layout, status = function.query, values.api.manifest.status
    assert layout is not None
    is_usual = [*function.params][1:] == [
        layout.selector,
        layout.size,
        layout.value,
        layout.size_ret,
    ]
    hooks = function.guards, function.route, function.after, function.before
    checks = (param.check or param.exclusive for param in function.params.values())
    fails_if_set = status and not status.consume and not values.api.integer(status.success)
    return bool(is_usual and fails_if_set and not any([*hooks, *checks]))


def _input(values: Values, member: Member) -> tuple[Input, str]:
    assert member.input is not None
    name, c_type = values.names.safe(member.input.name), member.input.type
    item = c_type.item if c_type.lengths else c_type
    value, label = values.of(item), f'"{name}"'
    if c_type.lengths:
        annotation = f"Sequence[{value.accepts}]"
        checked = f"rt.items({name}, {label}, {value.checker}, at_least=1)"
    else:
        annotation, checked = value.accepts, f"[{value.check(name, label)}]"
    return Input(name, annotation, member.input.summary), f'rt.packed(ffi, "{item}", {checked})'


def _result(values: Values, member: Member) -> tuple[list[str], str, str]:
    """Returns the size argument if the size is known, the decoded answer and its annotation."""
    c_type = member.result
    assert c_type is not None
    if not c_type.lengths:
        value = values.of(c_type, member.optional)
        decoded = value.decode(f'rt.one(ffi, "{c_type}", answer)')
        return [f'size=ffi.sizeof("{c_type}")'], decoded, value.gives
    item, length = c_type.item, c_type.lengths[0]
    count = str(values.api.integer(length)) if length else None
    if member.length:
        count = f'rt.uint8({member.length}, "{member.length}")'
    size = [f'size={count} * ffi.sizeof("{item}")'] if count else []
    if item == CType("char"):
        return size, "rt.decode(answer)", "str"
    if values.is_byte(item):
        return size, "answer", "bytes"
    value = values.of(item)
    decoded = f'[{value.decode("item")} for item in rt.many(ffi, "{item}", answer)]'
    return size, decoded, f"list[{value.gives}]"
