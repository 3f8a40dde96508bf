from kernelbind import ze, zet

device = zet.Device(ze.drivers()[0].devices()[0])
for programmable in device.metric_programmable_get_exp():
    properties = programmable.get_properties_exp()
    print(properties.name, "has", properties.parameter_count, "parameters")
