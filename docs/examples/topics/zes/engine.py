from kernelbind import zes

device = zes.drivers()[0].devices()[0]
for engine in device.enum_engine_groups():
    activity = engine.get_activity()
    print(
        engine.get_properties().type.name, "busy for", activity.active_time, "microseconds so far"
    )
