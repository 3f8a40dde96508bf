from kernelbind import zes

device = zes.drivers()[0].devices()[0]
for sensor in device.enum_temperature_sensors():
    print(sensor.get_properties().type.name, sensor.get_state(), "degrees Celsius")
for fan in device.enum_fans():
    print(fan.get_state(zes.FanSpeedUnits.RPM), "revolutions per minute")
