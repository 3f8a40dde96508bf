"""Uses one buffer from kernelbind and from PyOpenCL, with no copy between them."""

import numpy as np
import pyopencl

from kernelbind import cl, compute

device = compute.open_device("cl")
numbers = device.buffer(np.arange(8, dtype=np.int32))
twice = device.program("kernel void twice(global int *x) { x[get_global_id(0)] *= 2; }")

# int() gives the C handle. Each side holds a reference of its own.
queue = pyopencl.CommandQueue.from_int_ptr(int(device.queue))
shared = pyopencl.Buffer.from_int_ptr(int(numbers.handle))
pyopencl.enqueue_copy(queue, shared, np.full(8, 21, np.int32))
twice.kernel("twice")(numbers, global_size=8)
numbers.read()

# And the other way.
theirs = pyopencl.Buffer(queue.context, pyopencl.mem_flags.READ_WRITE, 32)
device.queue.enqueue_copy_buffer(numbers.handle, cl.Mem.from_address(theirs.int_ptr))
found = np.empty(8, np.int32)
pyopencl.enqueue_copy(queue, found, theirs)

assert (found == 42).all() and (numbers.array == 42).all()
print(found.tolist())
