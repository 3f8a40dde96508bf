"""Kernel.copy(), against what else may happen to a kernel and its arguments."""

import ctypes
import sys
import threading

import numpy as np
import pytest

from kernelbind import compute
from kernelbind.errors import ClosedError
from support import machine
from support.spirv import compile_spirv

SOURCE = "kernel void put(global float4 *y, float4 v, int n) { y[0] = v + (float)n; }"


@pytest.fixture(params=["cl", "ze"], scope="module")
def device(request):
    found = [each for each in compute.devices() if each.api == request.param]
    return found[0] if found else machine.missing(f"a device for {request.param}")


@pytest.fixture(scope="module")
def program(device):
    return device.program(compile_spirv(SOURCE))


@pytest.mark.parametrize(
    "make",
    [
        lambda ones: ones,
        memoryview,
        lambda ones: ones.view([("v", "f4", 4)])[0],
        lambda ones: (ctypes.c_float * 4).from_buffer(ones),
        lambda ones: tuple(ones[index : index + 1].reshape(()) for index in range(4)),
    ],
)
def test_a_copy_has_values_as_they_were_set(device, program, make):
    ones, result = np.ones(4, "f4"), device.buffer(np.zeros(4, "f4"))
    kernel = (
        program.kernel("put")
        .global_size(1)
        .set_args(result, make(ones), count := np.array(1, "i4"))
    )
    ones[:], count[...] = 9, 9
    kernel.copy().dispatch()
    result.read()
    assert result.array.tolist() == [2] * 4


@pytest.mark.parametrize("closed", [lambda buffer: buffer, lambda buffer: buffer.handle])
def test_a_closed_buffer_is_refused_on_either_path_and_stays_in_a_copy(device, program, closed):
    first, second = (device.buffer(np.zeros(4, "f4")) for _ in range(2))
    kernel = program.kernel("put").global_size(1)
    for buffer in first, second, first:
        kernel.set_args(buffer, (1, 1, 1, 1), 0)
    closed(first).close()
    kernel.copy().dispatch().finish()
    with pytest.raises(ClosedError):
        kernel.set_args(first, (1, 1, 1, 1), 0)
    assert first.closed


def test_a_copy_that_races_a_close_is_whole_or_refused(device, program):
    result, interval = device.buffer(np.zeros(4, "f4")), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for turn in range(150):
            kernel = program.kernel("put").global_size(1).set_args(result, (0, 0, 0, 0), turn)
            closer = threading.Timer(0, kernel.close)
            closer.start()
            try:
                twin = kernel.copy()
            except ClosedError:
                continue
            finally:
                closer.join()
            twin.dispatch()
            result.read()
            assert result.array[0] == turn
    finally:
        sys.setswitchinterval(interval)
