from kernelbind import ze, zer

ze.drivers()  # this initialises
context, device = zer.get_default_context(), zer.translate_identifier_to_device_handle(0)
print(device.get_properties().name, context.mem_alloc_device(1024, device).nbytes)
