from pathlib import Path

from kernelbind import ze

driver = ze.drivers()[0]
context, device = ze.Context(driver), driver.devices()[0]
# The Level Zero guide shows how to make saxpy.spv.
spirv = Path("saxpy.spv").read_bytes()
desc = ze.ModuleDesc(format=ze.ModuleFormat.IL_SPIRV, input_module=spirv)
module = ze.Module(context, device, desc)
assert module.get_kernel_names() == ["saxpy"]
