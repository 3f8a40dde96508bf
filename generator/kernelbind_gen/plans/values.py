"""How a value of each C type is annotated, checked on its way in and decoded on its way out."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from kernelbind_gen.plans.naming import Names
from kernelbind_gen.spec.model import PRIMITIVES, Api
from kernelbind_gen.spec.schema import Slot
from kernelbind_gen.spec.syntax import CType, is_integer

_STANDARD_TYPES = frozenset(
    "None bool bytes dict float int list memoryview object str tuple "
    "Buffer Callable Iterable Sequence".split()
)


class NoTypedForm(Exception):
    """Why something can only be used through the raw layer."""


@dataclass(frozen=True)
class Value:
    """``check`` takes the expressions of a value and of its name. ``decode`` takes C's value."""

    accepts: str
    gives: str
    check: Callable[[str, str], str]
    decode: Callable[[str], str]
    zero: str
    coerce: Callable[[str, str], str] = lambda value, name: value
    """Turns what is accepted into what is given, for a struct's attribute."""

    @property
    def checker(self) -> str:
        """The check as a function, for the items of a sequence."""
        call = self.check("item", "name")
        direct = re.fullmatch(r"([\w.]+)\(item, name\)", call)
        return direct[1] if direct else f"lambda item, name: {call}"


def _checked_by(function: str, *extra: str) -> Callable[[str, str], str]:
    return lambda value, name: f"{function}({', '.join([value, name, *extra])})"


def _wrapped(accepts: str, gives: str, check: Callable[[str, str], str], wrap: str) -> Value:
    """An integer that comes back as an instance of a subclass."""

    def coerce(value: str, name: str) -> str:
        return f"{wrap}({value if value == '0' else check(value, name)})"

    return Value(accepts, gives, check, lambda c: f"{wrap}({c})", "0", coerce)


