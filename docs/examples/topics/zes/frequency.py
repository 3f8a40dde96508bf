from kernelbind import zes

device = zes.drivers()[0].devices()[0]
for domain in device.enum_frequency_domains():
    limits = domain.get_range()
    print(domain.get_state().actual, "MHz, held between", limits.min, "and", limits.max)
