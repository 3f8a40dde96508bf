"""What the templates are given."""

import re
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class About:
    """What a docstring and a reference entry say besides the signature."""

    c_name: str
    summary: str
    topic: str
    availability: str = ""
    unsafe: str = ""
    url: str = ""
    raises: tuple[tuple[tuple[str, ...], str], ...] = ()
    """The exceptions, with the cause that they share."""
    ownership: str = ""


@dataclass(frozen=True)
class Input:
    name: str
    annotation: str
    summary: str = ""
    default: str | None = None
    keyword: bool = False
    c_name: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{self.name}: {self.annotation}" + (f" = {self.default}" if self.default else "")


@dataclass(frozen=True)
class Output:
    expression: str
    annotation: str
    summary: str = ""


@dataclass(frozen=True)
class CallPlan:
    """One Python callable. The wrapper, its stub and its reference entry all come from this."""

    about: About
    name: str
    kind: Literal["function", "method", "constructor", "property", "staticmethod"]
    owner: str | None
    inputs: tuple[Input, ...]
    outputs: tuple[Output, ...]
    body: tuple[str, ...]
    prototype: str = ""
    """For a selector, the query with its argument. Otherwise one for each C signature, by lines."""
    fast: tuple["FastMethod", ...] = ()
    is_further_form: bool = False

    @property
    def bare_parameters(self) -> str:
        """The parameters without their annotations, as a C method states them."""
        return ", ".join(
            re.sub(r": [^=]*(= )?", lambda cut: "=" * bool(cut[1]), p) for p in self.parameters
        )

    @property
    def parameters(self) -> list[str]:
        keywords = [str(item) for item in self.inputs if item.keyword]
        positional = [str(item) for item in self.inputs if not item.keyword]
        return positional + ["*"] * bool(keywords) + keywords

    @property
    def returns(self) -> str:
        annotations = [output.annotation for output in self.outputs]
        if len(annotations) > 1:
            return f"tuple[{', '.join(annotations)}]"
        return annotations[0] if annotations else "None"

    @property
    def returns_summary(self) -> str:
        return " ".join(output.summary for output in self.outputs if output.summary)


@dataclass(frozen=True)
class FastMethod:
    """A generated C function. One of kind "method" takes its Python twin's place."""

    key: str
    kind: Literal["method", "each", "bound"]
    body: tuple[str, ...]


@dataclass(frozen=True)
class HandlePlan:
    about: About
    name: str
    destroy: str
    retain: str
    settings: dict[str, str]
    """The class attributes that tell the runtime how to treat it."""
    constructor: CallPlan | None
    members: tuple[CallPlan, ...]


@dataclass(frozen=True)
class MemberPlan:
    c_name: str
    name: str
    value: str
    summary: str


@dataclass(frozen=True)
class EnumPlan:
    about: About
    name: str
    base: str
    members: tuple[MemberPlan, ...]


@dataclass(frozen=True)
class StructPlan:
    about: About
    name: str
    base: str
    link: str
    """The C name of the field that starts its chain."""
    extends: tuple[str, ...]
    inputs: tuple[Input, ...]
    attributes: tuple[Input, ...]
    properties: tuple[CallPlan, ...]
    init: tuple[str, ...]
    tag: tuple[str, ...]
    write: tuple[str, ...]
    read: tuple[str, ...]


@dataclass(frozen=True)
class ErrorPlan:
    name: str
    summary: str
    status: str
    unsupported: bool


@dataclass(frozen=True)
class ExportPlan:
    name: str
    module: str
    key: str


@dataclass(frozen=True)
class RawOnly:
    """Symbols without a typed form, and the reason that they share."""

    title: str
    reason: str
    symbols: tuple[str, ...]


@dataclass
class TopicPlan:
    name: str
    title: str
    summary: str
    guide: str | None
    functions: list[CallPlan] = field(default_factory=list)
    handles: list[HandlePlan] = field(default_factory=list)
    structs: list[StructPlan] = field(default_factory=list)
    enums: list[EnumPlan] = field(default_factory=list)
    exports: list[ExportPlan] = field(default_factory=list)


@dataclass(frozen=True)
class PackagePlan:
    name: str
    module: str
    title: str
    summary: str
    topics: tuple[TopicPlan, ...]
    errors: tuple[ErrorPlan, ...]
    status_enum: str
    raw_only: tuple[RawOnly, ...]
    homes: dict[str, str]
    """Each public name, with the module that defines it."""
