"""Picks the role of each of a struct's fields."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from kernelbind_gen.plans import field_roles as roles
from kernelbind_gen.plans.callbacks import plan_signature
from kernelbind_gen.plans.resolver import NoTypedForm, Resolver
from kernelbind_gen.plans.types import Bytes, StructValue, Text
from kernelbind_gen.spec.schema import Struct
from kernelbind_gen.spec.syntax import CType, Hook


@dataclass
class Fields:
    resolver: Resolver
    c_name: str
    struct: Struct
    counted: dict[str, str] = field(default_factory=dict)
    """For a count, the first field that it measures."""

    def name(self, key: str) -> str:
        return self._names[key]

    @cached_property
    def _names(self) -> dict[str, str]:
        return self.resolver.names.attributes(self.struct.fields)

    def role(self, key: str) -> roles.FieldRole | None:
        """A field that Python has no part in has none."""
        entry, fields = self.struct.fields[key], self.struct.fields.values()
        c_type, common = self._type_of(key), self._common(key)
        if entry.hidden or any(other.lengths == key for other in fields):
            return None
        if any(other.len == key for other in fields):
            return roles.Total(**common) if c_type.stars else None
        if entry.fixed or entry.role == "size":
            return self._tag(key)
        if entry.role == "chain":
            if not any(other.fixed for other in fields):
                raise NoTypedForm(f"nothing says which type tag {self.c_name} has")
            return roles.Link(**common)
        if entry.role == "callback" and not (self.struct.union or entry.union):
            signature = plan_signature(self.resolver, c_type.base, None)
            return roles.Callback(**common, signature=signature)
        if self.struct.union or self._shares_memory(key):
            return self._alternative(key)
        if entry.selector:
            return self._selected(key)
        if entry.convert:
            hook = Hook(entry.convert.target, tuple(map(self.name, entry.convert.arguments)))
            annotation = self.resolver.annotation(entry.python or "object")
            return roles.Converted(**self._pointer(key), hook=hook, annotation=annotation)
        if entry.unsafe:
            return roles.Address(**common, c_type=str(entry.type))
        if entry.union and c_type.stars and not self._is_described(key):
            raise NoTypedForm(f"nothing says when the pointer {self.c_name}.{key} is valid")
        if not c_type.stars or c_type.lengths:
            return self._partly_filled(key) if entry.len else self._plain(key)
        return self._pointing(key, c_type)

    def _shares_memory(self, key: str) -> bool:
        union, fields = self.struct.fields[key].union, self.struct.fields.values()
        return bool(union) and sum(f.union == union and not f.hidden for f in fields) > 1

    def _alternative(self, key: str) -> roles.Alternative:
        """Every member is read, so a pointer would be followed while it holds another's bytes."""
        c_type, resolver = self._type_of(key), self.resolver
        parts = list(self._parts(c_type))
        is_vouched_for = self._is_described(key) and not c_type.stars
        if not is_vouched_for and any(p.stars or resolver.kind(p) == "handles" for p in parts):
            raise NoTypedForm(f"nothing says when the pointer {self.c_name}.{key} is valid")
        return roles.Alternative(
            **self._common(key),
            type=resolver.of(c_type, optional=True),
            may_be_invalid=any(part.base == "bool" for part in parts),
        )

    def _parts(self, c_type: CType) -> Iterator[CType]:
        """The types of the numbers, handles and pointers that a value is made of."""
        struct = self.resolver.api.definitions.structs.get(c_type.base)
        if c_type.lengths:
            yield from self._parts(c_type.item)
        elif struct and not c_type.stars:
            for entry in struct.fields.values():
                if not (entry.hidden or entry.unsafe):
                    yield from self._parts(self.resolver.type_of(entry))
        else:
            yield c_type

    def _pointing(self, key: str, c_type: CType) -> roles.FieldRole:
        entry, item, resolver = self.struct.fields[key], c_type.item, self.resolver
        is_filled = entry.dir != "in"
        if resolver.is_untyped(item) and (entry.len or entry.memory != "host"):
            return roles.Memory(**self._pointer(key), bytes=resolver.bytes(entry))
        if entry.len:
            sizes = entry.lengths and self.struct.fields[entry.lengths].type.item
            return roles.Items(
                **self._common(key),
                item=roles.Indirect(self._target(key, item)) if item.stars else resolver.of(item),
                c_item=str(entry.type.item),
                length=self._length(key),
                lengths=(entry.lengths, str(sizes)) if entry.lengths else None,
                is_filled=is_filled,
            )
        if item == CType("char", const=True) or resolver.kind(item) == "structs":
            target = self._target(key, c_type)
            return roles.Referenced(**self._pointer(key), target=target, is_filled=is_filled)
        raise NoTypedForm(f"the pointer {self.c_name}.{key} has no size rule")

    def _is_described(self, key: str) -> bool:
        return self.c_name in self.resolver.api.annotated

    def _type_of(self, key: str) -> CType:
        return self.resolver.type_of(self.struct.fields[key])

    def _common(self, key: str) -> dict[str, Any]:
        entry = self.struct.fields[key]
        named = {"c_name": key, "name": self.name(key)}
        return named | {"summary": entry.meaning, "is_optional": entry.optional}

    def _pointer(self, key: str) -> dict[str, Any]:
        entry = self.struct.fields[key]
        length = self._length(key) if entry.len else None
        return self._common(key) | {"cast": self.resolver.cast(entry), "length": length}

    def _length(self, key: str) -> roles.Count | int:
        count = str(self.struct.fields[key].len)
        if count not in self.struct.fields:
            return self.resolver.api.integer(count)
        first = self.counted.setdefault(count, key)
        pointee = str(self.struct.fields[count].type.item) if self._type_of(count).stars else None
        is_open = first != key and self.struct.fields[first].optional and not pointee
        if is_open and not self.struct.fields[key].optional:
            self.counted[count] = key
        return roles.Count(count, pointee, None if first == key else self.name(first), is_open)

    def _target(self, key: str, pointer: CType) -> Text | StructValue | Bytes:
        entry, item, resolver = self.struct.fields[key], pointer.item, self.resolver
        if item == CType("char", const=True):
            return Text()
        if resolver.kind(item) == "structs":
            return StructValue(resolver.reference(item.base))
        if resolver.is_untyped(item) and (entry.lengths or entry.memory != "host"):
            return resolver.bytes(entry)
        raise NoTypedForm(f"the items of {self.c_name}.{key} have no size rule")

    def _tag(self, key: str) -> roles.Tag | None:
        entry = self.struct.fields[key]
        if entry.fixed == "NULL":
            return None
        return roles.Tag(
            **self._common(key),
            constant=(entry.fixed, self.resolver.api.integer(entry.fixed)) if entry.fixed else None,
            shown_as=self.resolver.of(self._type_of(key)) if entry.summary else None,
        )

    def _plain(self, key: str) -> roles.Plain:
        entry, c_type, resolver = self.struct.fields[key], self._type_of(key), self.resolver
        return roles.Plain(
            **self._common(key),
            type=resolver.of(c_type, optional=True, any_value=entry.valid.any_value),
            default=resolver.constant(entry.default, c_type) if entry.default else None,
            is_tagged=resolver.is_tagged(c_type),
            takes_none=entry.optional or bool(entry.union),
        )

    def _selected(self, key: str) -> roles.Selected:
        entry, resolver = self.struct.fields[key], self.resolver
        union, whole = resolver.api.definitions.structs[entry.type.base], resolver.of(entry.type)
        kind = self._type_of(str(entry.selector))
        picks = tuple(
            roles.Pick(
                pick,
                resolver.of(union.fields[pick].type),
                tuple(
                    resolver.constant(case, kind)
                    for case, its in entry.cases.items()
                    if its == pick
                ),
            )
            for pick in dict.fromkeys(entry.cases.values())
        )
        return roles.Selected(
            **self._common(key), selector=str(entry.selector), picks=picks, whole=whole
        )

    def _partly_filled(self, key: str) -> roles.PartlyFilled:
        c_type = self._type_of(key)
        if not c_type.lengths:
            raise NoTypedForm(f"{self.c_name}.{key} has a 'len', but is no array")
        return roles.PartlyFilled(
            **self._common(key),
            item=self.resolver.of(c_type.item),
            room=self.resolver.api.integer(c_type.lengths[0]),
            length=self._length(key),
        )
