import numpy as np

from kernelbind import cl

device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context, device)
memory = context.svm_alloc(cl.SVMMemFlags.READ_WRITE, 16)
queue.enqueue_svm_mem_fill(memory, np.int32(3))
mapping, _ = queue.enqueue_svm_map(cl.MapFlags.READ, memory)
with mapping:
    assert np.frombuffer(mapping, np.int32).tolist() == [3, 3, 3, 3]
