"""One plan for the runner while its roles are written. Its steps mirror the Python wrapper's lines.

A step is a tuple: the name of a class in the runner, and that class's operands. A string operand
names a variable, or else an object of the package. ``("value", x)`` stands for ``x`` itself.
"""

from dataclasses import dataclass, field

from kernelbind_gen.emitters.python_draft import RESULT, STATUS, Step
from kernelbind_gen.plans import roles
from kernelbind_gen.plans import types as t
from kernelbind_gen.plans.call import Call
from kernelbind_gen.spec.model import PRIMITIVES
from kernelbind_gen.spec.syntax import Hook

Data = tuple[object, ...]


class LeftToPython(Exception):
    """Says why the runner can't make a call."""


def value(literal: object) -> Data:
    return "value", literal


def keyword(name: str, operand: object) -> Data:
    return "keyword", name, operand


def apply(target: str | None, function: str, *operands: object) -> Data:
    return "Apply", target, function, *operands


def attribute(target: str, variable: str, name: str) -> Data:
    return apply(target, f"{variable}.__getattribute__", value(name))


def constant(word: t.Constant) -> object:
    match word:
        case bool():
            return word
        case t.Integer():
            return int(word.word, 0)
        case t.Member():
            return f"{word.cls}.{word.name}"
        case t.Blank.NULL:
            return "ffi.NULL"
        case t.Blank.ZERO:
            return 0
    raise LeftToPython("it has a fixed value that is no number")


def codec(kind: t.Type) -> object:
    """How the runner stores and loads a type."""
    match kind:
        case t.Number(is_complex=True):
            raise LeftToPython("it has a complex number")
        case t.Number():
            return PRIMITIVES[kind.stored]
        case t.Boolean():
            return "boolean", PRIMITIVES[kind.stored]
        case t.Enumerator():
            refuses_others = kind.is_closed and not kind.takes_any
            return "enum", kind.cls, PRIMITIVES[kind.stored], kind.is_closed, refuses_others
        case t.Decoded():
            return "decoded", PRIMITIVES[kind.stored], f"hooks.{kind.hook}"
        case t.HandleValue():
            return "handle", kind.cls, "borrowed", (), kind.is_optional
        case t.StructValue():
            return "struct", kind.cls
        case t.Text():
            return ("text",)
        case t.AddressValue():
            return "size"
        case t.Character():
            return "chars", 1, False
        case t.CharArray() | t.ByteArray():
            return "chars", kind.length, isinstance(kind, t.CharArray)
        case t.Array():
            return "array", codec(kind.item), kind.length
    raise LeftToPython("it has a struct of a pointer and a size")


@dataclass
class Draft:
    call: Call
    constructed: str = ""
    """The class whose constructor it may be."""
    steps: dict[Step, list[Data]] = field(default_factory=lambda: {step: [] for step in Step})
    arguments: dict[str, str] = field(default_factory=dict)
    """The variable whose word C gets, for each parameter."""
    checked: dict[str, str] = field(default_factory=dict)
    """The variable that a hook gets for each parameter."""
    outputs: dict[str, str] = field(default_factory=dict)
    written: dict[str, roles.Output] = field(default_factory=dict)
    undo: list[Data] = field(default_factory=list)
    repeater: tuple[Data, Data] | None = None
    """For a call that is made twice or more, the operands before its steps and after them."""
    untouched: list[str] = field(default_factory=list)
    """The parameters that the runner takes only with their defaults."""
    opaque: set[str] = field(default_factory=set)
    """The variables whose objects are not those that the wrapper has."""

    @property
    def is_constructor(self) -> bool:
        return any(isinstance(answer, roles.Constructed) for answer in self.call.answers)

    def add(self, step: Step, *steps: Data) -> None:
        self.steps[step] += steps

    def held(self, c_name: str) -> str:
        return self.readable(f"c_{self.call.role(c_name).name}")

    def readable(self, variable: str) -> str:
        if variable in self.opaque:
            raise LeftToPython("a hook or a handle needs the memory of an array of structs")
        return variable

    def give(self, role: roles.Output) -> str:
        """Returns the variable for an output's value."""
        variable = self.checked[role.c_name] = f"{role.name} out"
        if not role.is_hidden:
            self.outputs[role.c_name] = variable
        return variable

    def hook(self, hook: Hook, target: str | None = None, **instead: str) -> Data:
        known = {"result": self.checked.get(RESULT, RESULT), "status": STATUS}
        known |= self.checked | instead
        operands = (self.readable(known.get(name, name)) for name in hook.arguments)
        return apply(target, f"hooks.{hook.target}", *map(_literal, operands))

    def condition(self, step: Step, condition: bool | Hook) -> object:
        if not isinstance(condition, Hook):
            return condition
        self.add(step, self.hook(condition, "<condition>"))
        return "<condition>"

    def size_of(self, step: Step, c_name: str, measure: str | None) -> str:
        role = self.call.role(c_name)
        if measure is None:
            self.add(step, attribute("<size>", self.held(c_name), "nbytes"))
        else:
            asked = self.checked[c_name], value(role.name)
            self.add(step, apply("<size>", measure, *asked))
        return "<size>"

    def parents(self, step: Step, parents: tuple[roles.Parent, ...]) -> tuple[str, ...]:
        found = []
        for each in parents:
            role = self.call.role(each.c_name)
            if isinstance(role, roles.Properties):
                found += [f"c_{name}" for name in role.handles]
                continue
            whole = self.held(each.c_name)
            found.append(whole if each.part == "itself" else f"{whole} {each.part}")
            if each.part == "parents":
                self.add(step, attribute(found[-1], whole, "parents"))
            elif each.part == "handles":
                self.add(step, apply(found[-1], "rt.handles_in", whole))
        return tuple(found)


def _literal(operand: str) -> object:
    """A hook's argument may be a number or a constant of Python's."""
    if operand.lstrip("-").isdigit():
        return int(operand)
    return {"True": True, "False": False, "None": None}.get(operand, operand)
