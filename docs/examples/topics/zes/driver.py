from kernelbind import zes

for driver in zes.drivers():
    print([device.get_properties().model_name for device in driver.devices()])
