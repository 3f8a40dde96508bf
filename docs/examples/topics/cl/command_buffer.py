import numpy as np

from kernelbind import cl

devices = [device for platform in cl.platforms() for device in platform.devices()]
device = [each for each in devices if "cl_khr_command_buffer" in each.extensions][-1]
context = cl.Context([device])
queue, buffer = cl.CommandQueue(context, device), context.create_buffer(cl.MemFlags.READ_WRITE, 16)
commands = cl.CommandBufferKHR([queue])
commands.command_fill_buffer_khr(buffer, np.int32(9))
commands.finalize_khr()
commands.enqueue_khr().wait()  # as often as you like
queue.enqueue_read_buffer(buffer, found := np.empty(4, np.int32))
assert (found == 9).all()
