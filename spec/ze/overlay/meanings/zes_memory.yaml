structs:
  zes_mem_page_offline_state_exp_t:
    fields:
      memoryPageOffline: How many faulty pages were taken out of use.
      maxMemoryPageOffline: How many can be.
  zes_mem_properties_t:
    fields:
      type: The memory's technology.
      location: Whether it is the device's own, or the host's.
      physicalSize: {summary: "How much is fitted, or 0 if that is unknown.", unit: bytes}
      busWidth: {summary: "The width of its bus, or -1 if that is unknown.", unit: bits}
      numChannels: How many channels it has, or -1 if that is unknown.
  zes_mem_state_t:
    fields:
      health: How the memory is.
      free: {summary: How much is unused., unit: bytes}
      size: {summary: "How much can be allocated in all. Newer drivers don't keep this right, so prefer MemProperties.physical_size.", unit: bytes}
  zes_mem_bandwidth_t:
    fields:
      readCounter: {summary: All that was read so far. It may wrap around., unit: bytes}
      writeCounter: {summary: All that was written so far. It may wrap around., unit: bytes}
      maxBandwidth: {summary: What the memory can carry at its present clock., unit: bytes per second}
      timestamp: {summary: When it was read. Subtract only the timestamp of another reading of the same kind., unit: microseconds}
  zes_mem_ext_bandwidth_t:
    fields:
      memoryTimestampValidBits: {summary: "The width of the timestamps, which wrap around beyond that.", unit: bits}
  zes_mem_bandwidth_counter_bits_exp_properties_t:
    fields:
      validBitsCount: {summary: "The width of the counters, which wrap around beyond that.", unit: bits}

enums:
  zes_mem_loc_t:
    members:
      ZES_MEM_LOC_SYSTEM: The host's.
  zes_mem_health_t:
    members:
      ZES_MEM_HEALTH_DEGRADED: It has corrected many errors. Reset the device.
      ZES_MEM_HEALTH_CRITICAL: Some of it was taken out of use.
      ZES_MEM_HEALTH_REPLACE: It is beyond mending.
  zes_mem_type_t:
    members:
      ZES_MEM_TYPE_HBM: Stacked memory of high bandwidth, on the same package.
      ZES_MEM_TYPE_SRAM: Static memory on the chip.
      ZES_MEM_TYPE_L1: The first level of cache.
      ZES_MEM_TYPE_L3: The third level of cache.
      ZES_MEM_TYPE_GRF: The execution units' registers.
      ZES_MEM_TYPE_SLM: The local memory that a work-group shares.
