topic:
  title: Memory
  summary: The size, health and traffic of a device's memory.

handles:
  zes_mem_handle_t: One memory module.

functions:
  zesDeviceEnumMemoryModules: List the device's memory modules.
  zesMemoryGetProperties: Get the module's technology, size and bus.
  zesMemoryGetState: Read the module's health and free bytes.
  zesMemoryGetBandwidth: Read the bytes moved so far. Two readings give the bandwidth.

structs:
  zes_mem_properties_t: A memory module's technology, size and bus.
  zes_mem_bandwidth_counter_bits_exp_properties_t:
    summary: How wide the traffic counters are.
    extends: [zes_mem_properties_t]
  zes_mem_state_t: A memory module's health and free bytes.
  zes_mem_page_offline_state_exp_t:
    summary: How many pages have been retired, and how many can be.
    extends: [zes_mem_state_t]
  zes_mem_bandwidth_t: Bytes read and written, and the time of the reading.
  zes_mem_ext_bandwidth_t: How wide the timestamp of a bandwidth reading is.
  zes_memory_vendor_info_ext_properties_t:
    summary: Who made a memory.
    added: true
    since: "1.18"
    extends: [zes_mem_properties_t]
    fields:
      stype: {type: zes_structure_type_t, fixed: ZES_STRUCTURE_TYPE_MEMORY_VENDOR_INFO_EXT_PROPERTIES}
      pNext: {type: void*, role: chain}
      vendorId: {type: uint32_t, summary: "The maker's number, or 0 if that is unknown."}
      length: {type: uint16_t, summary: How many characters the name has.}
      vendorName: {type: "char[ZES_MEMORY_VENDOR_NAME_EXT_SIZE]", summary: "The maker's name, which is empty if it is unknown."}

enums:
  zes_mem_type_t:
    summary: The technologies of memory.
    members:
      # Upstream states no version here. Each has that of the first release that holds it.
      ZES_MEM_TYPE_GDDR4: {since: "1.3"}
      ZES_MEM_TYPE_GDDR5: {since: "1.3"}
      ZES_MEM_TYPE_GDDR5X: {since: "1.3"}
      ZES_MEM_TYPE_GDDR6: {since: "1.3"}
      ZES_MEM_TYPE_GDDR6X: {since: "1.3"}
      ZES_MEM_TYPE_GDDR7: {since: "1.3"}
      ZES_MEM_TYPE_LPDDR5X: {since: "1.16"}
  zes_mem_loc_t: Whether memory is the system's or the device's.
  zes_mem_health_t: The states of a memory's health.

constants:
  ZES_MEMORY_VENDOR_NAME_EXT_SIZE: {added: true, since: "1.18", value: 256}
