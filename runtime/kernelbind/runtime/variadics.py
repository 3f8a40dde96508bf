"""Gives a type to each argument that stands for the ``...`` of a C function."""

from __future__ import annotations

from typing import Any


def variable_argument(ffi: Any, declared: str, value: Any) -> Any:
    """Returns a checked value as cdata, since no prototype tells cffi what to convert it to."""
    c_type = ffi.typeof(declared)
    if c_type.kind in ("struct", "union"):
        return ffi.new(ffi.getctype(c_type, "*"), value)[0]
    if isinstance(value, list):
        return ffi.new(ffi.getctype(c_type.item, "[]"), value)
    if c_type.kind == "pointer" and isinstance(value, ffi.CData):
        # A cast would not keep the memory alive.
        return value
    # C passes a float as a double here. cffi widens the small integers itself.
    return ffi.cast("double" if c_type.cname == "float" else c_type, value)
