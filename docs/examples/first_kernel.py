"""Sums each subgroup of an array, on the first OpenCL device."""

import numpy as np

from kernelbind import cl

SOURCE = """
kernel void sums(global int *x) {
    x[get_global_id(0)] = sub_group_reduce_add(x[get_global_id(0)]);
}"""

device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context, device)
program = context.create_program_with_source(SOURCE)
program.build(options="-cl-std=CL3.0")
kernel = cl.Kernel(program, "sums")
width = kernel.max_sub_group_size_for_ndrange(device, (64,))

x = np.arange(256, dtype=np.int32)
sums = np.empty_like(x)
buffer = context.create_buffer(cl.MemFlags.COPY_HOST_PTR, host_ptr=x)
kernel.set_arg(0, buffer)
queue.enqueue_nd_range_kernel(kernel, x.shape, local_work_size=(64,))
queue.enqueue_read_buffer(buffer, sums)

assert np.array_equal(sums[::width], x.reshape(-1, width).sum(axis=1))
print(f"{device.name}: subgroups of {width} sum to {sums[::width][:4].tolist()} ...")
