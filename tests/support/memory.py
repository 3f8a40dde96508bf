"""Helpers for tests of lifetimes and extents."""

import ctypes
import gc
import mmap
import sys
import time

import numpy as np


def churn():
    """Collects garbage and overwrites freed memory, so that a dangling pointer shows."""
    gc.collect()
    return [bytearray(b"\xa5" * size) for size in range(8, 4096, 24)]


def eventually(condition, seconds=20):
    """Drivers deliver callbacks on their own threads, a little later."""
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.002)
    return bool(condition())


def _forbid_page(start):
    size = ctypes.c_size_t(mmap.PAGESIZE)
    if sys.platform == "win32":
        no_access, before = 1, ctypes.c_uint32()
        assert ctypes.windll.kernel32.VirtualProtect(start, size, no_access, ctypes.byref(before))
    else:
        assert ctypes.CDLL(None).mprotect(start, size, 0) == 0


def at_page_end(array):
    """Returns a copy whose last byte is followed by a page that faults."""
    room = -(-max(array.nbytes, 1) // mmap.PAGESIZE) * mmap.PAGESIZE
    pages = mmap.mmap(-1, room + mmap.PAGESIZE)
    fence = np.frombuffer(pages, np.uint8).ctypes.data + room
    _forbid_page(ctypes.c_void_p(fence))
    copy = np.frombuffer(pages, array.dtype, array.size, room - array.nbytes).reshape(array.shape)
    copy[...] = array
    return copy


def placed(values, misalignment):
    memory = np.zeros(values.nbytes + 256, "u1")
    start = (misalignment - memory.ctypes.data) % 128
    array = memory[start : start + values.nbytes].view(values.dtype)
    array[:] = values
    return array
