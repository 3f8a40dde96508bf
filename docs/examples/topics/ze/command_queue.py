import numpy as np

from kernelbind import ze

driver = ze.drivers()[0]
context, device = ze.Context(driver), driver.devices()[0]
commands, memory = ze.CommandList(context, device), context.mem_alloc_host(16)
commands.append_memory_fill(memory, np.int32(7))
commands.close_recording()
queue = ze.CommandQueue(context, device)
queue.execute_command_lists([commands], fence := ze.Fence(queue))
fence.host_synchronize()
assert np.frombuffer(memory, np.int32).tolist() == [7, 7, 7, 7]
