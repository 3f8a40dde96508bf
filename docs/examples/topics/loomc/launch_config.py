from kernelbind import compute, loomc

TEXT = """
kernel.def @line(%groups: index) {
  %one = index.constant 1 : index
  kernel.launch.config workgroups(%groups, %one, %one) workgroup_size(%one, %one, %one) : index
} launch() {
  kernel.return
}"""
config = compute.LoomKernel(TEXT, "line", target="amdgpu:gfx1100").launch_config(5)
assert isinstance(config, loomc.LaunchConfig) and tuple(config.workgroup_count) == (5, 1, 1)
