"""Multiplies an array by a number, on the first OpenCL device."""

import numpy as np

from kernelbind import cl

SOURCE = "kernel void scale(global float *x, float a) { x[get_global_id(0)] *= a; }"

# A platform is an installed driver. A context holds the programs and the memory of its devices.
device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context, device)

program = context.create_program_with_source(SOURCE)
program.build()
kernel = cl.Kernel(program, "scale")

x = np.arange(256, dtype=np.float32)
buffer = context.create_buffer(cl.MemFlags.READ_WRITE, x.nbytes)
queue.enqueue_write_buffer(buffer, x)
kernel.set_args(buffer, 2.0)
queue.enqueue_nd_range_kernel(kernel, x.shape)  # one work-item for each item of x
queue.enqueue_read_buffer(buffer, x)  # waits for the kernel, and then copies

print(x[:4], "on", device.name)  # prints [0. 2. 4. 6.]
