"""Reads a struct or a union, with the place of each field if they don't just follow each other."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from clang.cindex import CursorKind, TypeKind

from kernelbind_gen.c_layouts import unit_bytes
from kernelbind_gen.importers.c_passing import is_usual_complex
from kernelbind_gen.importers.c_source import Unsupported, place_of, require_plain_name
from kernelbind_gen.importers.imported import Entry
from kernelbind_gen.problems import Problem

if TYPE_CHECKING:
    from kernelbind_gen.importers.c_types import Types


class _Field(NamedTuple):
    cursor: Any
    bit: int
    union: int | None
    """The position of the outermost anonymous union that it is in."""


def _layout(c_type: Any) -> Entry:
    return {"size": c_type.get_size(), "alignment": c_type.get_align()}


def is_only_bytes(canonical: Any) -> bool:
    is_odd = canonical.kind in (TypeKind.VECTOR, TypeKind.EXTVECTOR, TypeKind.COMPLEX)
    return is_odd and not is_usual_complex(canonical)


def as_bytes(c_type: Any) -> Entry:
    """For a type that has a size, and no parts that cffi could name."""
    field = {"type": f"unsigned char[{c_type.get_size()}]", "offset": 0, "undeclared": True}
    return {"layout": _layout(c_type), "fields": {"bytes": field}}


def _is_anonymous(field: Any) -> bool:
    """libclang spells such a field by its type and its place."""
    return (not field.spelling or " " in field.spelling) and not field.is_bitfield()


def _flattened(
    record: Any, start: int = 0, union: int | None = None, depth: int = 0
) -> Iterator[_Field]:
    for index, field in enumerate(record.get_fields()):
        bit, inner = start + field.get_field_offsetof(), field.type.get_canonical()
        if _is_anonymous(field):
            is_union = inner.get_declaration().kind == CursorKind.UNION_DECL
            own = index + 1000 * depth if is_union and union is None else union
            yield from _flattened(inner, bit, own, depth + 1)
        elif field.spelling:
            yield _Field(field, bit, union)


def _is_usual(c_type: Any) -> bool:
    """Whether cffi, given only the fields, comes to the compiler's layout."""
    record = c_type.get_canonical()
    while record.kind in (TypeKind.CONSTANTARRAY, TypeKind.INCOMPLETEARRAY):
        if record.kind == TypeKind.CONSTANTARRAY and not record.element_count:
            return False
        record = record.element_type
    if record.kind != TypeKind.RECORD:
        return not is_only_bytes(record)
    is_union = record.get_declaration().kind == CursorKind.UNION_DECL
    end, alignment = 0, 1
    for field in record.get_fields():
        inner = field.type.get_canonical()
        if field.is_bitfield() or not _is_usual(field.type):
            return False
        if _is_anonymous(field):
            is_plain = not is_union and not any(map(_is_anonymous, inner.get_fields()))
            if not (is_plain and inner.get_declaration().kind == CursorKind.UNION_DECL):
                return False
        step = (inner.element_type if inner.kind == TypeKind.INCOMPLETEARRAY else inner).get_align()
        start = 0 if is_union else -(-end // step) * step
        if field.get_field_offsetof() != 8 * start:
            return False
        end, alignment = max(end, start + max(inner.get_size(), 0)), max(alignment, step)
    is_whole = end > 0 and record.get_size() == -(-end // alignment) * alignment
    is_array = c_type.get_canonical().kind != TypeKind.RECORD
    return (
        is_whole and alignment == record.get_align() == (record if is_array else c_type).get_align()
    )


def described(types: Types, name: str, c_type: Any) -> Entry:
    fields: Entry = {}
    places: Entry = {}
    is_usual = _is_usual(c_type)
    for cursor, bit, union in _flattened(c_type.get_canonical()):
        key = cursor.spelling
        try:
            require_plain_name(key)
            own = types.of(cursor.type, f"{name}_{key}", f"{name}.{key}")
            width = cursor.get_bitfield_width() if cursor.is_bitfield() else None
            if width and unit_bytes(bit % 8 + width) > min(8, c_type.get_size()):
                raise Unsupported("no integer within the struct holds this bit-field")
        except Unsupported as reason:
            types.notes.append(Problem(place_of(cursor), f"{name}.{key} is left out: {reason}"))
            is_usual = False
            continue
        fields[key] = {"type": str(own), "union": union} | types.described(cursor)
        places[key] = {"offset": bit // 8, "bit": bit % 8 or None, "bits": width}
        inner = types.found.get(_stored_in(types, own.base), ("", {}, None))[1]
        is_usual &= bool(own.stars) or not inner.get("layout")
    if not fields:
        return as_bytes(c_type)
    if is_usual:
        return {"fields": fields}
    return {"layout": _layout(c_type), "fields": {key: fields[key] | places[key] for key in fields}}


def _stored_in(types: Types, name: str) -> str:
    """Follows typedefs to what a value is made of."""
    kind, entry, _ = types.found.get(name, ("", {}, None))
    if kind != "typedefs" or "*" in entry["type"]:
        return name
    return _stored_in(types, entry["type"].partition("[")[0].split()[-1])
