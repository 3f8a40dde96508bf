from kernelbind import dnnl

version = dnnl.version()
print(version.major, version.minor, dnnl.get_effective_cpu_isa().name)
