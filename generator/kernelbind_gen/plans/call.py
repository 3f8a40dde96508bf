"""What one Python callable does. Its wrapper, the runner and its reference entry read this."""

from dataclasses import dataclass
from typing import Literal

from kernelbind_gen.plans.about import About
from kernelbind_gen.plans.roles import (
    Answer,
    ArrayOut,
    Constructed,
    Enumeration,
    Listing,
    Output,
    Owned,
    Parent,
    Query,
    Role,
    Single,
)
from kernelbind_gen.plans.rules import Enters, Needs, Rule
from kernelbind_gen.plans.types import Condition, Constant, Parameter, Type
from kernelbind_gen.spec.syntax import Hook


@dataclass(frozen=True)
class Code:
    c_name: str
    value: int
    member: str | None
    """Its name in the status enum, if it has one."""


@dataclass(frozen=True)
class Message:
    """The C function that tells what a failure means, and what it takes."""

    function: str
    takes: Literal["nothing", "status", "status and output", "anchor"]


@dataclass(frozen=True)
class Statuses:
    """How the call reports failure, and which other outcomes it has."""

    param: str | None
    """The parameter that gets the status, unless it is returned."""
    package: str
    enum: str
    success: Code
    consume: str | None
    returned: tuple[Code, ...]
    empty: tuple[Code, ...]
    truth: tuple[Code, ...]
    unsupported: tuple[Code, ...]
    log: Hook | None
    message: Message | None
    selector: str | None
    """For an info query, the parameter that a failure names."""


@dataclass(frozen=True)
class InSlot:
    """The anchor holds it until another is given under the same key."""

    thing: str
    key: str


@dataclass(frozen=True)
class ByHandle:
    """A handle holds them for as long as it lives. If that isn't the anchor, the outputs too."""

    holder: str
    things: tuple[str, ...]


@dataclass(frozen=True)
class UntilComplete:
    """The API's tracker holds them while the command may run."""

    things: tuple[str, ...]
    event: str | None
    blocking: str | None
    wants_event: bool = True
    """Whether a caller or a hook gets the event. If not, the command may go without one."""
    queue: str | None = None
    """The handle that gets the command, if that is another package's and so not the anchor."""
    other_api: str = ""
    """The class of that handle, whose package's tracker follows the command."""

    @property
    def tracker(self) -> str:
        return f"{self.other_api}._api.pending" if self.other_api else "api.pending"


@dataclass(frozen=True)
class CallbackLife:
    callback: str
    until: Literal["fired", "destroyed", "closed"]


@dataclass(frozen=True)
class PartOf:
    """A new handle is closed when its owner is."""

    part: str | None
    """The output that gets it, unless it is returned."""
    owner: str


@dataclass(frozen=True)
class End:
    """The call destroys a handle."""

    param: str
    survives_failure: bool


Keep = InSlot | ByHandle | UntilComplete | CallbackLife


@dataclass(frozen=True)
class Returned:
    answer: Answer | Constructed
    summary: str


@dataclass(frozen=True)
class Pointee:
    """A pointer to a struct of the library's, which is copied."""

    type: Type
    is_optional: bool
    summary: str


@dataclass(frozen=True)
class Hooked:
    hook: Hook
    annotation: str
    summary: str
    gives_memory: bool = False
    """Whether it is an allocation or a mapping."""


@dataclass(frozen=True)
class Allocated:
    """Memory that holds its parents and the call's structs, and frees itself."""

    annotation: str
    parents: tuple[Parent, ...]
    address: str | None
    """The parameter that gets it, unless it is returned."""
    size: str
    free: str | None
    free_takes_size: bool
    viewable: bool | Hook
    summary: str


@dataclass(frozen=True)
class Bound:
    """The checks are made now, and the result makes the call as often as it is called."""

    summary: str


Result = Returned | Pointee | Hooked | Allocated | Bound


