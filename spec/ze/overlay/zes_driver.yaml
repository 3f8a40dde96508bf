topic:
  title: Drivers
  summary: drivers() starts Sysman, and each driver lists its devices.

exports:
  zes_drivers:
    name: drivers
    module: kernelbind.hooks.ze.sysman

handles:
  zes_driver_handle_t: A driver, as Sysman sees it.

functions:
  zesInit:
    summary: Start Sysman. drivers() does this for you.
    after: [sysman.note_started()]
    params:
      flags: {default: 0, positional: true}
  zesDriverGet:
    summary: List the drivers that init() has started.
    after: [sysman.note_listed(phDrivers)]
  zesDriverGetExtensionProperties: List the driver's Sysman extensions.
  zesDriverGetExtensionFunctionAddress: Look up the address of a vendor's function by its name.
  zesDriverGetDeviceByUuidExp: Find the device for a core device's UUID, and tell whether that is a sub-device and which.
  zesDeviceEventRegister: Choose which of the device's events a listener hears of.
  zesDriverEventListen:
    summary: Wait for registered events. It returns how many devices had one, and each device's events.
    params:
      timeout: {summary: How long to wait., unit: milliseconds}
      pEvents: {len: count}
  zesDriverEventListenEx:
    summary: Like event_listen, with a 64-bit timeout.
    params:
      timeout: {default: null, summary: How long to wait., unit: milliseconds}
      pEvents: {len: count}

structs:
  zes_driver_extension_properties_t: One extension's name and version.
  zes_base_properties_t:
    summary: The head that every struct of properties starts with.
    raw_only: &head It is only the head of other structs.
  zes_base_desc_t:
    summary: The head that every descriptor starts with.
    raw_only: *head
  zes_base_state_t:
    summary: The head that every state starts with.
    raw_only: *head
  zes_base_config_t:
    summary: The head that every configuration starts with.
    raw_only: *head
  zes_base_capability_t:
    summary: The head that every struct of capabilities starts with.
    raw_only: *head

enums:
  zes_init_flags_t: Options for starting Sysman. None has a meaning yet.
  zes_event_type_flags_t: The events that a device can report.
  zes_structure_type_t:
    summary: The type tags of Sysman's structs, which the classes fill in themselves.
    members:
      ZES_STRUCTURE_TYPE_MEMORY_VENDOR_INFO_EXT_PROPERTIES: {added: true, since: "1.18", value: 0x20019}
      ZES_STRUCTURE_TYPE_INFO_LOG_EXT_PROPERTIES: {added: true, since: "1.19", value: 0x20020}
      ZES_STRUCTURE_TYPE_INFO_LOG_INSTANCE_EXT_DESC: {added: true, since: "1.19", value: 0x20021}
      ZES_STRUCTURE_TYPE_INFO_LOG_METADATA_EXT: {added: true, since: "1.19", value: 0x20022}
      ZES_STRUCTURE_TYPE_INFO_LOG_READ_STATUS_EXT: {added: true, since: "1.19", value: 0x20023}
      ZES_STRUCTURE_TYPE_PCI_CONFIG_PROPERTIES: {added: true, since: "1.20", value: 0x20024}
      ZES_STRUCTURE_TYPE_DRIVER_PCI_DEVICE_PROPERTIES: {added: true, since: "1.20", value: 0x20025}
      ZES_STRUCTURE_TYPE_DEVICE_GPU_TOPOLOGY_EXT_PROPERTIES: {added: true, since: "1.20", value: 0x20027}
      ZES_STRUCTURE_TYPE_DEVICE_SOC_UID_EXT_PROPERTIES: {added: true, since: "1.21", value: 0x20028}
      ZES_STRUCTURE_TYPE_INFO_LOG_DECODABLE_FIELD_INFO_EXT: {added: true, since: "1.21", value: 0x20029}
