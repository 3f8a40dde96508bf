"""Writes each role's steps for the runner."""

from dataclasses import replace
from typing import assert_never

from kernelbind_gen.emitters.python_draft import Step
from kernelbind_gen.emitters.runner_draft import (
    Data,
    Draft,
    LeftToPython,
    apply,
    codec,
    constant,
    keyword,
    value,
)
from kernelbind_gen.plans import roles
from kernelbind_gen.plans import types as t
from kernelbind_gen.spec.model import PRIMITIVES
from kernelbind_gen.spec.syntax import Hook


def write_role(draft: Draft, role: roles.Role) -> None:
    name, c = role.name, f"c_{role.name}"
    draft.arguments.setdefault(role.c_name, c)
    role = _as_c_stores_it(role)
    match role:
        case roles.Fixed():
            if dict(draft.call.c_params).get(role.c_name) in ("float", "double"):
                raise LeftToPython("it has a fixed value that is no integer")
            draft.add(Step.CHECK, ("Set", c, constant(role.value)))
            draft.checked[role.c_name] = c
        case roles.Scalar():
            _number(draft, role, Step.CHECK, codec(role.type))
        case roles.Address():
            _number(draft, role, Step.CHECK, "size")
        case roles.Computed():
            supplied = draft.hook(role.hook, name)
            draft.add(
                Step.CONVERT, ("IfNone", name, (supplied,), ()) if role.parameters else supplied
            )
            _number(draft, role, Step.CONVERT, codec(role.type))
        case roles.Rest():
            _rest(draft, role)
        case roles.Handle():
            if role.cell or (role.is_by_pointer and role.is_optional):
                raise LeftToPython("it takes a pointer through which C may change its handle")
            _handle(draft, role)
            if role.is_by_pointer:
                draft.arguments[role.c_name] = f"{name} pointer"
                draft.add(Step.PREPARE, ("Room", f"{name} pointer", "size", 1, c))
        case roles.String():
            _pointer(draft, role, ("String", name, role.is_optional), name)
        case roles.Memory():
            memory, scope = role.bytes, "root" if role.is_foreign else "lib"
            step = "Memory", name, memory.kind, memory.is_written, scope, role.is_optional
            _pointer(draft, role, step)
        case roles.Freed():
            _freed(draft, role)
        case roles.Struct():
            _struct(draft, role)
        case roles.Converted():
            _converted(draft, role)
        case roles.Chain():
            if not role.is_optional:
                draft.add(Step.CHECK, apply(name, "rt.items", name, value(name), None, 1))
            draft.add(Step.CHECK, ("Extensions", name, draft.call.c_name))
            draft.checked[role.c_name] = c
        case roles.Scalars() | roles.Structs() if role.written_back:
            raise LeftToPython("C may change an array that it is given")
        case roles.Scalars():
            _values(draft, role, codec(role.type), role.takes_bare)
        case roles.Structs():
            if role.is_updated:
                raise LeftToPython("C changes an array of structs")
            _values(draft, role, ("struct", role.cls), False)
            draft.opaque.add(c)
        case roles.Handles():
            _handles(draft, role)
        case roles.Spans():
            _spans(draft, role)
        case roles.Properties():
            _properties(draft, role)
        case roles.Callback():
            if not role.is_optional:
                raise LeftToPython("it takes a callback")
            draft.untouched.append(name)
            draft.add(Step.CHECK, ("Set", c, None))
            draft.checked[role.c_name] = name
            draft.arguments |= {role.user_data: c} if role.user_data else {}
        case roles.ItemCount() | roles.ByteCount():
            _count(draft, role)
        case roles.StatusOut():
            draft.add(Step.PREPARE, ("Room", c, ("c", role.c_item)))
        case roles.Single():
            _single(draft, role)
        case roles.Updated():
            kind = codec(role.type)
            draft.add(Step.PREPARE, ("Scalar", name, kind), ("Room", c, kind, 1, name))
            _read(draft, role, "one", kind)
        case roles.TextOut():
            draft.add(Step.PREPARE, ("Room", c, "uint8", role.length))
            _read(draft, role, "text", None)
        case roles.ArrayOut():
            if role.length_field or role.is_indirect:
                raise LeftToPython("an output's length is in a struct, or its items lie apart")
            draft.add(Step.PREPARE, ("Room", c, _room(draft, role, role.answer), role.length))
            _read(draft, role, "all", answer_codec(draft, role.answer))
        case roles.Listing():
            _listing(draft, role)
        case roles.Enumeration():
            empty = (
                tuple(code.value for code in draft.call.statuses.empty)
                if draft.call.statuses
                else ()
            )
            draft.repeater = (
                ("Enumeration", c, _room(draft, role, role.answer), ("c", role.count_type)),
                (empty,),
            )
            draft.arguments |= {role.capacity: "<capacity>", role.count: "<count>"}
            draft.arguments[role.c_name] = "<items>"
            _read(draft, role, "all", answer_codec(draft, role.answer))
        case roles.Query():
            draft.repeater = ("Query", c), ()
            draft.arguments |= {role.size: "<capacity>", role.size_ret: "<count>"}
            draft.checked[role.size] = "size"
            draft.arguments[role.c_name] = "<items>"
            _read(draft, role, "bytes", None)
        case roles.View():
            raise LeftToPython("it takes a struct of a pointer and a size")
        case roles.Manual():
            raise LeftToPython("a hook makes the call")
        case _:
            assert_never(role)


