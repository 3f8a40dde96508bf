"""Takes what users have for an array."""

from __future__ import annotations

import ctypes
import functools
import importlib
import math
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from kernelbind import runtime as rt
from kernelbind.kernels import c_types, is_native
from kernelbind.kernels.records import require_unmasked
from kernelbind.runtime.buffers import view_of
from kernelbind.runtime.cdata import ffi

Array = NDArray[Any]
_DLPACK_CPU = 1
# DLManagedTensorVersioned has its flags after a version and two pointers.
_DLPACK_VERSIONED, _DLPACK_FLAGS_OFFSET, _DLPACK_IS_COPIED = b"dltensor_versioned", 24, 2
_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
CACHE_LINE = 64


def view(value: Any, name: str, detaches: bool = False) -> Array:
    """Never copies, so that what is written to the result reaches the caller's memory.

    ``detaches`` lets a tensor that requires a gradient pass, as one that is only read may.
    """
    if isinstance(value, np.ndarray):
        if type(value) is not np.ndarray:
            require_unmasked(value, name)
        # A subclass's own view() may keep its class, and with it other rules for shapes.
        array: Array = np.ndarray.view(value, np.ndarray)
    elif (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor) and value.is_cpu:
        array = _of_tensor(
            torch, value.detach() if detaches and value.requires_grad else value, name
        )
    elif hasattr(value, "__dlpack__"):
        if value.__dlpack_device__()[0] != _DLPACK_CPU:
            raise ValueError(f"{name} is a tensor on another device than the CPU")
        try:
            array = np.from_dlpack(value)
        except (BufferError, RuntimeError) as failure:
            raise TypeError(f"{name} can't be viewed through DLPack: {failure}") from None
    elif c_types.record_class(value):
        array = _of_ctypes(value, name)
    else:
        try:
            array = np.asarray(view_of(value))
        except TypeError:
            raise rt.wrong_type(name, "an array, a DLPack tensor or a buffer", value) from None
    if array.dtype.hasobject:
        raise TypeError(f"{name} holds Python objects, which a device can't use")
    return array


def _of_tensor(torch: Any, tensor: Any, name: str) -> Array:
    """NumPy's DLPack has no bfloat16."""
    try:
        if tensor.dtype is not torch.bfloat16 or tensor.requires_grad:
            array: Array = tensor.numpy()
            return array
        bits: Array = tensor.view(torch.int16).numpy()
    except (RuntimeError, TypeError) as failure:
        raise TypeError(f"{name} can't be viewed as an array: {failure}") from None
    return bits.view(_bfloat16())


def _of_ctypes(records: Any, name: str) -> Array:
    dtype = np.dtype(c_types.dtype_description(type(records)))
    if dtype.hasobject:
        raise TypeError(f"{name} holds Python objects, which a device can't use")
    return np.ndarray(dtype.shape, dtype.base, records)


def mark_written(value: Any) -> None:
    """Bumps a PyTorch tensor's version, by which autograd notices that it has changed."""
    if value is None or type(value) is np.ndarray:
        return
    if (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor):
        torch.autograd.graph.increment_version(value)


def export_copy(copy: Array, options: dict[str, Any]) -> Any:
    """Returns a DLPack capsule that says it is a copy. For that, NumPy would copy once more."""
    capsule = copy.__dlpack__(**options)
    if (options.get("max_version") or (0,))[0] >= 1:
        flags = _capsule_pointer(capsule, _DLPACK_VERSIONED) + _DLPACK_FLAGS_OFFSET
        ctypes.c_uint64.from_address(flags).value |= _DLPACK_IS_COPIED
    return capsule


@functools.cache
def _bfloat16() -> np.dtype[Any]:
    scalar: type[np.generic] = importlib.import_module("ml_dtypes").bfloat16
    return np.dtype(scalar)


