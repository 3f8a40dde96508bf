from pathlib import Path

from kernelbind import ze, zet

driver = ze.drivers()[0]
context, device = ze.Context(driver), driver.devices()[0]
# The Level Zero guide shows how to make saxpy.spv.
spirv = Path("saxpy.spv").read_bytes()
desc = ze.ModuleDesc(format=ze.ModuleFormat.IL_SPIRV, input_module=spirv)
module = ze.Module(context, device, desc)
kernel = ze.Kernel(module, ze.KernelDesc(kernel_name="saxpy"))
print(zet.Kernel(kernel).get_profile_info().num_tokens)  # the same kernel, with the tools' methods
