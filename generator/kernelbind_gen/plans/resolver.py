"""Tells what a C type is in Python."""

import re
from dataclasses import replace

from kernelbind_gen.plans import types
from kernelbind_gen.plans.naming import Names
from kernelbind_gen.spec.model import PRIMITIVES, Api
from kernelbind_gen.spec.schema import Param, Slot
from kernelbind_gen.spec.syntax import CType, is_integer

_STANDARD_TYPES = frozenset(
    "None bool bytes dict float int list memoryview object str tuple "
    "Any Buffer Callable Iterable Sequence".split()
)


class NoTypedForm(Exception):
    """Why something can only be used through the raw layer."""


def _is_plain(slot: Slot) -> bool:
    """Whether C gets the caller's value by its type, and not a constant, an address or a hook's."""
    return not (slot.fixed or slot.convert or slot.unsafe)


class Resolver:
    """Remembers which classes were asked for, since only those need to exist."""

    def __init__(self, api: Api, names: Names) -> None:
        self.api = api
        self.names = names
        self.used: dict[str, None] = {}

    def reference(self, c_name: str) -> str:
        if c_name not in self.api.uses.owners:
            self.used[c_name] = None
        return self.names.reference(c_name)

    def type_of(self, slot: Slot) -> CType:
        declared = slot.as_type or slot.type
        c_type = self.api.resolve(declared)
        if declared.stars and len(c_type.lengths) > len(declared.lengths):
            raise NoTypedForm("it has a pointer to an array")
        return replace(c_type, const=True) if slot.const else c_type

    def handles_in(self, function: str, param: Param) -> set[str]:
        """The types of the handles that a caller can give: directly, in structs, or by keys."""
        definitions = self.api.definitions
        is_handle = self._base(param) in definitions.handles
        is_given = param.dir == "in" or (param.dir == "inout" and not is_handle)
        if not (is_given and _is_plain(param)) or param.role == "manual":
            return set()
        if is_handle and param.fallback:
            return set()
        found = [function] if param.role == "chain" else [self._base(param)]
        found += [self.api.resolve(key.type).base for key in (param.keys or {}).values()]
        for name in found:
            fields = definitions.structs[name].fields if name in definitions.structs else {}
            inner = [self._base(field) for field in fields.values() if _is_plain(field)]
            inner += [key for key, struct in definitions.structs.items() if name in struct.extends]
            found += set(inner).difference(found)
        return definitions.handles.keys() & found

    def _base(self, slot: Slot) -> str:
        return self.api.resolve(slot.as_type or slot.type).base

    def classes(self, handle: str) -> tuple[str, ...]:
        """Where a handle is another's alias, either will do."""
        return tuple(map(self.reference, filter(None, [handle, self.api.aliased(handle)])))

    def bytes(self, slot: Slot) -> types.Bytes:
        package = self.names.package if "Allocation" in self.api.definitions.exports else "rt"
        is_written = slot.dir != "in" or not self.type_of(slot).const
        return types.Bytes(slot.memory, is_written, f"{package}.Allocation")

    def cast(self, slot: Slot) -> str:
        """cffi takes a span's pointer only for a pointer to bytes."""
        declared = self.api.resolve(slot.type)
        is_other = slot.as_type and declared.stars and not self.is_untyped(declared.item)
        return str(slot.type) if is_other else ""

    def is_tagged(self, c_type: CType) -> bool:
        """Whether a struct, or one inside it, has fields that must be set before C fills it."""
        struct = self.api.definitions.structs.get(c_type.base) if c_type.is_plain else None
        return struct is not None and any(
            field.fixed or field.role == "size" or self.is_tagged(self.type_of(field))
            for field in struct.fields.values()
        )

    def is_untyped(self, c_type: CType) -> bool:
        return c_type.is_plain and (c_type.base in ("void", "char") or self.is_byte(c_type))

    def is_byte(self, c_type: CType) -> bool:
        c_type = self.api.resolve(c_type)
        return c_type.is_plain and c_type.base in ("unsigned char", "uint8_t")

    def kind(self, c_type: CType) -> str:
        """The section that defines a plain type, "number" for C's own, or else ""."""
        if not c_type.is_plain or c_type.base == "void":
            return ""
        if c_type.base == "long double":
            raise NoTypedForm("Python has no long double")
        return "number" if c_type.base in PRIMITIVES else self.api.kind_of.get(c_type.base, "")

    def is_scalar(self, c_type: CType) -> bool:
        return self.kind(c_type) in ("number", "enums", "typedefs")

    def is_view(self, c_type: CType) -> bool:
        return self.kind(c_type) == "structs" and self.api.definitions.structs[c_type.base].view

    def of(self, c_type: CType, optional: bool = False, any_value: bool = False) -> types.Type:
        c_type = self.api.resolve(c_type)
        if self.is_scalar(c_type):
            return self._scalar(c_type, any_value)
        if self.kind(c_type) == "handles":
            return types.HandleValue(self.reference(c_type.base), optional)
        if self.is_view(c_type):
            return self.view(c_type)
        if self.kind(c_type) == "structs":
            return types.StructValue(self.reference(c_type.base))
        if c_type.lengths:
            return self._array(c_type)
        if c_type.depth == 1 and c_type.base in ("char", "void"):
            return types.Text() if c_type.base == "char" else types.AddressValue()
        raise NoTypedForm(f"the type {c_type} has no Python form")

    def view(self, c_type: CType) -> types.ViewValue:
        fields = self.api.definitions.structs[c_type.base].fields
        pointers = [key for key, field in fields.items() if self.type_of(field).stars]
        sizes = [key for key in fields if key not in pointers]
        if not (pointers and sizes):
            raise NoTypedForm(f"the view {c_type.base} must have a pointer and a size")
        data = pointers[0]
        size = next((key for key in sizes if key == fields[data].len), sizes[0])
        item = self.type_of(fields[data]).item
        if not self.is_untyped(item):
            raise NoTypedForm(f"the view {c_type.base} must point to bytes or text, not {item}")
        return types.ViewValue(data, size, item.base == "char")

    def _scalar(self, c_type: CType, any_value: bool) -> types.Type:
        name, stored = c_type.base, self.api.primitive(c_type)
        typedef = self.api.definitions.typedefs.get(name)
        if stored == "bool" or (typedef and typedef.boolean):
            return types.Boolean(stored)
        if enum := self.api.definitions.enums.get(name):
            return types.Enumerator(self.reference(name), stored, enum.closed, any_value)
        if typedef and typedef.decode:
            return types.Decoded(
                stored, typedef.decode, self.annotation(typedef.python or "object")
            )
        return types.Character() if stored == "char" else types.Number(stored)

    def _array(self, c_type: CType) -> types.Type:
        if c_type.lengths[0] in ("", "0"):
            raise NoTypedForm(f"the array {c_type} has no fixed length")
        length = self.api.integer(c_type.lengths[0])
        if c_type.item.is_plain and c_type.base == "char":
            return types.CharArray(length)
        if self.is_byte(c_type.item):
            return types.ByteArray(length)
        return types.Array(self.of(c_type.item), length)

    def constant(self, word: str, c_type: CType) -> types.Constant:
        """A default or a fixed value from the spec."""
        if word in ("true", "false"):
            return word == "true"
        enum = self.api.definitions.enums.get(c_type.base)
        if enum and word in enum.members and c_type.base not in self.api.uses.owners:
            return types.Member(self.reference(c_type.base), self.names.member(c_type.base, word))
        return types.Integer(word if is_integer(word) else str(self.api.integer(word)))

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
