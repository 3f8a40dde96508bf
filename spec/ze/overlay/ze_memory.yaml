topic:
  title: Memory
  summary: An allocation frees itself after its last use. NumPy views host and shared ones without a copy.

exports:
  Allocation:
    module: kernelbind.runtime.memory

functions:
  zeMemAllocShared:
    summary: Allocate memory that moves between the host and a device as they use it.
    guards: [work.sweep()]
    result: {allocation: {address: pptr, size: size, free: zeMemFree, viewable: true}}
    params: &allocated
      pptr: {hidden: true}
    after: [allocations.follow_views(result)]
  zeMemAllocDevice:
    summary: Allocate memory on a device, which the host reaches only by copies.
    guards: [work.sweep()]
    result: {allocation: {address: pptr, size: size, free: zeMemFree}}
    params: *allocated
  zeMemAllocHost:
    summary: Allocate host memory that the devices can reach.
    guards: [work.sweep()]
    result: {allocation: {address: pptr, size: size, free: zeMemFree, viewable: true}}
    params: *allocated
  zeMemFree:
    summary: Free an allocation now. Unlike close(), it raises InUseError if anything still uses it.
    params:
      ptr: {allocation: {free: zeMemFree, releases: true, waits: allocations.blocks()}}
  zeMemFreeExt:
    summary: Like mem_free, and with BLOCKING_FREE it first waits for the commands that use it.
    params:
      ptr: {allocation: {free: zeMemFree, releases: true, waits: allocations.blocks(pMemFreeDesc)}}
  zeMemGetAllocProperties:
    summary: Tell what kind of memory this is, and which device it is on.
    params:
      ptr: {memory: any}
  zeMemGetAddressRange: Get the address and the size of the whole allocation that this is part of.
  zeMemGetIpcHandle: Get a token by which another process can open an allocation.
  zeMemGetIpcHandleWithProperties: Like mem_get_ipc_handle, with a choice of the kind of token.
  zeMemGetIpcHandleFromFileDescriptorExp: Turn a file descriptor back into the token that it came from.
  zeMemGetFileDescriptorFromIpcHandleExp:
    summary: Get the file descriptor behind a token.
    unsafe: &token The driver trusts the token's bytes.
  zeMemPutIpcHandle:
    summary: Give back a token, and what the driver holds for it.
    unsafe: *token
  zeMemOpenIpcHandle:
    summary: Open another process's allocation.
    unsafe: *token
    result: {hook: "allocations.opened(hContext, pptr)", python: Allocation}
    params:
      flags: {default: 0}
      pptr: {hidden: true}
  zeMemCloseIpcHandle:
    summary: Close another process's allocation now, or raise InUseError.
    params:
      ptr: {allocation: {free: zeMemCloseIpcHandle, releases: true}}
  zeMemSetAtomicAccessAttributeExp: Say who may use atomic operations on shared memory.
  zeMemGetAtomicAccessAttributeExp: Tell who may use atomic operations on shared memory.
  zeContextMakeMemoryResident: Keep an allocation on a device, for kernels that reach it indirectly.
  zeContextEvictMemory: Let an allocation leave a device again.

