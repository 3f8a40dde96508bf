import numpy as np

from kernelbind import cl

device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context, device)
source = "kernel void fill(global int *x, int value) { x[get_global_id(0)] = value; }"
(program := context.create_program_with_source(source)).build()
kernel, buffer = cl.Kernel(program, "fill"), context.create_buffer(cl.MemFlags.READ_WRITE, 16)
kernel.set_arg(0, buffer)
kernel.set_arg(1, 5)
queue.enqueue_nd_range_kernel(kernel, (4,))
queue.enqueue_read_buffer(buffer, found := np.empty(4, np.int32))
assert (found == 5).all()
