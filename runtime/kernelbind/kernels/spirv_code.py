"""Follows a SPIR-V module's code, for what a kernel's declaration leaves out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

_CALL, _LOAD, _STORE, _BITCAST = 57, 61, 62, 124
# The access chains, and the cast to the generic address space.
_SAME_TARGET = (65, 66, 67, 70, 121)
# Group and non-uniform instructions, whose third operand is their scope.
_SCOPED = frozenset((*range(261, 272), *range(333, 367)))
_INTEL_SUBGROUP = range(5571, 5582)
_SUBGROUP_SCOPE = 3


class Code:
    def __init__(self, functions: Mapping[int, Sequence[tuple[int, int]]]) -> None:
        self.functions = functions
        self.bodies: dict[int, list[tuple[int, Sequence[int]]]] = defaultdict(list)

    def reached(self, entry: int) -> list[tuple[int, Sequence[int]]]:
        """The instructions of a function and of all that it calls, callers first."""
        functions, found = [entry], []
        for function in functions:
            found += self.bodies[function]
            called = (operands[2] for op, operands in self.bodies[function] if op == _CALL)
            functions += [other for other in dict.fromkeys(called) if other not in functions]
        return found

    def is_bytes(self, entry: int, parameter: int) -> bool:
        """Whether a ``char*`` is used as one. LLVM's pointers have no type, so it may be any."""
        derived, is_accessed = {parameter}, False
        for opcode, operands in self.reached(entry):
            if opcode == _CALL:
                pairs = zip(operands[3:], self.functions[operands[2]], strict=False)
                derived.update(inner for passed, (inner, _) in pairs if passed in derived)
            elif opcode in _SAME_TARGET and operands[2] in derived:
                derived.add(operands[1])
            elif opcode == _BITCAST and operands[2] in derived:
                return False
            elif opcode in (_LOAD, _STORE):
                is_accessed |= operands[2 if opcode == _LOAD else 0] in derived
        return is_accessed

    def uses_subgroups(self, entry: int, built_ins: set[int], numbers: Mapping[int, int]) -> bool:
        return any(
            opcode in _INTEL_SUBGROUP
            or (opcode in _SCOPED and numbers.get(operands[2]) == _SUBGROUP_SCOPE)
            or (opcode in (_LOAD, _BITCAST, *_SAME_TARGET) and operands[2] in built_ins)
            for opcode, operands in self.reached(entry)
        )