def _as_c_stores_it(role: roles.Role) -> roles.Role:
    """The spec may call an output a ``bool`` for which C writes a whole ``int``."""
    match role:
        case roles.Single() | roles.ArrayOut() | roles.Listing() | roles.Enumeration():
            if isinstance(role.answer, t.Boolean) and role.c_item in PRIMITIVES:
                return replace(role, answer=t.Boolean(role.c_item))
        case roles.Updated(type=t.Boolean()) if role.c_item in PRIMITIVES:
            return replace(role, type=t.Boolean(role.c_item))
    return role


def _number(draft: Draft, role: roles.Base, step: Step, kind: object) -> None:
    draft.add(step, ("Scalar", role.name, kind))
    draft.arguments[role.c_name] = draft.checked[role.c_name] = role.name


def _rest(draft: Draft, role: roles.Rest) -> None:
    inner = Draft(draft.call, checked=draft.checked)
    size = inner.size_of(Step.CONVERT, role.of, role.measure)
    left = apply(role.name, "rt.bytes_left", size, draft.checked[role.offset] if role.offset else 0)
    draft.add(Step.CONVERT, ("IfNone", role.name, (*inner.steps[Step.CONVERT], left), ()))
    _number(draft, role, Step.CONVERT, "size")


def _pointer(draft: Draft, role: roles.Pointer, step: Data | None, checked: str = "") -> None:
    c = f"c_{role.name}"
    draft.add(Step.CHECK, *filter(None, [step]))
    draft.checked[role.c_name] = checked or c
    if role.size is not None:
        measured = apply(None, "rt.require_bytes", c, value(role.name), role.size)
        draft.add(Step.MEASURE, ("IfNone", c, (), (measured,)))


def _handle(draft: Draft, role: roles.Handle) -> None:
    if role.c_name == draft.call.owner:
        draft.add(Step.ANCHOR, ("Self", role.name))
        draft.checked[role.c_name] = "self"
        return
    is_anchor = role.c_name == draft.call.anchor
    scope = "anchor" if is_anchor else "root" if role.is_foreign else "lib"
    step = "OneHandle", role.name, role.classes[0], scope, role.is_optional and not is_anchor
    draft.add(Step.ANCHOR if is_anchor else Step.CHECK, step)
    draft.checked[role.c_name] = role.name


def _freed(draft: Draft, role: roles.Freed) -> None:
    c, waits = f"c_{role.name}", draft.condition(Step.CONVERT, role.waits)
    given = "api", role.name, value(role.name), draft.held(str(draft.call.anchor)), value(role.free)
    draft.add(Step.CONVERT, apply(c, "rt.surrender_allocation", *given, waits))
    draft.add(Step.CONVERT, ("Argument", c, role.c_name))
    draft.add(Step.HOLD, apply(f"{c} free", "rt.disown", c))
    draft.undo.append(apply(None, "rt.reclaim", c, f"{c} free"))
    _pointer(draft, role, None)