def dtype_of(value: Any) -> np.dtype[Any]:
    """Takes PyTorch's dtypes too."""
    value = str(value).removeprefix("torch.") if type(value).__module__ == "torch" else value
    return _bfloat16() if isinstance(value, str) and value == "bfloat16" else np.dtype(value)


def native(dtype: np.dtype[Any]) -> np.dtype[Any]:
    return dtype if is_native(dtype) else dtype.newbyteorder("=")


def axes(array: Array) -> Iterator[tuple[int, int]]:
    return zip(array.shape, array.strides, strict=True)


def is_plain(array: Array) -> bool:
    flags = array.flags
    return flags.c_contiguous and flags.aligned and is_native(array.dtype)


def plain(array: Array) -> Array:
    """The array itself if it is in C order and this machine's byte order, and else a copy."""
    return array if is_plain(array) else array.astype(native(array.dtype), order="C")


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike, allocate: Any = np.zeros) -> Array:
    """A vector load that crosses a cache line costs two."""
    nbytes = math.prod(shape) * np.dtype(dtype).itemsize
    memory = allocate(nbytes + CACHE_LINE, np.uint8)
    start = rt.address(ffi.from_buffer(memory))
    array: Array = np.ndarray(shape, dtype, memory, -start % CACHE_LINE)
    return array


def aligned_empty(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    return aligned_zeros(shape, dtype, np.empty)


def address(array: Array) -> int:
    return array.ctypes.data


def require_writable(array: Array, name: str) -> None:
    if not array.flags.writeable:
        raise ValueError(f"{name} is read-only, so results can't be read back into it")
    if 0 in array.strides and array.size and any(n > 1 and not step for n, step in axes(array)):
        raise ValueError(f"{name} is broadcast, so results can't be read back into it")


def as_bytes(array: Array) -> Array:
    return array.reshape(-1).view(np.uint8)


def require_result(out: Any, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    array = view(out, "out")
    if array.dtype != dtype:
        raise TypeError(f"out must hold {dtype}, not {array.dtype}")
    if array.shape != shape:
        raise ValueError(f"out must have the shape {shape}, not {array.shape}")
    if not (is_plain(array) and array.flags.writeable):
        raise ValueError("out must be writable, aligned and in C order")
    return array


def layout(shape: Any, dtype: DTypeLike) -> Array:
    """An array that stands for a shape and a dtype, and takes no room."""
    dtype = np.dtype(dtype)
    if dtype.hasobject or not dtype.itemsize:
        raise TypeError(f"A device can't hold {dtype}")
    lengths = rt.items(rt.one_or_more(shape), "shape", rt.size)
    item = np.zeros((), native(dtype))
    lengths += item.shape
    return np.ndarray(lengths, item.dtype, item, 0, [0] * len(lengths))


def contiguous_part(whole: Array, key: Any) -> tuple[Array, int]:
    """Returns the layout of ``whole[key]``, and the position of its first item in C order."""
    keys = [each for each in (key if isinstance(key, tuple) else (key,)) if each is not ...]
    if isinstance(key, tuple) and any(each is ... for each in key[:-1]):
        raise ValueError("A Buffer takes ... only at the end of an index")
    if not all(isinstance(each, slice) or rt.one_or_more(each) is not each for each in keys):
        raise TypeError(f"A Buffer takes integers and slices as an index, not {key!r}")
    part, first, is_run = whole[(*keys, ...)], 0, False
    for axis, each in enumerate(keys):
        length = whole.shape[axis]
        taken = range(length)[each] if isinstance(each, slice) else range(length)[each:][:1]
        if part.size and (
            (len(taken) > 1 and taken.step != 1) or (is_run and len(taken) != length)
        ):
            raise ValueError(
                f"The items at {key!r} are not one run. To copy them, index the Buffer's .block"
            )
        is_run |= len(taken) > 1
        first += taken[0] * math.prod(whole.shape[axis + 1 :]) if part.size else 0
    return part, first
