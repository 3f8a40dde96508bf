functions:
  zeContextMakeMemoryResident:
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The driver does not know the memory.
  zeMemAllocShared:
    params:
      size: {summary: "How much, up to the device's max_mem_alloc_size.", unit: bytes}
    result: The memory, which moves to the host or the device as each uses it.
  zeMemAllocDevice:
    params:
      size: {summary: "How much, up to the device's max_mem_alloc_size.", unit: bytes}
    result: The memory, which only the device can reach.
  zeMemAllocHost:
    params:
      size: {summary: "How much, up to the device's max_mem_alloc_size.", unit: bytes}
    result: The memory, which the host can view and all of the context's devices can reach.
  zeMemGetAllocProperties:
    result: What kind of memory it is, and its device, if it has one.
  zeMemGetAddressRange:
    result: The address at which the whole allocation starts, and its size in bytes.
  zeMemGetIpcHandleFromFileDescriptorExp:
    params:
      handle: The open file that stands for the memory.
  zeMemGetFileDescriptorFromIpcHandleExp:
    result: The open file that stands for the memory.
  zeMemPutIpcHandle:
    params:
      handle: What get_ipc_handle() gave, and no process will open any more.
  zeMemOpenIpcHandle:
    params:
      handle: What the other process exported.
      flags: Whether the device should cache it.
    result: The other process's memory.
  zeMemSetAtomicAccessAttributeExp:
    params:
      attr: Who may use atomic operations on it.
  zeMemFreeExt:
    params:
      pMemFreeDesc: What to do about commands that still use it.

structs:
  ze_ipc_mem_handle_t:
    fields:
      data: Opaque bytes, to be sent to the other process as they are.
  ze_external_memmap_sysmem_ext_desc_t:
    fields:
      pSystemMemory: The host memory to take over. It must start at a page.
  ze_ipc_mem_handle_type_ext_desc_t:
    fields:
      typeFlags: How far away the other process may be.
  ze_device_mem_alloc_desc_t:
    fields:
      flags: Hints on caching and on where it first lies.
      ordinal: Which memory to take it from, by its position in Device.get_memory_properties().
  ze_host_mem_alloc_desc_t:
    fields:
      flags: Hints on caching and on where it first lies.
  ze_memory_allocation_properties_t:
    fields:
      type: Whether it is host, device or shared memory.
      id: A number that tells this allocation from others.
      pageSize: {summary: The size of its pages., unit: bytes}
  ze_external_memory_export_desc_t:
    fields:
      flags: The kinds of outside handle that it will be given as.
  ze_external_memory_import_fd_t:
    fields:
      flags: Which kind of outside handle it is.
      fd: The open file that stands for the memory.
  ze_external_memory_export_fd_t:
    fields:
      flags: Which kind of outside handle it is.
      fd: Gets the open file that stands for the memory.
  ze_external_memory_import_win32_handle_t:
    fields:
      flags: Which kind of outside handle it is.
      handle: The Windows handle that stands for the memory.
  ze_external_memory_export_win32_handle_t:
    fields:
      flags: Which kind of outside handle it is.
      handle: Gets the Windows handle that stands for the memory.
  ze_memory_compression_hints_ext_desc_t:
    fields:
      flags: Whether the device should compress it.
  ze_driver_memory_free_ext_properties_t:
    fields:
      freePolicies: The ways in which the driver can free memory that is in use.
  ze_memory_free_ext_desc_t:
    fields:
      freePolicy: Whether to wait for its commands, or to free it later. With none it goes at once.
  ze_relaxed_allocation_limits_ext_desc_t:
    fields:
      flags: Which of the device's limits the allocation may pass.
  ze_relaxed_allocation_limits_exp_desc_t:
    fields:
      flags: Which of the device's limits the allocation may pass.
  ze_sub_allocation_t:
    fields:
      base: The address at which the part starts.
      size: {summary: Its length., unit: bytes}

