import numpy as np

from kernelbind import ze

driver = ze.drivers()[0]
context, device = ze.Context(driver), driver.devices()[0]
commands = context.command_list_create_immediate(device)  # it runs what is appended at once
memory = context.mem_alloc_host(16)
commands.append_memory_fill(memory, np.int32(7))
commands.host_synchronize()
assert np.frombuffer(memory, np.int32).tolist() == [7, 7, 7, 7]
