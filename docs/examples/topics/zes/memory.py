from kernelbind import zes

device = zes.drivers()[0].devices()[0]
for memory in device.enum_memory_modules():
    state = memory.get_state()
    print(state.free, "of", state.size, "bytes are free")
