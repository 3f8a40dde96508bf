"""A program's binary with what its kernels declare, which a driver may not keep in it.

That follows the driver's own bytes, with a checksum, because a damaged binary crashes drivers.
"""

from __future__ import annotations

import hashlib
import json
import struct
from collections.abc import Sequence
from typing import Any

from kernelbind.compute.devices.backend import Backend, Built
from kernelbind.compute.devices.definitions import Definition
from kernelbind.kernels import Module, stored

_MAGIC = b"kernelbind-program"
_FORMAT = 1
# The checksum of all before it, the size of the driver's part, the format and the magic.
_END = struct.Struct(f"<32sQI{len(_MAGIC)}s")


def is_one(data: bytes) -> bool:
    return data.endswith(_MAGIC) and len(data) > _END.size


def save(backend: Backend, program: Any, options: str, kernels: Sequence[Definition]) -> bytes:
    built = backend.export(program)
    for argument in (argument for each in built.kernels.values() for argument in each):
        # There will be no source to measure later.
        if argument.table:
            argument.table.meaning(argument)
    sizes = {each.name: each.required_subgroup_size for each in kernels}
    users = [each.name for each in kernels if each.may_use_subgroups]
    notes = [_driver(backend), options, stored.encode(built.kernels), sizes, users]
    data = built.binary + json.dumps(notes).encode()
    return data + _END.pack(hashlib.sha256(data).digest(), len(built.binary), _FORMAT, _MAGIC)


def load(backend: Backend, binary: bytes, options: str) -> tuple[Any, Module]:
    """Returns the program, and what takes the place of its source."""
    data = binary[: -_END.size]
    checksum, size, version, _ = _END.unpack(binary[-_END.size :])
    if version != _FORMAT:
        raise ValueError(
            "code is a binary of another version of kernelbind: build the source again"
        )
    if hashlib.sha256(data).digest() != checksum:
        raise ValueError("code is a damaged binary: its checksum is wrong")
    driver, own_options, listed, sizes, users = json.loads(data[size:])
    if driver != _driver(backend):
        raise ValueError(
            f"code is a binary for {driver}, and {backend.name} has {_driver(backend)}"
        )
    kernels = stored.decode(listed)
    program = backend.restore(Built(data[:size], "", kernels), "", f"{own_options} {options}")
    return program, Module(kernels, {}, sizes, frozenset(users))


def _driver(backend: Backend) -> str:
    """The driver itself judges a binary of its own for another device or version."""
    return backend.device.platform.name if backend.api == "cl" else "Level Zero"
