"""What a kernel declares, as OpenCL and Level Zero share it."""

# The compiled form of a module can be imported only after this package's loader.
import kernelbind.native  # noqa: F401
from kernelbind.kernels.arguments import (
    ArgumentKind,
    KernelArgument,
    LocalMemory,
    NumberKind,
    ValueType,
    check_alignment,
    declared_at,
    is_made_of,
    pack_by_type,
    pack_value,
    record_difference,
)
from kernelbind.kernels.records import is_native
from kernelbind.kernels.spirv import Module, read_module

__all__ = [
    "ArgumentKind",
    "KernelArgument",
    "LocalMemory",
    "Module",
    "NumberKind",
    "ValueType",
    "check_alignment",
    "declared_at",
    "is_made_of",
    "is_native",
    "pack_by_type",
    "pack_value",
    "read_module",
    "record_difference",
]
