"""Learns from a SPIR-V kernel's code which numbers lie behind a pointer, and holds arrays to that.

A pointer's own type in SPIR-V is only the compiler's guess, and a copy may move floats as integers.
Arithmetic is not retyped so: a kernel that multiplies floats from an array needs floats in it.
"""

from __future__ import annotations

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from kernelbind.kernels import records
from kernelbind.kernels.arguments import Usage, ValueType, is_made_of, record_difference
from kernelbind.kernels.spirv_code import Code

_EXTENDED, _CALL, _VARIABLE, _LOAD, _STORE, _RETURN_VALUE = 12, 57, 59, 61, 62, 254
_BITCAST, _MULTIPLY, _SHIFT_RIGHT, _SHIFT_LEFT = 124, 132, 195, 196
_MEMBER_CHAINS, _INDEX_CHAINS, _RESIZES = (65, 66), (67, 70), (113, 114)
# These hand their operands on unchanged. Each opcode maps to those operands.
_FORWARDED = {
    # The casts of pointers and bits, a copy, and taking a lane.
    **dict.fromkeys((121, 122, 123, _BITCAST, 83, 77, 81), slice(2, 3)),
    # Shuffles and insertions.
    **dict.fromkeys((78, 79, 82), slice(2, 4)),
    # Building a vector, a selection, and a phi.
    80: slice(2, None),
    169: slice(3, 5),
    245: slice(2, None, 2),
}
# Conversions, arithmetic, a dot product, tests of floats, ordering, and a shift that multiplies.
_ARITHMETIC = frozenset(
    (*range(109, 116), 118, 119, *range(126, 143), 148, *range(156, 164), *range(172, 192), 196)
)
# Equality, and the other shifts and bitwise operations.
_BITWISE = frozenset((170, 171, 194, 195, *range(197, 201), 205))
_ATOMIC_ARITHMETIC, _ATOMIC_BITWISE = (*range(232, 236), 6035), range(236, 243)
# A group's sums, minima and maxima, whose last operand is the value.
_REDUCTIONS = range(264, 272)
# These number the functions of OpenCL's library.
_MATHS = frozenset((*range(111), *range(141, 171), *range(201, 205)))
_LOAD_VECTOR, _STORE_VECTOR = 171, 172
_LOAD_HALVES, _STORE_HALVES = (173, 174, 179), (175, 176, 177, 178, 180, 181)
_ALIGNED = 2
_BYTE, _HALF = ValueType("integer", 1), ValueType("float", 2)


class Types(NamedTuple):
    value_type: Callable[[int], ValueType | None]
    targets: Mapping[int, int]
    """The type to which each pointer type points."""


