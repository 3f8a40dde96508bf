functions:
  zeCommandListAppendMemoryRangesBarrier:
    params:
      pRanges: The memory whose earlier writes later commands must see.
  zeCommandListReset:
    requires: No queue is still running the list.
  zeCommandListAppendWriteGlobalTimestamp:
    params:
      dstptr: Gets the device's clock as 8 bytes, in ticks. Its address is a multiple of 8.
  zeCommandListHostSynchronize:
    requires: The list is immediate.
  zeCommandListGetOrdinal:
    result: The position of its queue group.
  zeCommandListImmediateGetIndex:
    requires: The list is immediate.
    result: Which of its group's engines it uses.
  zeCommandListIsImmediate:
    result: True if it runs each command as it is appended.
  zeCommandListImmediateGetFlags:
    requires: The list is immediate.
  zeCommandListImmediateGetMode:
    requires: The list is immediate.
  zeCommandListImmediateGetPriority:
    requires: The list is immediate.
  zeCommandListCreateCloneExp:
    requires: The list was created with EXP_CLONEABLE, and its recording is closed.
  zeCommandListAppendMemAdvise:
    params:
      advice: How the memory will be used.
  zeCommandListAppendHostFunction:
    params:
      pfnHostFunction: What to call. It should be quick, and wait for nothing.
  zeCommandListAppendLaunchKernel:
    requires: The kernel has all its arguments, and a group size.
  zeCommandListAppendLaunchKernelWithParameters:
    requires: The kernel has all its arguments, and a group size.
  zeCommandListAppendLaunchKernelWithArguments:
    params:
      groupSizes: The work-items of a group in each dimension.
  zeCommandListAppendLaunchCooperativeKernel:
    requires: The list's queue group has COOPERATIVE_KERNELS, and there are no more groups than the kernel's suggest_max_cooperative_group_count().
  zeCommandListAppendLaunchKernelIndirect:
    requires: The kernel has all its arguments, and a group size.
  zeCommandListAppendLaunchMultipleKernelsIndirect:
    params:
      phKernels: The kernels, with their arguments set.

structs:
  ze_command_list_desc_t:
    fields:
      commandQueueGroupOrdinal: The position of the queue group that will run it, in Device.get_command_queue_group_properties().
      flags: How it orders and optimises its commands. With none the driver decides.
  ze_copy_region_t:
    fields:
      originX: {summary: Where the box starts within a row., unit: bytes}
      originY: Its first row, from 0.
      originZ: Its first slice, from 0.
      width: {summary: The length of each of its rows., unit: bytes}
      height: How many rows it has.
      depth: How many slices it has. Zero makes it a flat copy.
  ze_command_list_append_launch_kernel_param_cooperative_desc_t:
    fields:
      isCooperative: Whether all groups run at once, so that they can wait for each other.
  ze_group_count_t:
    fields:
      groupCountX: How many groups there are along x.
      groupCountY: How many groups there are along y.
      groupCountZ: How many groups there are along z.
  ze_group_size_t:
    fields:
      groupSizeX: The work-items of a group along x.
      groupSizeY: The work-items of a group along y.
      groupSizeZ: The work-items of a group along z.

enums:
  ze_command_list_flags_t:
    members:
      ZE_COMMAND_LIST_FLAG_RELAXED_ORDERING: Commands between two barriers may change places, which makes closing slower.
      ZE_COMMAND_LIST_FLAG_MAXIMIZE_THROUGHPUT: Spend more time on closing and submitting, so that it runs faster.
      ZE_COMMAND_LIST_FLAG_EXPLICIT_ONLY: Keep it on one engine, and never spread it over sub-devices.
      ZE_COMMAND_LIST_FLAG_IN_ORDER: Each command waits for the one before, with no event needed.
      ZE_COMMAND_LIST_FLAG_EXP_CLONEABLE: It can be cloned once its recording is closed.
      ZE_COMMAND_LIST_FLAG_COPY_OFFLOAD_HINT: Copies may move to a copy engine.
  ze_memory_advice_t:
    members:
      ZE_MEMORY_ADVICE_SET_READ_MOSTLY: It will seldom be written, so each user may keep a copy.
      ZE_MEMORY_ADVICE_CLEAR_READ_MOSTLY: Takes back SET_READ_MOSTLY.
      ZE_MEMORY_ADVICE_SET_PREFERRED_LOCATION: It should stay on this device.
      ZE_MEMORY_ADVICE_CLEAR_PREFERRED_LOCATION: Takes back SET_PREFERRED_LOCATION.
      ZE_MEMORY_ADVICE_SET_NON_ATOMIC_MOSTLY: It will seldom get atomic operations.
      ZE_MEMORY_ADVICE_CLEAR_NON_ATOMIC_MOSTLY: Takes back SET_NON_ATOMIC_MOSTLY.
      ZE_MEMORY_ADVICE_BIAS_CACHED: Let it go through the device's caches.
      ZE_MEMORY_ADVICE_BIAS_UNCACHED: Keep it out of the device's caches.
      ZE_MEMORY_ADVICE_SET_SYSTEM_MEMORY_PREFERRED_LOCATION: It should stay on the host.
      ZE_MEMORY_ADVICE_CLEAR_SYSTEM_MEMORY_PREFERRED_LOCATION: Takes back SET_SYSTEM_MEMORY_PREFERRED_LOCATION.
