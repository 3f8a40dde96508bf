"""Writes the C method of a hot function.

It reads the plainest valid form of each argument, and for any other jumps to ``twin``.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import assert_never

from kernelbind_gen.emitters.entries import CMethod
from kernelbind_gen.plans import call, roles
from kernelbind_gen.plans.model import HandlePlan
from kernelbind_gen.plans.types import Number
from kernelbind_gen.spec.model import PRIMITIVES

Handles = Mapping[str, tuple[str, HandlePlan]]
"""Each handle's class, with its module and its plan."""
# A range of more items than this is left to the guards.
_PLAIN_EXTENT = 2**31 - 1
_OF_METHOD = "PyObject *self, PyObject *const *arguments, Py_ssize_t count, PyObject *keywords"


class NotHot(Exception):
    """Why a function can't have a C method."""


def write_methods(plan: call.Call, handles: Handles) -> tuple[CMethod, ...]:
    if plan.owner is None or plan.statuses is None or plan.statuses.param:
        raise NotHot("it must be a method, and return a status")
    if isinstance(plan.result, call.Bound):
        parameters = "PyObject *state, PyObject *unused"
        return (CMethod(plan.key, parameters, "METH_NOARGS", tuple(_bound(plan)), False),)
    slot = next((keep for keep in plan.keeps if isinstance(keep, call.InSlot)), None)
    if slot is None:
        return (_method(plan.key, _Method(plan, handles).body(), replaces_twin=True),)
    if [parameter.c_name for parameter in call.parameters(plan)] != [slot.key, slot.thing]:
        raise NotHot("besides its value it may take only a position")
    return (
        _method(plan.key, _setter(plan, slot, is_each=False), replaces_twin=True),
        _method(f"{plan.key}_each", _setter(plan, slot, is_each=True), replaces_twin=False),
    )


def _method(key: str, lines: list[str], replaces_twin: bool) -> CMethod:
    twin = f'    return call_twin(self, "_twin_{key}", arguments, count, keywords);'
    body = (*(f"    {line}" for line in lines), "twin:", twin)
    return CMethod(key, _OF_METHOD, "METH_FASTCALL | METH_KEYWORDS", body, replaces_twin)


def _call(plan: call.Call, function: str, arguments: dict[str, str]) -> str:
    types = ", ".join(c_type for _, c_type in plan.c_params)
    passed = ", ".join(arguments[name] for name, _ in plan.c_params)
    return f"((int (*)({types})){function})({passed})"


def _success(plan: call.Call) -> str:
    assert plan.statuses is not None
    return plan.statuses.success.c_name


def _unless(*conditions: str) -> str:
    joined = " && ".join(conditions)
    is_compound = re.search(r"&&|\|\||[=<]=", joined)
    return f"if (!({joined})) goto twin;" if is_compound else f"if (!{joined}) goto twin;"


def _opening(plan: call.Call, gathers: bool = True) -> list[str]:
    lines, parameters = [], call.parameters(plan)
    if gathers:
        names = ", ".join(f'"{parameter.name}"' for parameter in parameters)
        counts = f"{sum(not parameter.is_keyword for parameter in parameters)}, {len(parameters)}"
        lines += [
            f"static const char *const names[] = {{{names}}};",
            f"PyObject *given[{len(parameters)}];",
            _unless(f"gather(arguments, count, keywords, names, {counts}, given)"),
        ]
    return [
        *lines,
        f'static Function entry = {{"{plan.c_name}"}};',
        "PyObject *anchor = open_resource(self);",
        "void *function = anchor ? find_function(&entry, SLOT(anchor, lib)) : NULL;",
        _unless("function"),
    ]


def _setter(plan: call.Call, slot: call.InSlot, is_each: bool) -> list[str]:
    """Sets one argument, or all of them in order. Setting is too quick to give up the GIL for."""
    arguments = {str(plan.owner): "plan->kernel", slot.key: "position", slot.thing: "&packed.data"}
    arguments |= {r.c_name: "packed.size" for r in plan.roles if isinstance(r, roles.ByteCount)}
    if arguments.keys() != set(plan.order) or len(arguments) != 4:
        raise NotHot("it must take a handle, a position, a size and a value")
    value = "arguments[position]" if is_each else "given[1]"
    sent = (
        f"{_call(plan, 'function', arguments)} == {_success(plan)}"
        f" && bind(plan, anchor, position, {value}, &packed)"
    )
    sent = f"(is_set_already(plan, position, {value}) || ({sent}))" if is_each else sent
    step = f"is_set = pack(&plan->positions[position], {value}, &packed) && {sent};"
    total = "Py_SIZE((PyObject *)plan)"
    fits = ["!keywords", f"count == {total}"]
    if not is_each:
        fits = ["given[1]", total, f"read_unsigned(given[0], {total} - 1, &position)"]
    return [
        *_opening(plan, gathers=not is_each),
        "Lock *lock = free_lock(anchor);",
        "Plan *plan = plan_of(self);",
        "Packed packed;",
        "unsigned long long position = 0;",
        _unless("lock", "plan", *fits),
        "int is_set = 1;",
        "/* Letting go of an old argument runs Python, which may close this handle. */",
        "Py_INCREF(anchor);",
        "lock_take(lock);",
        f"for (; is_set && position < (size_t)count; position++) {step}" if is_each else step,
        "lock_leave(lock);",
        "Py_DECREF(anchor);",
        f"if (is_set) return Py_NewRef({'self' if is_each else 'Py_None'});",
        "PyErr_Clear();",
    ]


