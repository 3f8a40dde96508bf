"""Contenders that only multiply, or only read the weights. A product must do both."""

import ctypes
import functools
import tempfile
from pathlib import Path

from support.machine import compile_library

INSTRUCTIONS = {
    "f32": ["avx512f"],
    "bf16": ["amx_bf16", "avx512_bf16"],
    "int8": ["amx_int8", "avx512_vnni"],
}


@functools.cache
def _library():
    with tempfile.TemporaryDirectory() as folder:
        source = Path(__file__).with_name("limits.c")
        return ctypes.CDLL(compile_library(source, f"{folder}/limits.so", "-O2", "-fopenmp"))


def contenders(label, m, w, threads):
    """Call it after a product, by which oneDNN has asked the system for the use of AMX."""
    flags, library = Path("/proc/cpuinfo").read_text().split(), _library()
    memory = ctypes.c_void_p(w.ctypes.data), ctypes.c_long(w.nbytes)
    found = {"reading": functools.partial(library.reading, *memory, threads)}
    if name := next((each for each in INSTRUCTIONS[label] if each in flags), None):
        found["multiplying"] = functools.partial(library[name], ctypes.c_long(m * w.size), threads)
    return found
