"""Writes what a program's kernels declare as JSON, and reads it back."""

from __future__ import annotations

from typing import Any

from kernelbind.kernels.arguments import Field, KernelArgument, Usage, ValueType, struct_of
from kernelbind.kernels.type_tables import Kernels, TypeTable, table_of


def encode(kernels: Kernels) -> Any:
    """Types that have not been measured stay so."""
    table = table_of(kernels)
    found = table.found if table else None
    listed = {name: [_encoded(argument) for argument in each] for name, each in kernels.items()}
    return [listed, found and {name: _encoded(each) for name, each in found.items()}]


def _encoded(value: object) -> Any:
    if (
        isinstance(value, ValueType)
        and value.fields
        and value == struct_of(value.size, value.fields)
    ):
        # Its layout may be a megabyte, and follows from the fields.
        value = value._replace(layout=None)
    if isinstance(value, (tuple, frozenset)):
        return [_encoded(item) for item in value]
    if isinstance(value, bytes):
        return value.hex()
    return True if isinstance(value, TypeTable) else value


def decode(data: Any) -> Kernels:
    listed, found = data
    meanings = found and {n: m if isinstance(m, str) else _type(m) for n, m in found.items()}
    table = TypeTable(None, meanings)
    return {name: tuple(_argument(a, table) for a in each) for name, each in listed.items()}


def _argument(items: list[Any], table: TypeTable) -> KernelArgument:
    stored: Any = KernelArgument(*items)
    argument: KernelArgument = stored._replace(
        known_type=stored.known_type and _type(stored.known_type),
        usage=stored.usage and _usage(*stored.usage),
    )
    return table.adopt(argument) if argument.table else argument


def _usage(computed: Any, as_bits: Any, moved: Any, indexed: Any, strides: Any) -> Usage:
    first, second, third, fourth = (
        frozenset(map(_type, each)) for each in (computed, as_bits, moved, indexed)
    )
    return Usage(first, second, third, fourth, frozenset(strides))


def _type(items: list[Any]) -> ValueType:
    kind, width, lanes, layout, hides_unions, listed = items
    fields = tuple(
        Field(name, offset, _type(item), tuple(shape), in_union)
        for name, offset, item, shape, in_union in listed
    )
    if fields and layout is None:
        return struct_of(width, fields)
    marks = None if layout is None else bytes.fromhex(layout)
    return ValueType(kind, width, lanes, marks, hides_unions, fields)
