"""Corrects cffi's calls on Windows for x86-64, where it has a libffi of its own.

A struct of 3, 5, 6 or 7 bytes travels there by address, as a larger one does. cffi puts it in a
register, and the function then takes the struct's bytes for an address.
"""

from __future__ import annotations

from typing import Any


def corrected(ffi: Any, function: Any) -> Any:
    """Returns the function itself, unless it takes or returns such a struct."""

    def is_misplaced(c_type: Any) -> bool:
        return c_type.kind == "struct" and ffi.sizeof(c_type) in (3, 5, 6, 7)

    def pointer(c_type: Any) -> str:
        return str(ffi.getctype(c_type, "*"))

    declared = ffi.typeof(function)
    copied = {at: pointer(each) for at, each in enumerate(declared.args) if is_misplaced(each)}
    # The caller passes the address of such a result before all the arguments.
    results = [pointer(declared.result)] if is_misplaced(declared.result) else []
    if not (copied or results):
        return function
    taken = results + [copied.get(at, each.cname) for at, each in enumerate(declared.args)]
    if declared.ellipsis:
        taken.append("...")
    result_type = "void" if results else declared.result
    direct = ffi.cast(ffi.getctype(result_type, f"(*)({', '.join(taken)})"), function)

    def call(*arguments: Any) -> Any:
        room = [ffi.new(each) for each in results]
        given = [ffi.new(copied[at], a) if at in copied else a for at, a in enumerate(arguments)]
        result = direct(*room, *given)
        return room[0][0] if room else result

    return call
