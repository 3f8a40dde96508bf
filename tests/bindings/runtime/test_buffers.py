import array
import ctypes
import mmap

import ml_dtypes
import numpy as np
import pytest

from kernelbind import runtime as rt


@pytest.mark.parametrize(
    "memory",
    [
        bytearray(8),
        array.array("i", [0, 0]),
        np.zeros((2, 1), np.float32),
        np.zeros(4, ml_dtypes.bfloat16),
        np.zeros(1, [("Odd", "i4"), ("b", "f4")]),
        (ctypes.c_int * 2)(),
        mmap.mmap(-1, 8),
    ],
    ids=lambda memory: type(memory).__name__,
)
def test_any_buffer_is_lent_without_a_copy(memory):
    span = rt.writable(memory, "x")
    span.pointer[7] = b"\x2a"
    assert span.nbytes == 8
    assert rt.contents(rt.readable(memory, "x"))[7] == 42


@pytest.mark.parametrize(
    ("memory", "error", "message"),
    [
        (b"abc", ValueError, "x is read-only"),
        (np.zeros((2, 3)).T, ValueError, "x must be contiguous"),
        (np.zeros(8, ml_dtypes.bfloat16)[::2], ValueError, "x must be contiguous"),
        (np.zeros(2, ">i4"), ValueError, "x must be in this machine's byte order"),
        (np.zeros(2, object), TypeError, "x holds Python objects"),
        ([1, 2], TypeError, "x must be a buffer"),
    ],
)
def test_what_c_cannot_write_is_refused_by_name(memory, error, message):
    with pytest.raises(error, match=message):
        rt.writable(memory, "x")


def test_a_lent_bytearray_cannot_move():
    memory = bytearray(4)
    span = rt.readable(memory, "x")
    with pytest.raises(BufferError):
        memory.extend(bytes(4096))
    del span
    memory.extend(b"!")


def test_a_short_buffer_is_named():
    with pytest.raises(ValueError, match="target has 3 bytes, but this call needs 4"):
        rt.byte_count(None, "size", source=rt.readable(b"1234", ""), target=rt.readable(b"123", ""))
