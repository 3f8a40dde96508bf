"""What the emitters hand to the templates: finished pieces of text, which those only lay out."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kernelbind_gen.plans.model import Package, Topic

# An editor offers its members, which a wider type would hide.
_ENUM = re.compile(r"(Sequence\[)?[\w.]+ \| int\b")


def number_literal(value: int, is_flag: bool = False) -> str:
    return hex(value) if value > 255 or (is_flag and value > 0) else str(value)


class Note(NamedTuple):
    """A sentence on where a definition comes from."""

    words: str
    subject: str = ""
    """The version or the extension that ends the sentence, which the reference links."""


@dataclass(frozen=True)
class Text:
    """What a docstring and a reference entry say besides the signature."""

    c_name: str
    summary: str
    origin: tuple[Note, ...] = ()
    unsafe: str = ""
    url: str = ""
    requires: str = ""
    raises: tuple[tuple[tuple[str, ...], str], ...] = ()
    """The exceptions, with the cause that they share."""
    ownership: str = ""

    @property
    def availability(self) -> str:
        return " ".join(f"{' '.join(note).strip()}." for note in self.origin)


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

    @property
    def in_stub(self) -> str:
        """To a type checker NumPy's integers are no ``int``, and the wrappers take them."""
        if self.annotation.startswith("Callable") or _ENUM.match(self.annotation):
            return str(self)
        return str(replace(self, annotation=re.sub(r"\bint\b", "SupportsIndex", self.annotation)))


@dataclass(frozen=True)
class Output:
    expression: str
    annotation: str
    summary: str = ""


@dataclass(frozen=True)
class Code:
    inputs: tuple[Input, ...]
    outputs: tuple[Output, ...]
    body: tuple[str, ...]
    decorator: str = ""


@dataclass(frozen=True)
class CallEntry:
    about: Text
    name: str
    kind: str
    owner: str | None
    code: Code
    prototype: str = ""
    is_further_form: bool = False
    returns_summary: str = ""

    @property
    def inputs(self) -> tuple[Input, ...]:
        return self.code.inputs

    @property
    def outputs(self) -> tuple[Output, ...]:
        return self.code.outputs

    @property
    def parameters(self) -> list[str]:
        return self._listed(str)

    @property
    def stub_parameters(self) -> list[str]:
        return self._listed(lambda item: item.in_stub)

    def _listed(self, spell: Callable[[Input], str]) -> list[str]:
        keywords = [spell(item) for item in self.inputs if item.keyword]
        positional = [spell(item) for item in self.inputs if not item.keyword]
        return positional + ["*"] * bool(keywords) + keywords

    @property
    def returns(self) -> str:
        annotations = [output.annotation for output in self.outputs]
        if len(annotations) > 1:
            return f"tuple[{', '.join(annotations)}]"
        return annotations[0] if annotations else "None"


@dataclass(frozen=True)
class HandleEntry:
    about: Text
    name: str
    destroy: str
    retain: str
    settings: dict[str, str]
    """The class attributes that tell the runtime how to treat it."""
    constructor: CallEntry | None
    members: tuple[CallEntry, ...]


@dataclass(frozen=True)
class MemberEntry:
    about: Text
    name: str
    value: str

    @property
    def c_name(self) -> str:
        return self.about.c_name

    @property
    def summary(self) -> str:
        return f"{self.about.summary} {self.about.availability}".strip()


@dataclass(frozen=True)
class EnumEntry:
    about: Text
    name: str
    base: str
    members: tuple[MemberEntry, ...]


@dataclass(frozen=True)
class StructEntry:
    about: Text
    name: str
    base: str
    link: str
    """The C name of the field that starts its chain."""
    extends: tuple[str, ...]
    inputs: tuple[Input, ...]
    attributes: tuple[Input, ...]
    properties: tuple[CallEntry, ...]
    init: tuple[str, ...]
    tag: tuple[str, ...]
    write: tuple[str, ...]
    read: tuple[str, ...]


@dataclass(frozen=True)
class ErrorEntry:
    name: str
    summary: str
    status: str
    shared: tuple[str, ...]
    c_name: str
    is_common: bool

    @property
    def literal(self) -> str:
        """The status of an error that has a C name, spelt as in its enum."""
        return number_literal(int(self.status))


@dataclass(frozen=True)
class TopicEntry(Topic[CallEntry, HandleEntry, StructEntry, EnumEntry]):
    plans: dict[str, tuple[object, ...]]
    """The runner's plans, by the names of their classes and callables."""


@dataclass(frozen=True)
class PackageEntry(Package[TopicEntry, ErrorEntry]):
    homes: dict[str, str]
    """Each public name, with the module that defines it."""

    def enums_in(self, module: str) -> list[EnumEntry]:
        enums = (enum for topic in self.topics for enum in topic.enums)
        return [enum for enum in enums if self.homes[enum.name] == f"._{module}"]
