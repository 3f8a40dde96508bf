from kernelbind import zes

device = zes.drivers()[0].devices()[0]
print(device.get_properties().model_name, device.get_state().repaired.name)
for process in device.processes_get_state():
    print("Process", process.process_id, "has", process.mem_size, "bytes")
