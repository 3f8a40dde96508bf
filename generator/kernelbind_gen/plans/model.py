"""The plans of a package, its classes and its functions."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from kernelbind_gen.plans.about import About
from kernelbind_gen.plans.call import Action
from kernelbind_gen.plans.field_roles import FieldRole
from kernelbind_gen.plans.types import Condition
from kernelbind_gen.spec.destructors import Argument


@dataclass(frozen=True)
class Failures:
    """What the spec says of the ways in which a call can fail."""

    requires: str = ""
    own: tuple["ErrorPlan", ...] = ()
    common: tuple["ErrorPlan", ...] = ()
    """Those that any call of the API can give."""
    refusals: tuple[tuple[str, str], ...] = ()
    """What its hooks raise, and when."""


@dataclass(frozen=True)
class CallPlan:
    about: About
    name: str
    kind: Literal["function", "method", "constructor", "property", "staticmethod"]
    owner: str | None
    """The C name of its class."""
    action: Action
    prototype: str = ""
    """For a selector, the query with its argument. Otherwise one for each C signature, by lines."""
    is_further_form: bool = False
    failures: Failures = Failures()
    returns: str = ""
    """What its result means, unless its outputs say so."""


@dataclass(frozen=True)
class HandlePlan:
    about: About
    name: str
    c_type: str
    destroy: str
    destroy_takes: tuple[Argument, ...]
    destroy_reports: bool
    retain: str
    isolates: bool
    is_shared: bool
    """Whether handles that isolate are made from one of these, which so belongs to none of them."""
    states: tuple[tuple[str, str], ...]
    """Each with what an error says of it. A new handle is in the first."""
    closed_hint: str
    label: str
    alias_of: str
    constructor: CallPlan | None
    members: tuple[CallPlan, ...]


@dataclass(frozen=True)
class MemberPlan:
    about: About
    """It has a version or an extension only where that differs from its enum's."""
    name: str
    value: int


@dataclass(frozen=True)
class EnumPlan:
    about: About
    name: str
    is_flags: bool
    members: tuple[MemberPlan, ...]


@dataclass(frozen=True)
class StructPlan:
    about: About
    name: str
    kind: Literal["Struct", "Union", "Vector"]
    extends: tuple[str, ...]
    order: tuple[str, ...]
    """Its fields as C lists them."""
    fields: tuple[FieldRole, ...]
    """In the order in which they are written."""
    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class ErrorPlan:
    name: str
    summary: str
    status: int | Literal["unsupported", "unknown"]
    shared: tuple[str, ...]
    """Its other bases, from kernelbind.errors."""
    c_name: str = ""
    is_common: bool = False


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


class _HasCalls(Protocol):
    @property
    def constructor(self) -> Any: ...
    @property
    def members(self) -> tuple[Any, ...]: ...


_Handle = TypeVar("_Handle", bound=_HasCalls)
_Call = TypeVar("_Call")
_Struct = TypeVar("_Struct")
_Enum = TypeVar("_Enum")
_Topic = TypeVar("_Topic")
_Error = TypeVar("_Error")


@dataclass(frozen=True)
class Topic(Generic[_Call, _Handle, _Struct, _Enum]):
    """One module and its reference page. It holds plans, and later their text for the templates."""

    name: str
    title: str
    summary: str
    guide: str | None
    functions: tuple[_Call, ...]
    handles: tuple[_Handle, ...]
    structs: tuple[_Struct, ...]
    enums: tuple[_Enum, ...]
    exports: tuple[ExportPlan, ...]

    @property
    def calls(self) -> list[_Call]:
        members = (call for each in self.handles for call in (each.constructor, *each.members))
        return [*self.functions, *filter(None, members)]


@dataclass(frozen=True)
class Package(Generic[_Topic, _Error]):
    name: str
    module: str
    title: str
    summary: str
    topics: tuple[_Topic, ...]
    errors: tuple[_Error, ...]
    status_enum: str
    raw_only: tuple[RawOnly, ...]


class TopicPlan(Topic[CallPlan, HandlePlan, StructPlan, EnumPlan]):
    pass


class PackagePlan(Package[TopicPlan, ErrorPlan]):
    pass
