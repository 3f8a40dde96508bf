from kernelbind import cl

for platform in cl.platforms():
    print(platform.name, platform.version, [device.name for device in platform.devices()])
