"""The role of each C parameter in a call. A wrapper is the sum of its roles."""

from dataclasses import dataclass
from typing import Literal

from kernelbind_gen.plans.types import Bytes, Constant, HandleValue, Parameter, Type, ViewValue
from kernelbind_gen.spec.syntax import Hook


@dataclass(frozen=True, kw_only=True)
class Base:
    c_name: str
    name: str
    """What Python calls it."""
    parameters: tuple[Parameter, ...] = ()
    """What a caller gives for it: as a rule one thing, or nothing."""
    is_optional: bool = False


# What goes in


@dataclass(frozen=True, kw_only=True)
class Fixed(Base):
    value: Constant
    cast: str = ""
    """The C type, if it is a pointer."""


@dataclass(frozen=True, kw_only=True)
class Scalar(Base):
    type: Type
    adjust: Hook | None = None
    """Gives what C gets in place of the checked value."""
    stored_in: str = ""
    """For a complex number, the struct or the union as which C takes it."""


@dataclass(frozen=True, kw_only=True)
class Timeout(Scalar):
    """A limit in nanoseconds. The call is made in slices, between which Python hears signals."""


@dataclass(frozen=True, kw_only=True)
class Computed(Base):
    """A number whose default a hook works out from other arguments."""

    type: Type
    hook: Hook


@dataclass(frozen=True, kw_only=True)
class Rest(Base):
    """The size of a range, which by default reaches to the end of its buffer."""

    of: str
    offset: str | None
    measure: str | None
    """The hook that tells the buffer's size, if that is a handle."""


@dataclass(frozen=True, kw_only=True)
class Address(Base):
    """A pointer that the overlay marks unsafe, which is a plain integer."""

    c_type: str


@dataclass(frozen=True, kw_only=True)
class Lent(Base):
    """Something that C could go on using after the call."""


@dataclass(frozen=True, kw_only=True)
class Pointer(Lent):
    cast: str = ""
    """The C type, if it is declared as a pointer to something else than it is treated as."""
    size: int | None = None
    """The bytes that it must have, if that never changes."""


@dataclass(frozen=True, kw_only=True)
class Handle(Pointer):
    classes: tuple[str, ...]
    """Its own, and that of which it is an alias."""
    is_foreign: bool
    is_by_pointer: bool = False
    cell: str = ""
    """The handle's C type, if C may write another handle through that pointer."""


@dataclass(frozen=True, kw_only=True)
class String(Pointer):
    pass


@dataclass(frozen=True, kw_only=True)
class Memory(Pointer):
    bytes: Bytes
    is_foreign: bool


@dataclass(frozen=True, kw_only=True)
class Freed(Pointer):
    """An allocation that the call frees."""

    allocation: str
    free: str
    waits: bool | Hook
    """Whether the commands that use it are waited for."""


@dataclass(frozen=True)
class Vector:
    """A struct for which a tuple will do."""

    stored: str | None
    """The type of its fields, if they are numbers of one type."""
    defaults: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Struct(Pointer):
    cls: str
    vector: Vector | None
    blank: Hook | bool
    """What stands in for ``None``: a hook's result, or a struct with its own defaults."""
    is_by_value: bool
    is_updated: bool


@dataclass(frozen=True, kw_only=True)
class Converted(Pointer):
    """A hook makes the C argument."""

    hook: Hook
    annotation: str
    gets_none: bool
    """Whether the hook is called for ``None`` too."""


@dataclass(frozen=True, kw_only=True)
class View(Lent):
    type: ViewValue
    pointee: str = ""
    """The struct's C type, if C takes a pointer to it."""
    is_updated: bool = False
    """Whether the call returns what the struct refers to afterwards."""
    summary: str = ""


@dataclass(frozen=True, kw_only=True)
class Chain(Lent):
    """Extension structs that a function takes directly."""


@dataclass(frozen=True, kw_only=True)
class Items(Base):
    length: int | None
    """How many there must be, unless a count says."""
    pad: int | None
    written_back: str = ""
    """If C may change the items, their C type. The caller's sequence then gets the changes."""


@dataclass(frozen=True, kw_only=True)
class Scalars(Items):
    type: Type
    takes_bare: bool
    """Whether one number will do for a sequence of one."""


@dataclass(frozen=True, kw_only=True)
class Handles(Items, Lent):
    classes: tuple[str, ...]
    drops_repeats: bool


@dataclass(frozen=True, kw_only=True)
class Structs(Items, Lent):
    cls: str
    c_type: str
    is_updated: bool
    summary: str


@dataclass(frozen=True, kw_only=True)
class Spans(Items, Lent):
    bytes: Bytes | None
    """What each item is. Without it they are strings."""
    lengths: str | None


