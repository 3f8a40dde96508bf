from kernelbind import ze

driver = ze.drivers()[0]
context, device = ze.Context(driver), driver.devices()[0]
commands = ze.CommandList(
    context, device, ze.CommandListDesc(next=[ze.MutableCommandListExpDesc()])
)
wanted = ze.MutableCommandIdExpDesc(flags=ze.MutableCommandExpFlags.GROUP_COUNT)
print("The next launch can be changed as command", commands.get_next_command_id_exp(wanted))
