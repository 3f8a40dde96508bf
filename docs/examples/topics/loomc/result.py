from kernelbind import loomc

source = loomc.Source(loomc.SourceOptions(identifier="broken.loom", contents="kernel.def ???"))
try:
    loomc.Context().module_deserialize_from_source(loomc.Workspace(), source)
except loomc.CompileError as failure:
    for each in failure.diagnostics:
        print(each.severity.name, each.range.start_line, each.message)