def _struct(draft: Draft, role: roles.Struct) -> None:
    name, is_hooked = role.name, isinstance(role.blank, Hook)
    # C changes an updated struct, so that one's blank can't be shared.
    if role.blank and (is_hooked or role.is_updated):
        made = (
            draft.hook(role.blank, name) if isinstance(role.blank, Hook) else apply(name, role.cls)
        )
        draft.add(Step.CHECK, ("IfNone", name, (made,), ()))
    _pointer(draft, role, ("OneStruct", name, role.cls, role.is_optional, role.blank is True))
    if role.is_updated:
        draft.add(Step.AFTER, ("Update", name))


def _converted(draft: Draft, role: roles.Converted) -> None:
    c, is_passed = f"c_{role.name}", role.c_name in dict(draft.call.c_params)
    if dict(draft.call.c_params).get(role.c_name, "void *") != "void *":
        raise LeftToPython("a hook makes an argument that is no pointer")
    if role.parameters:
        draft.checked[role.c_name] = role.name
    made = draft.hook(role.hook, c)
    if role.is_optional and not role.gets_none:
        made = "IfNone", role.name, (("Set", c, None),), (made,)
    draft.add(Step.CONVERT, made, *([("Argument", c, role.c_name)] if is_passed else []))
    _pointer(draft, role, None)


def _values(draft: Draft, role: roles.Items, kind: object, takes_bare: bool) -> None:
    step = "Values", role.name, kind, role.is_optional, role.length, role.pad, takes_bare
    draft.add(Step.CHECK, step)
    draft.checked[role.c_name] = f"c_{role.name}"


def _handles(draft: Draft, role: roles.Handles) -> None:
    is_anchor = role.c_name == draft.call.anchor
    step: Data = "Self", role.name, True
    if role.c_name != draft.call.owner:
        step = "Handles", role.name, role.classes[0], is_anchor, role.is_optional, role.length
        step += (role.drops_repeats,)
    draft.add(Step.ANCHOR if is_anchor else Step.CHECK, step)
    draft.checked[role.c_name] = role.name


def _spans(draft: Draft, role: roles.Spans) -> None:
    kind = "text" if role.bytes is None else "device" if role.bytes.kind == "device" else "host"
    lengths = role.lengths and f"{role.name} lengths"
    step = "Spans", role.name, kind, role.is_optional, role.length, lengths, role.lengths
    draft.add(Step.CHECK, step)
    draft.checked[role.c_name] = role.name if kind == "device" else f"c_{role.name}"
    if role.lengths and lengths:
        draft.arguments[role.lengths] = lengths


def _properties(draft: Draft, role: roles.Properties) -> None:
    c, pairs = f"c_{role.name} list", list[object]()
    for key, parameter in zip(role.keys, role.parameters, strict=True):
        name, checked = parameter.name, parameter.name
        steps: tuple[Data, ...] = (("Scalar", name, codec(key.type)),)
        if isinstance(key.type, t.HandleValue):
            if key.is_list:
                raise LeftToPython("a property is a list of handles")
            draft.add(Step.CHECK, ("Set", f"c_{name}", None))
            steps = (
                ("OneHandle", name, key.type.cls, "lib", False),
                apply(name, f"{name}.__int__"),
            )
        elif key.is_list:
            checked = f"c_{name}"
            steps = (("Values", name, codec(key.type), False, None, None, False),)
        draft.add(Step.CHECK, ("IfNone", name, (("Set", checked, None),), steps))
        pairs += [f"Lib.{key.c_name}", checked]
    listed = apply(c, "rt.property_list", *pairs, keyword("is_never_null", role.is_never_null))
    draft.add(Step.CHECK, listed, ("Argument", c, role.c_name))
    draft.arguments[role.c_name] = draft.checked[role.c_name] = c


