"""The spec format, version 3. Its manual, docs/spec-format.md, explains each key."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator

from kernelbind_gen.spec.syntax import (
    IDENTIFIER,
    CType,
    Hook,
    parse_c_type,
    parse_condition,
    parse_hook,
    parse_integer,
    parse_number,
)

FORMAT = 3
_T = TypeVar("_T")


def _parsed_by(parse: Callable[[str], _T], written_as: Any = str) -> PlainValidator:
    def validate(value: object) -> _T:
        if not isinstance(value, str):
            raise ValueError("a single value is expected here, not a list or a mapping")
        return parse(value)

    return PlainValidator(validate, json_schema_input_type=written_as)


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _matching(pattern: str, description: str) -> Any:
    return Field(pattern=f"^(?:{pattern})$", description=description)


Name = Annotated[str, _matching(IDENTIFIER, "a name of letters, digits and underscores")]
Dotted = Annotated[str, _matching(rf"{IDENTIFIER}(\.{IDENTIFIER})*", "a dotted Python name")]
PackageName = Annotated[str, _matching("[a-z][a-z0-9_]*", "a package name in lower case")]
Version = Annotated[str, _matching(r"[0-9]{1,6}(\.[0-9]{1,6}){1,2}", "a version such as 1.2")]
Word = Annotated[str, _matching(r"-?[A-Za-z0-9_]+", "a name or an integer")]
Length = Annotated[str, _matching(r"[A-Za-z0-9_]+(\.[A-Za-z0-9_]+)?", "a name or an integer")]
Annotation = Annotated[str, _matching(r"[A-Za-z0-9_|\[\],. ]+", "a Python type")]
HeaderPath = Annotated[str, _matching(r"([\w+-]+/)*[\w+-]+\.\w+", "a header's relative path")]
Url = Annotated[str, _matching(r"https?://[A-Za-z0-9_./#{}~%+=?&-]+", "a web address")]
Text = Annotated[str, AfterValidator(lambda text: " ".join(text.split()))]
Type = Annotated[CType, _parsed_by(parse_c_type)]
HookCall = Annotated[Hook, _parsed_by(parse_hook)]
Condition = Annotated[bool | Hook, _parsed_by(parse_condition, bool | str)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_listed, Name | tuple[Name, ...])]
Refusal = Literal[
    "TypeError", "ValueError", "OverflowError", "NotAvailableError", "InUseError", "Error"
]
Integer = Annotated[int, _parsed_by(parse_integer, int | str)]
Number = Annotated[int | float, _parsed_by(parse_number, float | str)]


class Node(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Meaning(Node):
    summary: Text = ""
    unit: Text = ""

    @property
    def meaning(self) -> str:
        """The summary, with the unit at the end of its first sentence."""
        if not (self.unit and self.summary):
            return self.summary or f"In {self.unit}." * bool(self.unit)
        first, _, rest = f"{self.summary} ".partition(". ")
        return f"{first.strip()}, in {self.unit}. {rest}".strip()


class Described(Meaning):
    name: Name | None = None


class Definition(Described):
    since: Version | None = None
    extension: Name | None = None
    deprecated: Version | None = None
    added: bool = False
    tag: Annotated[str, _matching(f"(struct|union|enum) {IDENTIFIER}", "a C tag")] | None = None
    member_of: Dotted | None = None


class Constant(Definition):
    value: Number | None = None
    text: str | None = None


class Typedef(Definition):
    type: Type
    foreign: bool = False
    undeclared: bool = False
    python: Annotation | None = None
    decode: Dotted | None = None

    @property
    def boolean(self) -> bool:
        return self.python == "bool" and not self.decode


class Accessor(Node):
    """A read-only property, or a method, that a hand-written function serves."""

    hook: Dotted
    python: Annotation
    takes: Annotation | None = None
    summary: Text = ""


class Handle(Definition):
    type: Type
    create: Name | None = None
    destroy: Name | None = None
    retain: Name | None = None
    prefix: Name | None = None
    states: dict[Name, Text] = {}
    size: Dotted | None = None
    isolates: bool = False
    closed_hint: Text = ""
    label: Dotted | None = None
    accessors: dict[Name, Accessor] = {}


class Value(Described):
    """What a selector's query takes, or what a key of a property list has."""

    type: Type


class Selection(Node):
    """What is unusual about a selector of an info query."""

    input: Value | None = None
    length: Name | None = None
    query: Name | None = None
    reader: Dotted | None = None
    python: Annotation | None = None
    property: Name | None = None
    varies: bool = False


class Member(Definition):
    value: Integer | None = None
    result: Type | None = None
    optional: bool = False
    selector: Selection = Selection()


