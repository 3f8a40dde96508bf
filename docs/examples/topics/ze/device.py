from kernelbind import ze

device = ze.drivers()[0].devices()[0]
properties = device.get_properties()
print(properties.name, "at", properties.core_clock_rate, "MHz")
for memory in device.get_memory_properties():
    print(memory.name, memory.total_size / 2**30, "GiB")
