"""How Python annotates a value, checks it on its way in, and decodes it on its way out."""

from collections.abc import Callable
from typing import assert_never

from kernelbind_gen.plans import types as t
from kernelbind_gen.plans.call import Code, Statuses
from kernelbind_gen.spec.model import PRIMITIVES


def gives(value: t.Type) -> str:
    match value:
        case t.Number(is_complex=True):
            return "complex"
        case t.Number():
            return "float" if value.stored in ("float", "double") else "int"
        case t.Boolean():
            return "bool"
        case t.Enumerator() | t.StructValue():
            return value.cls
        case t.Decoded():
            return value.annotation
        case t.HandleValue():
            return value.cls + " | None" * value.is_optional
        case t.ViewValue():
            return "str" if value.is_text else "bytes"
        case t.Text() | t.CharArray():
            return "str"
        case t.Character() | t.ByteArray():
            return "bytes"
        case t.AddressValue():
            return "int"
        case t.Array():
            return f"list[{gives(value.item)}]"
    assert_never(value)


def accepts(value: t.Type) -> str:
    match value:
        case t.Enumerator():
            return f"{value.cls} | int"
        case t.Decoded():
            return "int"
        case t.ViewValue(is_text=False):
            return "Buffer | str"
        case t.ByteArray():
            return "Buffer"
        case t.Array():
            return f"Sequence[{accepts(value.item)}]"
    return gives(value)


def _plain_check(value: t.Type) -> tuple[str, ...] | None:
    """The runtime's function, and what it takes after the value and its name."""
    match value:
        case t.Number() | t.Decoded():
            return (f"rt.{PRIMITIVES[value.stored]}",)
        case t.Boolean():
            return ("rt.boolean",)
        case t.Character():
            return "rt.fixed_bytes", "1"
        case t.Enumerator():
            function = "rt.known_member" if value.is_closed and not value.takes_any else "rt.member"
            return function, value.cls, f"rt.{PRIMITIVES[value.stored]}"
        case t.StructValue():
            return "rt.struct_value", value.cls, "lib", "held"
        case t.Text():
            return ("rt.text",)
        case t.AddressValue():
            return ("rt.size",)
        case t.CharArray():
            return "rt.chars", str(value.length)
        case t.ByteArray():
            return "rt.fixed_bytes", str(value.length)
        case t.Array():
            return "rt.fixed_items", checker(value.item), str(value.length)
        case t.HandleValue() | t.ViewValue():
            return None
    assert_never(value)


def check(value: t.Type, given: str, label: str) -> str:
    if isinstance(value, t.HandleValue):
        pointer = f"rt.held_pointer(held, rt.use({given}, {value.cls}, {label}, lib))"
        return f"ffi.NULL if {given} is None else " * value.is_optional + pointer
    if isinstance(value, t.ViewValue):
        return (
            f"rt.held_view(held, {view_span(value, given, label)}, {value.data!r}, {value.size!r})"
        )
    function, *rest = _plain_check(value) or ()
    return f"{function}({', '.join([given, label, *rest])})"


def checker(value: t.Type) -> str:
    """The check as a function, for the items of a sequence."""
    plain = _plain_check(value) or ()
    return plain[0] if len(plain) == 1 else f"lambda item, name: {check(value, 'item', 'name')}"


def decode(value: t.Type, c: str) -> str:
    match value:
        case t.Number() | t.Boolean() | t.Character():
            return f"{gives(value)}({c})"
        case t.Enumerator():
            return f"{value.cls}{'.unchecked' * value.is_closed}({c})"
        case t.Decoded():
            return f"hooks.{value.hook}({c})"
        case t.HandleValue():
            return f"{value.cls}._borrow{'_optional' * value.is_optional}({c}, lib)"
        case t.StructValue():
            return f"{value.cls}._from_c({c}, lib)"
        case t.ViewValue():
            copied = f'rt.viewed({c}, "{value.data}", "{value.size}")'
            return f"rt.decode({copied})" if value.is_text else copied
        case t.Text() | t.CharArray():
            return f"rt.decode({c})"
        case t.AddressValue():
            return f"rt.address({c})"
        case t.ByteArray():
            return f"rt.array_bytes({c})"
        case t.Array():
            return f"[{decode(value.item, 'item')} for item in {c}]"
    assert_never(value)