class Enum(Definition):
    type: Type | None = None
    flags: bool = False
    closed: bool = False
    constant: bool = False
    undeclared: bool = False
    prefix: Name | None = None
    members: dict[Name, Member] = {}


class Valid(Node):
    nonzero: bool = False
    power_of_two: bool = False
    multiple_of: Name | None = None
    maximum: Integer | None = None
    any_value: bool = False


class Slot(Described):
    """What a parameter and a struct's field have in common."""

    type: Type
    added: bool = False
    as_type: Type | None = Field(default=None, alias="as")
    optional: bool = False
    default: Word | Literal[""] | None = None
    len: Length | None = None
    lengths: Name | None = None
    hidden: bool = False
    dir: Literal["in", "out", "inout"] = "in"
    const: bool = False
    fixed: Word | None = None
    memory: Literal["host", "device", "any"] = "host"
    convert: HookCall | None = None
    python: Annotation | None = None
    unsafe: bool = False
    valid: Valid = Valid()


class StructField(Slot):
    role: Literal["chain", "size", "tag", "callback"] | None = None
    offset: Integer | None = None
    bit: Integer = 0
    bits: Integer | None = None
    undeclared: bool = False
    union: Word | None = None
    selector: Name | None = None
    cases: dict[Name, Name] = {}


class Layout(Node):
    size: Integer
    alignment: Integer


class Struct(Definition):
    layout: Layout | None = None
    union: bool = False
    view: bool = False
    vector: bool = False
    table: Name | None = None
    extends: tuple[Name, ...] = ()
    raw_only: Text = ""
    unsafe: Text = ""
    fields: dict[Name, StructField] = {}


class ArrayUse(Node):
    count: Name | None = None
    once: bool = False
    indirect: bool = False
    pad: Integer | None = None
    bare: bool = False
    distinct: bool = False


class HandleUse(Node):
    lock: bool = False
    needs: Names = ()
    enters: Name | dict[Name, Name] | None = None
    fails: Name | None = None
    borrowed: bool = False
    destroy: Name | None = None
    despite_failure: bool = False
    releases: bool | Literal["on_success"] = False


class CallbackUse(Node):
    user_data: Name | None = None
    until: Literal["returned", "fired", "destroyed", "closed"] = "closed"


class AllocationUse(Node):
    free: Name
    releases: bool = False
    waits: Condition = False


class Range(Node):
    """The part of a buffer that a call touches: a stretch of bytes, or a box."""

    offset: Name | None = None
    size: Name | None = None
    box: tuple[Name, Name, Name, Name] | None = None
    apart: Name | None = None


class Param(Slot):
    role: (
        Literal["status", "chain", "blocking", "event", "manual", "self", "virtual", "timeout"]
        | None
    ) = None
    positional: bool = False
    foreign: bool = False
    fallback: HookCall | None = None
    adjust: HookCall | None = None
    check: Dotted | None = None
    keep: Literal["call", "result", "parents", "owner"] | None = None
    slot: Name | None = None
    keys: dict[Name, Value] | None = None
    array: ArrayUse = ArrayUse()
    handle: HandleUse = HandleUse()
    callback: CallbackUse = CallbackUse()
    range: Range = Range()
    allocation: AllocationUse | None = None


class Signature(Definition):
    returns: Type = CType("void")
    variadic: bool = False
    params: dict[Name, Param] = {}

    @property
    def c_params(self) -> dict[str, Param]:
        return {name: param for name, param in self.params.items() if param.role != "virtual"}


class Callback(Signature):
    function: bool = False
    on_error: Word | None = None
    undeclared: bool = False


class NewAllocation(Node):
    address: Name = "result"
    size: Name
    free: Name | None = None
    viewable: Condition = False


class Result(Meaning):
    as_type: Type | None = Field(default=None, alias="as")
    allocation: NewAllocation | None = None
    hook: HookCall | None = None
    python: Annotation | None = None
    borrowed: bool = False
    optional: bool = False
    status: bool = True
    unsafe: bool = False


class Query(Node):
    selector: Name
    size: Name
    value: Name
    size_ret: Name
    input: Name | None = None


class Outcomes(Node):
    success: Names = ()
    empty: Names = ()
    truth: Names = ()
    unsupported: Names = ()
    errors: Names = ()
    prevented: Names = ()
    causes: dict[Name, Text] = {}


class Function(Signature):
    symbol: Name | None = None
    aliases: Names = ()
    unconfirmed: Text = ""
    result: Result = Result()
    query: Query | None = None
    statuses: Outcomes = Outcomes()
    requires: Text = ""
    holds: Name | None = None
    serial: bool = False
    never_waits: bool = False
    bound: bool = False
    guards: tuple[HookCall, ...] = ()
    before: tuple[Name, ...] = ()
    route: HookCall | None = None
    instead: HookCall | None = None
    after: tuple[HookCall, ...] = ()
    failed: tuple[HookCall, ...] = ()
    log: HookCall | None = None
    raw_only: Text = ""
    unsafe: Text = ""
    forms: dict[Name, "Function"] = {}
    signatures: dict[Version, "Function"] = {}
    inline: Dotted | None = None

    @property
    def is_in_table(self) -> bool:
        """Whether a struct of the library's has it, so that no header declares it."""
        return "." in (self.member_of or "")


