import numpy as np

from kernelbind import ze

with ze.Context(ze.drivers()[0]) as context:
    memory = context.mem_alloc_host(1024)
np.frombuffer(memory, np.float32)[:] = 1  # the memory keeps its context alive
