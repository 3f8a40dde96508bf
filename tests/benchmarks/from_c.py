"""Compiles calls.c and opencl.c, and makes contenders of their functions."""

import ctypes
import functools
import tempfile
from pathlib import Path

import numpy as np

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.runtime.cdata import ffi
from support.machine import compile_library

SOURCE = """
kernel void five(global const float *x, global const float *y, global float *z, float a, int n) {
    if (get_global_id(0) < n) z[get_global_id(0)] = a * x[get_global_id(0)] + y[get_global_id(0)];
}"""
FUNCTIONS = """SetKernelArg EnqueueNDRangeKernel CreateBuffer EnqueueWriteBuffer EnqueueReadBuffer
EnqueueMapBuffer EnqueueUnmapMemObject EnqueueMarker WaitForEvents Flush Finish ReleaseEvent
ReleaseMemObject GetDeviceInfo SetKernelArgSVMPointer CreateSubBuffer"""


@functools.cache
def _library(name):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(__file__).with_name(f"{name}.c")
        return ctypes.CDLL(compile_library(source, f"{folder}/{name}.so", "-O2"))


def address(thing):
    if isinstance(thing, np.ndarray):
        return thing.ctypes.data
    return rt.address(thing) if isinstance(thing, ffi.CData) else int(thing)


def _words(things):
    return (ctypes.c_void_p * len(things))(*map(address, things))


def repeated(name, *pointers, library="calls"):
    function, array = _library(library)[name], _words(pointers)

    def run(count, held=pointers):
        assert function(ctypes.c_long(count), array) == 0

    return run


def on_opencl(name, *pointers):
    functions = [getattr(cl.raw.lib, f"cl{each}") for each in FUNCTIONS.split()]
    _library("opencl").use_functions(_words(functions))
    return repeated(name, *pointers, library="opencl")
