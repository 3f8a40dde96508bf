"""What the lifetime model must know of CPython's collector of cycles."""

import ctypes
import sys
from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")
_untrack = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyObject_GC_UnTrack", ctypes.pythonapi))


def hidden(thing: _T) -> _T:
    """Keeps the collector from finalising ``thing``, which then ends with its last reference."""
    _untrack(thing)
    return thing


class _Probe:
    def __del__(self, count: Callable[[object], int] = sys.getrefcount) -> None:
        _counts.append(count(self))


_counts: list[int] = []
_Probe()
WHEN_UNREFERENCED = _counts[0]
"""What a finaliser counts of its object if nothing refers to it. In a cycle it counts more."""
