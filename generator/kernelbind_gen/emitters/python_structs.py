"""The Python of a struct's class: its keywords, and how it is written to C and read back."""

import keyword
from dataclasses import dataclass, field, replace
from typing import assert_never

from kernelbind_gen.emitters import prose, python_callbacks
from kernelbind_gen.emitters import python_types as py
from kernelbind_gen.emitters.entries import CallEntry, Code, Input, Output, StructEntry, Text
from kernelbind_gen.emitters.python_draft import indented
from kernelbind_gen.plans import field_roles as roles
from kernelbind_gen.plans import types as t
from kernelbind_gen.plans.inputs import NEXT_SUMMARY
from kernelbind_gen.plans.model import StructPlan


def write_struct(plan: StructPlan) -> StructEntry:
    layout = _Layout(plan.about.c_name)
    for role in plan.fields:
        layout.add(role)
    layout.write += [py.condition(rule, _member, "{name}.") for rule in plan.conditions]
    order = [*(key for key in plan.order if key != layout.link), layout.link]
    inputs = tuple(layout.inputs[key] for key in order if key in layout.inputs)
    if plan.kind == "Union":
        layout.init.append("self._require_apart()")
        layout.write.insert(0, "self._restore(c)")
        layout.write += ["for member in self._changed():", *indented(layout.shared or ["pass"])]
        layout.read.append("self._note_read(c)")
    return StructEntry(
        prose.describe(plan.about),
        plan.name,
        plan.kind,
        layout.link,
        plan.extends,
        inputs,
        tuple(layout.attributes[key] for key in order if key in layout.attributes),
        tuple(layout.properties),
        tuple(layout.init),
        tuple(layout.tag),
        tuple(layout.write),
        tuple(layout.read),
    )


def _is_spelled_out(key: str) -> bool:
    """Inside a class, Python would put the class's name before two leading underscores."""
    return not (keyword.iskeyword(key) or key.startswith("__"))


def _member(key: str, holder: str = "c") -> str:
    return f"{holder}.{key}" if _is_spelled_out(key) else f'getattr({holder}, "{key}")'


def _assignment(key: str, value: str, holder: str = "c") -> str:
    if _is_spelled_out(key):
        return f"{holder}.{key} = {value}"
    return f'setattr({holder}, "{key}", {value})'


def _label(name: str) -> str:
    return f'f"{{name}}.{name}"'


def _length(length: roles.Count | int) -> str:
    """The expression for how many items C says that a field has."""
    if isinstance(length, int):
        return str(length)
    return _member(length.c_name) + "[0]" * bool(length.pointee)


def _target_span(target: t.Text | t.StructValue | t.Bytes, given: str, label: str) -> str:
    if isinstance(target, t.StructValue):
        return f"rt.struct_pointer({given}, {target.cls}, {label}, lib)"
    if isinstance(target, t.Text):
        return f"rt.terminated({given}, {label})"
    return py.span(target, given, label)


def _target_checker(target: t.Text | t.StructValue | t.Bytes) -> str:
    if isinstance(target, t.Text):
        return "rt.terminated"
    if isinstance(target, t.Bytes) and target.kind == "host":
        return "rt.writable" if target.is_written else "rt.readable"
    return f"lambda item, name: {_target_span(target, 'item', 'name')}"


def _target_type(target: t.Text | t.StructValue | t.Bytes) -> str:
    return py.accepted_bytes(target) if isinstance(target, t.Bytes) else py.gives(target)


def _target_value(target: t.Text | t.StructValue | t.Bytes, c: str) -> str:
    """Bytes are not read back."""
    if isinstance(target, t.Bytes):
        return ""
    return py.decode(target, c + "[0]" * isinstance(target, t.StructValue))


