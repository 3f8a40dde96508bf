from kernelbind import zes

device = zes.drivers()[0].devices()[0]
for firmware in device.enum_firmwares():
    properties = firmware.get_properties()
    print(properties.name, properties.version)
for errors in device.enum_ras_error_sets():
    print(errors.get_properties().type.name, sum(errors.get_state(clear=False).category), "errors")
