functions:
  zeVirtualMemReserve:
    params:
      size: {summary: "How much, in whole pages.", unit: bytes}
    result: The addresses, with no memory behind them yet.
  zeVirtualMemQueryPageSize:
    params:
      size: {summary: How much you mean to reserve., unit: bytes}
    result: {summary: The page size to round that up to., unit: bytes}
  zePhysicalMemGetProperties:
    params:
      hPhysicalMem: The memory to ask about.
  zeVirtualMemMap:
    requires: The range is reserved and not mapped, and it and the offset are whole pages.
    params:
      hPhysicalMemory: The memory to put behind the addresses.
      access: Whether the pages may be read and written.
  zeVirtualMemSetAccessAttribute:
    params:
      access: Whether the pages may be read and written.
  zeVirtualMemGetAccessAttribute:
    result: What may be done with the first page, and for how many bytes that holds.

structs:
  ze_physical_mem_desc_t:
    fields:
      flags: Whether it lies on the device, as by default, or on the host.
      size: {summary: "How much, in whole pages.", unit: bytes}
  ze_physical_mem_properties_t:
    fields:
      id: A number that tells it from other physical memory.
      size: {summary: How large it is., unit: bytes}

enums:
  ze_memory_access_attribute_t:
    members:
      ZE_MEMORY_ACCESS_ATTRIBUTE_NONE: The pages can be neither read nor written.