@dataclass
class _Layout:
    """One class under construction: the lines of its methods."""

    c_name: str
    link: str = ""
    inputs: dict[str, Input] = field(default_factory=dict)
    attributes: dict[str, Input] = field(default_factory=dict)
    properties: list[CallEntry] = field(default_factory=list)
    init: list[str] = field(default_factory=list)
    tag: list[str] = field(default_factory=list)
    write: list[str] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    shared: list[str] = field(default_factory=list)
    """What writes the one of a union's members that the local ``member`` names."""

    def add(self, role: roles.FieldRole) -> None:
        match role:
            case roles.Tag():
                self.add_tag(role)
            case roles.Link():
                self.add_link(role)
            case roles.Total():
                self.attributes[role.c_name] = Input(
                    role.name, "int", role.summary, c_name=role.c_name
                )
                self.init.append(f"self.{role.name} = 0")
                self.read.append(f"self.{role.name} = int({_member(role.c_name)}[0])")
            case roles.Plain():
                self.add_plain(role)
            case roles.Alternative():
                self.add_alternative(role)
            case roles.Selected():
                self.add_selected(role)
            case roles.Address():
                attribute = self.offer(role, "int", "0")
                self.store(
                    role.c_name, py.cast(role.c_type, f"rt.size({attribute}, {_label(role.name)})")
                )
                self.read.append(f"{attribute} = rt.address({_member(role.c_name)})")
            case roles.Callback():
                self.add_callback(role)
            case roles.Converted():
                self.offer(role, f"{role.annotation} | None", "None")
                passed = [
                    *(f"self.{name}" for name in role.hook.arguments),
                    _label(role.name),
                    "lib",
                ]
                self.store_span(role, f"hooks.{role.hook.target}({', '.join(passed)})")
            case roles.Memory():
                self.add_memory(role)
            case roles.Referenced():
                self.add_referenced(role)
            case roles.Items():
                self.add_items(role)
            case roles.PartlyFilled():
                self.add_partly_filled(role)
            case _:
                assert_never(role)

    def offer(
        self, role: roles.Base, accepts: str, default: str, gives: str = "", given: str = ""
    ) -> str:
        """Makes a field a keyword and an attribute, and returns the attribute."""
        key, name = role.c_name, role.name
        self.inputs[key] = Input(name, accepts, role.summary, default, keyword=True)
        self.attributes[key] = Input(name, gives or accepts, role.summary, c_name=key)
        self.init.append(f"self.{name} = {given or name}")
        return f"self.{name}"

    def offer_list(self, role: roles.Base, accepts: str, gives: str) -> str:
        given = f'rt.items({role.name}, "{role.name}")'
        return self.offer(role, f"Iterable[{accepts}]", "()", f"list[{gives}]", given)

    def store(self, key: str, value: str) -> None:
        self.write.append(_assignment(key, value))

    def store_span(self, role: roles.Pointer, span: str) -> None:
        """``None`` is a null pointer where C takes one, and else fails the span's own check."""
        null = f"ffi.NULL if self.{role.name} is None else " * role.is_optional
        self.store(role.c_name, null + py.cast(role.cast, f"rt.held_pointer(held, {span})"))
        self.count(role, role.length, f"held[-1].nbytes if {_member(role.c_name)} else 0")

    def count(self, role: roles.Base, count: roles.Count | int | None, amount: str) -> None:
        if not isinstance(count, roles.Count):
            return
        if count.is_open:
            given = f"{amount}, {_label(role.name)}, {role.is_optional}"
            self.store(count.c_name, f"rt.shared_count({_member(count.c_name)}, {given})")
        elif count.first:
            ours = f"self.{role.name}{' or None' * role.is_optional}, {_label(role.name)}"
            self.write.append(f"rt.same_length({ours}, self.{count.first}, {_label(count.first)})")
        elif count.pointee:
            self.store(count.c_name, f'rt.held_array(held, ffi, "{count.pointee}", [{amount}])')
        else:
            self.store(count.c_name, amount)

    def add_tag(self, role: roles.Tag) -> None:
        value = f"{role.constant[1]:#x}" if role.constant else f'ffi.sizeof("{self.c_name}")'
        comment = f"  # {role.constant[0]}" if role.constant else ""
        self.tag.append(_assignment(role.c_name, value) + comment)
        if role.shown_as:
            output = Output(py.decode(role.shown_as, value), py.gives(role.shown_as))
            code = Code((), (output,), (f"return {output.expression}",))
            self.properties.append(
                CallEntry(Text("", role.summary), role.name, "property", None, code)
            )

    def add_link(self, role: roles.Link) -> None:
        self.link = role.c_name
        self.offer_list(replace(role, name="next", summary=NEXT_SUMMARY), "rt.Struct", "rt.Struct")

    def add_plain(self, role: roles.Plain) -> None:
        value, name, c = role.type, role.name, _member(role.c_name)
        zero = py.zero(value) if role.default is None else py.constant(role.default)
        given = py.coerce(value, name, f'"{name}"')
        if isinstance(value, (t.StructValue, t.Array, t.ByteArray, t.CharArray)):
            given = f"{zero} if {name} is None else {given}"
            attribute = self.offer(
                role, f"{py.accepts(value)} | None", "None", py.gives(value), given
            )
        else:
            attribute = self.offer(role, py.accepts(value), zero, py.gives(value), given)
        if role.is_tagged:
            self.tag.append(f"{py.gives(value)}._tag({c})")
        checked = (
            replace(value, is_optional=role.takes_none)
            if isinstance(value, t.HandleValue)
            else value
        )
        self.store(role.c_name, py.check(checked, attribute, _label(name)))
        self.read.append(f"{attribute} = {py.decode(value, c)}")

    def add_alternative(self, role: roles.Alternative) -> None:
        value, name, c = role.type, role.name, _member(role.c_name)
        given = f"None if {name} is None else {py.coerce(value, name, repr(name))}"
        accepts, gives = f"{py.accepts(value)} | None", f"{py.gives(value)} | None"
        attribute = self.offer(role, accepts, "None", gives, given)
        stored = _assignment(role.c_name, py.check(value, attribute, _label(name)))
        self.shared += [f'{"el" * bool(self.shared)}if member == "{name}":', f"    {stored}"]
        read = [f"{attribute} = {py.decode(value, c)}"]
        if role.may_be_invalid:
            read = ["try:", *indented(read), "except ValueError:", f"    {attribute} = None"]
        self.read += read

    def add_selected(self, role: roles.Selected) -> None:
        label, whole, selector = _label(role.name), _member(role.c_name), _member(role.selector)
        classes = dict.fromkeys(map(py.gives, [*(pick.type for pick in role.picks), role.whole]))
        attribute = self.offer(role, f"{' | '.join(classes)} | None", "None")
        self.write += [f"if {attribute} is None:", "    pass"]
        for index, pick in enumerate(role.picks):
            c, cases = _member(pick.member, whole), list(map(py.constant, pick.cases))
            test = f"if {selector} " + (
                f"in ({', '.join(cases)}):" if cases[1:] else f"== {cases[0]}:"
            )
            stored = _assignment(pick.member, py.check(pick.type, attribute, label), whole)
            self.write += [f"el{test}", f"    {stored}"]
            self.read += ["el" * bool(index) + test, f"    {attribute} = {py.decode(pick.type, c)}"]
        stored = _assignment(role.c_name, py.check(role.whole, attribute, label))
        self.write += ["else:", f"    {stored}"]
        self.read += ["else:", f"    {attribute} = {py.decode(role.whole, whole)}"]

    def add_callback(self, role: roles.Callback) -> None:
        accepts = f"{python_callbacks.annotation(role.signature)} | None"
        attribute, optional = self.offer(role, accepts, "None"), f"optional={role.is_optional}"
        made = python_callbacks.wrapped(role.signature, attribute, _label(role.name), optional)
        self.write.append(f"held.append({made})")
        self.store(role.c_name, "held[-1].function")

    def add_memory(self, role: roles.Memory) -> None:
        attribute = self.offer(role, f"{py.accepted_bytes(role.bytes)} | None", "None")
        span = py.span(role.bytes, attribute, _label(role.name))
        if isinstance(role.length, int):
            span = f"rt.require_bytes({span}, {_label(role.name)}, {role.length})"
        self.store_span(role, span)
        before = f'getattr(self, "{role.name}", None)'
        if role.bytes.kind == "host" and role.length is not None:
            c = _member(role.c_name)
            now = f"{before}, {c}, {_length(role.length)}, {role.bytes.is_written}"
            self.read.append(f"{attribute} = rt.reread({now}) if {c} else None")
        else:
            self.read.append(f"{attribute} = {before}")

    def add_referenced(self, role: roles.Referenced) -> None:
        target, name, c = role.target, role.name, _member(role.c_name)
        is_made = role.is_filled and not isinstance(target, t.Bytes)
        given = f"{_target_type(target)}() if {name} is None else {name}" * is_made
        attribute = self.offer(role, f"{_target_type(target)} | None", "None", given=given)
        self.store_span(role, _target_span(target, attribute, _label(name)))
        self.read.append(f"{attribute} = {_target_value(target, c)} if {c} else None")

    def add_items(self, role: roles.Items) -> None:
        item, label = role.item, _label(role.name)
        if isinstance(item, roles.Indirect):
            attribute = self.offer_list(role, _target_type(item.target), _target_type(item.target))
            checker = _target_checker(item.target)
            stored = "[rt.held_pointer(held, span) for span in items]"
            decoded = _target_value(item.target, "item")
        else:
            attribute = self.offer_list(role, py.accepts(item), py.gives(item))
            checker, stored, decoded = py.checker(item), "items", py.decode(item, "item")
        if isinstance(role.length, int):
            checked = f"rt.fixed_items({attribute}, {label}, {checker}, {role.length})"
            self.write.append(f"items = {checked}" + f" if {attribute} else []" * role.is_optional)
        else:
            self.write.append(f"items = rt.items({attribute}, {label}, {checker})")
        self.store(role.c_name, f'rt.held_array(held, ffi, "{role.c_item}", {stored})')
        self.count(role, role.length, "len(items)")
        if role.lengths:
            sizes = f'"{role.lengths[1]}", [span.nbytes for span in items]'
            self.store(role.lengths[0], f"rt.held_array(held, ffi, {sizes})")
        if decoded:
            length = _length(role.length)
            length = f"min({length}, len({attribute}))" if role.is_filled else length
            self.read.append(
                f"{attribute} = [{decoded} for item in rt.at({_member(role.c_name)}, {length})]"
            )

    def add_partly_filled(self, role: roles.PartlyFilled) -> None:
        item = role.item
        attribute = self.offer_list(role, py.accepts(item), py.gives(item))
        arguments = f"{attribute}, {_label(role.name)}, {py.checker(item)}, at_most={role.room}"
        self.write.append(f"items = rt.items({arguments})")
        self.store(role.c_name, "items")
        self.count(role, role.length, "len(items)")
        used = f"rt.at({_member(role.c_name)}, min({_length(role.length)}, {role.room}))"
        self.read.append(f"{attribute} = [{py.decode(item, 'item')} for item in {used}]")
