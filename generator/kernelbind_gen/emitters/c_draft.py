"""A C method while it is written: its lines, and what C calls each of its arguments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from kernelbind_gen.plans import call, roles
from kernelbind_gen.plans.model import HandlePlan
from kernelbind_gen.spec.syntax import Hook


class NotHot(Exception):
    """Why a function can't have a C method."""


@dataclass(frozen=True)
class Scope:
    """What the C methods of one API share."""

    api: str
    modules: Mapping[str, str]
    """Each package's module."""
    handles: Mapping[str, HandlePlan]
    twins: tuple[str, ...]
    """The hooks that are also written in C."""
    tracker: str | None
    is_done: str | None
    wait: str | None

    def twin(self, hook: str | None) -> str | None:
        return f"{self.api}_{hook.replace('.', '_')}" if hook and hook in self.twins else None

    def quoted(self, cls: str) -> str:
        """A class's module and its name, as C strings."""
        package, _, name = cls.rpartition(".")
        return f'"{self.modules.get(package, package)}", "{name}"'


def unless(*conditions: str) -> str:
    joined = " && ".join(f"({c})" if "||" in c and conditions[1:] else c for c in conditions)
    is_call = re.fullmatch(r"\w+(\(.*\))?", joined) and not re.search(r"&&|\|\||[=<]=", joined)
    return f"if (!{joined}) goto twin;" if is_call else f"if (!({joined})) goto twin;"


def made(plan: call.Call, function: str, arguments: Mapping[str, str], gives: str = "int") -> str:
    types = ", ".join(c_type for _, c_type in plan.c_params)
    passed = ", ".join(arguments[name] for name, _ in plan.c_params)
    return f"(({gives} (*)({types})){function})({passed})"


def success(plan: call.Call) -> str:
    assert plan.statuses is not None
    return plan.statuses.success.c_name


@dataclass
class Draft:
    plan: call.Call
    scope: Scope
    lines: list[str] = field(default_factory=list)
    arguments: dict[str, str] = field(default_factory=dict)
    """What the C function gets."""
    checked: dict[str, str] = field(default_factory=dict)
    """What a hook's twin gets."""
    extents: set[str] = field(default_factory=set)
    """The arrays that are read only in a form which no guard refuses."""

    def require(self, *conditions: str) -> None:
        self.lines += [unless(*conditions)] if conditions else []

    def given(self, role: roles.Base) -> str:
        if role.c_name == self.plan.owner:
            return "self"
        return f"given[{call.parameters(self.plan).index(role.parameters[0])}]"

    def cls(self, name: str) -> str:
        variable = f"class_{name.replace('.', '_')}"
        if (declared := f"static PyObject *{variable};") not in self.lines:
            self.lines.append(declared)
            self.require(f"find_class(&{variable}, {self.scope.quoted(name)})")
        return variable

    def function(self, variable: str, c_name: str) -> None:
        self.lines += [
            f'static Function {variable}_entry = {{"{c_name}"}};',
            f"void *{variable} = find_function(&{variable}_entry, lib);",
        ]
        self.require(variable)

    def resource(self, c_name: str) -> str:
        if not isinstance(self.plan.role(c_name), roles.Handle):
            raise NotHot(f"{c_name} must be one handle")
        return f"c_{c_name}.resource"

    def twin(self, hook: Hook, *first: str) -> str:
        """Returns the call of a hook's twin."""
        name = self.scope.twin(hook.target)
        if name is None or not all(key in self.checked for key in hook.arguments):
            raise NotHot(f"the hook {hook.target} has no twin in C")
        return f"{name}({', '.join([*first, *(self.checked[key] for key in hook.arguments)])})"