def _bound(plan: call.Call) -> list[str]:
    """``words`` holds each function's address, followed by its arguments."""
    calls, start = [], 0
    for _ in plan.before:
        calls.append(f"((int (*)(void *))WORD({start}))(WORD({start + 1}))")
        start += 2
    arguments = {name: f"WORD({start + index})" for index, name in enumerate(plan.order, 1)}
    calls.append(_call(plan, f"WORD({start})", arguments))
    return [
        "    const uint64_t *words = (const uint64_t *)"
        "PyBytes_AsString(PyTuple_GetItem(state, 0));",
        "    Lock *lock = (Lock *)PyTuple_GetItem(state, 1);",
        "    if (!lock->depth && SLOT(PyTuple_GetItem(state, 2), is_current) == Py_True) {",
        "        int is_done;",
        "        lock_take(lock);",
        "        Py_BEGIN_ALLOW_THREADS",
        "#define WORD(index) ((void *)(uintptr_t)words[index])",
        f"        is_done = {' && '.join(f'{made} == {_success(plan)}' for made in calls)};",
        "#undef WORD",
        "        Py_END_ALLOW_THREADS",
        "        lock_leave(lock);",
        "        if (is_done) Py_RETURN_NONE;",
        "    }",
        "    return PyObject_CallNoArgs(PyTuple_GetItem(state, 3));",
    ]


