"""The threads of a product: those of the OpenMP that oneDNN loads, which PyTorch uses too."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import os
from pathlib import Path
from typing import Any

from kernelbind import dnnl

_FUNCTIONS = "GOMP_parallel", "omp_get_thread_num"
_FORKED_WITHOUT_EXEC = 0x40
_importer = os.getpid()


@functools.cache
def _openmp() -> Any:
    """A library's handle also finds the symbols of those that it has loaded."""
    dnnl.version()
    loaded = ctypes.PyDLL(dnnl.raw.library.path)
    return (
        loaded if all(hasattr(loaded, name) for name in _FUNCTIONS) and not _is_forked() else None
    )


def _is_forked() -> bool:
    """OpenMP would wait there for its parent's threads, which another library may have started."""
    with contextlib.suppress(OSError):
        flags = Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()[6]
        if int(flags) & _FORKED_WITHOUT_EXEC:
            return True
    return os.getpid() != _importer


def functions() -> list[int]:
    """Returns the addresses by which C starts a team, or zeros."""
    found = (getattr(_openmp(), name, 0) for name in _FUNCTIONS)
    return [ctypes.cast(function, ctypes.c_void_p).value or 0 for function in found]


def usual_size() -> int:
    """It changes when PyTorch or the program sets the number of threads."""
    return 1 if (openmp := _openmp()) is None else int(openmp.omp_get_max_threads())


def sizes(threads: int | None) -> tuple[int, int]:
    """Returns the most threads that may work, and the size of their team."""
    if (openmp := _openmp()) is None:
        return 1, 1
    usual = usual_size()
    cores = openmp.omp_get_num_procs()
    # More threads than cores would only wait for each other.
    workers = min(threads or usual, cores)
    return workers, max(workers, min(usual, cores))
