topic:
  title: Virtual memory
  summary: Reserve addresses first, and put physical memory behind them later.

handles:
  ze_physical_mem_handle_t: Memory that has no address until it is mapped.

functions:
  zeVirtualMemReserve:
    summary: Reserve a range of addresses.
    unsafe: Nothing checks that a range is mapped when a command uses it.
    result: {allocation: {address: pptr, size: size, free: zeVirtualMemFree}}
    params:
      pStart: {unsafe: true, summary: Where the range should start.}
      # No GPU has more addresses, and Intel's driver ends the process well before 64 bits.
      size: &addressable {valid: {maximum: 0x100000000000000}}
      pptr: {hidden: true}
    after: [allocations.note_reserved(result)]
  zeVirtualMemFree:
    summary: Unmap a reserved range and give it back now, or raise InUseError.
    params:
      ptr: {check: allocations.unmap_all, allocation: {free: zeVirtualMemFree, releases: true}}
  zeVirtualMemQueryPageSize:
    summary: Tell the page size to which a range of this size must be aligned.
    params: {size: *addressable}
  zePhysicalMemCreate: Allocate memory to map later.
  zePhysicalMemDestroy: Free physical memory.
  zePhysicalMemGetProperties: Get the identity and the size of physical memory.
  zeVirtualMemMap:
    summary: Put physical memory behind a reserved range, which keeps it alive.
    after: ["allocations.note_mapped(ptr, size, hPhysicalMemory)"]
    params:
      ptr: &reserved {allocation: {free: zeVirtualMemFree}}
      offset: {default: 0, summary: Where to start in the physical memory., unit: bytes}
  zeVirtualMemUnmap:
    summary: Take the physical memory away from a range.
    after: ["allocations.note_unmapped(ptr, size)"]
    params: {ptr: *reserved}
  zeVirtualMemSetAccessAttribute:
    summary: Make a range readable, writable or neither.
    params: {ptr: *reserved}
  zeVirtualMemGetAccessAttribute:
    summary: Tell how a range may be accessed, and for how many bytes that holds.
    params: {ptr: *reserved}

structs:
  ze_physical_mem_desc_t:
    summary: The size and the place of physical memory.
    fields: {size: *addressable}
  ze_physical_mem_properties_t: The identity and the size of physical memory.

enums:
  ze_memory_access_attribute_t: How pages may be accessed.
  ze_physical_mem_flags_t:
    summary: Where physical memory lies.
    members:
      # Upstream states no version here. Each has that of the first release that holds it.
      ZE_PHYSICAL_MEM_FLAG_ALLOCATE_ON_DEVICE: {since: "1.11"}
      ZE_PHYSICAL_MEM_FLAG_ALLOCATE_ON_HOST: {since: "1.11"}
