import numpy as np

from kernelbind import cl

devices = [device for platform in cl.platforms() for device in platform.devices()]
device = next(each for each in devices if "cl_intel_unified_shared_memory" in each.extensions)
context = cl.Context([device])
memory = context.shared_mem_alloc_intel(device, 16)
cl.CommandQueue(context, device).enqueue_mem_fill_intel(memory, np.int32(3)).wait()
assert np.frombuffer(memory, np.int32).tolist() == [3, 3, 3, 3]
