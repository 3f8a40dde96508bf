"""Plans the C method of a hot function, from the same roles as its Python wrapper.

It reads the plainest valid form of each argument, and for any other jumps to ``twin``.
"""

import re
from dataclasses import dataclass, field

from kernelbind_gen.plans.model import FastMethod, Input
from kernelbind_gen.plans.site import Site
from kernelbind_gen.problems import InputError
from kernelbind_gen.spec.model import PRIMITIVES
from kernelbind_gen.spec.syntax import CType


def fast_key(site: Site) -> str:
    return "_".join(filter(None, [site.c_name, site.function.name]))


def plan_fast(site: Site, inputs: tuple[Input, ...]) -> tuple[FastMethod, ...]:
    key, status = fast_key(site), site.values.api.manifest.status
    if site.owner is None or status is None or site.function.returns != CType(status.type):
        raise _refusal(site, "it must be a method, and return a status")
    if site.function.bound:
        return (FastMethod(key, "bound", tuple(_bound(site))),)
    packed = next((name for name, param in site.params.items() if param.slot), None)
    if packed:
        index = site.python_name(str(site.params[packed].slot))
        if [item.name for item in inputs] != [index, site.python_name(packed)]:
            raise _refusal(site, "besides its value it may take only a position")
        one, each = (tuple(_setter(site, packed, inputs, is_each)) for is_each in (False, True))
        return FastMethod(key, "method", one), FastMethod(f"{key}_each", "each", each)
    return (FastMethod(key, "method", tuple(_Method(site, inputs).body())),)


def _refusal(site: Site, reason: str) -> InputError:
    path = "functions", site.c_name, "hot"
    return InputError([site.values.api.sources.problem(path, f"it can't be hot: {reason}")])


def _c_type(site: Site, c_type: CType) -> str:
    c_type = site.values.api.resolve(c_type)
    return site.values.api.primitive(c_type) if site.values.is_scalar(c_type) else "void *"


def _call(site: Site, function: str, arguments: dict[str, str]) -> str:
    types = ", ".join(_c_type(site, param.type) for param in site.params.values())
    passed = ", ".join(arguments[name] for name in site.params)
    return f"((int (*)({types})){function})({passed})"


def _success(site: Site) -> int:
    status = site.values.api.manifest.status
    return site.values.api.integer(status.success) if status else 0


def _unless(*conditions: str) -> str:
    return f"if (!({' && '.join(conditions)})) goto twin;"


def _opening(site: Site, inputs: tuple[Input, ...] | None) -> list[str]:
    lines = []
    if inputs is not None:
        names = ", ".join(f'"{item.name}"' for item in inputs)
        counts = f"{sum(not item.keyword for item in inputs)}, {len(inputs)}"
        lines += [
            f"static const char *const names[] = {{{names}}};",
            f"PyObject *given[{len(inputs)}];",
            _unless(f"gather(arguments, count, keywords, names, {counts}, given)"),
        ]
    return [
        *lines,
        f'static Function entry = {{"{site.c_name}"}};',
        "PyObject *anchor = open_resource(self);",
        "void *function = anchor ? find_function(&entry, SLOT(anchor, lib)) : NULL;",
        _unless("function"),
    ]


