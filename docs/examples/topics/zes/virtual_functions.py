from kernelbind import zes

device = zes.drivers()[0].devices()[0]
for function in device.enum_enabled_vf_exp():
    capabilities = function.get_vf_capabilities_exp2()
    print(capabilities.vf_id, "has", capabilities.vf_device_mem_size, "bytes")