def zero(value: t.Type) -> str:
    match value:
        case t.Number():
            return {"float": "0.0", "complex": "0j"}.get(gives(value), "0")
        case t.Boolean():
            return "False"
        case t.Enumerator() | t.Decoded() | t.AddressValue():
            return "0"
        case t.HandleValue():
            return "None"
        case t.StructValue():
            return f"{value.cls}()"
        case t.ViewValue(is_text=False):
            return 'b""'
        case t.ViewValue() | t.Text() | t.CharArray():
            return '""'
        case t.Character():
            return "bytes(1)"
        case t.ByteArray():
            return f"bytes({value.length})"
        case t.Array():
            each = coerce(value.item, None, repr(""))
            return f"[{each} for _ in bytes({value.length})]"
    assert_never(value)


def coerce(value: t.Type, given: str | None, label: str) -> str:
    """Turns what is accepted, or else the zero, into what a struct's attribute holds."""
    source = given or zero(value)
    match value:
        case t.Enumerator():
            stored = f"rt.{PRIMITIVES[value.stored]}"
            checked = f"rt.as_member({given}, {label}, {value.cls}, {stored})"
            return checked if given else f"{value.cls}({source})"
        case t.Decoded():
            return decode(value, check(value, given, label) if given else source)
        case t.ViewValue(is_text=False):
            return f"rt.contents({view_span(value, source, label)})"
        case t.ByteArray():
            return check(value, source, label)
        case t.Array():
            return f"[{coerce(value.item, 'item', label)} for item in {source}]"
    return source


def view_span(view: t.ViewValue, given: str, label: str) -> str:
    return f"rt.{'terminated' if view.is_text else 'text_or_bytes'}({given}, {label})"


def accepted_bytes(memory: t.Bytes) -> str:
    both = f"{memory.allocation} | Buffer"
    return {"host": "Buffer", "device": memory.allocation, "any": both}[memory.kind]


def span(memory: t.Bytes, given: str, label: str, lib: str = "lib") -> str:
    host = "rt.writable" if memory.is_written else "rt.readable"
    if memory.kind == "host":
        return f"{host}({given}, {label})"
    return f"rt.device_span({given}, {label}, {lib}{f', {host}' * (memory.kind == 'any')})"


def cast(c_type: str, pointer: str) -> str:
    return f'ffi.cast("{c_type}", {pointer})' if c_type else pointer


def constant(word: t.Constant, value: t.Type | None = None) -> str:
    match word:
        case bool():
            return str(word)
        case t.Integer():
            return word.word
        case t.Member():
            return f"{word.cls}.{word.name}"
        case t.Blank.ZERO:
            return zero(value) if value else "0"
        case t.Blank.NONE:
            return "None"
        case t.Blank.NULL:
            return "ffi.NULL"
        case t.Blank.TEXT:
            return '""'
        case t.Blank.ITEMS:
            return "()"
    assert_never(word)


def condition(rule: t.Condition, value: Callable[[str], str], prefix: str = "") -> str:
    """``value`` gives a number's expression by its C name, and ``prefix`` goes before its label."""

    def named(subject: t.Subject) -> str:
        words = "the length of " * subject.is_length
        return f'{value(subject.c_name)}, {"f" * bool(prefix)}"{words}{prefix}{subject.name}"'

    function = {"maximum": "at_most", "multiple_of": "multiple"}.get(rule.rule, rule.rule)
    arguments = [named(rule.subject)]
    if rule.operand is not None:
        arguments.append(
            hex(rule.operand) if isinstance(rule.operand, int) else named(rule.operand)
        )
    return f"rt.require_{function}({', '.join(arguments)})"


def needs_lib(value: t.Type) -> bool:
    """Whether decoding it takes the functions of the driver that it came from."""
    if isinstance(value, t.Array):
        return needs_lib(value.item)
    return isinstance(value, (t.HandleValue, t.StructValue))


def status(statuses: Statuses, code: Code) -> str:
    return f"{statuses.enum}.{code.member}" if code.member else f"Lib.{code.c_name}"
