from kernelbind import ze, zet

device = zet.Device(ze.drivers()[0].devices()[0])
print(
    "A debugger can attach:",
    zet.DeviceDebugPropertyFlags.ATTACH in device.get_debug_properties().flags,
)