class DataFlow:
    """Follows values and pointers through a module, by their IDs, in any order of execution."""

    def __init__(
        self,
        code: Code,
        types: Types,
        inputs: Mapping[int, int],
        numbers: Mapping[int, int],
        opencl_library: int,
    ) -> None:
        """``inputs`` gives the type of each constant and of each kernel's parameter."""
        self._code, self._types, self._numbers, self._library = code, types, numbers, opencl_library
        self._type_ids = dict(inputs)
        self._successors: dict[int, list[int]] = defaultdict(list)
        self._variables: dict[int, int] = {}
        self._scales: dict[int, int] = {}
        # Each of these maps a pointer to what is done through it.
        self._loads: dict[int, list[int]] = defaultdict(list)
        self._stores: dict[int, list[int]] = defaultdict(list)
        self._indices: dict[int, list[int]] = defaultdict(list)
        self._direct: dict[int, list[tuple[str, ValueType | None]]] = defaultdict(list)
        # These are the operands and the results of arithmetic, and those of bitwise operations.
        self._operands: set[int] = set()
        self._bit_operands: set[int] = set()
        self._results: set[int] = set()
        self._bit_results = set(inputs)
        self._callers: dict[int, list[int]] = defaultdict(list)
        for parameters in code.functions.values():
            self._type_ids.update(parameters)
        for body in code.bodies.values():
            for opcode, operands in body:
                self._take(opcode, operands)
        for function, body in code.bodies.items():
            for returned in (operands[0] for opcode, operands in body if opcode == _RETURN_VALUE):
                # A returned pointer would mix up the arrays of different callers.
                if self._type_ids.get(returned) not in types.targets:
                    self._successors[returned] += self._callers[function]
        self._made, self._set = self._by_type(self._results), self._by_type(self._bit_results)

    def usage(self, parameter: int) -> Usage | None:
        """Returns ``None`` for memory that the kernel only copies."""
        found: dict[str, set[ValueType | None]] = defaultdict(set)
        loaded, strides = [], set()
        if not _is_bytes(declared := self._target(parameter)):
            found["moved"].add(declared)
        for pointer in self._reached([parameter]):
            loaded += self._loads[pointer]
            for role, value_type in self._direct[pointer]:
                found[role].add(value_type)
            for value in self._stores[pointer]:
                found["moved"].add(self._type(value))
                found["computed"].update(each for each, ids in self._made.items() if value in ids)
                found["as_bits"].update(each for each, ids in self._set.items() if value in ids)
            target = self._target(pointer)
            if not _is_bytes(target):
                found["indexed"].update([target] if self._indices[pointer] else [])
            elif target:
                strides |= {target.size * self._scales.get(i, 1) for i in self._indices[pointer]}
        values = self._reached(loaded)
        found["moved"].update(map(self._type, loaded))
        found["computed"].update(map(self._type, values & self._operands))
        found["as_bits"].update(map(self._type, values & self._bit_operands))
        computed, as_bits, moved, indexed = (
            frozenset(filter(None, found[role])) for role in Usage._fields[:4]
        )
        # A float that is stored as it was given is no other type's bits.
        computed |= {each for each in as_bits if each.kind == "float"}
        as_bits = frozenset(each for each in as_bits if each.kind == "integer")
        is_used = computed or as_bits
        return Usage(computed, as_bits, moved, indexed, frozenset(strides)) if is_used else None

    def _take(self, opcode: int, operands: Sequence[int]) -> None:
        if opcode == _STORE:
            self._take_store(operands)
            return
        if opcode in _FORWARDED:
            for source in operands[_FORWARDED[opcode]]:
                self._successors[source].append(operands[1])
            if opcode == _BITCAST and operands[2] in self._variables:
                self._variables[operands[1]] = self._variables[operands[2]]
        elif opcode in _MEMBER_CHAINS or opcode in _INDEX_CHAINS:
            self._successors[operands[2]].append(operands[1])
            self._operands.update(operands[3:])
            if opcode in _INDEX_CHAINS and (
                len(operands) > 4 or self._numbers.get(operands[3]) != 0
            ):
                self._indices[operands[2]].append(operands[3])
        elif opcode == _VARIABLE:
            self._variables[operands[1]] = operands[1]
        elif opcode == _LOAD and operands[2] in self._variables:
            self._successors[self._variables[operands[2]]].append(operands[1])
        elif opcode == _LOAD:
            if not self._is_merged(operands[0], operands[3:]):
                self._loads[operands[2]].append(operands[1])
        elif opcode == _CALL:
            inner = self._code.functions[operands[2]]
            for passed, (parameter, _) in zip(operands[3:], inner, strict=False):
                self._successors[passed].append(parameter)
            self._callers[operands[2]].append(operands[1])
        elif opcode in _ARITHMETIC or opcode in _BITWISE:
            self._take_operation(opcode, operands)
        elif opcode in _REDUCTIONS:
            self._operands.add(operands[-1])
            self._results.add(operands[1])
        elif opcode in _ATOMIC_ARITHMETIC or opcode in _ATOMIC_BITWISE:
            role = "as_bits" if opcode in _ATOMIC_BITWISE else "computed"
            self._direct[operands[2]].append((role, self._types.value_type(operands[0])))
        elif opcode == _EXTENDED and operands[2] == self._library:
            self._take_library_call(operands[0], operands[1], operands[3], operands[4:])
        else:
            return
        self._type_ids[operands[1]] = operands[0]

    def _take_store(self, operands: Sequence[int]) -> None:
        pointer, value = operands[:2]
        if pointer in self._variables:
            # Code that is not optimised keeps every parameter and local value in a variable.
            self._successors[value].append(self._variables[pointer])
        elif not self._is_merged(self._type_ids.get(value, 0), operands[2:]):
            self._stores[pointer].append(value)

    def _take_operation(self, opcode: int, operands: Sequence[int]) -> None:
        result, sources = operands[1], operands[2:]
        before, after = self._type(sources[0]), self._types.value_type(operands[0])
        # An optimiser takes a small struct apart by cutting an integer short.
        is_cut = opcode in _RESIZES and before and after and after.width < before.width
        (self._bit_operands if is_cut or opcode in _BITWISE else self._operands).update(sources)
        (self._bit_results if opcode in _BITWISE else self._results).add(result)
        number = self._numbers.get(sources[-1])
        if opcode == _MULTIPLY and number:
            self._scales[result] = number
        elif opcode == _SHIFT_LEFT and number and number < 64:
            self._scales[result] = 1 << number
        elif opcode == _SHIFT_RIGHT and number and number < 64:
            # An int becomes a byte offset by a shift up by 32 bits, and a shorter one down.
            self._scales[result] = self._scales.get(sources[0], 0) >> number

    def _take_library_call(
        self, result_type: int, result: int, function: int, arguments: Sequence[int]
    ) -> None:
        if function in _MATHS:
            self._operands.update(arguments)
            self._results.add(result)
        elif function == _LOAD_VECTOR:
            self._loads[arguments[1]].append(result)
            self._direct[arguments[1]].append(
                ("indexed", _lane(self._types.value_type(result_type)))
            )
        elif function == _STORE_VECTOR:
            self._stores[arguments[2]].append(arguments[0])
            self._direct[arguments[2]].append(("indexed", _lane(self._type(arguments[0]))))
        elif function in _LOAD_HALVES or function in _STORE_HALVES:
            pointer = arguments[1 if function in _LOAD_HALVES else 2]
            # Without the extension for halves, programs keep them as ushort.
            self._direct[pointer] += [("computed", _HALF), ("moved", ValueType("integer", 2))]

    def _is_merged(self, type_id: int, memory_access: Sequence[int]) -> bool:
        """True for an access that is aligned to less than its width: it spans several numbers."""
        accessed = self._types.value_type(type_id)
        has_alignment = len(memory_access) > 1 and memory_access[0] & _ALIGNED
        return bool(accessed and has_alignment and memory_access[1] < accessed.width)

    def _reached(self, start: Iterable[int]) -> set[int]:
        found = set(start)
        pending = list(found)
        while pending:
            new = [each for each in self._successors.get(pending.pop(), ()) if each not in found]
            found.update(new)
            pending += new
        return found

    def _by_type(self, values: set[int]) -> dict[ValueType, set[int]]:
        """Returns where the values of each type of number arrive, whatever they are cast to."""
        sorted_values = defaultdict(list)
        for value in values:
            if (value_type := self._type(value)) and value_type.kind != "struct":
                sorted_values[value_type].append(value)
        return {each: self._reached(start) for each, start in sorted_values.items()}

    def _type(self, value: int) -> ValueType | None:
        return self._types.value_type(self._type_ids.get(value, 0))

    def _target(self, pointer: int) -> ValueType | None:
        return self._types.value_type(self._types.targets.get(self._type_ids.get(pointer, 0), 0))