class Values:
    """Remembers which classes were asked for, since only those need to exist."""

    def __init__(self, api: Api, names: Names) -> None:
        self.api = api
        self.names = names
        self.used: dict[str, None] = {}

    def reference(self, c_name: str) -> str:
        self.used[c_name] = None
        return self.names.reference(c_name)

    def type_of(self, slot: Slot) -> CType:
        c_type = self.api.resolve(slot.as_type or slot.type)
        return replace(c_type, const=True) if slot.const else c_type

    def accepted_handles(self, c_name: str) -> str:
        """Where a handle is another's alias, either will do."""
        both = filter(None, [c_name, self.api.aliased(c_name)])
        return " | ".join(map(self.reference, both))

    def memory(self, slot: Slot, arguments: str, lib: str = "lib") -> tuple[str, str]:
        """Returns the annotation of a pointer to bytes, and the expression for its span."""
        is_written = slot.dir != "in" or not self.type_of(slot).const
        host = "rt.writable" if is_written else "rt.readable"
        allocation = "rt.Allocation"
        if "Allocation" in self.api.definitions.exports:
            allocation = f"{self.names.package}.Allocation"
        return {
            "host": ("Buffer", f"{host}({arguments})"),
            "device": (allocation, f"rt.device_span({arguments}, {lib})"),
            "any": (f"{allocation} | Buffer", f"rt.device_span({arguments}, {lib}, {host})"),
        }[slot.memory]

    def cast(self, slot: Slot, pointer: str) -> str:
        """cffi takes a span's pointer only for a pointer to bytes."""
        declared = self.api.resolve(slot.type)
        is_other = slot.as_type and declared.stars and not self.is_untyped(declared.item)
        return f'ffi.cast("{slot.type}", {pointer})' if is_other else pointer

    def is_tagged(self, c_type: CType) -> bool:
        """Whether a struct, or one inside it, has fields that must be set before C fills it."""
        struct = self.api.definitions.structs.get(c_type.base) if c_type.is_plain else None
        return struct is not None and any(
            field.fixed or field.size or self.is_tagged(self.type_of(field))
            for field in struct.fields.values()
        )

    def is_untyped(self, c_type: CType) -> bool:
        return c_type.is_plain and (c_type.base in ("void", "char") or self.is_byte(c_type))

    def kind(self, c_type: CType) -> str:
        """The section that defines a plain type, "number" for C's own, or else ""."""
        if not c_type.is_plain or c_type.base == "void":
            return ""
        return "number" if c_type.base in PRIMITIVES else self.api.kind_of.get(c_type.base, "")

    def is_scalar(self, c_type: CType) -> bool:
        return self.kind(c_type) in ("number", "enums", "typedefs")

    def of(self, c_type: CType, optional: bool = False, any_value: bool = False) -> Value:
        c_type = self.api.resolve(c_type)
        if self.is_scalar(c_type):
            return self._scalar(c_type, any_value)
        if self.kind(c_type) == "handles":
            return self._handle(c_type.base, optional)
        if self.is_view(c_type):
            return self._view(c_type)
        if self.kind(c_type) == "structs":
            cls = self.reference(c_type.base)
            store = _checked_by("rt.struct_value", cls, "lib", "held")
            return Value(cls, cls, store, lambda c: f"{cls}._from_c({c}, lib)", f"{cls}()")
        if c_type.lengths:
            return self._array(c_type)
        if c_type.depth == 1 and c_type.base == "char":
            return Value("str", "str", _checked_by("rt.text"), lambda c: f"rt.decode({c})", '""')
        if c_type.depth == 1 and c_type.base == "void":
            return Value("int", "int", _checked_by("rt.size"), lambda c: f"rt.address({c})", "0")
        raise NoTypedForm(f"the type {c_type} has no Python form")

    def is_view(self, c_type: CType) -> bool:
        return self.kind(c_type) == "structs" and self.api.definitions.structs[c_type.base].view

    def _is_text(self, view: CType) -> bool:
        return (
            next(iter(self.api.definitions.structs[view.base].fields.values())).type.base == "char"
        )

    def view_span(self, view: CType, value: str, label: str) -> str:
        return f"rt.{'terminated' if self._is_text(view) else 'text_or_bytes'}({value}, {label})"

    def _view(self, c_type: CType) -> Value:
        data, size, *_ = (*self.api.definitions.structs[c_type.base].fields, "")

        def check(value: str, label: str) -> str:
            return f"rt.held_view(held, {self.view_span(c_type, value, label)})"

        def read(c: str) -> str:
            return f'rt.viewed({c}, "{data}", "{size}")'

        if self._is_text(c_type):
            return Value("str", "str", check, lambda c: f"rt.decode({read(c)})", '""')
        return Value(
            "Buffer | str",
            "bytes",
            check,
            read,
            'b""',
            lambda v, n: f"rt.contents({self.view_span(c_type, v, n)})",
        )

    def _scalar(self, c_type: CType, any_value: bool) -> Value:
        name, stored = c_type.base, self.api.primitive(c_type)
        check = f"rt.{PRIMITIVES[stored]}"
        typedef = self.api.definitions.typedefs.get(name)
        if stored == "bool" or (typedef and typedef.boolean):
            return Value("bool", "bool", _checked_by("rt.boolean"), lambda c: f"bool({c})", "False")
        if name in self.api.definitions.enums:
            cls = self.reference(name)
            value = _wrapped(f"{cls} | int", cls, _checked_by("rt.member", cls, check), cls)
            if not self.api.definitions.enums[name].closed:
                return value
            return replace(
                value,
                check=value.check if any_value else _checked_by("rt.known_member", cls, check),
                decode=lambda c: f"{cls}.unchecked({c})",
            )
        if typedef and typedef.decode:
            gives = self.annotation(typedef.python or "object")
            return _wrapped("int", gives, _checked_by(check), f"extras.{typedef.decode}")
        python = "float" if stored in ("float", "double") else "int"
        zero = "0.0" if python == "float" else "0"
        if stored == "char":
            check_char = _checked_by("rt.fixed_bytes", "1")
            return Value("bytes", "bytes", check_char, lambda c: f"bytes({c})", "bytes(1)")
        return Value(python, python, _checked_by(check), lambda c: f"{python}({c})", zero)

    def _handle(self, name: str, optional: bool) -> Value:
        cls = self.reference(name)

        def check(value: str, label: str) -> str:
            pointer = f"rt.held_pointer(held, rt.use({value}, {cls}, {label}, lib))"
            return f"ffi.NULL if {value} is None else {pointer}" if optional else pointer

        borrow = "_borrow_optional" if optional else "_borrow"
        annotation = f"{cls} | None" if optional else cls
        return Value(annotation, annotation, check, lambda c: f"{cls}.{borrow}({c}, lib)", "None")

    def _array(self, c_type: CType) -> Value:
        length = str(self.api.integer(c_type.lengths[0]))
        if c_type.item.is_plain and c_type.base == "char":
            return Value(
                "str", "str", _checked_by("rt.chars", length), lambda c: f"rt.decode({c})", '""'
            )
        if self.is_byte(c_type.item):
            check = _checked_by("rt.fixed_bytes", length)
            return Value(
                "Buffer",
                "bytes",
                check,
                lambda c: f"rt.array_bytes({c})",
                f"bytes({length})",
                check,
            )
        item = self.of(c_type.item)
        return Value(
            f"Sequence[{item.accepts}]",
            f"list[{item.gives}]",
            _checked_by("rt.fixed_items", item.checker, length),
            lambda c: f"[{item.decode('item')} for item in {c}]",
            f"[{item.coerce(item.zero, repr(''))} for _ in bytes({length})]",
            lambda value, name: f"[{item.coerce('item', name)} for item in {value}]",
        )

    def is_byte(self, c_type: CType) -> bool:
        c_type = self.api.resolve(c_type)
        return c_type.is_plain and c_type.base in ("unsigned char", "uint8_t")

    def literal(self, word: str, c_type: CType) -> str:
        """A default or a fixed value from the spec, as Python."""
        if word in ("true", "false"):
            return word.capitalize()
        enum = self.api.definitions.enums.get(c_type.base)
        if enum and word in enum.members:
            return f"{self.reference(c_type.base)}.{self.names.member(c_type.base, word)}"
        return word if is_integer(word) else str(self.api.integer(word))

    def annotation(self, written: str) -> str:
        """Translates a ``python`` key, in which C types and exports stand for their classes."""

        def translate(match: re.Match[str]) -> str:
            name = match[0]
            if self.api.kind_of.get(name) in ("handles", "enums", "structs"):
                return self.reference(name)
            if name in self.api.definitions.exports:
                return f"{self.names.package_of(name)}.{self.names.export(name)}"
            if name not in _STANDARD_TYPES:
                raise NoTypedForm(f"'{name}' in its 'python' key names no class")
            return name

        return re.sub(r"\w+", translate, written)
