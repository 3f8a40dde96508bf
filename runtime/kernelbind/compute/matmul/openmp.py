"""Finds the OpenMP runtime that oneDNN loads. matmul runs on its threads, as PyTorch does."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import os
from pathlib import Path
from typing import Any, NamedTuple

from kernelbind import dnnl

_FUNCTIONS = "GOMP_parallel", "omp_get_thread_num"
_FORKED_WITHOUT_EXEC = 0x40
_importing_pid = os.getpid()


class ThreadCounts(NamedTuple):
    workers: int
    team_size: int


SERIAL = ThreadCounts(1, 1)


@functools.cache
def _openmp() -> Any:
    """Returns oneDNN's library handle, which also finds the symbols of its dependencies."""
    dnnl.version()
    loaded = ctypes.PyDLL(dnnl.raw.library.path)
    has_openmp = all(hasattr(loaded, name) for name in _FUNCTIONS)
    return loaded if has_openmp and not _is_forked() else None


def _is_forked() -> bool:
    """In a forked child OpenMP would wait for the parent's threads, whoever started those."""
    with contextlib.suppress(OSError):
        flags = Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()[6]
        if int(flags) & _FORKED_WITHOUT_EXEC:
            return True
    return os.getpid() != _importing_pid


def functions() -> list[int]:
    """Returns the addresses of the functions with which C runs a team, or zeros without OpenMP."""
    found = (getattr(_openmp(), name, 0) for name in _FUNCTIONS)
    return [ctypes.cast(function, ctypes.c_void_p).value or 0 for function in found]


def max_threads() -> int:
    """The answer changes when PyTorch or the program sets the number of threads."""
    return 1 if (openmp := _openmp()) is None else int(openmp.omp_get_max_threads())


def thread_counts(threads: int | None) -> ThreadCounts:
    """Returns the most threads that may work, and the size of their team."""
    if (openmp := _openmp()) is None:
        return SERIAL
    default, cores = max_threads(), openmp.omp_get_num_procs()
    # More threads than cores would only wait for each other.
    workers = min(threads or default, cores)
    return ThreadCounts(workers, max(workers, min(default, cores)))
