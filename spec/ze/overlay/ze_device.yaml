topic:
  title: Devices
  summary: What a device is and what it can do. Extension structs in next=[...] tell more.

handles:
  ze_device_handle_t:
    summary: A GPU or another accelerator, or a part of one.
    label: get_properties.name
    accessors:
      timer_frequency:
        hook: timestamps.frequency
        python: float
        summary: The ticks of its timer in a second. The timer_resolution of its properties is cut to whole nanoseconds.

functions:
  zeDeviceGet:
    summary: List the driver's devices.
    name: devices
  zeDeviceGetRootDevice:
    summary: Get the whole device that this one is a part of, if there is one.
    params:
      phRootDevice: {optional: true}
  zeDeviceGetSubDevices: List the device's parts, such as the tiles of a GPU.
  zeDeviceGetProperties: Get the device's name, kind and size.
  zeDeviceGetComputeProperties: Get the limits on groups, and the subgroup sizes.
  zeDeviceGetModuleProperties: Tell what the device's kernels may use.
  zeDeviceGetCommandQueueGroupProperties: List the device's groups of queues. A position in the list is an ordinal.
  zeDeviceGetMemoryProperties: List the device's own memories.
  zeDeviceGetMemoryAccessProperties: Tell how the device may use each kind of allocation.
  zeDeviceGetCacheProperties: List the device's caches.
  zeDeviceGetImageProperties: Get the limits on images and samplers.
  zeDeviceGetExternalMemoryProperties: Tell which kinds of outside memory the device imports and exports.
  zeDeviceGetP2PProperties: Tell what this device can do with another's memory.
  zeDeviceCanAccessPeer: Tell whether this device can reach another's memory.
  zeDeviceGetStatus: Raise if the device has been lost.
  zeDeviceGetGlobalTimestamps: Read the host's clock and the device's at the same moment.
  zeDeviceSynchronize: Wait until all work on the device has completed.
  zeDeviceGetAggregatedCopyOffloadIncrementValue: Tell the increment that an aggregated event needs when copies are offloaded.
  zeDeviceGetCounterBasedEventMaxValue: Tell the largest value that an event's counter may have.
  zeDeviceGetRuntimeRequirements:
    summary: Get, as text, what a module or a graph needs of a device in order to run.
    params:
      pObjDesc: {name: objects, role: chain}
  zeDeviceGetRuntimeRequirementsKey: Get the key under which this device's requirements can be cached.
  zeDeviceValidateRuntimeRequirements:
    summary: Tell whether the device meets requirements that were saved earlier.
    params:
      pOut: {dir: out}
  zeDevicePciGetPropertiesExt: Get the device's PCI address and link speed.
  zeDeviceGetVectorWidthPropertiesExt: List the preferred and native vector widths of each scalar type.
  zeDeviceReserveCacheExt: Set part of a cache aside.
  zeDeviceSetCacheAdviceExt:
    summary: Say which part of the cache an allocation should use.
    params:
      ptr: {len: regionSize}
      regionSize: {optional: true}
  zeDeviceGetCompilerInfo:
    summary: Get one list of what the device's compiler supports.
    added: true
    since: "1.18"
    returns: ze_result_t
    params:
      hDevice: ze_device_handle_t
      paramName: {type: ze_device_compiler_info_t, summary: Which list.}
      pNext: {type: const void*, optional: true}
      pSize: {type: size_t*, dir: out}
      pData: {type: void*, as: uint8_t*, dir: out, len: pSize, optional: true, summary: "The list, laid out as its member of DeviceCompilerInfo says."}