def _lane(vector: ValueType | None) -> ValueType | None:
    return vector and vector._replace(lanes=1)


def _is_bytes(target: ValueType | None) -> bool:
    """True for a byte or an array of bytes, by which an optimiser steps over any type."""
    is_array = target and target.layout and not target.layout.strip(records.IN_UNION)
    return bool(target == _BYTE or is_array)


def require_usable(usage: Usage | None, dtype: Any, name: str) -> None:
    """Refuses a dtype that the kernel would surely misread, and warns if that is only likely."""
    layout, size = records.layout_of(dtype), dtype.itemsize
    is_bytes = not any(layout) or dtype.kind == "S" or (size == 1 and dtype.kind in "iu")
    if usage is None or is_bytes:
        return
    structs = [each for each in usage.indexed if each.kind == "struct"]
    if dtype.names and (same := [each for each in structs if each.size == size]):
        differences = [record_difference(each, dtype, name) for each in same]
        if all(differences):
            raise TypeError(f"{name} needs an array of its struct, not {dtype}: {differences[0]}")
        return
    used = usage.computed | usage.as_bits
    numbers = (each for each in used | usage.moved | usage.indexed if each.kind != "struct")
    if any(records.has_number(layout, each.kind, each.width) for each in numbers):
        return
    if not dtype.names and any(is_made_of(each, dtype, name) for each in structs):
        return
    sizes = {each.size for each in used}
    if not usage.computed and (size in sizes or (size < max(sizes) and not usage.indexed)):
        return
    wanted = " or ".join(sorted({f"{8 * each.width}-bit {each.kind}s" for each in used}))
    problem = f"{name} is used as {wanted} by the kernel's code, and the array holds {dtype}"
    advice = "If the kernel is meant to reinterpret it, pass a view() of that type"
    # Without the type of its steps, as_float() of an integer compiles just as a float does.
    may_be_cast = (
        size in sizes | usage.strides or dtype.names or _BYTE in used or not usage.computed
    )
    if usage.indexed or not may_be_cast:
        raise TypeError(f"{problem}. {advice}")
    warnings.warn(f"{problem}. {advice}", RuntimeWarning, stacklevel=2)
