import sys

from kernelbind import ze


def wait_for(device: ze.Device, commands: ze.CommandList, file: int) -> None:
    """`file` is the descriptor of a semaphore that Vulkan has exported."""
    origin = ze.ExternalSemaphoreFdExtDesc(fd=file)
    desc = ze.ExternalSemaphoreExtDesc(flags=ze.ExternalSemaphoreExtFlags.OPAQUE_FD, next=[origin])
    semaphore = ze.ExternalSemaphoreExt(device, desc)
    commands.append_wait_external_semaphore_ext([semaphore], [ze.ExternalSemaphoreWaitParamsExt()])


driver = ze.drivers()[0]
context, device = ze.Context(driver), driver.devices()[0]
for file in sys.argv[1:]:
    wait_for(device, context.command_list_create_immediate(device), int(file))