class Extension(Definition):
    adds: Names = ()
    typed: bool = False
    raw_only: Text = ""


class Export(Described):
    """A hand-written class or function that the package offers under its own name."""

    module: Dotted


class Convention(Node):
    function: str = "*"
    param: str | None = None
    struct: str = "*"
    field: str | None = None
    follows: str | None = None
    type: str = "*"
    dir: Literal["in", "out", "inout"] | None = None
    set: dict[str, Any]


class Topic(Node):
    title: Text = ""
    summary: Text = ""
    guide: Url | None = None


class Definitions(Node):
    """One file of imported/ or overlay/, or all of them merged."""

    topic: Topic = Topic()
    constants: dict[Name, Constant] = {}
    typedefs: dict[Name, Typedef] = {}
    handles: dict[Name, Handle] = {}
    enums: dict[Name, Enum] = {}
    structs: dict[Name, Struct] = {}
    callbacks: dict[Name, Callback] = {}
    functions: dict[Name, Function] = {}
    extensions: dict[Name, Extension] = {}
    exports: dict[Name, Export] = {}
    retired: tuple[Dotted, ...] = ()


KINDS = [kind for kind in Definitions.model_fields if kind not in ("topic", "retired")]


class Page(Node):
    name: str = "*"
    extension: str | None = None
    url: Url


class Origin(Node):
    importer: Text = ""
    source: Text = ""
    releases: Text = ""
    symbols: tuple[str, ...] = ()
    comments: bool = False
    pages: tuple[Page, ...] = ()


Place = Literal[
    "linux",
    "linux-x86_64",
    "linux-aarch64",
    "macos",
    "macos-x86_64",
    "macos-aarch64",
    "windows",
    "windows-x86_64",
    "windows-aarch64",
    "other",
]


def _for_any_place(value: object) -> object:
    return {"other": value} if isinstance(value, str) else value


class LibraryNames(Node):
    linux: tuple[str, ...] = ()
    macos: tuple[str, ...] = ()
    windows: tuple[str, ...] = ()
    install: Annotated[
        dict[Place, Text], BeforeValidator(_for_any_place, str | dict[Place, str])
    ] = {}
    probe: Annotated[dict[Name, Text], Field(max_length=1)] = {}
    version: Dotted | None = None


class Headers(Node):
    include: tuple[HeaderPath, ...] = ()
    optional: tuple[HeaderPath, ...] = ()
    stand_in: tuple[HeaderPath, ...] = ()
    define: dict[Name, Annotated[str, _matching(r"[\w .+\"()*-]*", "a macro's value")]] = {}
    differ: dict[str, Text] = {}


class Naming(Node):
    prefix: Name | None = None
    words: tuple[Word, ...] = ()
    hungarian: tuple[Name, ...] = ()


class Status(Node):
    type: Name
    enum: Name
    codes: str | None = None
    functions: str = "*"
    message: Names = ()
    success: Name
    consume: Dotted | None = None
    unsupported: tuple[Name, ...] = ()
    common: tuple[Name, ...] = ()
    prevented: tuple[Name, ...] = ()


class Dispatch(Node):
    scope: Name
    resolver: Name | None = None
    load: Dotted | None = None
    locate: Dotted | None = None
    context: Dotted | None = None


class Completion(Node):
    is_done: Dotted | None = None
    wait: Dotted | None = None
    adapter: Dotted | None = None
    tracker: Dotted | None = None
    at_exit: Dotted | None = None


class Manifest(Node):
    """api.yaml."""

    format: Integer
    name: PackageName
    namespace: Dotted | Literal[""] = "kernelbind"
    title: Text
    version: Version
    summary: Text = ""
    packages: dict[PackageName, Topic] = {}
    uses: Annotated[tuple[Dotted, ...], BeforeValidator(_listed, Dotted | tuple[Dotted, ...])] = ()
    origin: Origin = Origin()
    library: LibraryNames
    headers: Headers = Headers()
    naming: Naming = Naming()
    status: Status | None = None
    hooks: Dotted | None = None
    refusals: dict[Dotted, dict[Refusal, Text]] = {}
    dispatch: Dispatch | None = None
    completion: Completion | None = None
    conventions: tuple[Convention, ...] = ()

    @property
    def module(self) -> str:
        return ".".join(filter(None, [self.namespace, self.name]))