enums:
  ze_external_memory_type_flags_t:
    members:
      ZE_EXTERNAL_MEMORY_TYPE_FLAG_OPAQUE_FD: An open file that only the same driver understands.
      ZE_EXTERNAL_MEMORY_TYPE_FLAG_DMA_BUF: An open file by which Linux's drivers share memory.
      ZE_EXTERNAL_MEMORY_TYPE_FLAG_OPAQUE_WIN32: A Windows handle that only the same driver understands.
      ZE_EXTERNAL_MEMORY_TYPE_FLAG_OPAQUE_WIN32_KMT: The same, as an older system-wide handle.
      ZE_EXTERNAL_MEMORY_TYPE_FLAG_D3D11_TEXTURE: A shared texture of Direct3D 10 or 11.
      ZE_EXTERNAL_MEMORY_TYPE_FLAG_D3D11_TEXTURE_KMT: The same, as an older system-wide handle.
      ZE_EXTERNAL_MEMORY_TYPE_FLAG_D3D12_HEAP: A shared heap of Direct3D 12.
      ZE_EXTERNAL_MEMORY_TYPE_FLAG_D3D12_RESOURCE: A shared resource of Direct3D 12.
  ze_ipc_mem_handle_type_flags_t:
    members:
      ZE_IPC_MEM_HANDLE_TYPE_FLAG_DEFAULT: It uses the same device.
      ZE_IPC_MEM_HANDLE_TYPE_FLAG_FABRIC_ACCESSIBLE: It may be anywhere on the fabric.
  ze_device_mem_alloc_flags_t:
    members:
      ZE_DEVICE_MEM_ALLOC_FLAG_BIAS_CACHED: Let it go through the device's caches.
      ZE_DEVICE_MEM_ALLOC_FLAG_BIAS_UNCACHED: Keep it out of the device's caches.
      ZE_DEVICE_MEM_ALLOC_FLAG_BIAS_INITIAL_PLACEMENT: Shared memory starts on the device.
  ze_host_mem_alloc_flags_t:
    members:
      ZE_HOST_MEM_ALLOC_FLAG_BIAS_CACHED: Let it go through the host's caches.
      ZE_HOST_MEM_ALLOC_FLAG_BIAS_UNCACHED: Keep it out of the host's caches.
      ZE_HOST_MEM_ALLOC_FLAG_BIAS_WRITE_COMBINED: Quick for the host to write in order, and slow for it to read.
      ZE_HOST_MEM_ALLOC_FLAG_BIAS_INITIAL_PLACEMENT: Shared memory starts on the host.
      ZE_HOST_MEM_ALLOC_FLAG_MEM_READ_ONLY: Devices only read it. It excludes BIAS_WRITE_COMBINED.
  ze_memory_type_t:
    members:
      ZE_MEMORY_TYPE_UNKNOWN: The driver did not allocate it.
      ZE_MEMORY_TYPE_HOST: It lies on the host, and devices can reach it.
      ZE_MEMORY_TYPE_DEVICE: It lies on a device, and the host can't reach it.
      ZE_MEMORY_TYPE_SHARED: It moves to whoever uses it.
      ZE_MEMORY_TYPE_HOST_IMPORTED: The process's own memory, which the driver has taken over.
  ze_ipc_memory_flags_t:
    members:
      ZE_IPC_MEMORY_FLAG_BIAS_CACHED: Let it go through the device's caches.
      ZE_IPC_MEMORY_FLAG_BIAS_UNCACHED: Keep it out of the device's caches.
  ze_memory_atomic_attr_exp_flags_t:
    members:
      ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_NO_ATOMICS: Nobody uses any.
      ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_NO_HOST_ATOMICS: The host uses none.
      ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_HOST_ATOMICS: The host may use them.
      ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_NO_DEVICE_ATOMICS: The device uses none.
      ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_DEVICE_ATOMICS: The device may use them.
      ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_NO_SYSTEM_ATOMICS: The two never use them at the same time.
      ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_SYSTEM_ATOMICS: The two may use them at the same time, if the device has CONCURRENT_ATOMIC.
  ze_driver_memory_free_policy_ext_flags_t:
    members:
      ZE_DRIVER_MEMORY_FREE_POLICY_EXT_FLAG_BLOCKING_FREE: Wait for its commands first.
      ZE_DRIVER_MEMORY_FREE_POLICY_EXT_FLAG_DEFER_FREE: Return at once, and let the driver free it when they are done.
  ze_relaxed_allocation_limits_ext_flags_t:
    members:
      ZE_RELAXED_ALLOCATION_LIMITS_EXT_FLAG_MAX_SIZE: It may be larger than max_mem_alloc_size.
  ze_relaxed_allocation_limits_exp_flags_t:
    members:
      ZE_RELAXED_ALLOCATION_LIMITS_EXP_FLAG_MAX_SIZE: It may be larger than max_mem_alloc_size.
