"""Compares what C sees: names, values, layouts and signatures."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import cffi

from kernelbind_gen import c_header
from kernelbind_gen.changes.model import Change
from kernelbind_gen.emitters.raw import c_types
from kernelbind_gen.spec.model import TYPE_KINDS, Api
from kernelbind_gen.spec.schema import Signature, Struct
from kernelbind_gen.spec.syntax import CType

_SYNONYMS = {
    "int32_t": "int",
    "uint32_t": "unsigned int",
    "int16_t": "short",
    "uint16_t": "unsigned short",
    "int8_t": "signed char",
    "uint8_t": "unsigned char",
    "int64_t": "long long",
    "uint64_t": "unsigned long long",
}


class _Side:
    def __init__(self, api: Api) -> None:
        self.api, self.definitions = api, api.definitions
        kinds = (*TYPE_KINDS, "functions")
        self.kinds = {name: kind for kind in kinds for name in getattr(self.definitions, kind)}
        self.owners = {key: name for name in self.definitions.enums for key in api.members_of(name)}

    @cached_property
    def compiled(self) -> tuple[cffi.FFI, dict[str, Any]]:
        return c_types(self.api)

    def size(self, name: str) -> int:
        ffi, types = self.compiled
        return ffi.sizeof(types[name])

    def meaning(self, c_type: CType) -> str:
        """What is passed or stored, whatever its typedefs and its const."""
        c_type = self.api.resolve(c_type)
        base = c_type.base
        if base in self.definitions.callbacks:
            base = str(self.shape(self.definitions.callbacks[base]))
        elif base in self.definitions.handles:
            base = self.api.aliased(base) or base
        elif base in self.definitions.enums or base in self.definitions.typedefs:
            enum = self.definitions.enums.get(base)
            base = "int" if enum and not enum.type else self.api.primitive(CType(base))
        lengths = tuple(length and str(self.api.integer(length)) for length in c_type.lengths)
        stars = ("*",) * c_type.depth
        return str(
            replace(
                c_type, base=_SYNONYMS.get(base, base), const=False, stars=stars, lengths=lengths
            )
        )

    def shape(self, call: Signature) -> list[str]:
        return [
            self.meaning(c_type)
            for c_type in (call.returns, *(p.type for p in call.c_params.values()))
        ]

    def layout(self, name: str, struct: Struct) -> dict[str, tuple[int, str]]:
        (ffi, types), fields = self.compiled, struct.fields.items()
        return {
            key: (
                field.offset or 0,
                f"{self.meaning(field.type)} : {field.bits}, at bit {field.bit}",
            )
            if field.bits
            else (ffi.offsetof(types[name], key), self.meaning(field.type))
            for key, field in fields
        }


def compare(old_api: Api, new_api: Api) -> Iterator[Change]:
    old, new = _Side(old_api), _Side(new_api)
    yield from _values(old, new)
    for name, kind in new.kinds.items():
        if name not in old.kinds:
            yield Change(name, f"new {kind[:-1]}")
    for name, kind in old.kinds.items():
        if name not in new.kinds:
            yield Change(name, f"the {kind[:-1]} is removed", "python")
        elif kind == new.kinds[name] and kind in ("functions", "callbacks"):
            yield from _signature(name, kind, old, new)
        elif kind == new.kinds[name] == "structs":
            yield from _struct(name, old, new)
        elif (was := _stored(name, old)) != (now := _stored(name, new)):
            yield Change(name, f"was {was}, and is now {now}", "abi")


def _stored(name: str, side: _Side) -> str:
    kind = side.kinds[name]
    if kind in ("functions", "structs"):
        return f"a {kind[:-1]}"
    return "a handle" if kind == "handles" else side.meaning(CType(name))


def _values(old: _Side, new: _Side) -> Iterator[Change]:
    before, after = old.api.values, new.api.values
    markers = old.api.markers | new.api.markers
    for name, value in after.items():
        owner = new.owners.get(name, name)
        subject = "its value" if owner == name else name
        if name not in before and owner == name:
            yield Change(name, "new constant")
        elif name not in before and owner in old.kinds:
            yield Change(owner, f"new member {name}")
        elif name in before and repr(before[name]) != repr(value):
            text = f"{subject} changed from {before[name]!r} to {value!r}"
            yield (
                Change(owner, f"{text}, as a marker does")
                if name in markers
                else Change(owner, text, "abi")
            )
    for name in before:
        owner = old.owners.get(name, name)
        if name not in after and (owner == name or owner in new.kinds):
            subject = "the constant" if owner == name else f"the member {name}"
            yield Change(owner, f"{subject} is removed", "python")


def _signature(name: str, kind: str, old: _Side, new: _Side) -> Iterator[Change]:
    before, after = (getattr(side.definitions, kind)[name] for side in (old, new))
    was, now = c_header.signature(old.api, before, name), c_header.signature(new.api, after, name)
    keys, new_keys = list(before.c_params), list(after.c_params)
    if getattr(before, "symbol", None) != getattr(after, "symbol", None):
        yield Change(name, f"its symbol is now {getattr(after, 'symbol', None) or name}", "abi")
    for alias in {*getattr(before, "aliases", ())} - {*getattr(after, "aliases", ())}:
        yield Change(name, f"{alias} no longer stands for it", "python")
    if old.shape(before) != new.shape(after) or before.variadic != after.variadic:
        detail = f"from {was} to {now}" if was != now else "with a type that it uses"
        yield Change(name, f"the signature changed {detail}", "abi")
    elif any(key != other and key in new_keys for key, other in zip(keys, new_keys, strict=True)):
        yield Change(name, f"the parameter order changed from {was} to {now}", "abi")
    elif was != now:
        yield Change(name, f"is now spelled {now}")


def _struct(name: str, old: _Side, new: _Side) -> Iterator[Change]:
    before, after = (side.layout(name, side.definitions.structs[name]) for side in (old, new))
    sizes = [side.size(name) for side in (old, new)]
    added = [key for key in after if key not in before]
    for key, (offset, meaning) in before.items():
        successors = [other for other in added if after[other] == before[key]]
        if key not in after and successors:
            added.remove(successors[0])
            yield Change(name, f"the field {key} is renamed to {successors[0]}", "python")
        elif key not in after:
            yield Change(name, f"the field {key} is removed", "abi")
        elif after[key][1] != meaning:
            yield Change(name, f"the field {key} was {meaning}, and is now {after[key][1]}", "abi")
        elif after[key][0] != offset:
            yield Change(
                name, f"the field {key} moved from byte {offset} to {after[key][0]}", "abi"
            )
    if sizes[0] != sizes[1]:
        cause = f", with the new field {', '.join(added)}" * bool(added)
        yield Change(name, f"the size changed from {sizes[0]} to {sizes[1]} bytes{cause}", "abi")
    else:
        yield from (Change(name, f"new field {key}, in room that it had") for key in added)
