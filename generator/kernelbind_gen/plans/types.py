"""What a value is, whichever parameter, field or answer holds it.

A class is named as generated code reaches it, such as ``ze.Kernel``.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal


@dataclass(frozen=True)
class Number:
    stored: str
    """C's own type, such as ``unsigned int``."""

    @property
    def is_complex(self) -> bool:
        return self.stored.endswith("_Complex")


@dataclass(frozen=True)
class Boolean:
    stored: str


@dataclass(frozen=True)
class Character:
    pass


@dataclass(frozen=True)
class Enumerator:
    cls: str
    stored: str
    is_closed: bool
    takes_any: bool


@dataclass(frozen=True)
class Decoded:
    """An integer that a hook turns into something more telling."""

    stored: str
    hook: str
    annotation: str


@dataclass(frozen=True)
class HandleValue:
    cls: str
    is_optional: bool = False


@dataclass(frozen=True)
class StructValue:
    cls: str


@dataclass(frozen=True)
class ViewValue:
    """A struct of a pointer and a size, with the names of the two."""

    data: str
    size: str
    is_text: bool


@dataclass(frozen=True)
class Text:
    pass


@dataclass(frozen=True)
class AddressValue:
    pass


@dataclass(frozen=True)
class CharArray:
    length: int


@dataclass(frozen=True)
class ByteArray:
    length: int


@dataclass(frozen=True)
class Array:
    item: Type
    length: int


Type = (
    Number
    | Boolean
    | Character
    | Enumerator
    | Decoded
    | HandleValue
    | StructValue
    | ViewValue
    | Text
    | AddressValue
    | CharArray
    | ByteArray
    | Array
)


@dataclass(frozen=True)
class Bytes:
    """What a pointer to bytes takes: a host buffer, an allocation of the driver's, or any."""

    kind: Literal["host", "device", "any"]
    is_written: bool
    allocation: str


@dataclass(frozen=True)
class Integer:
    word: str
    """As the spec spells it, in decimal or in hex."""


@dataclass(frozen=True)
class Member:
    cls: str
    name: str


class Blank(Enum):
    NONE = auto()
    NULL = auto()
    ZERO = auto()
    TEXT = auto()
    ITEMS = auto()


Constant = Integer | Member | Blank | bool


@dataclass(frozen=True)
class Parameter:
    """One parameter of a Python callable. Its role gives its type."""

    name: str
    summary: str = ""
    default: Constant | None = None
    is_keyword: bool = False
    c_name: str = ""


@dataclass(frozen=True)
class Subject:
    """A number that a condition is about. A count goes by the name of what it measures."""

    c_name: str
    name: str
    is_length: bool


@dataclass(frozen=True)
class Condition:
    """Without it, C's call is invalid."""

    rule: Literal["nonzero", "maximum", "power_of_two", "multiple_of"]
    subject: Subject
    operand: int | Subject | None = None
