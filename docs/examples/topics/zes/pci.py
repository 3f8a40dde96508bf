from kernelbind import zes

device = zes.drivers()[0].devices()[0]
properties = device.pci_get_properties()
print("Bus", properties.address.bus, "with", properties.max_speed.width, "lanes")
