topic:
  title: The library
  summary: Its version, and the instructions that it uses.

functions:
  dnnl_version:
    summary: Get the loaded library's version.
    result: {borrowed: true}
  dnnl_get_effective_cpu_isa: Tell the best instruction set that oneDNN uses here.
  dnnl_set_max_cpu_isa: Hold oneDNN to an instruction set. It works only before any other use.

structs:
  dnnl_version_t: A library's version and threading.

enums:
  dnnl_status_t: How a call ended.
  dnnl_data_type_t: The types of elements.
  dnnl_cpu_isa_t: The instruction sets of x86 processors.
