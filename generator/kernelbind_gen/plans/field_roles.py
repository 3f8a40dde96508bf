"""The role of each field in a struct."""

from dataclasses import dataclass

from kernelbind_gen.plans.roles import Signature
from kernelbind_gen.plans.types import Bytes, Constant, StructValue, Text, Type
from kernelbind_gen.spec.syntax import Hook


@dataclass(frozen=True)
class Count:
    """The field that counts another's items."""

    c_name: str
    pointee: str | None
    """Its C type, if it is behind a pointer."""
    first: str | None
    """The Python name of an earlier field that it counts too, if there is one."""
    is_open: bool = False
    """Whether all such earlier fields may be absent, so that this one may be what it counts."""


@dataclass(frozen=True, kw_only=True)
class Base:
    c_name: str
    name: str
    summary: str
    is_optional: bool


@dataclass(frozen=True, kw_only=True)
class Tag(Base):
    """What C recognises the struct by: a constant, or else the struct's own size."""

    constant: tuple[str, int] | None
    shown_as: Type | None


@dataclass(frozen=True, kw_only=True)
class Link(Base):
    """The start of the chain of extension structs."""


@dataclass(frozen=True, kw_only=True)
class Total(Base):
    """A count behind a pointer, which is also an answer."""


@dataclass(frozen=True, kw_only=True)
class Plain(Base):
    type: Type
    default: Constant | None
    is_tagged: bool
    takes_none: bool


@dataclass(frozen=True, kw_only=True)
class Alternative(Base):
    """One of the fields that share the memory of a union."""

    type: Type
    may_be_invalid: bool
    """Whether it has a C ``bool``, as which another member's bytes may have no reading."""


@dataclass(frozen=True)
class Pick:
    member: str
    type: Type
    cases: tuple[Constant, ...]


@dataclass(frozen=True, kw_only=True)
class Selected(Base):
    """A union whose member another field picks. Under an unknown pick it is the whole union."""

    selector: str
    picks: tuple[Pick, ...]
    whole: Type


@dataclass(frozen=True, kw_only=True)
class Address(Base):
    c_type: str


@dataclass(frozen=True, kw_only=True)
class Callback(Base):
    signature: Signature


@dataclass(frozen=True, kw_only=True)
class Pointer(Base):
    cast: str
    length: Count | int | None


@dataclass(frozen=True, kw_only=True)
class Converted(Pointer):
    hook: Hook
    """Its arguments are the Python names of fields."""
    annotation: str


@dataclass(frozen=True, kw_only=True)
class Memory(Pointer):
    bytes: Bytes


@dataclass(frozen=True, kw_only=True)
class Referenced(Pointer):
    """A string, or one struct. One that C fills in is there without being asked for."""

    target: Text | StructValue | Bytes
    is_filled: bool


@dataclass(frozen=True)
class Indirect:
    target: Text | StructValue | Bytes


@dataclass(frozen=True, kw_only=True)
class Items(Base):
    item: Type | Indirect
    c_item: str
    length: Count | int
    lengths: tuple[str, str] | None
    """The field that gets each item's size, and the C type of one."""
    is_filled: bool


@dataclass(frozen=True, kw_only=True)
class PartlyFilled(Base):
    """An array of fixed room, with a count of how much of it is used."""

    item: Type
    room: int
    length: Count | int


FieldRole = (
    Tag
    | Link
    | Total
    | Plain
    | Alternative
    | Selected
    | Address
    | Callback
    | Converted
    | Memory
    | Referenced
    | Items
    | PartlyFilled
)
