"""Tells whether a call can pass a type by value.

The runtime works out the registers of a struct or a union from its fields in the spec. So a type is
refused if something that the spec can't hold would decide them.
"""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from clang.cindex import TypeKind

from kernelbind_gen.c_layouts import MOST_ALIGNMENT
from kernelbind_gen.importers.c_source import Unsupported

_MOST_IN_REGISTERS = 16
_INTEGERS = {
    getattr(TypeKind, name)
    for name in "BOOL CHAR_U UCHAR USHORT UINT ULONG ULONGLONG CHAR_S SCHAR SHORT INT LONG "
    "LONGLONG ENUM POINTER".split()
}
_REALS = (TypeKind.FLOAT, TypeKind.DOUBLE)
_Kind = Literal["integer", "real", "long double", "vector", "unnamed bits", "other"]


class _Part(NamedTuple):
    kind: _Kind
    bytes: range
    spelling: str


def is_usual_complex(canonical: Any) -> bool:
    return canonical.kind == TypeKind.COMPLEX and canonical.element_type.kind in _REALS


def require_passable(c_type: Any) -> None:
    canonical = c_type.get_canonical()
    is_aggregate = (TypeKind.RECORD, TypeKind.VECTOR, TypeKind.EXTVECTOR, TypeKind.COMPLEX)
    if canonical.kind in is_aggregate and (fault := _fault(c_type)):
        raise Unsupported(f"it passes {c_type.spelling} by value, which {fault}")


def _fault(c_type: Any) -> str | None:
    canonical = c_type.get_canonical()
    size, alignments = canonical.get_size(), {c_type.get_align(), canonical.get_align()}
    if size <= 0:
        return "has no definition" if size else "is empty"
    if max(alignments) > MOST_ALIGNMENT or (len(alignments) > 1 and max(alignments) > 8):
        return "has an alignment that cffi can't give an argument"
    if size > 4 * _MOST_IN_REGISTERS:
        return None
    parts = list(_parts(canonical, 0))
    numbers = [part for part in parts if part.kind in ("integer", "real", "long double")]
    if numbers and size > _MOST_IN_REGISTERS:
        return None
    covered = {byte for part in numbers for byte in part.bytes}
    words = {byte // 8 for part in numbers if part.kind == "integer" for byte in part.bytes}
    for kind, place, spelling in parts:
        # In a union that has numbers in the same bytes, those decide, as in OpenCL's cl_double2.
        if kind == "vector" and (len(place) < 8 or not covered.issuperset(place)):
            return "travels in a vector register"
        if kind == "unnamed bits" and not words.issuperset(byte // 8 for byte in place):
            return "has a bit-field without a name that decides its register"
        if kind == "long double" and any(other.kind != kind for other in parts):
            return "lays a long double over another type"
        if kind == "other" or ("_Complex" in spelling and canonical.kind == TypeKind.RECORD):
            return f"holds {spelling}"
    return None


def _parts(c_type: Any, start: int) -> Iterator[_Part]:
    c_type = c_type.get_canonical()
    place, spelling = range(start, start + c_type.get_size()), c_type.spelling
    if c_type.kind == TypeKind.RECORD:
        yield from _fields(c_type, start)
    elif c_type.kind == TypeKind.CONSTANTARRAY and place:
        for at in place[:: c_type.element_type.get_size()]:
            yield from _parts(c_type.element_type, at)
    elif c_type.kind in (TypeKind.VECTOR, TypeKind.EXTVECTOR):
        yield _Part("vector", place, spelling)
    elif c_type.kind == TypeKind.LONGDOUBLE:
        yield _Part("long double", place, spelling)
    elif c_type.kind in _REALS or is_usual_complex(c_type):
        yield _Part("real", place, spelling)
    elif c_type.kind != TypeKind.INCOMPLETEARRAY:
        yield _Part("integer" if c_type.kind in _INTEGERS else "other", place, spelling)


def _fields(record: Any, start: int) -> Iterator[_Part]:
    for field in record.get_fields():
        bit, canonical = 8 * start + field.get_field_offsetof(), field.type.get_canonical()
        kind: _Kind = "integer" if canonical.kind in _INTEGERS else "other"
        if start and canonical.kind != TypeKind.RECORD and start % _widest(canonical):
            # Compilers disagree on which of these count as misaligned.
            yield _Part("other", range(0), f"a misaligned {record.spelling}")
        if not field.is_bitfield():
            yield from _parts(canonical, bit // 8)
        elif width := field.get_bitfield_width():
            place = range(bit // 8, (bit + width + 7) // 8)
            yield _Part(kind if field.spelling else "unnamed bits", place, canonical.spelling)


def _widest(c_type: Any) -> int:
    is_array = c_type.kind in (TypeKind.CONSTANTARRAY, TypeKind.INCOMPLETEARRAY)
    return _widest(c_type.element_type) if is_array else int(c_type.get_align())