@dataclass(frozen=True)
class Call:
    """One call of a C function. Parameters go by their C names."""

    c_name: str
    c_params: tuple[tuple[str, str], ...]
    """Each with the type in which it travels: one of C's own, a pointer or ``struct``."""
    order: tuple[str, ...]
    """All of its parameters, as the spec lists them."""
    roles: tuple[Role, ...]
    """In the order in which they are checked."""
    anchor: str | None
    """The handle that picks the driver."""
    owner: str | None
    """The parameter that ``self`` stands for."""
    locks: tuple[str, ...]
    is_serial: bool
    """Whether it takes the lock that the whole API shares."""
    needs: tuple[Needs, ...]
    enters: tuple[Enters, ...]
    conditions: tuple[Condition, ...]
    in_one_context: tuple[str, ...]
    """Where the handles may be of several packages, the parameters that must share a context."""
    rules: tuple[Rule, ...]
    guards: tuple[Hook, ...]
    before: tuple[str, ...]
    route: Hook | None
    instead: Hook | None
    retyped: str | None
    """The function's C type, if it is called through another signature than the raw one."""
    statuses: Statuses | None
    returns_value: bool
    result: Result | None
    keeps: tuple[Keep, ...]
    ends: tuple[str, ...]
    own_ends: tuple[End, ...]
    """Those of them that the wrapper sees to, since no hook makes their argument."""
    parts: tuple[PartOf, ...]
    drops_locals: bool
    """Whether a failure's traceback must let go of the handles."""
    variable_params: tuple[tuple[str, str], ...] | None
    """For a variadic function, what this form passes for ``...``, each with its C type."""
    after: tuple[Hook, ...]
    failed: tuple[Hook, ...]
    never_waits: bool
    """Whether it is so brief that it keeps the GIL."""
    is_inline: bool

    def role(self, c_name: str) -> Role:
        return next(role for role in self.roles if role.c_name == c_name)

    @property
    def event(self) -> str | None:
        """The output that tells when the command completes."""
        return next((keep.event for keep in self.keeps if isinstance(keep, UntilComplete)), None)

    @property
    def may_give_none(self) -> bool:
        """Whether an ``empty`` status stands for "not found", in a call that only looks up."""
        statuses = self.statuses
        if not (statuses and statuses.empty) or statuses.returned or statuses.truth:
            return False
        shown = [role for role in self.roles if isinstance(role, Output) and not role.is_hidden]
        is_built = any(isinstance(answer, Constructed) for answer in self.answers)
        is_listed = any(isinstance(role, (Listing, Enumeration, Query)) for role in shown)
        return bool(shown) and not (is_built or is_listed or self.keeps or self.ends or self.result)

    @property
    def answers(self) -> list[object]:
        """All that a caller gets through its result and its outputs, or from the result's hook."""
        passed_on = self.result.annotation if isinstance(self.result, Hooked) else ""
        shown = [
            role.answer
            for role in self.roles
            if isinstance(role, (Single, ArrayOut, Listing, Enumeration))
            if not role.is_hidden
            or (isinstance(role.answer, Owned) and role.answer.cls == passed_on)
        ]
        return [self.result.answer, *shown] if isinstance(self.result, Returned) else [*shown]


@dataclass(frozen=True)
class ByVersion:
    """A function whose C signature depends on the library's version. The newest comes first."""

    ask: str
    calls: tuple[tuple[tuple[int, ...], Call], ...]


@dataclass(frozen=True)
class Replaced:
    """A hook makes the call itself, since it must first take its handles apart."""

    owner: str | None
    inputs: tuple[tuple[Parameter, Type], ...]
    result: Hooked
    ends: tuple[str, ...]


@dataclass(frozen=True)
class Ending:
    """A second way to destroy a handle, which a create names in its ``destroy``."""

    c_name: str


@dataclass(frozen=True)
class SelectorInput:
    parameter: Parameter
    type: Type
    c_item: str
    is_list: bool


@dataclass(frozen=True)
class SelectorAnswer:
    type: Type
    c_item: str
    shape: Literal["one", "list", "text", "bytes"]
    count: int | str | None
    """How many items there are: a number, a parameter's name, or as many as the driver says."""


@dataclass(frozen=True)
class Selector:
    """One selector of an info query."""

    query: Call
    query_about: About
    method: str
    selector: tuple[str, Constant]
    """The query's parameter, and what it gets."""
    payload: str | None
    input: SelectorInput | None
    answer: SelectorAnswer | Hooked
    length: Parameter | None
    is_direct: bool
    """Whether it is one number, from a query of only a handle and a selector, with no hooks."""
    value: int
    is_constant: bool
    """Whether one handle always gives the same answer."""


@dataclass(frozen=True)
class Accessor:
    result: Hooked
    takes: str = ""
    """For a method, the annotation of each of its arguments, of which it takes any number."""


@dataclass(frozen=True)
class Alias:
    """The constructor of a class whose handles are another's."""

    parameter: Parameter
    cls: str


Action = Call | ByVersion | Replaced | Ending | Selector | Accessor | Alias


def parameters(action: Action) -> list[Parameter]:
    """C's order, but a parameter with a default can't stand before one without."""
    found: list[Parameter] = []
    match action:
        case Call():
            roles = sorted(action.roles, key=lambda role: action.order.index(role.c_name))
            found = [parameter for role in roles for parameter in role.parameters]
        case ByVersion():
            return parameters(action.calls[0][1])
        case Replaced():
            found = [parameter for parameter, _ in action.inputs]
        case Selector():
            own = action.selector[0], action.payload, "size"
            found = [each for each in parameters(action.query) if each.name not in own]
            found += [action.input.parameter] if action.input else []
            return found + ([action.length] if action.length else [])
        case Alias():
            found = [action.parameter]
    return sorted(found, key=lambda each: (each.is_keyword, each.default is not None))
