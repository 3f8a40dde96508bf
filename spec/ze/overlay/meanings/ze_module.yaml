functions:
  zeModuleInspectLinkageExt:
    params:
      pInspectDesc: What to report.
      phModules: The modules to look at.
  zeModuleDynamicLink:
    params:
      phModules: The modules, whose imports are looked for among each other's exports.
  zeModuleBuildLogGetString:
    result: What the compiler or the linker said.
  zeModuleGetNativeBinary:
    result: What a ModuleDesc of the format NATIVE takes, to spare the next build.
  zeModuleGetGlobalPointer:
    params:
      pGlobalName: The variable's name in the module.
    result: The variable's memory on the device.
  zeModuleGetKernelNames:
    result: The names that KernelDesc takes.
  zeModuleGetFunctionPointer:
    params:
      pFunctionName: The function's name in the module.
    result: Its address on the device, which a kernel can call.

structs:
  ze_linkage_inspection_ext_desc_t:
    fields:
      flags: What the report lists.
  ze_module_constants_t:
    fields:
      pConstantIds: The IDs of the constants to set, in the order of their values.
  ze_module_desc_t:
    fields:
      format: What kind of code input_module is.
      pInputModule: The code.
      pBuildFlags: The compiler's options, such as -ze-opt-disable or -g. It skips those that it doesn't know.
      pConstants: Values for specialisation constants, which only SPIR-V has.
  ze_module_properties_t:
    fields:
      flags: Whether it must still be linked.
  ze_module_program_exp_desc_t:
    fields:
      pInputModules: The pieces of code to link into one module.
      pBuildFlags: The compiler's options for each piece.
      pConstants: Values for each piece's specialisation constants.

enums:
  ze_linkage_inspection_ext_flags_t:
    members:
      ZE_LINKAGE_INSPECTION_EXT_FLAG_IMPORTS: What the modules need.
      ZE_LINKAGE_INSPECTION_EXT_FLAG_UNRESOLVABLE_IMPORTS: What they need and none of them has.
      ZE_LINKAGE_INSPECTION_EXT_FLAG_EXPORTS: What they offer.
  ze_module_format_t:
    members:
      ZE_MODULE_FORMAT_IL_SPIRV: SPIR-V, which the driver compiles.
      ZE_MODULE_FORMAT_NATIVE: What get_native_binary() gave for such a device.
  ze_module_property_flags_t:
    members:
      ZE_MODULE_PROPERTY_FLAG_IMPORTS: It needs functions or variables of other modules.