@dataclass(frozen=True)
class Key:
    c_name: str
    type: Type
    is_list: bool


@dataclass(frozen=True, kw_only=True)
class Properties(Base):
    """A list of keys and values that ends with zero. Each key has a parameter."""

    keys: tuple[Key, ...]
    is_never_null: bool

    @property
    def handles(self) -> list[str]:
        """The Python names of the keys whose values are handles."""
        pairs = zip(self.keys, self.parameters, strict=True)
        return [parameter.name for key, parameter in pairs if isinstance(key.type, HandleValue)]


@dataclass(frozen=True)
class Argument:
    """One that C gives a callback. Python gets those that have a type."""

    name: str
    type: Type | None
    shape: Literal["value", "pointee", "items", "bytes"] = "value"
    cast: str = ""
    length: int | str | None = None
    """A number, or the name of the argument that counts it."""
    is_optional: bool = False


@dataclass(frozen=True)
class Signature:
    c_type: str
    arguments: tuple[Argument, ...]
    user_data_index: int | None
    result: Type | None
    on_error: int
    """What C gets in place of a result if Python raises."""


@dataclass(frozen=True, kw_only=True)
class Callback(Base):
    signature: Signature
    user_data: str | None
    is_for_call: bool
    """Whether C calls it only until the call returns, so that the call can raise its exception."""


@dataclass(frozen=True, kw_only=True)
class ItemCount(Base):
    measures: tuple[str, ...]
    """The first gives the count, and the others must be as long."""
    is_by_pointer: bool


@dataclass(frozen=True, kw_only=True)
class ByteCount(Base):
    """The size of the first that it measures. If it has a parameter, a caller may give less."""

    measures: tuple[str, ...]


# What comes back


@dataclass(frozen=True)
class Parent:
    c_name: str
    part: Literal["itself", "parents", "handles"]
    """What the result holds: the argument, what that handle holds, or the handles inside it."""


@dataclass(frozen=True)
class Owned:
    """A new handle, which holds its parents."""

    cls: str
    parents: tuple[Parent, ...]
    destroy: str | None
    is_optional: bool


@dataclass(frozen=True)
class Constructed:
    """The new handle that the constructor is called on."""

    parents: tuple[Parent, ...]


@dataclass(frozen=True)
class Borrowed:
    """A handle that exists already."""

    cls: str
    parents: tuple[Parent, ...]
    is_optional: bool


@dataclass(frozen=True)
class Tagged:
    """A struct with fields that must be set before C fills it in."""

    cls: str


@dataclass(frozen=True)
class Blob:
    is_text: bool


Answer = Type | Owned | Borrowed


@dataclass(frozen=True, kw_only=True)
class Output(Base):
    c_item: str
    """The C type that it points to."""
    summary: str
    is_hidden: bool


@dataclass(frozen=True, kw_only=True)
class StatusOut(Output):
    pass


@dataclass(frozen=True, kw_only=True)
class Single(Output):
    answer: Answer | Tagged | Constructed
    despite_failure: Owned | None = None
    """A handle that even a failed call may have made."""


@dataclass(frozen=True, kw_only=True)
class Updated(Output):
    """A number that goes in, and comes back changed."""

    type: Type


@dataclass(frozen=True, kw_only=True)
class TextOut(Output):
    length: int


@dataclass(frozen=True, kw_only=True)
class ArrayOut(Output):
    answer: Answer | Tagged
    length: int | str
    """A number, or the Python name of the count, or of the struct that has it."""
    length_field: str
    is_indirect: bool


@dataclass(frozen=True, kw_only=True)
class Listing(Output):
    """One count says how much room there is, and comes back as how much was needed."""

    answer: Answer | Tagged | Blob
    count: str
    count_type: str
    asks_again: bool
    is_indirect: bool


@dataclass(frozen=True, kw_only=True)
class Enumeration(Output):
    """One parameter says how much room there is, and another gets how many items there are."""

    answer: Answer
    capacity: str
    count: str
    count_type: str


@dataclass(frozen=True, kw_only=True)
class Query(Output):
    """An info query's answer, as bytes. The typed selectors decode them."""

    size: str
    size_ret: str


@dataclass(frozen=True, kw_only=True)
class Manual(Base):
    """The result's hook supplies this argument, each time that it makes the call."""

    annotation: str


Role = (
    Fixed
    | Scalar
    | Computed
    | Rest
    | Address
    | Handle
    | String
    | Memory
    | Freed
    | Struct
    | Converted
    | View
    | Chain
    | Scalars
    | Handles
    | Structs
    | Spans
    | Properties
    | Callback
    | ItemCount
    | ByteCount
    | StatusOut
    | Single
    | Updated
    | TextOut
    | ArrayOut
    | Listing
    | Enumeration
    | Query
    | Manual
)
