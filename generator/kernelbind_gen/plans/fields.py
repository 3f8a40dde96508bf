"""The roles of a struct's fields."""

import keyword
from collections.abc import Callable
from dataclasses import dataclass, field

from kernelbind_gen.plans.model import About, CallPlan, Input, Output
from kernelbind_gen.plans.values import NoTypedForm, Value, Values
from kernelbind_gen.spec.schema import Struct, StructField
from kernelbind_gen.spec.syntax import CType

NEXT_SUMMARY = "Extension structs, which become the chain."


@dataclass
class Layout:
    """One struct class under construction: the lines of its methods."""

    values: Values
    c_name: str
    struct: Struct
    link: str = ""
    inputs: dict[str, Input] = field(default_factory=dict)
    attributes: dict[str, Input] = field(default_factory=dict)
    properties: list[CallPlan] = field(default_factory=list)
    init: list[str] = field(default_factory=list)
    tag: list[str] = field(default_factory=list)
    write: list[str] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    counted: dict[str, str] = field(default_factory=dict)
    """For a count, the first field that it measures."""

    def __getitem__(self, key: str) -> StructField:
        return self.struct.fields[key]

    def type_of(self, key: str) -> CType:
        return self.values.type_of(self[key])

    def name(self, key: str) -> str:
        return self.values.names.attribute(key, self[key])

    def label(self, key: str) -> str:
        return f'f"{{name}}.{self.name(key)}"'

    def offer(self, key: str, accepts: str, default: str, gives: str = "", given: str = "") -> str:
        """Makes a field a keyword and an attribute, and returns the attribute."""
        name, summary = self.name(key), self[key].summary
        self.inputs[key] = Input(name, accepts, summary, default, keyword=True)
        self.attributes[key] = Input(name, gives or accepts, summary)
        self.init.append(f"self.{name} = {given or name}")
        return f"self.{name}"

    def store(self, key: str, value: str) -> None:
        is_keyword = keyword.iskeyword(key)
        self.write.append(f'setattr(c, "{key}", {value})' if is_keyword else f"c.{key} = {value}")

    def store_pointer(self, key: str, span: str) -> None:
        """``None`` is a null pointer where C takes one, and else fails the span's own check."""
        pointer = self.values.cast(self[key], f"rt.held_pointer(held, {span})")
        null = f"ffi.NULL if self.{self.name(key)} is None else " * self[key].optional
        self.store(key, null + pointer)

    def count(self, key: str, amount: str) -> None:
        count = str(self[key].len)
        if count not in self.struct.fields:
            return
        first = self.counted.setdefault(count, key)
        if first != key:
            ours = f"self.{self.name(key)}{' or None' * self[key].optional}"
            theirs = f"self.{self.name(first)}, {self.label(first)}"
            self.write.append(f"rt.same_length({ours}, {self.label(key)}, {theirs})")
        elif self.type_of(count).stars:
            self.store(count, f'rt.held_array(held, ffi, "{self[count].type.item}", [{amount}])')
        else:
            self.store(count, amount)

    def length(self, key: str) -> str:
        """The expression for how many items C says that a field has."""
        count = str(self[key].len)
        if count not in self.struct.fields:
            return str(self.values.api.integer(count))
        return member(count) + "[0]" * self.type_of(count).depth


def member(key: str) -> str:
    return f'getattr(c, "{key}")' if keyword.iskeyword(key) else f"c.{key}"


def role_of(layout: Layout, key: str) -> Callable[[Layout, str], None]:
    entry, c_type, fields = layout[key], layout.type_of(key), layout.struct.fields.values()
    if entry.hidden or any(other.lengths == key for other in fields):
        return lambda layout, key: None
    if any(other.len == key for other in fields):
        return _count
    if entry.fixed or entry.size:
        return _tag
    if entry.chain:
        return _chain
    if layout.struct.union:
        return _alternative
    if entry.selector:
        return _selected
    if entry.convert:
        return _converted
    if entry.unsafe:
        return _address
    if not c_type.stars or c_type.lengths:
        return _partly_filled if entry.len else _plain
    item = c_type.item
    if layout.values.is_untyped(item) and (entry.len or entry.memory != "host"):
        return _bytes
    if entry.len:
        return _array
    if item == CType("char", const=True) or layout.values.kind(item) == "structs":
        return _referenced
    raise NoTypedForm(f"the pointer {layout.c_name}.{key} has no size rule")


def _tag(layout: Layout, key: str) -> None:
    word = layout[key].fixed
    if word != "NULL":
        value = (
            f"{layout.values.api.integer(word):#x}" if word else f'ffi.sizeof("{layout.c_name}")'
        )
        layout.tag.append(f"{member(key)} = {value}" + f"  # {word}" * bool(word))
        if summary := layout[key].summary:
            shown = layout.values.of(layout.type_of(key))
            about = About("", summary, "")
            output, body = Output("", shown.gives), (f"return {shown.decode(value)}",)
            plan = CallPlan(about, layout.name(key), "property", layout.c_name, (), (output,), body)
            layout.properties.append(plan)


