from kernelbind import zes

device = zes.drivers()[0].devices()[0]
for port in device.enum_fabric_ports():
    print(port.get_properties().model, port.get_state().status.name)
