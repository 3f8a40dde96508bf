from kernelbind import zes

device = zes.drivers()[0].devices()[0]
for domain in device.enum_overclock_domains():
    properties = domain.get_domain_properties()
    print(properties.domain_type.name, "has", properties.number_of_vf_points, "points on its curve")
