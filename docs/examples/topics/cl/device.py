from kernelbind import cl

device = cl.platforms()[0].devices()[0]
print(device.name, device.type.name)
print(device.max_compute_units, "compute units at", device.max_clock_frequency, "MHz")
print(device.global_mem_size / 2**30, "GiB")
