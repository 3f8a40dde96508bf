"""Reads a SPIR-V module's kernels and their arguments, which drivers often won't tell."""

from __future__ import annotations

import array
import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from kernelbind.kernels import records
from kernelbind.kernels.arguments import ArgumentKind, Field, KernelArgument, ValueType
from kernelbind.kernels.opencl_c import NAMED, base_name
from kernelbind.kernels.spirv_code import Code
from kernelbind.kernels.spirv_usage import DataFlow, Types

_MAGIC = 0x07230203
_HEADER_WORDS = 5
_MOST_LANES = 16
_KERNEL_MODEL = 6
_SUBGROUP_SIZE_MODE = 35
_SPACES: dict[int, ArgumentKind] = {0: "constant", 4: "local", 5: "global"}
_IMAGE_DIMENSIONS = {0: "1d", 1: "2d", 2: "3d", 5: "1d_buffer"}
_INTEGER_NAMES = {1: "char", 2: "short", 4: "int", 8: "long"}
_FLOAT_NAMES = {2: "half", 4: "float", 8: "double"}
_SPEC_ID, _PACKED, _PARAMETER_ATTRIBUTE = 1, 10, 38
_SUBGROUP_BUILT_INS = {(11, number) for number in (*range(36, 42), *range(4416, 4421))}
_BY_VALUE, _NO_WRITE = (_PARAMETER_ATTRIBUTE, 2), (_PARAMETER_ATTRIBUTE, 6)


class _Op(IntEnum):
    NAME = 5
    MEMBER_NAME = 6
    STRING = 7
    IMPORT = 11
    MEMORY_MODEL = 14
    ENTRY_POINT = 15
    EXECUTION_MODE = 16
    BOOL = 20
    INT = 21
    FLOAT = 22
    VECTOR = 23
    IMAGE = 25
    SAMPLER = 26
    ARRAY = 28
    STRUCT = 30
    POINTER = 32
    QUEUE = 37
    PIPE = 38
    CONSTANT = 43
    COMPOSITE = 44
    NULL = 46
    SPEC_TRUE = 48
    SPEC_FALSE = 49
    SPEC_CONSTANT = 50
    FUNCTION = 54
    PARAMETER = 55
    FUNCTION_END = 56
    CALL = 57
    DECORATE = 71
    GROUP_DECORATE = 74
    UNTYPED_POINTER = 4417


_OPAQUE: dict[int, ArgumentKind] = {_Op.SAMPLER: "sampler", _Op.QUEUE: "queue", _Op.PIPE: "pipe"}
_SPECIALISABLE = (_Op.SPEC_TRUE, _Op.SPEC_FALSE, _Op.SPEC_CONSTANT)


class Module(NamedTuple):
    kernels: dict[str, tuple[KernelArgument, ...]]
    constants: dict[int, ValueType]
    """The type of each specialization constant, by its ID."""
    subgroup_sizes: dict[str, int]
    """For each kernel that requires one."""
    subgroup_users: frozenset[str]


def read_module(binary: bytes, name: str) -> Module:
    """Raises ``ValueError`` for a module that is cut short, which would end some drivers."""
    try:
        return _Reader(_words(binary)).module()
    except (IndexError, KeyError, RecursionError):
        raise ValueError(f"{name} is not valid SPIR-V: it refers to something it lacks") from None
    except ValueError as failure:
        raise ValueError(f"{name} is not valid SPIR-V: {failure}") from None


