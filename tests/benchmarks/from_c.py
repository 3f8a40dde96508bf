"""Compiles calls.c, and makes contenders of its functions."""

import ctypes
import functools
import tempfile
from pathlib import Path

from kernelbind import runtime as rt
from kernelbind.runtime.cdata import ffi
from support.machine import compile_library

SOURCE = """
kernel void five(global const float *x, global const float *y, global float *z, float a, int n) {
    if (get_global_id(0) < n) z[get_global_id(0)] = a * x[get_global_id(0)] + y[get_global_id(0)];
}"""


@functools.cache
def _library():
    with tempfile.TemporaryDirectory() as folder:
        source = Path(__file__).with_name("calls.c")
        return ctypes.CDLL(compile_library(source, f"{folder}/calls.so", "-O2"))


def address(thing):
    return rt.address(thing) if isinstance(thing, ffi.CData) else int(thing)


def repeated(name, *pointers):
    function, array = _library()[name], (ctypes.c_void_p * len(pointers))(*map(address, pointers))

    def run(count, held=pointers):
        assert function(ctypes.c_long(count), array) == 0

    return run