@dataclass
class _Method:
    plan: call.Call
    handles: Handles
    lines: list[str] = field(default_factory=list)
    arguments: dict[str, str] = field(default_factory=dict)
    resources: dict[str, str] = field(default_factory=dict)
    counts: list[str] = field(default_factory=list)
    result: str = "Py_NewRef(Py_None)"

    def given(self, role: roles.Base) -> str:
        return f"given[{call.parameters(self.plan).index(role.parameters[0])}]"

    def is_absent(self, role: roles.Base) -> str:
        return f"(!{self.given(role)} || {self.given(role)} == Py_None)"

    def cls(self, name: str) -> str:
        (module, handle), variable = self.handles[name], f"class_{len(self.lines)}"
        self.lines += [
            f"static PyObject *{variable};",
            _unless(f'find_class(&{variable}, "{module}", "{handle.name}")'),
        ]
        return variable

    def body(self) -> list[str]:
        plan = self.plan
        is_guarded = any([plan.guards, plan.keeps, plan.needs, plan.rules, plan.conditions])
        handles = (role for role in plan.roles if isinstance(role, roles.Handle))
        cleared = [role.c_name for role in handles if is_guarded and not role.is_optional]
        if plan.is_serial:
            raise NotHot("it is serial")
        if plan.enters:
            raise NotHot("it changes a handle's state")
        for role in sorted(plan.roles, key=lambda r: (r.is_optional, plan.order.index(r.c_name))):
            self.read(role)
        # What nothing has measured counts an array that is absent.
        self.arguments = dict.fromkeys(self.counts, "0") | self.arguments
        locks, held = [self.resources[name] for name in plan.locks], list(self.resources.values())
        conditions = [f"(locks[{i}] = free_lock({resource}))" for i, resource in enumerate(locks)]
        is_tracked = any(isinstance(k, call.UntilComplete) and not k.event for k in plan.keeps)
        for name, resource in self.resources.items():
            conditions += [f"SLOT({resource}, cleared) == Py_True"] * (name in cleared)
            if is_tracked and name != plan.owner:
                conditions.append(f"(!{resource} || keeps(anchor, {resource}))")
        return [
            *_opening(plan),
            *self.lines,
            f"Lock *locks[{max(len(locks), 1)}];",
            _unless(*conditions or "1"),
            *(f"Py_XINCREF({resource});" for resource in held),
            *(f"lock_take(locks[{index}]);" for index in range(len(locks))),
            *["note_unseen(anchor);"] * bool(plan.event),
            "int status;",
            "Py_BEGIN_ALLOW_THREADS",
            f"status = {_call(plan, 'function', self.arguments)};",
            "Py_END_ALLOW_THREADS",
            *(f"lock_leave(locks[{index}]);" for index in range(len(locks))),
            f"PyObject *result = status == {_success(plan)} ? {self.result} : NULL;",
            *(f"Py_XDECREF({resource});" for resource in held),
            f"if (status == {_success(plan)}) return result;",
        ]

    def read(self, role: roles.Role) -> None:
        match role:
            case roles.Handle() if role.c_name == self.plan.owner:
                self.resources[role.c_name], self.arguments[role.c_name] = "anchor", "address"
                self.lines.append("void *address = address_in(self);")
            case roles.Handle():
                self.handle(role)
            case roles.Single(answer=roles.Owned() as event) if role.c_name == self.plan.event:
                self.event(role, event)
            case roles.Struct(vector=roles.Vector() as vector) if not role.is_by_value:
                self.vector(role, vector)
            case roles.Scalars(type=Number() as item, length=None):
                self.extent(role, item.stored)
            case roles.ItemCount() | roles.ByteCount() if not role.parameters:
                self.counts.append(role.c_name)
            case roles.Items() | roles.String() | roles.Memory() | roles.Struct() if (
                role.is_optional
            ):
                self.lines.append(_unless(self.is_absent(role)))
                self.arguments[role.c_name] = "NULL"
            case (
                roles.Converted() | roles.Computed() | roles.Rest() | roles.Manual() | roles.Fixed()
            ):
                raise NotHot(f"{role.c_name} needs Python")
            case (
                roles.Scalar()
                | roles.Address()
                | roles.String()
                | roles.Memory()
                | roles.Freed()
                | roles.Struct()
                | roles.View()
                | roles.Chain()
                | roles.Items()
                | roles.Properties()
                | roles.Callback()
                | roles.ItemCount()
                | roles.ByteCount()
                | roles.Output()
            ):
                raise NotHot(f"C has no way to read {role.c_name}")
            case _:
                assert_never(role)

    def handle(self, role: roles.Handle) -> None:
        name, given, cls = role.c_name, self.given(role), self.cls(role.classes[0])
        resource = f"resource_of_{name}"
        is_ours = (
            f"({given} && (PyObject *)Py_TYPE({given}) == {cls}"
            f" && ({resource} = open_resource({given}))"
            f" && SLOT({resource}, lib) == SLOT(anchor, lib))"
        )
        self.lines += [
            f"PyObject *{resource} = NULL;",
            _unless(f"{self.is_absent(role)} || " * role.is_optional + is_ours),
            f"void *c_{name} = {resource} ? address_in({given}) : NULL;",
        ]
        self.resources[name], self.arguments[name] = resource, f"c_{name}"

    def event(self, role: roles.Single, event: roles.Owned) -> None:
        name = role.c_name
        self.arguments[name] = "NULL" if role.is_hidden else f"&c_{name}"
        if not role.is_hidden:
            self.result = f"new_handle({self.cls(event.cls)}, c_{name}, destroy, anchor)"
            self.lines += [
                f'static Function destroyer = {{"{self.handles[event.cls][1].destroy}"}};',
                f"void *c_{name}, *destroy = find_function(&destroyer, SLOT(anchor, lib));",
                _unless("destroy"),
            ]

    def numbers(self, role: roles.Base, stored: str, most: int, start: str) -> str:
        """Declares the argument as an array, and returns the expression that reads it."""
        bits = re.search(r"\d+", PRIMITIVES[stored])
        most = min(most, 2 ** ((int(bits[0]) if bits else 64) - 1) - 1)
        self.lines.append(f"unsigned long long {role.c_name}_values[3] = {{{start}}};")
        return f"read_extent({self.given(role)}, {most}ull, {role.c_name}_values)"

    def narrowed(self, name: str, stored: str) -> None:
        values = ", ".join(f"{name}_values[{index}]" for index in range(3))
        self.lines.append(f"{stored} c_{name}[3] = {{{values}}};")

    def vector(self, role: roles.Struct, vector: roles.Vector) -> None:
        name = role.c_name
        if vector.stored is None or len(vector.defaults) > 3:
            raise NotHot(f"{name} must have up to three fields of one type")
        read = self.numbers(role, vector.stored, 2**63, ", ".join(map(str, vector.defaults)))
        self.lines += [
            f"int {name}_count = {read};",
            _unless(f"{name}_count", f"{name}_count <= {len(vector.defaults)}"),
        ]
        self.narrowed(name, vector.stored)
        self.arguments[name] = f"c_{name}"

    def extent(self, role: roles.Scalars, stored: str) -> None:
        name, counts = role.c_name, (r for r in self.plan.roles if isinstance(r, roles.ItemCount))
        count = next(other.c_name for other in counts if name in other.measures)
        read = self.numbers(role, stored, _PLAIN_EXTENT, "0")
        if not role.takes_bare:
            given = self.given(role)
            self.lines.append(_unless(f"!{given} || !PyLong_CheckExact({given})"))
        if count in self.arguments:
            is_absent = f"{self.is_absent(role)} || " * role.is_optional
            self.lines.append(_unless(f"{is_absent}{read} == c_{count}"))
        elif role.is_optional:
            raise NotHot(f"no required parameter gives {count}")
        else:
            self.lines += [f"int c_{count} = {read};", _unless(f"c_{count}")]
            self.arguments[count] = f"c_{count}"
        self.narrowed(name, stored)
        self.arguments[name] = f"{self.is_absent(role)} ? NULL : " * role.is_optional + f"c_{name}"
