import numpy as np
import pytest

from kernelbind import cl
from kernelbind.hooks.cl import mem
from kernelbind.runtime import memory_limits

SOURCE = "kernel void add(global int *x, int amount) { x[0] += amount; }"
ROWS, ROW_BYTES = 8, 4096


def row_of(whole, row):
    return whole.create_sub_buffer(cl.BufferRegion(origin=row * ROW_BYTES, size=ROW_BYTES))


@pytest.mark.executes
def test_they_may_be_dropped_while_they_and_their_buffer_have_commands(runtime):
    """PoCL 7.1 would crash if one of its threads were left to free them."""
    whole, kernel = runtime.buffer(np.zeros(ROWS * ROW_BYTES, "u1")), runtime.kernel(SOURCE, "add")
    for _ in range(100):
        for row in range(ROWS):
            kernel.set_args(row_of(whole, row) if row else whole, row + 1)
            runtime.queue.submit_nd_range_kernel(kernel, 1)
    found = runtime.read(whole, "i4").reshape(ROWS, -1)[:, 0]
    assert found.tolist() == [100 * (row + 1) for row in range(ROWS)]


def test_the_guards_know_of_one_what_the_driver_says(runtime):
    part = row_of(runtime.context.create_buffer(cl.MemFlags.READ_WRITE, 2 * ROW_BYTES), 1)
    known = mem.facts(part)
    assert (known.type, known.size, known.context) == (part.type, part.size, int(part.context))
    with pytest.raises(ValueError, match=f"has {ROW_BYTES} bytes"):
        runtime.queue.enqueue_read_buffer(part, bytearray(ROW_BYTES + 1))


def test_pyopencl_can_slice_our_buffer(runtime):
    pyopencl = pytest.importorskip("pyopencl")
    if memory_limits.may_refuse_memory():
        pytest.skip("memory is limited here, so PoCL's buffers get a flag that PyOpenCL passes on")
    whole = runtime.context.create_buffer(cl.MemFlags.READ_WRITE, 2 * ROW_BYTES)
    assert pyopencl.Buffer.from_int_ptr(int(whole))[ROW_BYTES:].size == ROW_BYTES
