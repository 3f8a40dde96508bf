from kernelbind import zes

device = zes.drivers()[0].devices()[0]
for domain in device.enum_power_domains():
    sustained, burst, peak = domain.get_limits()
    print("Limited to", sustained.power / 1000, "watts")
    print(domain.get_energy_counter().energy / 1e6, "joules so far")
