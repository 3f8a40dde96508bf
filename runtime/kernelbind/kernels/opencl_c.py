"""OpenCL C's own types, and what a compiler's listing of a kernel's argument means."""

from __future__ import annotations

import re

from kernelbind.kernels.arguments import ArgumentKind, KernelArgument, NumberKind, ValueType

_SCALARS: dict[str, tuple[NumberKind, int]] = {
    "char": ("signed", 1),
    "short": ("signed", 2),
    "int": ("signed", 4),
    "long": ("signed", 8),
    "uchar": ("unsigned", 1),
    "ushort": ("unsigned", 2),
    "uint": ("unsigned", 4),
    "ulong": ("unsigned", 8),
    "float": ("float", 4),
    "half": ("float", 2),
    "double": ("float", 8),
}
BUILT_IN = {
    f"{name}{lanes if lanes > 1 else ''}": ValueType(kind, width, lanes)
    for name, (kind, width) in _SCALARS.items()
    for lanes in (1, 2, 3, 4, 8, 16)
}
WIDEST_VECTOR = max(each.size for each in BUILT_IN.values())
ATOMIC = {f"atomic_{name}": BUILT_IN[name] for name in "int uint long ulong float double".split()}
ATOMIC["atomic_flag"] = BUILT_IN["int"]
NAMED = BUILT_IN | ATOMIC | {"bool": ValueType("integer", 1)}
OPAQUE: dict[str, ArgumentKind] = {"sampler_t": "sampler", "queue_t": "queue"}
_SPACES: dict[str, ArgumentKind] = {"global": "global", "constant": "constant", "local": "local"}


def base_name(type_name: str) -> str:
    """What a pointer points to, or the items of that if it is an array."""
    bare = re.sub(
        r"\[\d*\]|\(\s*\*[\w ]*\)|\*|\b(__)?(global|constant|local|private|const|volatile)\b",
        " ",
        type_name,
    )
    bare = " ".join(bare.split()).replace("unsigned ", "u")
    return re.sub(r"_Atomic\((\w+)\)", r"atomic_\1", bare)


def listed_argument(
    position: int, name: str, type_name: str, space: str, access: str, qualifiers: str
) -> KernelArgument:
    """The last three are OpenCL C's keywords, in any case. ``access`` is "none" for most kinds."""
    space, access = (word.lower().strip("_") for word in (space, access))
    if "pipe" in qualifiers.lower():
        return KernelArgument(position, name, "pipe", type_name)
    if access != "none":
        return KernelArgument(position, name, "image", type_name, None, access == "read_only")
    if type_name in OPAQUE:
        return KernelArgument(position, name, OPAQUE[type_name], type_name)
    kind = _SPACES.get(space, "value")
    value_type = NAMED.get(base_name(type_name))
    readonly = kind == "constant" or "const" in qualifiers.lower()
    return KernelArgument(position, name, kind, type_name, value_type, readonly)
