from kernelbind import ze

driver = ze.drivers()[0]
context, device = ze.Context(driver), driver.devices()[0]
pool = ze.EventPool(context, ze.EventPoolDesc(flags=ze.EventPoolFlags.HOST_VISIBLE, count=1))
event = ze.Event(pool)
assert event.query_status() == ze.Result.NOT_READY
commands = context.command_list_create_immediate(device)
commands.append_signal_event(event)
event.host_synchronize()
