from kernelbind import ze, zet

# Intel's driver has metrics only with ZET_ENABLE_METRICS=1 in the environment.
device = zet.Device(ze.drivers()[0].devices()[0])
for group in device.metric_group_get():
    print(group.get_properties().name, [each.get_properties().name for each in group.metric_get()])
