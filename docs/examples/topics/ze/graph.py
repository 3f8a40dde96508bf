import numpy as np

from kernelbind import ze

driver = ze.drivers()[0]
context, device = ze.Context(driver), driver.devices()[0]
commands, memory = context.command_list_create_immediate(device), context.mem_alloc_host(16)
commands.begin_graph_capture_ext()
commands.append_memory_fill(memory, np.int32(7))  # recorded, and not run
runnable = commands.end_graph_capture_ext().instantiate_ext()
commands.append_graph_ext(runnable)  # as often as you like
commands.host_synchronize()
