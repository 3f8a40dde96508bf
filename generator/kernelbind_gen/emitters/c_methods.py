"""Writes the C method of a hot function, or the table entry of one of its selectors."""

import re

from kernelbind_gen.emitters.c_calls import write_call
from kernelbind_gen.emitters.c_draft import Draft, NotHot, Scope, made, success
from kernelbind_gen.emitters.entries import CMethod
from kernelbind_gen.plans import call, roles
from kernelbind_gen.plans.types import Boolean, Enumerator, Number, Text
from kernelbind_gen.spec.model import PRIMITIVES

_OF_METHOD = "PyObject *self, PyObject *const *arguments, Py_ssize_t count, PyObject *keywords"


def write_methods(plan: call.Call, scope: Scope) -> tuple[CMethod, ...]:
    if any(isinstance(role, roles.Query) for role in plan.roles):
        return ()
    if plan.anchor is None or plan.statuses is None:
        raise NotHot("it must take a handle, and have a status")
    if any(isinstance(answer, roles.Constructed) for answer in plan.answers):
        raise NotHot("it is a constructor")
    if isinstance(plan.result, call.Bound):
        parameters = "PyObject *state, PyObject *unused"
        return (CMethod(plan.key, parameters, "METH_NOARGS", tuple(_bound(plan)), False),)
    slot = next((keep for keep in plan.keeps if isinstance(keep, call.InSlot)), None)
    if slot is None:
        write_call(draft := _opened(plan, scope))
        return (_method(plan.key, draft, replaces_twin=True),)
    if [parameter.c_name for parameter in call.parameters(plan)] != [slot.key, slot.thing]:
        raise NotHot("besides its value it may take only a position")
    return (
        _method(plan.key, _setter(plan, scope, slot, is_each=False), replaces_twin=True),
        _method(f"{plan.key}_each", _setter(plan, scope, slot, is_each=True), replaces_twin=False),
    )