structs:
  ze_device_uuid_t: The bytes that identify a device.
  ze_device_properties_t:
    summary: A device's name, kind and size.
    fields:
      timerResolution: {summary: The nanoseconds in one tick of the device's timer.}
  ze_device_thread_t: One hardware thread, by its place in the device.
  ze_device_compute_properties_t:
    summary: The limits on groups, and the subgroup sizes.
    fields:
      subGroupSizes: {len: numSubGroupSizes}
  ze_device_compute_dotproduct_ext_properties_t:
    summary: Which dot-product instructions a device has, and on which types.
    extends: [ze_device_compute_properties_t]
  ze_native_kernel_uuid_t: The bytes that identify which native binaries a device runs.
  ze_device_module_properties_t: What a device's kernels may use.
  ze_command_queue_group_properties_t: What one group of queues can run, and how many it has.
  ze_device_memory_properties_t: One of a device's memories.
  ze_device_memory_access_properties_t: How a device may use each kind of allocation.
  ze_device_cache_properties_t: One of a device's caches.
  ze_device_image_properties_t: The limits on images and samplers.
  ze_device_external_memory_properties_t: The kinds of outside memory that a device imports and exports.
  ze_device_p2p_properties_t: What one device can do with another's memory.
  ze_device_event_properties_t:
    summary: Which features of counter-based events a device has.
    extends: &of_device [ze_device_properties_t]
  ze_runtime_requirements_module_desc_t:
    summary: The module whose requirements are asked for.
    extends: [zeDeviceGetRuntimeRequirements]
  ze_runtime_requirements_graph_desc_t:
    summary: The graph whose requirements are asked for.
    extends: [zeDeviceGetRuntimeRequirements]
  ze_validate_runtime_requirements_output_t: The verdict on saved requirements.
  ze_device_cache_line_size_ext_t:
    summary: The size of a cache's lines.
    extends: [ze_device_cache_properties_t]
  ze_cache_reservation_ext_desc_t:
    summary: How much of a cache can be set aside.
    extends: [ze_device_cache_properties_t]
  ze_eu_count_ext_t:
    summary: How many execution units a device has in all.
    extends: *of_device
  ze_pci_address_ext_t: A place on the PCI bus.
  ze_pci_speed_ext_t: A PCI link's generation, lanes and bandwidth.
  ze_pci_ext_properties_t: A device's PCI address and top speed.
  ze_device_p2p_bandwidth_exp_properties_t:
    summary: The bandwidth and latency between two devices.
    extends: [ze_device_p2p_properties_t]
  ze_copy_bandwidth_exp_properties_t:
    summary: How fast a group of queues copies.
    extends: [ze_command_queue_group_properties_t]
  ze_device_luid_ext_t: The bytes by which Windows identifies an adapter.
  ze_device_luid_ext_properties_t:
    summary: A device's identity on Windows.
    extends: *of_device
  ze_device_vector_width_properties_ext_t: The preferred and native vector widths of each scalar type.
  ze_device_ip_version_ext_t:
    summary: The version of a device's hardware design.
    extends: *of_device
  ze_device_usablemem_size_ext_properties_t:
    summary: How much of a device's memory is free to use now.
    extends: *of_device
  ze_device_readonly_memory_ext_properties_t:
    summary: Whether a device honours read-only pages.
    extends: *of_device
  ze_device_memory_ext_properties_t:
    summary: A memory's technology, physical size and bandwidth.
    extends: [ze_device_memory_properties_t]
  ze_float_atomic_ext_properties_t:
    summary: Which atomic operations a device has on floats.
    extends: [ze_device_module_properties_t]
  ze_device_npu_properties_ext_t:
    summary: What an NPU is made of.
    added: true
    since: "1.18"
    extends: [ze_device_properties_t]
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_DEVICE_NPU_PROPERTIES_EXT}
      pNext: {type: void*, role: chain}
      tileCount: {type: uint32_t, summary: How many tiles are switched on.}
      tileEnableMask: {type: uint32_t, summary: One bit for each of those tiles.}
      totalShaveCount: {type: uint32_t, summary: How many vector processors all tiles have.}
      int8x8MacsPerTile: {type: uint32_t, summary: How many units of one tile multiply and add 8-bit integers.}
      totalDpuMacs: {type: uint32_t, summary: How many such units the whole NPU has.}
      numComputeEngines: {type: uint32_t, summary: How many engines compute.}
      numCopyEngines: {type: uint32_t, summary: How many engines copy.}
      dpuClockRateHz: {type: uint64_t, unit: hertz, summary: The clock of the units that multiply and add.}
      timestampFreqHz: {type: uint64_t, unit: hertz, summary: How fast its timestamps count.}
      nnSramSizeBytes: {type: uint64_t, unit: bytes, summary: The fast memory on the chip.}

enums:
  ze_device_type_t: The kinds of device.
  ze_device_property_flags_t: Traits of a device.
  ze_device_dp_capability_flags_t: The kinds of dot-product instruction.
  ze_device_input_data_type_flags_t:
    summary: The types that a dot-product instruction takes.
    members:
      # Upstream states no version here. Each has that of the first release that holds it.
      ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_E3M0_PACK8_PER_SIMD_LANE: {since: "1.17"}
      ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_SCALING_UE5M3: {since: "1.17"}
      ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_SCALING_UE4M3: {since: "1.17"}
  ze_device_output_data_type_flags_t: The types that a dot-product instruction gives.
  ze_device_module_flags_t: The optional types and operations that kernels may use.
  ze_device_fp_flags_t: How a device treats one floating-point type.
  ze_device_fp_atomic_ext_flags_t: The atomic operations on one floating-point type.
  ze_command_queue_group_property_flags_t: What a group of queues can run.
  ze_device_memory_property_flags_t: Traits of a memory. None has a meaning yet.
  ze_device_memory_ext_type_t: The technologies of memory.
  ze_memory_access_cap_flags_t: What a device can do with one kind of allocation.
  ze_device_cache_property_flags_t: Traits of a cache.
  ze_cache_ext_region_t: The parts of a cache.
  ze_device_p2p_property_flags_t: The kinds of access between devices.
  ze_device_event_properties_flags_t: The features of counter-based events.
  ze_validate_runtime_requirements_result_t: Whether a device meets saved requirements.
  ze_device_readonly_memory_capability_t: How strictly a device treats read-only pages.
  ze_bandwidth_unit_t: The units of bandwidth.
  ze_latency_unit_t: The units of latency.
  ze_device_compiler_info_t:
    summary: The lists that a device's compiler can give.
    added: true
    since: "1.18"
    closed: true
    members:
      ZE_DEVICE_COMPILER_INFO_SPIRV_CAPABILITIES: {value: 1, summary: "The numbers of the SPIR-V capabilities, each a uint32."}
      ZE_DEVICE_COMPILER_INFO_SPIRV_EXTENSIONS: {value: 2, summary: "The names of the SPIR-V extensions, each padded with zeros to a length of 256."}
      ZE_DEVICE_COMPILER_INFO_COMPILER_OPTIONS: {value: 3, summary: "The compiler's options, with spaces between them and a zero at the end."}
      ZE_DEVICE_COMPILER_INFO_DRIVER_OPTIONS: {value: 4, summary: "The driver's options, in the same form."}
