functions:
  zeDeviceReserveCacheExt:
    params:
      cacheLevel: Which cache. Zero means the last level.
      cacheReservationSize: {summary: How much of it. Zero gives back what was set aside., unit: bytes}
  zeDeviceSetCacheAdviceExt:
    params:
      cacheRegion: Which part of the cache the memory should use.
  zeDeviceCanAccessPeer:
    result: True if this device's kernels can reach the other's memory.
  zeDeviceGetGlobalTimestamps:
    result: The host's time in nanoseconds, and the device's in ticks, at one moment.
  zeDeviceGetAggregatedCopyOffloadIncrementValue:
    result: What to give as the increment_value of an event that counts copies.
  zeDeviceGetCounterBasedEventMaxValue:
    result: The highest completion_value that an event can have.
  zeDeviceGetRuntimeRequirements:
    result: What they need of a device, as text for validate_runtime_requirements().
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The driver can't tell the needs of that kind of object.
  zeDeviceGetRuntimeRequirementsKey:
    result: The name under which to store this device's requirements.
  zeDeviceValidateRuntimeRequirements:
    params:
      pRequirements: What get_runtime_requirements() gave, perhaps on another machine.

structs:
  ze_device_p2p_bandwidth_exp_properties_t:
    fields:
      logicalBandwidth: What all routes between the two devices carry together, by design, in bandwidth_unit.
      physicalBandwidth: What their direct links carry together, by design, in bandwidth_unit.
      bandwidthUnit: What the two bandwidths count.
      logicalLatency: The mean delay over all routes, by design, in latency_unit.
      physicalLatency: The mean delay over the direct links, by design, in latency_unit.
      latencyUnit: What the two latencies count.
  ze_copy_bandwidth_exp_properties_t:
    fields:
      copyBandwidth: How fast this kind of engine copies, by design, in copy_bandwidth_unit.
      copyBandwidthUnit: What the bandwidth counts.
  ze_device_cache_line_size_ext_t:
    fields:
      cacheLineSize: {summary: The length of one line of the cache., unit: bytes}
  ze_cache_reservation_ext_desc_t:
    fields:
      maxCacheReservationSize: {summary: The most of the cache that can be set aside., unit: bytes}
  ze_device_uuid_t:
    fields:
      id: The identifier's 16 bytes.
  ze_device_properties_t:
    fields:
      type: Whether it is a GPU, an NPU or something else.
      vendorId: Its maker's PCI ID, such as 0x8086.
      deviceId: Its model's PCI ID.
      flags: Whether it is integrated, is a sub-device, corrects memory errors and pages on demand.
      subdeviceId: Which part of its device it is. It means nothing without the SUBDEVICE flag.
      coreClockRate: {summary: How fast its cores run., unit: MHz}
      maxMemAllocSize: {summary: The largest single allocation., unit: bytes}
      maxHardwareContexts: How many contexts the hardware can keep apart.
      maxCommandQueuePriority: The rank of its most urgent queues. Greater is more urgent.
      numThreadsPerEU: The most hardware threads on one execution unit.
      physicalEUSimdWidth: How many lanes an execution unit works on at once.
      numEUsPerSubslice: The most execution units in one sub-slice.
      numSubslicesPerSlice: The most sub-slices in one slice.
      numSlices: The most slices, its largest blocks of execution units.
      timestampValidBits: {summary: "The width of its global timestamps, which wrap around beyond that.", unit: bits}
      kernelTimestampValidBits: {summary: "The width of its kernel timestamps, which wrap around beyond that.", unit: bits}
      uuid: What tells it from every other device and sub-device.
      name: What the driver calls it.
  ze_device_thread_t:
    fields:
      slice: Which slice, from 0. 0xFFFFFFFF means all.
      subslice: Which sub-slice of that slice. 0xFFFFFFFF means all.
      eu: Which execution unit of that sub-slice. 0xFFFFFFFF means all.
      thread: Which thread of that unit. 0xFFFFFFFF means all.
  ze_device_compute_properties_t:
    fields:
      maxTotalGroupSize: The most work-items in one group, over all three dimensions.
      maxGroupSizeX: The most work-items of a group along x.
      maxGroupSizeY: The most work-items of a group along y.
      maxGroupSizeZ: The most work-items of a group along z.
      maxGroupCountX: The most groups of a launch along x.
      maxGroupCountY: The most groups of a launch along y.
      maxGroupCountZ: The most groups of a launch along z.
      maxSharedLocalMemory: {summary: The local memory that one group may use., unit: bytes}
      subGroupSizes: The numbers of work-items that a subgroup can have.
  ze_device_compute_dotproduct_ext_properties_t:
    fields:
      dp_caps: Which dot-product instructions it has.
      dpv4_input_types: What its vector dot product takes.
      dpv4_output_types: What its vector dot product gives.
      dpas_input_types: What its systolic dot product takes.
      dpas_output_types: What its systolic dot product gives.
      bdpas_input_types: What its block-scaled systolic dot product takes.
      bdpas_output_types: What its block-scaled systolic dot product gives.
  ze_native_kernel_uuid_t:
    fields:
      id: The identifier's 16 bytes.
  ze_device_module_properties_t:
    fields:
      spirvVersionSupported: The newest SPIR-V that it takes, with the major number in the upper 16 bits. Zero means none.
      flags: Which optional types and operations its kernels may use.
      fp16flags: What its 16-bit floats can do.
      fp32flags: What its 32-bit floats can do.
      fp64flags: What its 64-bit floats can do.
      maxArgumentsSize: {summary: The room for all of a kernel's arguments., unit: bytes}
      printfBufferSize: {summary: The room for what a launch prints., unit: bytes}
      nativeKernelSupported: Stands for its format of native binaries. A saved binary suits it only if this is unchanged.
  ze_command_queue_group_properties_t:
    fields:
      flags: Which kinds of command the group runs.
      maxMemoryFillPatternSize: {summary: The longest pattern of a fill., unit: bytes}
      numQueues: How many engines it has.
  ze_device_memory_properties_t:
    fields:
      flags: None is in use yet.
      maxClockRate: {summary: How fast the memory runs at most., unit: MHz}
      maxBusWidth: {summary: The width of its bus., unit: bits}
      totalSize: {summary: How much of it the device can use., unit: bytes}
      name: What the driver calls it, such as HBM or DDR.
  ze_device_memory_access_properties_t:
    fields:
      hostAllocCapabilities: What the device can do with host allocations.
      deviceAllocCapabilities: What it can do with its own allocations.
      sharedSingleDeviceAllocCapabilities: What it can do with memory that it shares with the host alone.
      sharedCrossDeviceAllocCapabilities: What it can do with memory that it shares with other devices too.
      sharedSystemAllocCapabilities: What it can do with the process's ordinary memory.
  ze_device_cache_properties_t:
    fields:
      flags: Whether a program can steer the cache.
      cacheSize: {summary: The size of one such cache., unit: bytes}
  ze_device_image_properties_t:
    fields:
      maxImageDims1D: {summary: "The longest side of a 1D image, or 0 if it has none.", unit: pixels}
      maxImageDims2D: {summary: "The longest side of a 2D image, or 0 if it has none.", unit: pixels}
      maxImageDims3D: {summary: "The longest side of a 3D image, or 0 if it has none.", unit: pixels}
      maxImageBufferSize: {summary: "The largest image over a buffer, or 0 if it has none.", unit: bytes}
      maxImageArraySlices: The most images in an array, or 0 if it has no arrays.
      maxSamplers: The most samplers that one kernel may use.
      maxReadImageArgs: The most images that one kernel may read.
      maxWriteImageArgs: The most images that one kernel may write.
  ze_device_external_memory_properties_t:
    fields:
      memoryAllocationImportTypes: The kinds of outside handle that can become an allocation.
      memoryAllocationExportTypes: The kinds of outside handle that an allocation can be given as.
      imageImportTypes: The kinds of outside handle that can become an image.
      imageExportTypes: The kinds of outside handle that an image can be given as.
  ze_device_p2p_properties_t:
    fields:
      flags: What this device can do with the other's memory.
  ze_device_event_properties_t:
    fields:
      flags: Which features its counter-based events have.
  ze_runtime_requirements_module_desc_t:
    fields:
      requirementsSrc: The module to describe.
  ze_runtime_requirements_graph_desc_t:
    fields:
      requirementsSrc: The graph to describe.
  ze_validate_runtime_requirements_output_t:
    fields:
      result: Whether this device suits them.
  ze_device_luid_ext_t:
    fields:
      id: The identifier's 8 bytes.
  ze_device_luid_ext_properties_t:
    fields:
      luid: What Windows knows the device's adapter by.
      nodeMask: One bit, which tells the device from others on that adapter.
  ze_device_vector_width_properties_ext_t:
    fields:
      vector_width_size: The SIMD width that the other fields are about.
      preferred_vector_width_char: {summary: The vector length to prefer for char., unit: lanes}
      preferred_vector_width_short: {summary: The vector length to prefer for short., unit: lanes}
      preferred_vector_width_int: {summary: The vector length to prefer for int., unit: lanes}
      preferred_vector_width_long: {summary: The vector length to prefer for long., unit: lanes}
      preferred_vector_width_float: {summary: The vector length to prefer for float., unit: lanes}
      preferred_vector_width_double: {summary: The vector length to prefer for double., unit: lanes}
      preferred_vector_width_half: {summary: The vector length to prefer for half., unit: lanes}
      native_vector_width_char: {summary: The hardware's own vector length for char., unit: lanes}
      native_vector_width_short: {summary: The hardware's own vector length for short., unit: lanes}
      native_vector_width_int: {summary: The hardware's own vector length for int., unit: lanes}
      native_vector_width_long: {summary: The hardware's own vector length for long., unit: lanes}
      native_vector_width_float: {summary: The hardware's own vector length for float., unit: lanes}
      native_vector_width_double: {summary: The hardware's own vector length for double., unit: lanes}
      native_vector_width_half: {summary: The hardware's own vector length for half., unit: lanes}
  ze_device_ip_version_ext_t:
    fields:
      ipVersion: Its hardware generation, in the vendor's own code. Later devices have greater numbers.
  ze_device_usablemem_size_ext_properties_t:
    fields:
      currUsableMemSize: {summary: What could be allocated a moment ago. Other processes change it., unit: bytes}
  ze_eu_count_ext_t:
    fields:
      numTotalEUs: How many execution units it really has.
  ze_float_atomic_ext_properties_t:
    fields:
      fp16Flags: Its atomic operations on 16-bit floats.
      fp32Flags: Its atomic operations on 32-bit floats.
      fp64Flags: Its atomic operations on 64-bit floats.
  ze_device_memory_ext_properties_t:
    fields:
      type: The memory's technology.
      physicalSize: {summary: "How much is fitted, or 0 if that is unknown.", unit: bytes}
      readBandwidth: How fast it is read, by design, in bandwidth_unit.
      writeBandwidth: How fast it is written, by design, in bandwidth_unit.
      bandwidthUnit: What the two bandwidths count.
  ze_pci_address_ext_t:
    fields:
      domain: The first number of a PCI address such as 0000:03:00.0.
      bus: The second number of a PCI address such as 0000:03:00.0.
      device: The third number of a PCI address such as 0000:03:00.0.
      function: The fourth number of a PCI address such as 0000:03:00.0.
  ze_pci_speed_ext_t:
    fields:
      genVersion: Which generation of PCIe, or -1 if that is unknown.
      width: How many lanes, or -1 if that is unknown.
      maxBandwidth: {summary: "What all lanes carry at best, or -1 if that is unknown.", unit: bytes per second}
  ze_pci_ext_properties_t:
    fields:
      address: Where the device sits on the bus.
      maxSpeed: The best link that it can make.
  ze_device_readonly_memory_ext_properties_t:
    fields:
      readonlyCapability: What happens to writes to a virtual page that is marked read-only.

enums:
  ze_cache_ext_region_t:
    members:
      ZE_CACHE_EXT_REGION_ZE_CACHE_REGION_DEFAULT: An older name of DEFAULT.
      ZE_CACHE_EXT_REGION_ZE_CACHE_RESERVE_REGION: An older name of RESERVED.
      ZE_CACHE_EXT_REGION_ZE_CACHE_NON_RESERVED_REGION: An older name of NON_RESERVED.
      ZE_CACHE_EXT_REGION_DEFAULT: The driver chooses.
      ZE_CACHE_EXT_REGION_RESERVED: The part that was set aside.
      ZE_CACHE_EXT_REGION_NON_RESERVED: The rest.
  ze_latency_unit_t:
    members:
      ZE_LATENCY_UNIT_CLOCK: Clock cycles.
      ZE_LATENCY_UNIT_HOP: Multiples of the quickest link's delay.
  ze_device_type_t:
    members:
      ZE_DEVICE_TYPE_MCA: An accelerator that only copies memory.
      ZE_DEVICE_TYPE_VPU: A neural processor, or NPU.
  ze_device_property_flags_t:
    members:
      ZE_DEVICE_PROPERTY_FLAG_INTEGRATED: It is on the host's chip, and uses its memory.
      ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE: It is a part of a larger device.
      ZE_DEVICE_PROPERTY_FLAG_ECC: Its memory corrects errors.
      ZE_DEVICE_PROPERTY_FLAG_ONDEMANDPAGING: It fetches a page when a kernel first touches it.
  ze_device_dp_capability_flags_t:
    members:
      ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_NON_SYSTOLIC_DPA4_SIMD_ALL: Dot products of four bytes, in the vector units.
      ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_DPAS_SIMD8: Matrix units that are 8 lanes wide.
      ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_DPAS_SIMD16: Matrix units that are 16 lanes wide.
      ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_BDPAS_SIMD16: Matrix units of 16 lanes that scale each block.
      ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_DPAS_DEPTH4: Matrix units that add up 4 steps at once.
      ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_DPAS_DEPTH8: Matrix units that add up 8 steps at once.
      ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_BDPAS_DEPTH8: Block-scaling matrix units that add up 8 steps at once.
      ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_OUTPUT_MATRIX_ROWCOUNT_UPTO8: A result has 1 to 8 rows.
      ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_OUTPUT_MATRIX_ROWCOUNT_FIXED8: A result has exactly 8 rows.
  ze_device_module_flags_t:
    members:
      ZE_DEVICE_MODULE_FLAG_FP16: Kernels may use half.
      ZE_DEVICE_MODULE_FLAG_FP64: Kernels may use double.
      ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS: Kernels may use atomic operations on 64-bit integers.
      ZE_DEVICE_MODULE_FLAG_DP4A: One instruction multiplies four pairs of bytes, and adds them up.
  ze_device_fp_flags_t:
    members:
      ZE_DEVICE_FP_FLAG_DENORM: Tiny values are not flushed to zero.
      ZE_DEVICE_FP_FLAG_INF_NAN: It has infinities and NaN.
      ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST: It can round to the nearest value, and to the even one on a tie.
      ZE_DEVICE_FP_FLAG_ROUND_TO_INF: It can round up, and down.
      ZE_DEVICE_FP_FLAG_FMA: It can multiply and add with one rounding.
      ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT: Quotients and square roots can be exact to the last bit.
      ZE_DEVICE_FP_FLAG_SOFT_FLOAT: The arithmetic is emulated.
  ze_command_queue_group_property_flags_t:
    members:
      ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE: It runs kernels.
      ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY: It copies and fills memory.
      ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COOPERATIVE_KERNELS: It runs kernels whose groups wait for each other.
      ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_METRICS: It runs metric queries.
  ze_device_memory_property_flags_t:
    members:
      ZE_DEVICE_MEMORY_PROPERTY_FLAG_TBD: A placeholder, with no effect.
  ze_memory_access_cap_flags_t:
    members:
      ZE_MEMORY_ACCESS_CAP_FLAG_RW: The device can read and write it.
      ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC: It can use atomic operations on it.
      ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT: Others may use it while the device does.
      ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT_ATOMIC: Its atomic operations hold against those others too.
  ze_device_cache_property_flags_t:
    members:
      ZE_DEVICE_CACHE_PROPERTY_FLAG_USER_CONTROL: A kernel can choose how it is split between local memory and data.
  ze_device_p2p_property_flags_t:
    members:
      ZE_DEVICE_P2P_PROPERTY_FLAG_ACCESS: It can read and write the other's memory.
      ZE_DEVICE_P2P_PROPERTY_FLAG_ATOMICS: It can use atomic operations there.
  ze_device_event_properties_flags_t:
    members:
      ZE_DEVICE_EVENT_PROPERTIES_FLAG_COUNTER_BASED_EXTERNAL_AGGREGATE_STORAGE: Several signals can add up in a counter of yours.
      ZE_DEVICE_EVENT_PROPERTIES_FLAG_COUNTER_BASED_IPC: They can be shared between processes.
      ZE_DEVICE_EVENT_PROPERTIES_FLAG_COUNTER_BASED_EXTERNAL_SYNC_ALLOCATION: They can watch a counter of yours.
      ZE_DEVICE_EVENT_PROPERTIES_FLAG_COUNTER_BASED_EXTERNAL_INTERRUPT_WAIT: They can wait for an outside interrupt.
  ze_validate_runtime_requirements_result_t:
    members:
      ZE_VALIDATE_RUNTIME_REQUIREMENTS_RESULT_NOT_APPLICABLE: They are for another kind of device.
      ZE_VALIDATE_RUNTIME_REQUIREMENTS_RESULT_REQUIREMENTS_MET: It runs as well as it can.
      ZE_VALIDATE_RUNTIME_REQUIREMENTS_RESULT_REQUIREMENTS_MET_RECOMPILATION_ADVISABLE: It runs, but a new build would do better.
      ZE_VALIDATE_RUNTIME_REQUIREMENTS_RESULT_REQUIREMENTS_NOT_MET: It must be built again.
  ze_device_fp_atomic_ext_flags_t:
    members:
      ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_LOAD_STORE: Reading, writing and swapping, in global memory.
      ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_ADD: Adding and subtracting, in global memory.
      ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_MIN_MAX: Taking the lesser or the greater, in global memory.
      ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_LOAD_STORE: Reading, writing and swapping, in local memory.
      ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_ADD: Adding and subtracting, in local memory.
      ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_MIN_MAX: Taking the lesser or the greater, in local memory.
  ze_device_readonly_memory_capability_t:
    members:
      ZE_DEVICE_READONLY_MEMORY_CAPABILITY_NONE: They go through.
      ZE_DEVICE_READONLY_MEMORY_CAPABILITY_HINT: They may go through.
      ZE_DEVICE_READONLY_MEMORY_CAPABILITY_ENFORCED: They fault.
  ze_device_input_data_type_flags_t:
    members:
      ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_TF32_PACK1_PER_SIMD_LANE: Floats with 8 bits of exponent and 10 of fraction, one to a lane.
      ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_FP8_PACK4_PER_SIMD_LANE: Floats with 4 bits of exponent and 3 of fraction, four to a lane.
      ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_BF8_PACK4_PER_SIMD_LANE: Floats with 5 bits of exponent and 2 of fraction, four to a lane.
      ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_E2M1_PACK8_PER_SIMD_LANE: Floats with 2 bits of exponent and 1 of fraction, eight to a lane.
      ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_E3M0_PACK8_PER_SIMD_LANE: Floats with 3 bits of exponent and no fraction, eight to a lane.
      ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_SCALING_UINT8: Inputs may have scales, each an unsigned byte.
      ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_SCALING_UE5M3: Inputs may have scales, each an unsigned float with 5 bits of exponent and 3 of fraction.
      ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_SCALING_UE4M3: Inputs may have scales, each an unsigned float with 4 bits of exponent and 3 of fraction.
  ze_device_memory_ext_type_t:
    members:
      ZE_DEVICE_MEMORY_EXT_TYPE_HBM: Stacked memory of high bandwidth, on the same package.
      ZE_DEVICE_MEMORY_EXT_TYPE_SRAM: Static memory on the chip.
      ZE_DEVICE_MEMORY_EXT_TYPE_L1: The first level of cache.
      ZE_DEVICE_MEMORY_EXT_TYPE_L3: The third level of cache.
      ZE_DEVICE_MEMORY_EXT_TYPE_GRF: The execution units' registers.
      ZE_DEVICE_MEMORY_EXT_TYPE_SLM: The local memory that a work-group shares.