def write_selector(key: str, selector: call.Selector, scope: Scope) -> str | None:
    """C asks for a plain number itself, and remembers a number or a text that can't change."""
    answer = selector.answer
    if not selector.query.is_hot or call.parameters(selector) or isinstance(answer, call.Hooked):
        return None
    size, is_signed, value = 0, False, answer.type
    is_number = answer.shape == "one" and isinstance(value, (Number, Boolean, Enumerator))
    if is_number and selector.is_direct and isinstance(value, (Number, Boolean, Enumerator)):
        kind = re.fullmatch(r"(u?)(?:int(\d+)|long)|(size)", PRIMITIVES[value.stored])
        size, is_signed = (int(kind[2] or 64) // 8, kind[1] == "") if kind else (0, False)
    is_constant = selector.is_constant and (is_number or answer.shape == "text" or value == Text())
    if not (size or is_constant):
        return None
    flags = ", ".join(
        str(int(flag)) for flag in (is_signed, isinstance(value, Boolean), is_constant)
    )
    decoder = f", {{{scope.quoted(value.cls)}}}" if isinstance(value, Enumerator) else ""
    return f'"{key}", {{"{selector.query.c_name}"}}, {selector.value:#x}, {size}, {flags}{decoder}'


def _method(key: str, draft: Draft, replaces_twin: bool) -> CMethod:
    name = f'"_twin_{key}"' if draft.plan.owner else "NULL"
    ending = "leave(&frame, NULL);", f"return call_twin(self, {name}, arguments, count, keywords);"
    body = (*draft.lines, "twin:", *ending)
    return CMethod(key, _OF_METHOD, "METH_FASTCALL | METH_KEYWORDS", body, replaces_twin)


def _opened(plan: call.Call, scope: Scope, gathers: bool = True) -> Draft:
    draft, parameters = (
        Draft(plan, scope, ["Frame frame;", "frame.count = 0;"]),
        call.parameters(plan),
    )
    if gathers and parameters:
        names = ", ".join(f'{{"{parameter.name}"}}' for parameter in parameters)
        counts = f"{sum(not parameter.is_keyword for parameter in parameters)}, {len(parameters)}"
        draft.lines.append(f"static Name names[] = {{{names}}};")
        draft.lines.append(f"PyObject *given[{len(parameters)}];")
        draft.require(f"gather(arguments, count, keywords, names, {counts}, given)")
    else:
        draft.require("!keywords", *["!count"] * gathers)
    return draft


def _setter(plan: call.Call, scope: Scope, slot: call.InSlot, is_each: bool) -> Draft:
    """Sets one argument, or all of them in order. Setting is too quick to give up the GIL for."""
    arguments = {str(plan.owner): "plan->kernel", slot.key: "position", slot.thing: "&packed.data"}
    arguments |= {r.c_name: "packed.size" for r in plan.roles if isinstance(r, roles.ByteCount)}
    if arguments.keys() != set(plan.order) or len(arguments) != 4:
        raise NotHot("it must take a handle, a position, a size and a value")
    value = "arguments[position]" if is_each else "given[1]"
    sent = (
        f"{made(plan, 'function', arguments)} == {success(plan)}"
        f" && bind(plan, anchor, position, {value}, &packed)"
    )
    sent = f"(is_set_already(plan, position, {value}) || ({sent}))" if is_each else sent
    step = f"is_set = pack(&plan->positions[position], {value}, &packed) && {sent};"
    total = "Py_SIZE((PyObject *)plan)"
    fits = [f"count == {total}"]
    if not is_each:
        fits = ["given[1]", total, f"read_unsigned(given[0], NULL, {total} - 1, &position)"]
    draft = _opened(plan, scope, gathers=not is_each)
    draft.lines += [
        "/* Letting go of an old argument runs Python, which may close this handle. */",
        "PyObject *anchor = hold(&frame, Py_XNewRef(open_resource(self)));",
    ]
    draft.require("anchor")
    draft.lines.append("PyObject *lib = lib_of(anchor);")
    draft.function("function", plan.c_name)
    draft.lines += [
        "Lock *lock = free_lock(lock_of(anchor));",
        "Plan *plan = hold(&frame, Py_XNewRef((PyObject *)plan_of(self)));",
        "Packed packed;",
        "uint64_t position = 0;",
    ]
    draft.require("lock", "plan", *fits)
    draft.lines += [
        "int is_set = 1;",
        "lock_take(lock);",
        f"for (; is_set && position < (size_t)count; position++) {step}" if is_each else step,
        "lock_leave(lock);",
        f"if (is_set) return leave(&frame, Py_NewRef({'self' if is_each else 'Py_None'}));",
        "declined();",
    ]
    return draft


def _bound(plan: call.Call) -> list[str]:
    """``words`` holds each function's address, followed by its arguments."""
    calls, start = [], 0
    for _ in plan.before:
        calls.append(f"((int (*)(void *))WORD({start}))(WORD({start + 1}))")
        start += 2
    arguments = {name: f"WORD({start + index})" for index, name in enumerate(plan.order, 1)}
    calls.append(made(plan, f"WORD({start})", arguments))
    return [
        "    const uint64_t *words = (const uint64_t *)"
        "PyBytes_AsString(PyTuple_GetItem(state, 0));",
        "    Lock *lock = (Lock *)PyTuple_GetItem(state, 1);",
        "    if (!lock->depth && SLOT(PyTuple_GetItem(state, 2), is_current) == Py_True) {",
        "        int is_done;",
        "        lock_take(lock);",
        "        Py_BEGIN_ALLOW_THREADS",
        "#define WORD(index) ((void *)(uintptr_t)words[index])",
        f"        is_done = {' && '.join(f'{each} == {success(plan)}' for each in calls)};",
        "#undef WORD",
        "        Py_END_ALLOW_THREADS",
        "        lock_leave(lock);",
        "        if (is_done) Py_RETURN_NONE;",
        "    }",
        "    return PyObject_CallNoArgs(PyTuple_GetItem(state, 3));",
    ]