def _chain(layout: Layout, key: str) -> None:
    entries = layout.struct.fields.values()
    if not any(entry.fixed for entry in entries):
        raise NoTypedForm(f"nothing says which type tag {layout.c_name} has")
    layout.link = key
    layout.inputs[key] = Input("next", "Iterable[rt.Struct]", NEXT_SUMMARY, "()", keyword=True)
    layout.attributes[key] = Input("next", "list[rt.Struct]", NEXT_SUMMARY)
    layout.init.append('self.next = rt.items(next, "next")')


def _count(layout: Layout, key: str) -> None:
    """It comes from a length. Behind a pointer it is also an answer, such as the total."""
    if layout.type_of(key).stars:
        layout.attributes[key] = Input(layout.name(key), "int", layout[key].summary)
        layout.init.append(f"self.{layout.name(key)} = 0")
        layout.read.append(f"self.{layout.name(key)} = int({member(key)}[0])")


def _plain(layout: Layout, key: str) -> None:
    values, entry, c_type, name = layout.values, layout[key], layout.type_of(key), layout.name(key)
    value = values.of(c_type, optional=True, any_value=entry.any_value)
    zero = values.literal(entry.default, c_type) if entry.default else value.zero
    given, check = value.coerce(name, f'"{name}"'), value.check
    if values.kind(c_type) == "handles" and not entry.optional:
        check = values.of(c_type).check if not entry.union else check
    if c_type.is_plain and not zero.endswith("()"):
        attribute = layout.offer(key, value.accepts, zero, value.gives, given)
    else:
        given = f"{zero} if {name} is None else {given}"
        attribute = layout.offer(key, f"{value.accepts} | None", "None", value.gives, given)
    if values.is_tagged(c_type):
        layout.tag.append(f"{value.gives}._tag({member(key)})")
    layout.store(key, check(attribute, layout.label(key)))
    layout.read.append(f"{attribute} = {value.decode(member(key))}")


def _alternative(layout: Layout, key: str) -> None:
    c_type, name = layout.type_of(key), layout.name(key)
    if c_type.stars or layout.values.kind(c_type) == "handles":
        raise NoTypedForm(f"nothing says when the pointer {layout.c_name}.{key} is valid")
    value = layout.values.of(c_type)
    given = f"None if {name} is None else {value.coerce(name, repr(name))}"
    attribute = layout.offer(key, f"{value.accepts} | None", "None", f"{value.gives} | None", given)
    stored = f"    {member(key)} = {value.check(attribute, layout.label(key))}"
    layout.write += [f'if self._chosen == "{name}":', stored]
    layout.read.append(f"{attribute} = {value.decode(member(key))}")


def _selected(layout: Layout, key: str) -> None:
    """A union whose member another field picks. Under an unknown pick it is the whole union."""
    values, entry, label = layout.values, layout[key], layout.label(key)
    union, whole = values.api.definitions.structs[entry.type.base], values.of(entry.type)
    picks = {pick: values.of(union.fields[pick].type) for pick in entry.cases.values()}
    annotation = " | ".join(dict.fromkeys([*(v.gives for v in picks.values()), whole.gives]))
    attribute = layout.offer(key, f"{annotation} | None", "None")
    selector = member(str(entry.selector))
    layout.write += [f"if {attribute} is None:", "    pass"]
    for index, (pick, value) in enumerate(picks.items()):
        kind, c = layout.type_of(str(entry.selector)), f"{member(key)}.{pick}"
        cases = [values.literal(case, kind) for case in entry.cases if entry.cases[case] == pick]
        test = f"if {selector} " + (f"in ({', '.join(cases)}):" if cases[1:] else f"== {cases[0]}:")
        layout.write += [f"el{test}", f"    {c} = {value.check(attribute, label)}"]
        layout.read += ["el" * bool(index) + test, f"    {attribute} = {value.decode(c)}"]
    layout.write += ["else:", f"    {member(key)} = {whole.check(attribute, label)}"]
    layout.read += ["else:", f"    {attribute} = {whole.decode(member(key))}"]


def _address(layout: Layout, key: str) -> None:
    attribute = layout.offer(key, "int", "0")
    layout.store(key, f'ffi.cast("{layout[key].type}", rt.size({attribute}, {layout.label(key)}))')
    layout.read.append(f"{attribute} = rt.address({member(key)})")


