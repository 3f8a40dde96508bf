topic:
  title: Modules
  summary: A module is SPIR-V, native code or OpenCL C, compiled for one device.

handles:
  ze_module_handle_t:
    summary: Compiled code for one device.
    accessors:
      build_log: {hook: modules.build_log, python: str, summary: What the compiler said when the module was created.}
  ze_module_build_log_handle_t: What a compiler or a linker said.

functions:
  zeModuleCreate:
    summary: Compile a module. If that fails, the exception carries the log.
    log: modules.failure_log(phBuildLog, hContext)
    after: ["modules.note_created(phModule, desc, phBuildLog)", "pointer_probe.learn(phModule, hContext, hDevice, desc)"]
    params:
      desc: {convert: "modules.describe(hContext, desc)", python: ze_module_desc_t}
  zeModuleDestroy: Destroy a module.
  zeModuleDynamicLink:
    summary: Resolve the modules' imports from each other's exports. They then keep each other alive.
    log: modules.failure_log(phLinkLog, phModules)
    after: [modules.note_linked(phModules)]
  zeModuleInspectLinkageExt: List the modules' imports and exports, as a log.
  zeModuleBuildLogDestroy: Destroy a log.
  zeModuleBuildLogGetString: Get the log's text.
  zeModuleGetNativeBinary: Get the compiled code, from which the module can be created again quickly.
  zeModuleGetGlobalPointer:
    summary: Get the memory of one of the module's global variables.
    result: {allocation: {address: pptr, size: pSize}}
    params:
      pSize: {hidden: true}
      pptr: {hidden: true}
  zeModuleGetKernelNames: List the names of the module's kernels.
  zeModuleGetProperties: Tell whether the module has imports.
  zeModuleGetFunctionPointer: Get a function's address on the device.
  zeModuleGetDeviceHandle:
    summary: Get the device that the module was built for.
    added: true
    since: "1.18"
    returns: ze_result_t
    params:
      hModule: ze_module_handle_t
      phDevice: {type: ze_device_handle_t*, dir: out, summary: The device.}

structs:
  ze_module_constants_t:
    summary: Values for a module's specialization constants.
    fields:
      pConstantValues: {as: const void**, memory: any, summary: "One NumPy scalar or other buffer for each ID, of the constant's type."}
  ze_module_desc_t: The code of a module, and how to compile it.
  ze_module_properties_t: Whether a module has imports.
  ze_module_program_exp_desc_t:
    summary: Several SPIR-V modules to link into one, in place of input_module.
    extends: [ze_module_desc_t]
    fields:
      pInputModules: {lengths: inputSizes}
  ze_linkage_inspection_ext_desc_t: Which symbols to list.

enums:
  ze_module_format_t:
    summary: The forms of a module's code.
    members:
      ZE_MODULE_FORMAT_OCLC: {added: true, value: 3, summary: "OpenCL C in UTF-8, which Intel's recent GPU drivers compile. The specification lacks it."}
  ze_module_property_flags_t: Traits of a module.
  ze_linkage_inspection_ext_flags_t: The kinds of symbol.
