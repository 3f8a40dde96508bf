"""One Python wrapper while its roles are written."""

from dataclasses import dataclass, field
from enum import Enum, auto

from kernelbind_gen.emitters import python_types as py
from kernelbind_gen.emitters.entries import Input, Output
from kernelbind_gen.plans import roles
from kernelbind_gen.plans.call import Call
from kernelbind_gen.plans.types import Blank, Parameter, Type
from kernelbind_gen.spec.syntax import Hook

# Keys beside the parameters' names, which may be "status" or "result" themselves.
STATUS, RESULT = "<status>", "<result>"


class Step(Enum):
    """The parts of a wrapper, in order. From STATE to AFTER, it holds its locks."""

    ANCHOR = auto()
    CHECK = auto()
    COUNT = auto()
    STATE = auto()
    CONVERT = auto()
    MEASURE = auto()
    GUARD = auto()
    PREPARE = auto()
    HOLD = auto()
    CALL = auto()
    ISSUED = auto()
    OWN = auto()
    KEEP = auto()
    AFTER = auto()
    WAIT = auto()


def typed(parameter: Parameter, annotation: str, value: Type | None = None) -> Input:
    if parameter.default is Blank.NONE and "None" not in annotation.split(" | "):
        annotation += " | None"
    default = None if parameter.default is None else py.constant(parameter.default, value)
    name, summary = parameter.name, parameter.summary
    return Input(name, annotation, summary, default, parameter.is_keyword, parameter.c_name)


def variable(role: roles.Base) -> str:
    """The local that holds what C gets for it."""
    return f"c_{role.name}"


def label(role: roles.Base) -> str:
    return f'"{role.name}"'


def unless_none(role: roles.Base, expression: str, otherwise: str = "None") -> str:
    return f"{otherwise} if {role.name} is None else " * role.is_optional + expression


def indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


@dataclass
class Draft:
    call: Call
    inputs: dict[Parameter, Input] = field(default_factory=dict)
    outputs: dict[str, Output] = field(default_factory=dict)
    lines: dict[Step, list[str]] = field(default_factory=lambda: {step: [] for step in Step})
    arguments: dict[str, str] = field(default_factory=dict)
    """The C argument for each parameter."""
    checked: dict[str, str] = field(default_factory=dict)
    """What a hook gets for each parameter."""
    written: dict[str, str] = field(default_factory=dict)
    """The memory that C writes its outputs to."""
    repeated: list[str] = field(default_factory=list)
    """For a call that is made twice or more, the parameters of the local function that makes it."""
    undo: list[str] = field(default_factory=list)
    """What takes HOLD back if the call fails."""
    returned: list[str] = field(default_factory=list)
    """What follows C's call at once, whatever its status."""
    finish: list[str] = field(default_factory=list)
    """What may raise in place of the call's outcome, once nothing can leak any more."""
    repeater: str = ""
    """The statement that calls that function, unless the result's hook does."""

    def add(self, step: Step, *lines: str) -> None:
        self.lines[step] += lines

    def take(self, role: roles.Base, annotation: str, value: Type | None = None) -> None:
        for parameter in role.parameters:
            self.inputs[parameter] = typed(parameter, annotation, value)

    def give(self, role: roles.Output, expression: str, annotation: str) -> None:
        self.checked[role.c_name] = expression
        if not role.is_hidden:
            self.outputs[role.c_name] = Output(expression, annotation, role.summary)

    def variable_of(self, c_name: str) -> str:
        return variable(self.call.role(c_name))

    def condition(self, condition: bool | Hook) -> str:
        return self.hook(condition) if isinstance(condition, Hook) else str(condition)

    def hook(self, hook: Hook, **instead: str) -> str:
        known = {"result": self.checked.get(RESULT, "result")} | self.checked | instead
        return f"hooks.{hook.target}({', '.join(known.get(name, name) for name in hook.arguments)})"
