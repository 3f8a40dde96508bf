"""What a driver's compiler consists of in this process, and which settings steer it."""

from __future__ import annotations

import contextlib
import os
import re

LIBRARY = re.compile(
    r"llvm|clang|opencl|(intel|amd|p)ocl|libig(c|dfcl|drcl)|ze_intel|comgr|nvvm|ptxjit|gpucomp"
    r"|^cl\.cfg$",
    re.IGNORECASE,
)
"""Finds a part of a driver or of its compiler by the file's name."""

# Intel's GPU drivers also read hundreds of variables in camel case.
_STEERING = re.compile(
    r"(POCL|IGC|NEO|OCL|CL_CONFIG|SYCL_CONFIG|VOLCANO|CUDA|AMD|RUSTICL|CLOVER|CCC)_|[A-Z]+[a-z]"
)


def settings() -> dict[str, str]:
    """The environment variables that may change what a compiler makes."""
    return {name: os.environ[name] for name in sorted(os.environ) if _STEERING.match(name)}


def installed_files() -> list[tuple[str, int, int]]:
    """The path, size and time of each file that may belong to a started driver's compiler.

    On Linux a compiler is upgraded apart from its driver, whose version then stays the same. Some
    parts load only at the first build, so the files beside the loaded ones count too.
    """
    folders = set(filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)))
    with contextlib.suppress(FileNotFoundError), open("/proc/self/maps", "rb") as maps:
        loaded = map(os.fsdecode, set(re.findall(rb" (/.*)", maps.read())))
        folders |= {folder for folder, name in map(os.path.split, loaded) if LIBRARY.search(name)}
    found = []
    for folder in filter(lambda folder: os.access(folder, os.R_OK), folders):
        for name in filter(LIBRARY.search, os.listdir(folder) if os.path.isdir(folder) else ()):
            if os.path.exists(path := os.path.join(folder, name)):
                facts = os.stat(path)
                found.append((path, facts.st_size, facts.st_mtime_ns))
    return sorted(found)