def _count(draft: Draft, role: roles.ItemCount | roles.ByteCount) -> None:
    if isinstance(role, roles.ItemCount) and role.is_by_pointer:
        raise LeftToPython("a count goes by pointer")
    first, *others = map(draft.call.role, role.measures)
    measures = [
        (each.name, each.is_optional and not first.is_optional) for each in (first, *others)
    ]
    step, unit = (
        (Step.COUNT, "items") if isinstance(role, roles.ItemCount) else (Step.MEASURE, "bytes")
    )
    draft.add(step, ("Count", role.name, role.c_name, unit, bool(role.parameters), *measures))
    draft.arguments[role.c_name] = draft.checked[role.c_name] = role.name


def answer_codec(draft: Draft, answer: roles.Answer | roles.Tagged | roles.Constructed) -> object:
    match answer:
        case roles.Owned():
            parents = draft.parents(Step.OWN, answer.parents)
            return "handle", answer.cls, "owned", parents, answer.is_optional, answer.destroy or ""
        case roles.Borrowed():
            parents = draft.parents(Step.OWN, answer.parents)
            return "handle", answer.cls, "borrowed", parents, answer.is_optional
        case roles.Constructed():
            return (
                "handle",
                draft.constructed,
                "constructed",
                draft.parents(Step.OWN, answer.parents),
            )
        case roles.Tagged():
            return "struct", answer.cls
    return codec(answer)


def _room(draft: Draft, role: roles.Output, answer: object) -> object:
    """The structs of an array would each need a copy of the extensions, which Python makes."""
    if not isinstance(answer, roles.Tagged):
        return ("c", role.c_item) if _is_word(answer) else codec(answer)  # type: ignore[arg-type]
    draft.untouched += [parameter.name for parameter in role.parameters]
    return "struct", answer.cls


def _is_word(answer: object) -> bool:
    return isinstance(answer, (roles.Owned, roles.Borrowed, roles.Constructed))


def _read(draft: Draft, role: roles.Output, way: str, kind: object) -> None:
    draft.written[role.c_name] = role
    draft.add(Step.OWN, ("Read", draft.give(role), f"c_{role.name}", way, kind))


def _single(draft: Draft, role: roles.Single) -> None:
    c, answer = f"c_{role.name}", role.answer
    if role.c_name == draft.call.event:
        draft.give(role)
        return
    if role.despite_failure:
        made = "handle", role.despite_failure.cls, "owned"
        parents = draft.parents(Step.PREPARE, role.despite_failure.parents)
        closed = "IfNone", "<failed>", (), (apply(None, "<failed>.close"),)
        kind = *made, parents, True, role.despite_failure.destroy or ""
        draft.undo += [("Read", "<failed>", c, "one", kind), closed]
    if not isinstance(answer, roles.Tagged):
        draft.add(Step.PREPARE, ("Room", c, _room(draft, role, answer)))
        _read(draft, role, "one", answer_codec(draft, answer))
        return
    draft.add(Step.PREPARE, ("Room", c, ("struct", answer.cls)))
    _read(draft, role, "one", ("struct", answer.cls))
    for name in (parameter.name for parameter in role.parameters):
        if any("next" in guard.arguments for guard in draft.call.guards):
            draft.add(Step.CHECK, apply(name, "rt.items", name, value(name)))
        draft.add(Step.PREPARE, ("Extend", c, name, answer.cls))
        draft.add(Step.OWN, ("Extend", c, name, answer.cls, draft.checked[role.c_name]))


def _listing(draft: Draft, role: roles.Listing) -> None:
    answer = role.answer
    room = "uint8" if isinstance(answer, roles.Blob) else _room(draft, role, answer)
    head = "Listing", f"c_{role.name}", room, ("c", role.count_type)
    draft.repeater = head, (role.asks_again, role.is_optional, role.is_indirect)
    draft.arguments |= {role.count: "<count>", role.c_name: "<items>"}
    if isinstance(answer, roles.Blob):
        _read(draft, role, "text" if answer.is_text else "bytes", None)
    else:
        _read(draft, role, "all", answer_codec(draft, answer))
