"""Declares a struct for cffi whose fields lie where the spec says.

cffi knows no attributes, and places a field only after the one before it. So such a struct becomes
an anonymous union, with one packed member for each field, in which padding precedes it.
"""

import math
from collections.abc import Iterator

from kernelbind_gen.c_header import spelled, tag
from kernelbind_gen.spec.model import PRIMITIVES, Api
from kernelbind_gen.spec.schema import Layout, StructField

MOST_ALIGNMENT = 16
# The runtime knows by this prefix which fields are no part of a value that it passes.
_PADDING = "_kernelbind_"
_ALIGNED = {1: "char", 2: "short", 4: "int", 8: "long long", MOST_ALIGNMENT: "long double"}


def cffi_alignment(layout: Layout) -> int:
    """A typedef may be aligned beyond its size, which cffi would then round up."""
    return math.gcd(layout.alignment, layout.size, MOST_ALIGNMENT)


def declarations(api: Api) -> Iterator[tuple[str, bool]]:
    """Yields C for cffi to read in turn, after the rest, and whether each piece is packed."""
    units, members, wholes = [], [], []
    for name, struct in api.definitions.structs.items():
        if (layout := struct.layout) is None:
            continue
        aligned = _ALIGNED[cffi_alignment(layout)]
        parts = [f"char {_PADDING}size[{layout.size}];", f"{aligned} {_PADDING}alignment[0];"]
        if all(field.undeclared for field in struct.fields.values()):
            parts.append(f"char {_PADDING}opaque[0];")
        for index, (key, field) in enumerate(struct.fields.items()):
            start, own = field.offset or 0, f"{_PADDING}{name}_{index}"
            text = f"{spelled(api, field.type, key)};"
            if field.bits:
                start, unit = _unit(api, key, field, layout.size)
                units.append(f"struct {own}_bits {{ {unit} }};")
                text = f"struct {own}_bits;"
            before = f"char {_PADDING}before_{key}[{start}];" * bool(start)
            members.append(f"struct {own} {{ {before} {text} }};")
            parts.append(f"struct {own};")
        wholes.append(f"{tag(api, name)} {{ union {{ {' '.join(parts)} }}; }};")
    pieces = (units, False), (members, True), (wholes, False)
    yield from (("\n".join(lines), is_packed) for lines, is_packed in pieces if lines)


def unit_bytes(last_bit: int) -> int:
    """The smallest integer that reaches from a bit-field's first byte to its end."""
    return next((width for width in (1, 2, 4, 8) if 8 * width >= last_bit), 16)


def _unit(api: Api, key: str, field: StructField, room: int) -> tuple[int, str]:
    """Returns where an integer with the bit-field in it starts, and its members."""
    offset, width = field.offset or 0, unit_bytes(field.bit + (field.bits or 0))
    start = max(min(offset, room - width), 0)
    is_signed = PRIMITIVES[api.primitive(api.resolve(field.type))].startswith(("int", "long"))
    unit, before = f"{'' if is_signed else 'u'}int{8 * width}_t", 8 * (offset - start) + field.bit
    return start, f"{unit} : {before}; " * bool(before) + f"{unit} {key} : {field.bits};"
