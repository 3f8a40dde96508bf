"""Finds the functions that a library hands out in a struct of pointers, and does not export."""

from __future__ import annotations

from typing import Any, NamedTuple


class Table(NamedTuple):
    """How to ask the library for such a struct."""

    c_type: str
    getter: str
    arguments: tuple[int | None, ...]
    """``None`` stands for the output that gets the struct, or its address."""
    success: int | None = None
    """The status of success, if the getter returns a status."""

    def fetch(self, ffi: Any, getter: Any, getter_type: str) -> Any:
        """Returns the struct, or ``None`` if the library declines."""
        pairs = zip(ffi.typeof(getter_type).args, self.arguments, strict=True)
        given = [ffi.new(kind) if value is None else ffi.cast(kind, value) for kind, value in pairs]
        found = getter(*given)
        if self.success is not None and found != self.success:
            return None
        if None in self.arguments:
            found = given[self.arguments.index(None)]
            if ffi.typeof(found).item.kind == "struct":
                return found
            found = found[0]
        if ffi.typeof(found).kind == "struct":
            return found
        return ffi.cast(f"{self.c_type} *", found) or None
