"""Writes the C that reads each role's plainest valid form. Any other jumps to ``twin``."""

import re
from typing import assert_never

from kernelbind_gen.emitters.c_draft import Draft, NotHot
from kernelbind_gen.plans import roles
from kernelbind_gen.plans.types import Blank, Boolean, Enumerator, Integer, Number
from kernelbind_gen.spec.model import PRIMITIVES

# A range of more items than this is left to the guards.
_PLAIN_EXTENT = 2**31 - 1


def read_roles(draft: Draft) -> None:
    plan = draft.plan

    def turn(role: roles.Role) -> tuple[bool, bool, bool, int]:
        is_count = isinstance(role, (roles.ItemCount, roles.ByteCount, roles.Rest))
        return role.c_name != plan.anchor, is_count, role.is_optional, plan.order.index(role.c_name)

    draft.lines.append("PyObject *lib = NULL;")
    for role in sorted(plan.roles, key=turn):
        _read(draft, role)


def _read(draft: Draft, role: roles.Role) -> None:
    match role:
        case roles.Handle():
            _handle(draft, role)
        case roles.Handles(length=None):
            _handles(draft, role)
        case roles.Scalar(adjust=None):
            _scalar(draft, role)
        case roles.Memory():
            _memory(draft, role)
        case roles.Converted() if draft.scope.twin(role.hook.target) and not role.gets_none:
            _converted(draft, role)
        case roles.Struct(vector=roles.Vector() as vector) if not role.is_by_value:
            _vector(draft, role, vector)
        case roles.Scalars(type=Number() as item, length=None):
            _extent(draft, role, item.stored)
        case roles.ItemCount(is_by_pointer=False) if not role.parameters:
            _item_count(draft, role)
        case roles.ByteCount():
            _byte_count(draft, role)
        case roles.Rest():
            _rest(draft, role)
        case roles.StatusOut():
            draft.arguments[role.c_name] = "&status"
        case roles.Single(answer=roles.Owned()) if role.c_name == draft.plan.event:
            draft.arguments[role.c_name], draft.checked[role.c_name] = "&written", "light"
        case roles.Items() | roles.String() | roles.Struct() if role.is_optional:
            draft.require(f"is_absent({draft.given(role)})")
            draft.arguments[role.c_name] = "NULL"
        case roles.Converted() | roles.Computed() | roles.Manual() | roles.Fixed():
            raise NotHot(f"{role.c_name} needs Python")
        case (
            roles.Scalar()
            | roles.Address()
            | roles.String()
            | roles.Freed()
            | roles.Struct()
            | roles.View()
            | roles.Chain()
            | roles.Items()
            | roles.Properties()
            | roles.Callback()
            | roles.ItemCount()
            | roles.Output()
        ):
            raise NotHot(f"C has no way to read {role.c_name}")
        case _:
            assert_never(role)


def _thing(draft: Draft, role: roles.Pointer, read: str) -> None:
    name = f"c_{role.c_name}"
    draft.lines.append(f"Thing {name} = {{0}};")
    read += f" && {name}.nbytes >= {role.size}" if role.size else ""
    draft.require(f"is_absent({draft.given(role)}) || ({read})" if role.is_optional else read)
    draft.arguments[role.c_name], draft.checked[role.c_name] = f"{name}.address", f"&{name}"


def _handle(draft: Draft, role: roles.Handle) -> None:
    cls = "NULL" if role.c_name == draft.plan.owner else draft.cls(role.classes[0])
    _thing(draft, role, f"read_handle(&frame, {draft.given(role)}, {cls}, lib, &c_{role.c_name})")
    if role.c_name == draft.plan.anchor:
        draft.lines.append(f"lib = lib_of(c_{role.c_name}.resource);")


def _handles(draft: Draft, role: roles.Handles) -> None:
    name, given, is_self = f"c_{role.c_name}", draft.given(role), role.c_name == draft.plan.owner
    cls = "NULL" if is_self else draft.cls(role.classes[0])
    read = f"read_handles(&frame, {given}, {int(is_self)}, {cls}, lib, &{name})"
    draft.lines += [f"Things {name};", f"{name}.count = 0;"]
    draft.require(f"is_absent({given}) || {read}" if role.is_optional else read)
    if role.c_name == draft.plan.anchor:
        draft.require(f"{name}.count")
        draft.lines.append(f"lib = lib_of({name}.resources[0]);")
    draft.arguments[role.c_name], draft.checked[role.c_name] = f"addresses_of(&{name})", f"&{name}"


def _most(stored: str) -> int:
    kind = re.fullmatch(r"(u?)int(\d+)|(u?)long|(size)", PRIMITIVES[stored])
    if kind is None:
        raise NotHot(f"C has no way to read a {stored}")
    return int(2 ** (int(kind[2] or 64) - (not any(kind.group(1, 3, 4))))) - 1


def _number(draft: Draft, role: roles.Base, start: str) -> str:
    name = draft.arguments[role.c_name] = draft.checked[role.c_name] = f"c_{role.c_name}"
    draft.lines.append(f"uint64_t {name} = {start};")
    return name


