import numpy as np

from kernelbind import cl

device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context, device)
buffer = context.create_buffer(cl.MemFlags.COPY_HOST_PTR, host_ptr=np.arange(8, dtype=np.int32))
half = buffer.create_sub_buffer(cl.BufferRegion(origin=0, size=16))
queue.enqueue_read_buffer(half, found := np.empty(4, np.int32))
assert found.tolist() == [0, 1, 2, 3]
