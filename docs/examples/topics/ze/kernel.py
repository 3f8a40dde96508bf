from pathlib import Path

from kernelbind import ze

driver = ze.drivers()[0]
context, device = ze.Context(driver), driver.devices()[0]
# The Level Zero guide shows how to make saxpy.spv.
spirv = Path("saxpy.spv").read_bytes()
desc = ze.ModuleDesc(format=ze.ModuleFormat.IL_SPIRV, input_module=spirv)
module = ze.Module(context, device, desc)
kernel = ze.Kernel(module, ze.KernelDesc(kernel_name="saxpy"))
kernel.set_group_size(*kernel.suggest_group_size(1024, 1, 1))
kernel.set_argument_value(2, 2.0)  # checked against the SPIR-V
print(kernel.get_name(), "takes", kernel.get_properties().num_kernel_args, "arguments")
