"""Reads what Intel's native binaries say of their kernels' arguments.

A binary is an ELF file. It may hold the SPIR-V that it was compiled from, and it lists the
arguments: as YAML or, in drivers before 2023, as patch tokens.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from kernelbind import runtime as rt
from kernelbind.kernels import KernelArgument, ValueType, read_module
from kernelbind.kernels.opencl_c import listed_argument

Kernels = dict[str, tuple[KernelArgument, ...]]

_ELF_64 = b"\x7fELF\x02\x01"
_SPIRV_SECTIONS = (".spv", "SPIRV Object")
_YAML_KEYS = ("name", "type_name", "address_qualifier", "access_qualifier", "type_qualifiers")
_ARGUMENT_INFO_TOKEN = 26


class _Listing(NamedTuple):
    position: int
    name: str
    sized_type: str
    """Such as ``float*;8``."""
    space: str
    access: str
    qualifiers: str


def kernels_in(binary: bytes, is_from_source: bool) -> Kernels:
    """It is empty for another vendor's binary. Only source tells signs and pointers' types."""
    sections = dict(_sections(binary)) if binary.startswith(_ELF_64) else {}
    listings = dict(_from_yaml(sections.get(".ze_info", b"").decode(errors="replace")))
    listings |= _from_tokens(sections.get("Intel(R) OpenCL Device Binary", b""))
    found = {
        name: tuple(_argument(listing, is_from_source) for listing in sorted(arguments))
        for name, arguments in listings.items()
    }
    for spirv in filter(None, map(sections.get, _SPIRV_SECTIONS)):
        for name, arguments in read_module(spirv, "The module's binary").kernels.items():
            listed = found.get(name, arguments)
            is_same = len(listed) == len(arguments)
            pairs = zip(listed if is_same else arguments, arguments, strict=True)
            found[name] = tuple(_merged(*pair, is_from_source) for pair in pairs)
    return found


def _argument(listing: _Listing, is_from_source: bool) -> KernelArgument:
    position, name, sized_type, space, access, qualifiers = listing
    type_name, _, size = sized_type.rpartition(";")
    found = listed_argument(position, name, type_name, space, access, qualifiers)
    found = found._replace(is_guess=not is_from_source and found.kind != "value")
    known = found.known_type
    if known is None:
        is_value = found.kind == "value"
        return found._replace(known_type=ValueType("struct", int(size))) if is_value else found
    if is_from_source or known.kind == "float":
        return found
    # SPIR-V has no signs, and a pointer to bytes stands for one whose type was dropped.
    is_dropped = found.kind != "value" and known.size == 1
    return found._replace(known_type=None if is_dropped else known._replace(kind="integer"))


def _merged(listed: KernelArgument, spirv: KernelArgument, is_from_source: bool) -> KernelArgument:
    """SPIR-V tells what a typedef stands for."""
    if not is_from_source or listed.kind != spirv.kind:
        usage = None if is_from_source else spirv.usage
        return spirv._replace(name=spirv.name or listed.name, usage=usage)
    is_built_in = listed.known_type is not None and listed.known_type.kind != "struct"
    is_untyped = listed.type_name == "void*"
    if is_built_in or is_untyped:
        return listed
    return listed._replace(known_type=spirv.known_type, is_guess=spirv.is_guess)


def _sections(elf: bytes) -> Iterator[tuple[str, bytes]]:
    table, entry_size, count, names_index = struct.unpack_from("<Q10xHHH", elf, 0x28)
    headers = [struct.unpack_from("<I20xQQ", elf, table + i * entry_size) for i in range(count)]
    for name, start, size in headers:
        name += headers[names_index][1]
        yield elf[name : elf.index(0, name)].decode(errors="replace"), elf[start : start + size]


def _from_yaml(text: str) -> Iterator[tuple[str, list[_Listing]]]:
    """The compiler writes one key to a line, with a kernel's dash indented by two."""
    kernels, _, rest = text.partition("\nkernels_misc_info:")
    described = {}
    for name, body in _items(rest, "  ", "name"):
        described[name] = [
            _Listing(int(index), *(_value(argument, key) for key in _YAML_KEYS))
            for index, argument in _items(body, " {4,}", "index")
        ]
    for name, body in _items(kernels.partition("\nkernels:")[2], "  ", "name"):
        if name in described or "arg_index:" not in body:
            yield name, described.get(name, [])


def _items(text: str, indent: str, key: str) -> Iterator[tuple[str, str]]:
    section = re.split(r"\n(?=\S)", text)[0]
    parts = re.split(rf"\n{indent}- {key}: *'?([^'\n]*)'?", section)
    return zip(parts[1::2], parts[2::2], strict=True)


def _value(text: str, key: str) -> str:
    found = re.search(rf"\n +{key}: *['\"]?([^'\"\n]*)", text)
    return found[1] if found else ""


def _from_tokens(program: bytes) -> dict[str, list[_Listing]]:
    if not program:
        return {}
    count, own_tokens = struct.unpack_from("<16xI4xI", program)
    found, position = {}, 28 + own_tokens
    for _ in range(count):
        name_size, tokens_size, *heaps = struct.unpack_from("<12x6I", program, position)
        name = rt.decode(program[position + 40 : position + 40 + name_size])
        start = position + 40 + name_size + sum(heaps)
        position = start + tokens_size
        found[name] = list(_argument_tokens(program[start:position]))
    return found


def _argument_tokens(tokens: bytes) -> Iterator[_Listing]:
    while tokens:
        kind, size = struct.unpack_from("<II", tokens)
        if kind == _ARGUMENT_INFO_TOKEN:
            index, *sizes = struct.unpack_from("<6I", tokens, 8)
            texts = struct.unpack_from("".join(f"{size}s" for size in sizes), tokens, 32)
            space, access, name, type_name, qualifiers = map(rt.decode, texts)
            yield _Listing(index, name, type_name, space, access, qualifiers)
        tokens = tokens[max(size, 8) :]
