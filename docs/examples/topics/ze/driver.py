from kernelbind import ze

for driver in ze.drivers():
    print(
        driver.get_api_version().name, [device.get_properties().name for device in driver.devices()]
    )
