from kernelbind import loomc

TEXT = """
kernel.def @line(%groups: index) {
  %one = index.constant 1 : index
  kernel.launch.config workgroups(%groups, %one, %one) workgroup_size(%one, %one, %one) : index
} launch() {
  kernel.return
}"""
targets, workspace = loomc.TargetEnvironment(), loomc.Workspace()
with_targets = loomc.ContextTargetOptions(target_environment=targets)
context = loomc.Context(loomc.ContextOptions(next=[with_targets]))
passes, _ = context.pass_program_create_from_target_pipeline()
source = loomc.Source(loomc.SourceOptions(identifier="line.loom", contents=TEXT))
module, _ = context.module_deserialize_from_source(workspace, source)
assert loomc.Compiler(context).compile_module(workspace, passes, module).succeeded()
