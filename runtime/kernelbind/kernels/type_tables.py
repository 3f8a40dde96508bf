"""Puts off the build that measures a program's own types until one of them is needed."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from kernelbind.kernels.arguments import KernelArgument, Meaning
from kernelbind.kernels.opencl_c import base_name
from kernelbind.runtime.primitives import Lock

Declared = tuple[KernelArgument, ...]
Kernels = dict[str, Declared]
Measure = Callable[[Sequence[str]], dict[str, Meaning]]


class TypeTable:
    """The types that one source names in its kernels' parameters. One build measures them all."""

    def __init__(self, measure: Measure | None, found: dict[str, Meaning] | None = None) -> None:
        self.measure, self.found = measure, found
        self.on_measured: Callable[[dict[str, Meaning]], None] | None = None
        self._names: set[str] = set()
        self._lock = Lock()

    def __repr__(self) -> str:
        return f"<TypeTable of {', '.join(sorted(self._names))}>"

    def adopt(self, argument: KernelArgument) -> KernelArgument:
        """Returns the argument with its type left to this table."""
        self._names.add(_key(argument))
        return argument._replace(table=self)

    def meaning(self, argument: KernelArgument) -> Meaning | None:
        if self.found is None:
            with self._lock:
                if self.found is None and self.measure is not None:
                    # The function holds a context, which is not needed afterwards.
                    self.found, self.measure = self.measure(sorted(self._names)), None
                    if self.on_measured:
                        self.on_measured(self.found)
        return (self.found or {}).get(_key(argument))


def _key(argument: KernelArgument) -> str:
    """A pointer whose type has no star is a typedef of a pointer."""
    is_hidden = argument.kind != "value" and "*" not in argument.type_name
    return "*" * is_hidden + base_name(argument.type_name)


def table_of(kernels: Mapping[str, Declared]) -> TypeTable | None:
    """For the kernels of one source."""
    return next((a.table for each in kernels.values() for a in each if a.table), None)
