import numpy as np

from kernelbind import cl

device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context, device)
buffer = context.create_buffer(cl.MemFlags.READ_WRITE, 16)
queue.enqueue_fill_buffer(buffer, np.float32(7))
queue.enqueue_read_buffer(buffer, found := np.empty(4, np.float32))  # this waits
assert (found == 7).all()
