from kernelbind import loomc

TEXT = """
kernel.def @line(%groups: index) {
  %one = index.constant 1 : index
  kernel.launch.config workgroups(%groups, %one, %one) workgroup_size(%one, %one, %one) : index
} launch() {
  kernel.return
}"""
source = loomc.Source(loomc.SourceOptions(identifier="line.loom", contents=TEXT))
module, _ = loomc.Context().module_deserialize_from_source(loomc.Workspace(), source)
print(module.serialize_to_source().contents())