def _scalar(draft: Draft, role: roles.Scalar) -> None:
    given, default = draft.given(role), role.parameters[0].default
    start = default.word if isinstance(default, Integer) else str(int(default is True))
    name = _number(draft, role, f"{start}ull")
    match role.type:
        case Boolean():
            read = f"read_boolean({given}, &{name})"
        case Number(stored):
            read = f"read_unsigned({given}, NULL, {_most(stored):#x}ull, &{name})"
        case Enumerator(cls, stored, is_closed=False):
            read = f"read_unsigned({given}, {draft.cls(cls)}, {_most(stored):#x}ull, &{name})"
        case _:
            raise NotHot(f"C has no way to read {role.c_name}")
    has_default = isinstance(default, (Integer, bool)) or default is Blank.ZERO
    draft.require(f"!{given} || {read}" if has_default else read)


def _memory(draft: Draft, role: roles.Memory) -> None:
    given, name = draft.given(role), f"c_{role.c_name}"
    host = f"read_host(&frame, {given}, {int(role.bytes.is_written)}, &{name})"
    device = f"read_allocation(&frame, {given}, lib, &{name})"
    either = f"(is_allocation({given}) ? {device} : {host})"
    _thing(draft, role, {"host": host, "device": device, "any": either}[role.bytes.kind])


def _converted(draft: Draft, role: roles.Converted) -> None:
    draft.checked[role.c_name] = draft.given(role)
    _thing(draft, role, f"{draft.twin(role.hook, '&frame')[:-1]}, &c_{role.c_name})")


def _item_count(draft: Draft, role: roles.ItemCount) -> None:
    first, *others = map(draft.plan.role, role.measures)
    if isinstance(first, roles.Handles) and not others:
        draft.arguments[role.c_name] = f"c_{first.c_name}.count"
    elif any(isinstance(other, roles.Handles) for other in (first, *others)):
        raise NotHot(f"{role.c_name} counts several arrays")
    # What nothing has measured counts an array that is absent.
    draft.checked[role.c_name] = draft.arguments.setdefault(role.c_name, "0")


def size_of(draft: Draft, c_name: str) -> str:
    """A handle has a size only if a hook has vouched for it."""
    if not isinstance(role := draft.plan.role(c_name), roles.Pointer) or (
        draft.checked.get(c_name) != f"&c_{c_name}"
    ):
        raise NotHot(f"C can't tell the size of {c_name}")
    read = f"if (!read_size(&c_{c_name})) goto twin;"
    draft.lines += [read] * (isinstance(role, roles.Handle) and read not in draft.lines)
    return f"c_{c_name}.nbytes"


def _given_size(draft: Draft, role: roles.Base, default: str) -> str:
    name = _number(draft, role, default)
    if role.parameters:
        given = draft.given(role)
        draft.require(f"is_absent({given}) || read_unsigned({given}, NULL, INT64_MAX, &{name})")
    return name


def _byte_count(draft: Draft, role: roles.ByteCount) -> None:
    sizes = [size_of(draft, key) for key in role.measures]
    name = _given_size(draft, role, sizes[0])
    for key, size in zip(role.measures, sizes, strict=True):
        if role.parameters or key != role.measures[0]:
            absent = f"!c_{key}.resource || " * draft.plan.role(key).is_optional
            draft.require(f"{absent}{name} <= {size}")
    if draft.plan.role(role.measures[0]).is_optional:
        draft.require(name)


def _rest(draft: Draft, role: roles.Rest) -> None:
    """An offset past the end makes it huge, which the range refuses."""
    offset = f" - {draft.checked[role.offset]}" if role.offset else ""
    _given_size(draft, role, size_of(draft, role.of) + offset)


def _numbers(draft: Draft, role: roles.Base, most: int, start: str) -> str:
    """Declares the argument as an array, and returns the expression that reads it."""
    draft.lines.append(f"uint64_t {role.c_name}_values[3] = {{{start}}};")
    draft.extents.add(role.c_name)
    return f"read_extent({draft.given(role)}, {most}ull, {role.c_name}_values)"


def _narrowed(draft: Draft, name: str, stored: str) -> None:
    values = ", ".join(f"{name}_values[{index}]" for index in range(3))
    draft.lines.append(f"{stored} c_{name}[3] = {{{values}}};")


def _vector(draft: Draft, role: roles.Struct, vector: roles.Vector) -> None:
    name = role.c_name
    if vector.stored is None or len(vector.defaults) > 3:
        raise NotHot(f"{name} must have up to three fields of one type")
    read = _numbers(draft, role, _most(vector.stored) // 2, ", ".join(map(str, vector.defaults)))
    draft.lines.append(f"int {name}_count = {read};")
    draft.require(f"{name}_count", f"{name}_count <= {len(vector.defaults)}")
    _narrowed(draft, name, vector.stored)
    draft.arguments[name] = f"c_{name}"


def _extent(draft: Draft, role: roles.Scalars, stored: str) -> None:
    name, given = role.c_name, draft.given(role)
    counts = (other for other in draft.plan.roles if isinstance(other, roles.ItemCount))
    count = next(other.c_name for other in counts if name in other.measures)
    read = _numbers(draft, role, min(_PLAIN_EXTENT, _most(stored)), "0")
    if not role.takes_bare:
        draft.require(f"!{given} || !PyLong_CheckExact({given})")
    if count in draft.arguments:
        draft.require(f"is_absent({given}) || " * role.is_optional + f"{read} == c_{count}")
    elif role.is_optional:
        raise NotHot(f"no required parameter gives {count}")
    else:
        draft.lines.append(f"int c_{count} = {read};")
        draft.require(f"c_{count}")
        draft.arguments[count] = f"c_{count}"
    _narrowed(draft, name, stored)
    draft.arguments[name] = f"is_absent({given}) ? NULL : " * role.is_optional + f"c_{name}"
