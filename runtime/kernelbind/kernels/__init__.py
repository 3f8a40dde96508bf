"""What a kernel declares, as OpenCL and Level Zero share it."""

# This comes first, since it puts the compiled modules in place of their sources.
import kernelbind.native  # noqa: F401

# isort: split
from kernelbind.kernels.arguments import (
    ArgumentKind,
    Field,
    KernelArgument,
    NumberKind,
    Usage,
    ValueType,
    is_made_of,
    pack_by_type,
    pack_value,
    record_difference,
)
from kernelbind.kernels.packer import LocalMemory
from kernelbind.kernels.records import is_native
from kernelbind.kernels.spirv import Module, read_module

__all__ = [
    "ArgumentKind",
    "Field",
    "KernelArgument",
    "LocalMemory",
    "Module",
    "NumberKind",
    "Usage",
    "ValueType",
    "is_made_of",
    "is_native",
    "pack_by_type",
    "pack_value",
    "read_module",
    "record_difference",
]
