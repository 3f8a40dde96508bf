topic:
  title: Drivers
  summary: A driver serves one family of devices. drivers() starts the loader and lists them.

exports:
  drivers:
    module: kernelbind.hooks.ze.drivers

handles:
  ze_driver_handle_t: One installed driver, with its devices.

functions:
  zeInit:
    summary: Start the drivers the way that loaders before 1.10 need. drivers() does this for you.
    params:
      flags: {default: 0, positional: true}
  zeDriverGet: List the drivers that init() has started.
  zeInitDrivers: Start the drivers of the given kinds, and list them.
  zeDriverGetApiVersion: Tell which version of Level Zero the driver implements.
  zeDriverGetProperties: Get the driver's identity and version.
  zeDriverGetIpcProperties: Tell what the driver can share with other processes.
  zeDriverGetExtensionProperties: List the driver's extensions.
  zeDriverGetExtensionFunctionAddress: Look up the address of a vendor's function by its name.
  zeDriverGetLastErrorDescription: Get the driver's words on this thread's last failure.
  zeDriverGetDefaultContext: Get the context that the driver keeps for all of its devices.

structs:
  ze_init_driver_type_desc_t:
    summary: Which kinds of driver to start.
    fields:
      flags: {summary: "All 32 bits ask for every kind, also those to come.", valid: {any_value: true}}
  ze_driver_uuid_t: The bytes that identify a driver's build.
  ze_driver_properties_t: A driver's identity and version.
  ze_driver_ipc_properties_t: What a driver can share with other processes.
  ze_driver_extension_properties_t: One extension's name and version.
  ze_driver_ddi_handles_ext_properties_t:
    summary: Whether the driver's handles carry their own dispatch tables.
    extends: [ze_driver_properties_t]
  ze_uuid_t: Sixteen bytes that identify something.
  ze_base_cb_params_t:
    summary: The head that the parameters of every callback start with.
    raw_only: &head It is only the head of other structs.
  ze_base_properties_t:
    summary: The head that every struct of properties starts with.
    raw_only: *head
  ze_base_desc_t:
    summary: The head that every descriptor starts with.
    raw_only: *head
  ze_init_driver_app_version_ext_desc_t:
    summary: Tells the drivers which version the program understands.
    added: true
    since: "1.18"
    extends: [ze_init_driver_type_desc_t]
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_INIT_DRIVER_APP_VERSION_EXT_DESC}
      pNext: {type: const void*, role: chain}
      apiVersionHint: {type: ze_api_version_t, valid: {any_value: true}, summary: The newest version that it can handle.}
  ze_init_driver_properties_ext_desc_t:
    summary: Options for drivers that have not started yet.
    added: true
    since: "1.20"
    extends: [ze_init_driver_type_desc_t]
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_INIT_DRIVER_PROPERTIES_EXT_DESC}
      pNext: {type: const void*, role: chain}
      flags: {type: ze_init_driver_properties_ext_flags_t, summary: What to favour. Give at most one.}

enums:
  ze_init_flags_t: Which kinds of device init() starts drivers for. Zero means all.
  ze_init_driver_type_flags_t: The kinds of driver.
  ze_api_version_t: The versions of Level Zero, with the major number in the upper 16 bits.
  ze_ipc_property_flags_t: The kinds of object that can be shared between processes.
  ze_driver_ddi_handle_ext_flags_t: Whether handles carry dispatch tables.
  ze_result_t:
    summary: How a call ended.
    members:
      # Upstream states no version here. Each has that of the first release that holds it.
      ZE_RESULT_WARNING_ACTION_REQUIRED: {since: "1.4"}
  ze_structure_type_t:
    summary: The type tags of the core's structs, which the classes fill in themselves.
    members:
      ZE_STRUCTURE_TYPE_DEVICE_NPU_PROPERTIES_EXT: {added: true, since: "1.18", value: 0x20049}
      ZE_STRUCTURE_TYPE_INIT_DRIVER_APP_VERSION_EXT_DESC: {added: true, since: "1.18", value: 0x2004a}
      ZE_STRUCTURE_TYPE_IPC_PHYS_MEM_HANDLE_RANGE_EXT_DESC: {added: true, since: "1.18", value: 0x2004b}
      ZE_STRUCTURE_TYPE_COMMAND_QUEUE_QOS_EXT_DESC: {added: true, since: "1.19", value: 0x2004c}
      ZE_STRUCTURE_TYPE_COMMAND_QUEUE_QOS_EXT_PROPERTIES: {added: true, since: "1.19", value: 0x2004d}
      ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_LIST_EXT_PROPERTIES: {added: true, since: "1.20", value: 0x2004e}
      ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_LIST_EXT_DESC: {added: true, since: "1.20", value: 0x2004f}
      ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_ID_EXT_DESC: {added: true, since: "1.20", value: 0x20050}
      ZE_STRUCTURE_TYPE_MUTABLE_COMMANDS_EXT_DESC: {added: true, since: "1.20", value: 0x20051}
      ZE_STRUCTURE_TYPE_MUTABLE_KERNEL_ARGUMENT_EXT_DESC: {added: true, since: "1.20", value: 0x20052}
      ZE_STRUCTURE_TYPE_MUTABLE_GROUP_COUNT_EXT_DESC: {added: true, since: "1.20", value: 0x20053}
      ZE_STRUCTURE_TYPE_MUTABLE_GROUP_SIZE_EXT_DESC: {added: true, since: "1.20", value: 0x20054}
      ZE_STRUCTURE_TYPE_MUTABLE_GLOBAL_OFFSET_EXT_DESC: {added: true, since: "1.20", value: 0x20055}
      ZE_STRUCTURE_TYPE_MUTABLE_GRAPH_ARGUMENT_EXT_DESC: {added: true, since: "1.20", value: 0x20056}
      ZE_STRUCTURE_TYPE_INIT_DRIVER_PROPERTIES_EXT_DESC: {added: true, since: "1.20", value: 0x20058}
      ZE_STRUCTURE_TYPE_COMMAND_VISIT_EXT_DESC: {added: true, since: "1.20", value: 0x20059}
      ZE_STRUCTURE_TYPE_CONCRETE_VISITOR_EXT_DESC: {added: true, since: "1.20", value: 0x2005a}
  ze_init_driver_properties_ext_flags_t:
    summary: Whether a driver favours memory or speed.
    added: true
    since: "1.20"
    type: uint32_t
    flags: true
    closed: true
    members:
      ZE_INIT_DRIVER_PROPERTIES_EXT_FLAG_OPTIMIZE_MEMORY: {value: 1, summary: "Use less memory, even if that is slower."}
      ZE_INIT_DRIVER_PROPERTIES_EXT_FLAG_OPTIMIZE_PERFORMANCE: {value: 2, summary: "Run faster, even if that takes more memory."}

typedefs:
  ze_init_driver_properties_ext_flag_t: {added: true, since: "1.20", type: ze_init_driver_properties_ext_flags_t}