structs:
  ze_device_mem_alloc_desc_t: How to allocate on a device.
  ze_host_mem_alloc_desc_t: How to allocate on the host.
  ze_memory_allocation_properties_t: An allocation's kind, identity and page size.
  ze_ipc_mem_handle_t: The token by which processes share an allocation.
  ze_ipc_mem_handle_type_ext_desc_t:
    summary: Which kind of token to make for an allocation.
    extends: [zeMemGetIpcHandleWithProperties, ze_device_mem_alloc_desc_t, ze_host_mem_alloc_desc_t, ze_physical_mem_desc_t]
  ze_external_memory_export_desc_t:
    summary: Asks for memory that other APIs can import.
    extends: &of_storage [ze_device_mem_alloc_desc_t, ze_host_mem_alloc_desc_t, ze_physical_mem_desc_t, ze_image_desc_t]
  ze_external_memory_import_fd_t:
    summary: Takes memory over from a file descriptor.
    extends: *of_storage
  ze_external_memory_export_fd_t:
    summary: Receives a file descriptor for exportable memory.
    extends: &of_properties [ze_memory_allocation_properties_t, ze_image_allocation_ext_properties_t, ze_physical_mem_properties_t]
  ze_external_memory_import_win32_handle_t:
    summary: Takes memory over from a Windows handle, or from its name.
    extends: *of_storage
    fields:
      handle: {unsafe: true}
      name: {unsafe: true, summary: The address of a wide string.}
  ze_external_memory_export_win32_handle_t:
    summary: Receives a Windows handle for exportable memory.
    extends: *of_properties
    fields:
      handle: {unsafe: true}
  ze_external_memmap_sysmem_ext_desc_t:
    summary: Makes a host allocation out of the program's own pages, which are kept alive.
    extends: [ze_host_mem_alloc_desc_t]
    unsafe: The allocation's size must not be more than that of these pages.
    fields:
      pSystemMemory: {len: size}
  ze_memory_compression_hints_ext_desc_t:
    summary: Whether memory should be compressed.
    extends: [ze_device_mem_alloc_desc_t, ze_host_mem_alloc_desc_t, ze_image_desc_t]
  ze_driver_memory_free_ext_properties_t:
    summary: Which ways of freeing a driver has.
    extends: [ze_driver_properties_t]
  ze_memory_free_ext_desc_t: How to free an allocation that may be in use.
  ze_relaxed_allocation_limits_ext_desc_t:
    summary: Lets an allocation pass the device's usual limit.
    extends: [ze_device_mem_alloc_desc_t, ze_host_mem_alloc_desc_t]
  ze_relaxed_allocation_limits_exp_desc_t:
    summary: The earlier form of RelaxedAllocationLimitsExtDesc.
    extends: [ze_device_mem_alloc_desc_t, ze_host_mem_alloc_desc_t]
  ze_sub_allocation_t:
    summary: One piece of an allocation that is spread over sub-devices.
    fields:
      base: {unsafe: true}
  ze_memory_sub_allocations_exp_properties_t:
    summary: Receives an allocation's pieces.
    extends: [ze_memory_allocation_properties_t]
    fields:
      pCount: {summary: "How many pieces there are, if no room was given for any."}
      pSubAllocations: {summary: As many blank pieces as should be filled in.}
  ze_ipc_phys_mem_handle_range_ext_desc_t:
    summary: Makes one token of a mapped range of virtual memory.
    added: true
    since: "1.18"
    extends: [zeMemGetIpcHandleWithProperties]
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_IPC_PHYS_MEM_HANDLE_RANGE_EXT_DESC}
      pNext: {type: const void*, role: chain}
      size: {type: size_t, valid: {nonzero: true}, unit: bytes, summary: How long the range is. All of it must be mapped.}

enums:
  ze_device_mem_alloc_flags_t: Hints on caching and placement for device memory.
  ze_host_mem_alloc_flags_t: Hints on caching and placement for host memory.
  ze_memory_type_t:
    summary: The kinds of allocation.
    members:
      # Upstream states no version here. Each has that of the first release that holds it.
      ZE_MEMORY_TYPE_HOST_IMPORTED: {since: "1.14"}
  ze_ipc_memory_flags_t: Hints on caching for another process's memory.
  ze_ipc_mem_handle_type_flags_t: The kinds of token for an allocation.
  ze_external_memory_type_flags_t: The kinds of outside memory.
  ze_memory_atomic_attr_exp_flags_t: Who may use atomic operations.
  ze_memory_compression_hints_ext_flags_t: Compressed or not.
  ze_driver_memory_free_policy_ext_flags_t: The ways of freeing memory that is in use.
  ze_relaxed_allocation_limits_ext_flags_t: The limits that can be lifted.
  ze_relaxed_allocation_limits_exp_flags_t: The earlier form of RelaxedAllocationLimitsExtFlags.