def _setter(site: Site, packed: str, inputs: tuple[Input, ...], is_each: bool) -> list[str]:
    """Sets one argument, or all of them in order. Setting is too quick to give up the GIL for."""
    param = site.params[packed]
    arguments = {
        str(site.owner): "plan->kernel",
        str(param.slot): "position",
        str(param.len): "packed.size",
        packed: "&packed.data",
    }
    if arguments.keys() != site.params.keys():
        raise _refusal(site, "it must take a handle, a position, a size and a value")
    value = "arguments[position]" if is_each else "given[1]"
    sent = (
        f"{_call(site, 'function', arguments)} == {_success(site)}"
        f" && bind(plan, anchor, position, {value}, &packed)"
    )
    sent = f"(is_set_already(plan, position, {value}) || ({sent}))" if is_each else sent
    step = f"is_set = pack(&plan->positions[position], {value}, &packed) && {sent};"
    total = "Py_SIZE((PyObject *)plan)"
    fits = ["!keywords", f"count == {total}"]
    if not is_each:
        fits = ["given[1]", total, f"read_unsigned(given[0], {total} - 1, &position)"]
    return [
        *_opening(site, None if is_each else inputs),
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


def _bound(site: Site) -> list[str]:
    """``words`` holds each function's address, followed by its arguments."""
    calls, start = [], 0
    for _ in site.function.before:
        calls.append(f"((int (*)(void *))WORD({start}))(WORD({start + 1}))")
        start += 2
    arguments = {name: f"WORD({start + index})" for index, name in enumerate(site.params, 1)}
    calls.append(_call(site, f"WORD({start})", arguments))
    return [" && ".join(f"{call} == {_success(site)}" for call in calls)]


@dataclass
class _Method:
    site: Site
    inputs: tuple[Input, ...]
    lines: list[str] = field(default_factory=list)
    arguments: dict[str, str] = field(default_factory=dict)
    resources: dict[str, str] = field(default_factory=dict)
    result: str = "Py_NewRef(Py_None)"

    def given(self, name: str) -> str:
        return f"given[{[item.name for item in self.inputs].index(self.site.python_name(name))}]"

    def is_absent(self, name: str) -> str:
        return f"(!{self.given(name)} || {self.given(name)} == Py_None)"

    def cls(self, c_name: str) -> str:
        names, variable = self.site.values.names, f"class_{len(self.lines)}"
        where = f'"{names.module(names.package_of(c_name))}", "{names.class_name(c_name)}"'
        self.lines += [
            f"static PyObject *{variable};",
            _unless(f"find_class(&{variable}, {where})"),
        ]
        return variable

    def body(self) -> list[str]:
        site, counts = self.site, {param.len for param in self.site.params.values()}
        for name in sorted(site.params, key=lambda key: site.params[key].optional):
            if name not in counts:
                self.role(name)
        self.arguments |= {name: "0" for name in site.params if name not in self.arguments}
        locks = [self.resources[name] for name, param in site.params.items() if param.exclusive]
        completion, held = site.values.api.manifest.completion, list(self.resources.values())
        conditions = [
            f"(locks[{index}] = free_lock({resource}))" for index, resource in enumerate(locks)
        ]
        for name, resource in self.resources.items():
            conditions += [f"SLOT({resource}, cleared) == Py_True"] * site.params[name].cleared
            if site.function.holds and name != site.owner and completion and completion.tracker:
                conditions.append(f"(!{resource} || keeps(anchor, {resource}))")
        is_guarded = (
            site.function.guards
            or site.function.holds
            or any(p.check for p in site.params.values())
        )
        if is_guarded and not any(param.cleared for param in site.params.values()):
            raise _refusal(site, "it has guards, and no handle is marked 'cleared'")
        return [
            *_opening(site, self.inputs),
            *self.lines,
            f"Lock *locks[{max(len(locks), 1)}];",
            _unless(*conditions or "1"),
            *(f"Py_XINCREF({resource});" for resource in held),
            *(f"lock_take(locks[{index}]);" for index in range(len(locks))),
            "int status;",
            "Py_BEGIN_ALLOW_THREADS",
            f"status = {_call(site, 'function', self.arguments)};",
            "Py_END_ALLOW_THREADS",
            *(f"lock_leave(locks[{index}]);" for index in range(len(locks))),
            f"PyObject *result = status == {_success(site)} ? {self.result} : NULL;",
            *(f"Py_XDECREF({resource});" for resource in held),
            f"if (status == {_success(site)}) return result;",
        ]

    def role(self, name: str) -> None:
        site, c_type, param = self.site, self.site.type_of(name), self.site.params[name]
        struct = site.values.api.definitions.structs.get(c_type.base)
        if name == site.owner:
            self.resources[name], self.arguments[name] = "anchor", "address"
            self.lines.append("void *address = address_in(self);")
        elif param.convert or param.fallback or param.manual or param.fixed:
            raise _refusal(site, f"{name} needs Python")
        elif site.values.kind(c_type) == "handles":
            self.handle(name)
        elif param.dir == "out" and param.completes:
            self.event(name)
        elif struct and struct.vector and c_type.depth == 1 and len(struct.fields) <= 3:
            self.vector(name)
        elif param.len in site.params and param.at_most:
            self.extent(name)
        elif param.optional and c_type.stars and param.dir == "in":
            self.lines.append(_unless(self.is_absent(name)))
            self.arguments[name] = "NULL"
        else:
            raise _refusal(site, f"C has no way to read {name}")

    def handle(self, name: str) -> None:
        given, resource = self.given(name), f"resource_of_{name}"
        cls = self.cls(self.site.type_of(name).base)
        is_ours = (
            f"({given} && (PyObject *)Py_TYPE({given}) == {cls}"
            f" && ({resource} = open_resource({given}))"
            f" && SLOT({resource}, lib) == SLOT(anchor, lib))"
        )
        may_lack = f"{self.is_absent(name)} || " * self.site.params[name].optional
        self.lines += [
            f"PyObject *{resource} = NULL;",
            _unless(may_lack + is_ours),
            f"void *c_{name} = {resource} ? address_in({given}) : NULL;",
        ]
        self.resources[name], self.arguments[name] = resource, f"c_{name}"

    def event(self, name: str) -> None:
        self.arguments[name] = "NULL"
        if not self.site.params[name].hidden:
            handle = self.site.type_of(name).base
            destroy = self.site.values.api.definitions.handles[handle].destroy
            self.result = f"new_handle({self.cls(handle)}, c_{name}, destroy, anchor)"
            self.lines += [
                f'static Function destroyer = {{"{destroy}"}};',
                f"void *c_{name}, *destroy = find_function(&destroyer, SLOT(anchor, lib));",
                _unless("destroy"),
            ]
            self.arguments[name] = f"&c_{name}"

    def largest(self, c_type: CType) -> int:
        check = PRIMITIVES[self.site.values.api.primitive(c_type)]
        bits = re.search(r"\d+", check)
        return int(2 ** ((int(bits[0]) if bits else 64) - 1) - 1)

    def numbers(self, name: str, item: CType, most: int, start: str) -> str:
        """Declares the argument as an array, and returns the expression that reads it."""
        self.lines.append(f"unsigned long long {name}_values[3] = {{{start}}};")
        return f"read_extent({self.given(name)}, {min(most, self.largest(item))}ull, {name}_values)"

    def narrowed(self, name: str, item: CType) -> None:
        values = ", ".join(f"{name}_values[{index}]" for index in range(3))
        self.lines.append(f"{_c_type(self.site, item)} c_{name}[3] = {{{values}}};")

    def vector(self, name: str) -> None:
        api = self.site.values.api
        fields = list(api.definitions.structs[self.site.type_of(name).base].fields.values())
        item = api.resolve(fields[0].type)
        if any(api.resolve(other.type) != item for other in fields):
            raise _refusal(self.site, f"the fields of {name} differ in type")
        start = ", ".join(str(api.integer(other.default or "0")) for other in fields)
        read = self.numbers(name, item, 2**63, start)
        self.lines += [
            f"int {name}_count = {read};",
            _unless(f"{name}_count", f"{name}_count <= {len(fields)}"),
        ]
        self.narrowed(name, item)
        self.arguments[name] = f"c_{name}"

    def extent(self, name: str) -> None:
        param, item = self.site.params[name], self.site.type_of(name).item
        count, read = str(param.len), self.numbers(name, item, param.at_most or 0, "0")
        if count not in self.arguments and not param.optional:
            self.lines += [f"int c_{count} = {read};", _unless(f"c_{count}")]
            self.arguments[count] = f"c_{count}"
        elif count in self.arguments:
            self.lines.append(
                _unless(f"{self.is_absent(name)} || " * param.optional + f"{read} == c_{count}")
            )
        else:
            raise _refusal(self.site, f"no required parameter gives {count}")
        self.narrowed(name, item)
        self.arguments[name] = f"{self.is_absent(name)} ? NULL : " * param.optional + f"c_{name}"
