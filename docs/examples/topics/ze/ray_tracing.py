from kernelbind import ze

device = ze.drivers()[0].devices()[0]
device.get_properties(next=[tracing := ze.RTASDeviceExtProperties()])
print(tracing.rtas_format.name, tracing.rtas_buffer_alignment, "bytes of alignment")
