functions:
  zesVFManagementSetVFTelemetryModeExp:
    params:
      flags: The kinds of use to switch.
  zesVFManagementSetVFTelemetrySamplingIntervalExp:
    params:
      flag: The kinds of use that it applies to.
      samplingInterval: The time from one reading to the next. Upstream states no unit.

structs:
  zes_vf_exp_properties_t:
    fields:
      address: Where the virtual function sits on the bus.
      uuid: What identifies its device.
      flags: Which kinds of use it reports.
  zes_vf_util_mem_exp_t:
    fields:
      memTypeFlags: Whether it is the device's memory, or the host's.
      free: {summary: How much is unused., unit: bytes}
      size: {summary: How much can be allocated in all., unit: bytes}
      timestamp: When it was read, by the virtual function's own clock. Upstream states no unit.
  zes_vf_util_engine_exp_t:
    fields:
      type: Which engines it is about.
      activeCounterValue: {summary: "How long they were busy so far. Between two readings, its rise over that of the other counter is the load.", unit: ticks}
      samplingCounterValue: {summary: How much time has passed so far., unit: ticks}
      timestamp: When it was read, by the virtual function's own clock. Upstream states no unit.
  zes_vf_exp_capabilities_t:
    fields:
      address: Where the virtual function sits on the bus.
      vfDeviceMemSize: {summary: Its share of the device's memory., unit: kilobytes}
      vfID: Which of the device's virtual functions it is.
  zes_vf_exp2_capabilities_t:
    fields:
      address: Where the virtual function sits on the bus.
      vfDeviceMemSize: {summary: Its share of the device's memory., unit: bytes}
      vfID: Which of the device's virtual functions it is.
  zes_vf_util_mem_exp2_t:
    fields:
      vfMemLocation: Whether it is the device's memory, or the host's.
      vfMemUtilized: {summary: How much is in use., unit: bytes}
  zes_vf_util_engine_exp2_t:
    fields:
      vfEngineType: Which engines it is about.
      activeCounterValue: {summary: "How long they were busy so far. Between two readings, its rise over that of the other counter is the load.", unit: ticks}
      samplingCounterValue: {summary: How much time has passed so far., unit: ticks}

enums:
  zes_vf_info_util_exp_flags_t:
    members:
      ZES_VF_INFO_UTIL_EXP_FLAG_INFO_MEM_CPU: Its use of the host's memory.
      ZES_VF_INFO_UTIL_EXP_FLAG_INFO_MEM_GPU: Its use of the device's memory.
      ZES_VF_INFO_UTIL_EXP_FLAG_INFO_ENGINE: Its use of the engines.
