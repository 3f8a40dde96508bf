"""Times a kernel by the device's own clock."""

from kernelbind import cl

SOURCE = (
    "kernel void roots(global float *x) { x[get_global_id(0)] = sqrt((float)get_global_id(0)); }"
)

device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context, device, cl.CommandQueueProperties.PROFILING_ENABLE)
program = context.create_program_with_source(SOURCE)
program.build()
kernel = cl.Kernel(program, "roots")
kernel.set_arg(0, context.create_buffer(cl.MemFlags.READ_WRITE, 4 * 10**6))

event = queue.enqueue_nd_range_kernel(kernel, (10**6,))
event.wait()  # the times exist once the command has completed
nanoseconds = event.profiling_command_end - event.profiling_command_start
assert nanoseconds > 0
print(f"A million square roots took {nanoseconds / 1e6:.3f} ms")
