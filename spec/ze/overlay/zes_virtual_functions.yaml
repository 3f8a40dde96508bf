topic:
  title: Virtual functions
  summary: What each virtual machine's share of a device uses.

handles:
  zes_vf_handle_t:
    summary: One virtual function of a device.
    prefix: zesVFManagement

functions:
  zesDeviceEnumActiveVFExp: The earlier form of enum_enabled_vf_exp.
  zesDeviceEnumEnabledVFExp: List the device's enabled virtual functions.
  zesVFManagementGetVFPropertiesExp: Get the function's address and identity.
  zesVFManagementGetVFMemoryUtilizationExp: The earlier form of get_vf_memory_utilization_exp2.
  zesVFManagementGetVFEngineUtilizationExp: The earlier form of get_vf_engine_utilization_exp2.
  zesVFManagementSetVFTelemetryModeExp: Switch the measuring of some kinds of use.
  zesVFManagementSetVFTelemetrySamplingIntervalExp: Set how often some kinds of use are measured.
  zesVFManagementGetVFCapabilitiesExp: The earlier form of get_vf_capabilities_exp2.
  zesVFManagementGetVFMemoryUtilizationExp2: List how much of each memory the function uses.
  zesVFManagementGetVFEngineUtilizationExp2: List how busy the function keeps each engine.
  zesVFManagementGetVFCapabilitiesExp2: Get the function's address, ID and share of memory.

structs:
  zes_vf_exp_properties_t: A virtual function's address and identity.
  zes_vf_util_mem_exp_t: The earlier form of VFUtilMemExp2.
  zes_vf_util_engine_exp_t: The earlier form of VFUtilEngineExp2.
  zes_vf_exp_capabilities_t: The earlier form of VFExp2Capabilities.
  zes_vf_exp2_capabilities_t: A virtual function's address, ID and share of memory.
  zes_vf_util_mem_exp2_t: How much of one memory a virtual function uses.
  zes_vf_util_engine_exp2_t: How busy a virtual function keeps one engine.

enums:
  zes_vf_info_mem_type_exp_flags_t: The kinds of memory.
  zes_vf_info_util_exp_flags_t: The kinds of use that can be measured.
