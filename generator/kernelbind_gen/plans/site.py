"""What the roles of one function's parameters share, and what each of them adds up to."""

from dataclasses import dataclass, field
from enum import Enum, auto

from kernelbind_gen.plans.model import Input, Output
from kernelbind_gen.plans.values import NoTypedForm, Values
from kernelbind_gen.spec.schema import Function, Param
from kernelbind_gen.spec.syntax import CType, Hook

# Keys beside the parameters' names, which may be "status" or "result" themselves.
STATUS, RESULT = "<status>", "<result>"


class Step(Enum):
    """The parts of a wrapper, in order. From CONVERT on, it holds its locks."""

    ANCHOR = auto()
    CHECK = auto()
    COUNT = auto()
    CONVERT = auto()
    MEASURE = auto()
    GUARD = auto()
    PREPARE = auto()
    CALL = auto()
    OWN = auto()
    KEEP = auto()
    AFTER = auto()


@dataclass(frozen=True)
class Repeat:
    """For a call that is made twice or more: ``statement`` makes it through ``call(names)``."""

    names: tuple[str, ...]
    statement: str


@dataclass
class Site:
    """One wrapper under construction."""

    values: Values
    c_name: str
    function: Function
    creates: str | None = None
    is_cast: bool = False
    """Whether the library's function is called through another signature than the raw one."""
    owner: str | None = None
    anchor: str | None = None
    inputs: dict[str, list[Input]] = field(default_factory=dict)
    outputs: dict[str, Output] = field(default_factory=dict)
    lines: dict[Step, list[str]] = field(default_factory=lambda: {step: [] for step in Step})
    arguments: dict[str, str] = field(default_factory=dict)
    """The C argument for each parameter."""
    checked: dict[str, str] = field(default_factory=dict)
    """What a hook gets for each parameter."""
    borrowed: dict[str, str] = field(default_factory=dict)
    """The resources and spans that C may go on using after the call."""
    sequences: dict[str, list[str]] = field(default_factory=dict)
    spans: dict[str, list[str]] = field(default_factory=dict)
    """Like ``sequences``: for a count, the parameters that it measures."""
    written: dict[str, str] = field(default_factory=dict)
    """The memory that C writes its outputs to."""
    repeat: Repeat | None = None

    @property
    def params(self) -> dict[str, Param]:
        return self.function.params

    def type_of(self, name: str) -> CType:
        return self.values.type_of(self.params[name])

    def python_name(self, name: str) -> str:
        """An output gives way where its name is another parameter's too, without the prefixes."""
        variable, param = self.values.names.variable, self.params[name]
        others = (variable(key, other) for key, other in self.params.items() if key != name)
        own = variable(name, param)
        return f"{own}_out" if param.dir != "in" and own in others else own

    def source(self, name: str) -> str:
        return "self" if name == self.owner else self.python_name(name)

    def variable(self, name: str) -> str:
        return f"c_{self.python_name(name)}"

    def label(self, name: str) -> str:
        return f'"{self.python_name(name)}"'

    def add(self, step: Step, *lines: str) -> None:
        self.lines[step] += lines

    def take(self, name: str, annotation: str, default: str | None = None, note: str = "") -> None:
        """Makes a C parameter one of the wrapper's."""
        param = self.params[name]
        if param.optional and default is None:
            annotation, default = f"{annotation} | None", "None"
        summary = " ".join(filter(None, [param.summary, note]))
        keyword = default is not None and not param.positional
        self.inputs[name] = [Input(self.python_name(name), annotation, summary, default, keyword)]

    def give(self, name: str, expression: str, annotation: str) -> None:
        param = self.params[name]
        self.checked[name] = expression
        if not param.hidden:
            self.outputs[name] = Output(expression, annotation, param.summary)

    def unless_none(self, name: str, expression: str, otherwise: str = "None") -> str:
        if not self.params[name].optional:
            return expression
        return f"{otherwise} if {self.python_name(name)} is None else {expression}"

    def pass_pointer(self, name: str) -> None:
        """Passes the resource or span that :meth:`variable` holds."""
        variable = self.variable(name)
        null = f"ffi.NULL if {variable} is None else " * self.params[name].optional
        self.arguments[name] = null + self.values.cast(self.params[name], f"{variable}.pointer")
        self.borrowed[name] = variable

    def scope(self, name: str) -> str:
        """The functions that a handle or an allocation must belong to."""
        return "lib._root" if self.params[name].foreign else "lib"

    def repeat_with(self, names: tuple[str, ...], statement: str) -> None:
        if self.repeat and (statement or self.repeat.statement):
            raise NoTypedForm("it fills several arrays of unknown length")
        self.repeat = Repeat((*(self.repeat.names if self.repeat else ()), *names), statement)

    def hook(self, hook: Hook, **instead: str) -> str:
        known = {"result": self.checked.get(RESULT, "result")} | self.checked | instead
        arguments = [known.get(name, name) for name in hook.arguments]
        return f"extras.{hook.target}({', '.join(arguments)})"

    def parents(self) -> list[str]:
        """What a handle that this call creates keeps alive."""
        kept = [name for name, param in self.params.items() if param.keep == "result"]
        names = dict.fromkeys([self.anchor, *kept] if self.anchor else kept)
        return [self.variable(name) + ".parents" * self.params[name].sibling for name in names]
