import numpy as np

from kernelbind import ze

driver = ze.drivers()[0]
context, device = ze.Context(driver), driver.devices()[0]
memory = context.mem_alloc_shared(1024, device=device)
np.frombuffer(memory, np.float32)[:] = 1
properties, _ = context.mem_get_alloc_properties(memory)
assert properties.type == ze.MemoryType.SHARED