def _converted(layout: Layout, key: str) -> None:
    """The hook gets the fields that it names, then the field's label and the functions."""
    entry = layout[key]
    assert entry.convert is not None
    layout.offer(key, f"{layout.values.annotation(entry.python or 'object')} | None", "None")
    passed = [*(f"self.{layout.name(other)}" for other in entry.convert.arguments)]
    span = f"extras.{entry.convert.target}({', '.join([*passed, layout.label(key), 'lib'])})"
    layout.store_pointer(key, span)
    layout.count(key, f"held[-1].nbytes if {member(key)} else 0")


def _bytes(layout: Layout, key: str) -> None:
    entry, source = layout[key], f"self.{layout.name(key)}"
    annotation, span = layout.values.memory(entry, f"{source}, {layout.label(key)}")
    layout.offer(key, f"{annotation} | None", "None")
    if entry.len and entry.len not in layout.struct.fields:
        span = f"rt.require_bytes({span}, {layout.label(key)}, {layout.length(key)})"
    layout.store_pointer(key, span)
    layout.count(key, f"held[-1].nbytes if {member(key)} else 0")


def _referenced(layout: Layout, key: str) -> None:
    """A string, or one struct. One that C fills in is there without being asked for."""
    value, name = _pointee(layout, key, layout.type_of(key)), layout.name(key)
    given = f"{value.zero} if {name} is None else {name}" * (layout[key].dir != "in")
    attribute = layout.offer(key, f"{value.accepts} | None", "None", given=given)
    layout.store_pointer(key, value.check(attribute, layout.label(key)))
    layout.read.append(f"{attribute} = {value.decode(member(key))} if {member(key)} else None")


def _pointee(layout: Layout, key: str, pointer: CType) -> Value:
    """Its check gives a span."""
    values, item = layout.values, pointer.item
    if item == CType("char", const=True):
        return Value(
            "str", "str", lambda v, n: f"rt.terminated({v}, {n})", lambda c: f"rt.decode({c})", '""'
        )
    if values.kind(item) == "structs":
        cls = values.reference(item.base)
        return Value(
            cls,
            cls,
            lambda v, n: f"rt.struct_pointer({v}, {cls}, {n}, lib)",
            lambda c: f"{cls}._from_c({c}[0], lib)",
            f"{cls}()",
        )
    if values.is_untyped(item) and (layout[key].lengths or layout[key].memory != "host"):
        annotation, span = values.memory(layout[key], "{}, {}")
        return Value(annotation, annotation, span.format, lambda c: "", "")
    raise NoTypedForm(f"the items of {layout.c_name}.{key} have no size rule")


def _list_of(layout: Layout, key: str, item: Value) -> str:
    name = layout.name(key)
    given = f'rt.items({name}, "{name}")'
    return layout.offer(key, f"Iterable[{item.accepts}]", "()", f"list[{item.gives}]", given)


def _array(layout: Layout, key: str) -> None:
    entry, c_type = layout[key], layout.type_of(key).item
    item = _pointee(layout, key, c_type) if c_type.stars else layout.values.of(c_type)
    attribute, checker = _list_of(layout, key, item), item.checker
    checked = f"rt.items({attribute}, {layout.label(key)}, {checker})"
    if entry.len not in layout.struct.fields:
        checked = (
            f"rt.fixed_items({attribute}, {layout.label(key)}, {checker}, {layout.length(key)})"
        )
    layout.write.append(f"items = {checked}")
    stored = "[rt.held_pointer(held, span) for span in items]" if c_type.stars else "items"
    layout.store(key, f'rt.held_array(held, ffi, "{entry.type.item}", {stored})')
    layout.count(key, "len(items)")
    if entry.lengths:
        sizes = f'"{layout[entry.lengths].type.item}", [span.nbytes for span in items]'
        layout.store(entry.lengths, f"rt.held_array(held, ffi, {sizes})")
    if decoded := item.decode("item"):
        length = layout.length(key)
        length = length if entry.dir == "in" else f"min({length}, len({attribute}))"
        layout.read.append(f"{attribute} = [{decoded} for item in rt.at({member(key)}, {length})]")


def _partly_filled(layout: Layout, key: str) -> None:
    """An array of fixed room, with a count of how much of it is used."""
    c_type = layout.type_of(key)
    if not c_type.lengths:
        raise NoTypedForm(f"{layout.c_name}.{key} has a 'len', but is no array")
    item, room = layout.values.of(c_type.item), layout.values.api.integer(c_type.lengths[0])
    attribute = _list_of(layout, key, item)
    checked = f"rt.items({attribute}, {layout.label(key)}, {item.checker}, at_most={room})"
    layout.write.append(f"items = {checked}")
    layout.store(key, "items")
    layout.count(key, "len(items)")
    used = f"rt.at({member(key)}, min({layout.length(key)}, {room}))"
    layout.read.append(f"{attribute} = [{item.decode('item')} for item in {used}]")