def _words(binary: bytes) -> Sequence[int]:
    words = array.array("I", binary[: len(binary) // 4 * 4])
    if words and words[0] != _MAGIC:
        words.byteswap()
    if not words or words[0] != _MAGIC:
        raise ValueError("it does not start with SPIR-V's magic number")
    if len(binary) % 4:
        raise ValueError("it ends in the middle of a word")
    return words


def _instructions(words: Sequence[int]) -> Iterator[tuple[int, Sequence[int]]]:
    position = _HEADER_WORDS
    while position < len(words):
        length, opcode = divmod(words[position], 1 << 16)
        if length == 0 or position + length > len(words):
            raise ValueError("it ends in the middle of an instruction")
        yield opcode, words[position + 1 : position + length]
        position += length


def _string(words: Sequence[int]) -> str:
    encoded = b"".join(word.to_bytes(4, "little") for word in words)
    return encoded.partition(b"\0")[0].decode(errors="replace")


class _Reader:
    def __init__(self, words: Sequence[int]) -> None:
        self.names: dict[int, str] = {}
        self.member_names: dict[tuple[int, int], str] = {}
        self.found_fields: dict[int, tuple[Field, ...]] = {}
        self.recorded: dict[str, list[str]] = {}
        self.entry_points: dict[str, int] = {}
        self.subgroup_sizes: dict[int, int] = {}
        self.types: dict[int, tuple[int, Sequence[int]]] = {}
        self.numbers: dict[int, int] = {}
        self.constants: dict[int, int] = {}
        self.opencl_library = 0
        self.specialisable: dict[int, int] = {}
        self.decorations: dict[int, set[tuple[int, ...]]] = defaultdict(set)
        self.functions: dict[int, list[tuple[int, int]]] = {}
        self.layouts: dict[int, tuple[int, int]] = {}
        self.found_numbers: dict[int, tuple[bytes, bool]] = {}
        self.called: set[int] = set()
        self.code = Code(self.functions)
        self.function = 0
        self.pointer_size = 0
        self.parameters: list[tuple[int, int]] | None = None
        for opcode, operands in _instructions(words):
            self.take(opcode, operands)
        missing = {*self.called, *self.entry_points.values()} - self.functions.keys()
        if self.parameters is not None or missing or not (self.pointer_size and self.functions):
            raise ValueError("it is cut short")

    def take(self, opcode: int, operands: Sequence[int]) -> None:
        if self.parameters is not None:
            self.code.bodies[self.function].append((opcode, operands))
        if opcode == _Op.NAME:
            self.names[operands[0]] = _string(operands[1:])
        elif opcode == _Op.MEMBER_NAME:
            self.member_names[operands[0], operands[1]] = _string(operands[2:])
        elif opcode == _Op.STRING:
            if found := re.fullmatch(r"kernel_arg_type\.([^.]+)\.(.*),", _string(operands[1:])):
                self.recorded[found[1]] = found[2].split(",")
        elif opcode == _Op.MEMORY_MODEL:
            self.pointer_size = 4 if operands[0] == 1 else 8
        elif opcode == _Op.ENTRY_POINT and operands[0] == _KERNEL_MODEL:
            self.entry_points[_string(operands[2:])] = operands[1]
        elif opcode == _Op.EXECUTION_MODE and operands[1] == _SUBGROUP_SIZE_MODE:
            self.subgroup_sizes[operands[0]] = operands[2]
        elif _Op.BOOL <= opcode <= _Op.PIPE or opcode == _Op.UNTYPED_POINTER:
            self.types[operands[0]] = opcode, operands[1:]
        elif opcode == _Op.IMPORT and _string(operands[1:]) == "OpenCL.std":
            self.opencl_library = operands[0]
        elif opcode in (_Op.CONSTANT, _Op.COMPOSITE, _Op.NULL):
            self.constants[operands[1]] = operands[0]
            if opcode == _Op.CONSTANT:
                self.numbers[operands[1]] = operands[2]
        elif opcode in _SPECIALISABLE:
            self.specialisable[operands[1]] = operands[0]
        elif opcode == _Op.DECORATE:
            self.decorations[operands[0]].add(tuple(operands[1:]))
        elif opcode == _Op.GROUP_DECORATE:
            for target in operands[1:]:
                self.decorations[target] |= self.decorations[operands[0]]
        elif opcode == _Op.FUNCTION:
            self.function = operands[1]
            self.parameters = self.functions[self.function] = []
        elif opcode == _Op.PARAMETER and self.parameters is not None:
            self.parameters.append((operands[1], operands[0]))
        elif opcode == _Op.FUNCTION_END:
            self.parameters = None
        elif opcode == _Op.CALL:
            self.called.add(operands[2])

    @functools.cached_property
    def flow(self) -> DataFlow:
        targets = {key: found[1] for key, (op, found) in self.types.items() if op == _Op.POINTER}
        given = dict(each for entry in self.entry_points.values() for each in self.functions[entry])
        types = Types(functools.cache(self.value_type), targets)
        return DataFlow(self.code, types, self.constants | given, self.numbers, self.opencl_library)

    def module(self) -> Module:
        kernels = {
            name: tuple(
                self.as_recorded(name, self.argument(function, position, *parameter))
                for position, parameter in enumerate(self.functions[function])
            )
            for name, function in self.entry_points.items()
        }
        constants = {
            decoration[1]: self.value_type(type_id) or ValueType("integer", 1)
            for constant, type_id in self.specialisable.items()
            for decoration in self.decorations[constant]
            if decoration[:1] == (_SPEC_ID,)
        }
        required = {
            name: self.subgroup_sizes[function]
            for name, function in self.entry_points.items()
            if function in self.subgroup_sizes
        }
        built_ins = {key for key, found in self.decorations.items() if found & _SUBGROUP_BUILT_INS}
        users = frozenset(
            name
            for name, function in self.entry_points.items()
            if self.code.uses_subgroups(function, built_ins, self.numbers)
        )
        return Module(kernels, constants, required, users)

    def as_recorded(self, kernel: str, argument: KernelArgument) -> KernelArgument:
        """An optimiser retypes pointers. Only some translators record what the source declared."""
        names = self.recorded.get(kernel, [])
        if not argument.is_guess or len(names) != len(self.functions[self.entry_points[kernel]]):
            return argument
        return _declared_as(argument, names[argument.position])

    def argument(self, entry: int, position: int, parameter: int, type_id: int) -> KernelArgument:
        opcode, operands = self.types[type_id]
        name, decorations = self.names.get(parameter, ""), self.decorations[parameter]
        if opcode in _OPAQUE:
            return KernelArgument(position, name, _OPAQUE[opcode], f"{_OPAQUE[opcode]}_t")
        if opcode == _Op.IMAGE:
            shape = _IMAGE_DIMENSIONS[operands[1]] + "_array" * (operands[3] == 1)
            depth = "_depth" * (operands[2] == 1)
            readonly = list(operands[7:8]) == [0]
            return KernelArgument(position, name, "image", f"image{shape}{depth}_t", None, readonly)
        if opcode in (_Op.POINTER, _Op.UNTYPED_POINTER):
            target = self.value_type(operands[1]) if opcode == _Op.POINTER else None
            if _BY_VALUE in decorations or operands[0] not in _SPACES:
                return KernelArgument(position, name, "value", _spelling(target), target)
            space = _SPACES[operands[0]]
            if target == ValueType("integer", 1) and not self.code.is_bytes(entry, parameter):
                target = None
            readonly = _NO_WRITE in decorations or space == "constant"
            tag = self.names.get(operands[1], "").removeprefix("struct.") if target else ""
            spelled = f"{tag if tag.isidentifier() else _spelling(target)}*"
            usage = None if space == "local" else self.flow.usage(parameter)
            return KernelArgument(position, name, space, spelled, target, readonly, True, usage)
        value_type = self.value_type(type_id)
        return KernelArgument(position, name, "value", _spelling(value_type), value_type)

    def value_type(self, type_id: int) -> ValueType | None:
        opcode, operands = self.types.get(type_id, (0, ()))
        if opcode == _Op.INT and operands[0] in (8, 16, 32, 64):
            return ValueType("integer", operands[0] // 8)
        if opcode == _Op.FLOAT and list(operands) in ([16], [32], [64]):
            return ValueType("float", operands[0] // 8)
        if (
            opcode == _Op.VECTOR
            and operands[1] <= _MOST_LANES
            and (lane := self.value_type(operands[0]))
        ):
            return lane._replace(lanes=operands[1])
        if opcode in (_Op.STRUCT, _Op.ARRAY):
            try:
                size, numbers = self.layout(type_id)[0], self.numbers_in(type_id)
                return ValueType("struct", size, 1, *numbers, self.fields(type_id))
            except KeyError:
                # A member is opaque, or its length is left to a specialization constant.
                return None
        return None

    def fields(self, type_id: int) -> tuple[Field, ...]:
        if type_id not in self.found_fields:
            self.found_fields[type_id] = tuple(self.computed_fields(type_id))
        return self.found_fields[type_id]

    def computed_fields(self, type_id: int) -> Iterator[Field]:
        opcode, operands = self.types[type_id]
        offset, is_packed = 0, (_PACKED,) in self.decorations[type_id]
        is_union = self.names.get(type_id, "").startswith("union")
        for index, member in enumerate(operands if opcode == _Op.STRUCT else [type_id]):
            size, alignment = self.layout(member)
            offset += 0 if is_packed else -offset % alignment
            shape = []
            while self.types[member][0] == _Op.ARRAY:
                member, length = self.types[member][1]
                shape.append(self.numbers[length])
            item = self.value_type(member) or ValueType("integer", self.pointer_size)
            name = self.member_names.get((type_id, index)) or f"f{index}"
            yield Field(name, offset, item, tuple(shape), is_union)
            offset += size

    def numbers_in(self, type_id: int) -> tuple[bytes, bool]:
        """Returns a type's layout, and whether it holds what may be a struct or a union."""
        if type_id not in self.found_numbers:
            layout, is_nameless = self.computed_numbers(type_id)
            size = min(self.layout(type_id)[0], records.MOST_BYTES)
            self.found_numbers[type_id] = layout[:size].ljust(size, b"\0"), is_nameless
        return self.found_numbers[type_id]

    def computed_numbers(self, type_id: int) -> tuple[bytes, bool]:
        opcode, operands = self.types[type_id]
        if opcode == _Op.ARRAY:
            item, is_nameless = self.numbers_in(operands[0])
            # An array of bytes may be the compiler's padding.
            item = item if len(item) != 1 else records.IN_UNION
            count = min(self.numbers[operands[1]], records.MOST_BYTES // (len(item) or 1) + 1)
            return item * count, is_nameless
        if opcode != _Op.STRUCT:
            own = self.value_type(type_id) or ValueType("integer", self.pointer_size)
            return records.number(own.kind, own.width) * own.lanes, False
        name = self.names.get(type_id, "")
        if name.startswith("union"):
            return records.IN_UNION, False
        layout, is_nameless = bytearray(), not name.startswith(("struct", "class"))
        for member in operands:
            alignment = 1 if (_PACKED,) in self.decorations[type_id] else self.layout(member)[1]
            if len(layout) < records.MOST_BYTES:
                inner, hides_union = self.numbers_in(member)
                layout += bytes(-len(layout) % min(alignment, records.MOST_BYTES)) + inner
                is_nameless |= hides_union
        return bytes(layout), is_nameless

    def layout(self, type_id: int) -> tuple[int, int]:
        """Returns a type's size and alignment."""
        if type_id not in self.layouts:
            self.layouts[type_id] = self.computed_layout(type_id)
        return self.layouts[type_id]

    def computed_layout(self, type_id: int) -> tuple[int, int]:
        opcode, operands = self.types[type_id]
        if opcode in (_Op.POINTER, _Op.UNTYPED_POINTER):
            return self.pointer_size, self.pointer_size
        if opcode == _Op.ARRAY:
            size, alignment = self.layout(operands[0])
            return size * self.numbers[operands[1]], alignment
        if opcode != _Op.STRUCT:
            size = (self.value_type(type_id) or ValueType("struct", 0)).size
            if not size:
                raise KeyError(type_id)
            return size, size
        end, widest, is_packed = 0, 1, (_PACKED,) in self.decorations[type_id]
        for size, alignment in map(self.layout, operands):
            alignment = 1 if is_packed else alignment
            end, widest = end + -end % alignment + size, max(widest, alignment)
        return end + -end % widest, widest


def _declared_as(guess: KernelArgument, type_name: str) -> KernelArgument:
    """Gives a pointer of SPIR-V the type that its source names, as far as that name tells."""
    name = base_name(type_name).removeprefix("struct ")
    if name in NAMED or name == "void":
        guess = guess._replace(known_type=NAMED.get(name))
    elif name != base_name(guess.type_name):
        return guess._replace(type_name=type_name)
    return guess._replace(type_name=type_name, is_guess=False, usage=None)


def _spelling(value_type: ValueType | None) -> str:
    if value_type is None:
        return "void"
    if value_type.kind == "struct":
        return "struct"
    names = _FLOAT_NAMES if value_type.kind == "float" else _INTEGER_NAMES
    return names[value_type.width] + str(value_type.lanes) * (value_type.lanes > 1)
