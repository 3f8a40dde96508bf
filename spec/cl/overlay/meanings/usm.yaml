functions:
  clHostMemAllocINTEL:
    params:
      size: {summary: How much., unit: bytes}
    result: The memory, which the host can view and the context's devices can reach.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_VALUE, CL_INVALID_PROPERTY, CL_INVALID_BUFFER_SIZE]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The alignment is no power of two, or more than the device takes.
        CL_INVALID_PROPERTY: The flags don't go together, or are not for this kind of memory.
        CL_INVALID_BUFFER_SIZE: The size is more than the device's max_mem_alloc_size.
  clDeviceMemAllocINTEL:
    params:
      size: {summary: How much., unit: bytes}
    result: The memory, which only the device can reach.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE, CL_INVALID_OPERATION, CL_INVALID_VALUE, CL_INVALID_PROPERTY, CL_INVALID_BUFFER_SIZE]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The alignment is no power of two, or more than the device takes.
        CL_INVALID_DEVICE: The device is not one of the context.
        CL_INVALID_PROPERTY: The flags don't go together, or are not for this kind of memory.
        CL_INVALID_BUFFER_SIZE: The size is more than the device's max_mem_alloc_size.
  clSharedMemAllocINTEL:
    params:
      size: {summary: How much., unit: bytes}
    result: The memory, which moves to the host or the device as each uses it.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE, CL_INVALID_OPERATION, CL_INVALID_VALUE, CL_INVALID_PROPERTY, CL_INVALID_BUFFER_SIZE]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The alignment is no power of two, or more than the device takes.
        CL_INVALID_DEVICE: The device is not one of the context.
        CL_INVALID_PROPERTY: The flags don't go together, or are not for this kind of memory.
        CL_INVALID_BUFFER_SIZE: The size is more than the device's max_mem_alloc_size.
  clMemFreeINTEL:
    params:
      ptr: The whole allocation.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      prevented: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
  clMemBlockingFreeINTEL:
    params:
      ptr: The whole allocation.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      prevented: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
  clGetMemAllocInfoINTEL:
    params:
      ptr: The allocation to ask about, or a part of it.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      prevented: [CL_INVALID_CONTEXT]
  clSetKernelArgMemPointerINTEL:
    params:
      arg_value: An allocation or a part of one, or None for a null pointer.
    statuses:
      errors: [CL_INVALID_ARG_INDEX, CL_INVALID_ARG_VALUE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_OPERATION: No device of the kernel has unified shared memory.
  clEnqueueMemsetINTEL:
    params:
      value: What each byte becomes.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      causes:
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
        CL_INVALID_VALUE: size is zero, which some drivers refuse.
  clEnqueueMemFillINTEL:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      causes:
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
        CL_INVALID_VALUE: The memory is not aligned to the pattern's size, or on some drivers size is zero.
  clEnqueueMemcpyINTEL:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_COPY_OVERLAP]
      prevented: [CL_MEM_COPY_OVERLAP]
      causes:
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
        CL_INVALID_VALUE: size is zero, which some drivers refuse.
  clEnqueueMigrateMemINTEL:
    params:
      ptr: The memory to move.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      causes:
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
        CL_INVALID_VALUE: The flags are zero, or the driver lacks one.
  clEnqueueMemAdviseINTEL:
    params:
      ptr: The memory that it is about.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      causes:
        CL_INVALID_CONTEXT: An event in the wait list is of another context.

enums:
  cl_device_unified_shared_memory_capabilities_intel:
    members:
      CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL: The device can read and write it.
      CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL: It can use atomic operations on it.
      CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL: Others may use it while the device does.
      CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL: Its atomic operations hold against those others too.
  cl_mem_alloc_flags_intel:
    members:
      CL_MEM_ALLOC_WRITE_COMBINED_INTEL: Quick for the host to write in order, and slow for it to read.
      CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL: Shared memory starts on the device.
      CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL: Shared memory starts on the host.
  cl_unified_shared_memory_type_intel:
    members:
      CL_MEM_TYPE_UNKNOWN_INTEL: The driver did not allocate it.
      CL_MEM_TYPE_HOST_INTEL: It lies on the host, and devices can reach it.
      CL_MEM_TYPE_DEVICE_INTEL: It lies on a device, and the host can't reach it.
      CL_MEM_TYPE_SHARED_INTEL: It moves to whoever uses it.
  cl_mem_properties_intel:
    members:
      CL_MEM_ALLOC_FLAGS_INTEL: Its value is a set of MemAllocFlagsINTEL.
      CL_MEM_CHANNEL_INTEL: The channel of memory that it should lie in. It is a hint, and the driver says what the numbers mean.
      CL_MEM_ALLOC_BUFFER_LOCATION_INTEL: Which of the device's global memories it must lie in. The driver says what the numbers mean.
