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
  ze_structure_type_t: The type tags of the core's structs, which the classes fill in themselves.
