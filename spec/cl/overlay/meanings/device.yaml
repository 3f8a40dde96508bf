functions:
  clGetDeviceInfo:
    statuses:
      errors: [CL_INVALID_DEVICE, CL_INVALID_VALUE]
      prevented: [CL_INVALID_DEVICE]
  clCreateSubDevices:
    statuses:
      errors: [CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED, CL_INVALID_DEVICE_PARTITION_COUNT]
      prevented: [CL_INVALID_DEVICE]
  clGetDeviceAndHostTimer:
    statuses:
      errors: [CL_INVALID_DEVICE, CL_INVALID_OPERATION, CL_INVALID_VALUE]
      prevented: [CL_INVALID_VALUE, CL_INVALID_DEVICE]
  clGetHostTimer:
    statuses:
      errors: [CL_INVALID_DEVICE, CL_INVALID_OPERATION, CL_INVALID_VALUE]
      prevented: [CL_INVALID_VALUE, CL_INVALID_DEVICE]

structs:
  cl_device_integer_dot_product_acceleration_properties:
    fields:
      signed_accelerated: Whether the hardware speeds up products of two signed vectors.
      unsigned_accelerated: Whether the hardware speeds up products of two unsigned vectors.
      mixed_signedness_accelerated: Whether the hardware speeds up products of a signed vector and an unsigned one.
      accumulating_saturating_signed_accelerated: The same for two signed vectors, with a saturating addition afterwards.
      accumulating_saturating_unsigned_accelerated: The same for two unsigned vectors, with a saturating addition afterwards.
      accumulating_saturating_mixed_signedness_accelerated: The same for one of each, with a saturating addition afterwards.

enums:
  cl_device_type:
    members:
      CL_DEVICE_TYPE_DEFAULT: The one that the platform prefers.
      CL_DEVICE_TYPE_ACCELERATOR: A dedicated processor, such as an FPGA.
      CL_DEVICE_TYPE_ALL: Every kind but CUSTOM.
      CL_DEVICE_TYPE_CUSTOM: One that runs only built-in kernels.
  cl_device_fp_config:
    members:
      CL_FP_DENORM: Tiny values are not flushed to zero.
      CL_FP_INF_NAN: It has infinities and NaN.
      CL_FP_ROUND_TO_NEAREST: It can round to the nearest value, and to the even one on a tie.
      CL_FP_ROUND_TO_INF: It can round up, and down.
      CL_FP_FMA: It can multiply and add with one rounding.
      CL_FP_SOFT_FLOAT: The arithmetic is emulated.
      CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT: Quotients and square roots can be exact to the last bit.
  cl_device_local_mem_type:
    members:
      CL_LOCAL: In quick memory of its own.
      CL_GLOBAL: In a part of global memory.
  cl_device_exec_capabilities:
    members:
      CL_EXEC_KERNEL: Those of a program.
      CL_EXEC_NATIVE_KERNEL: Functions of the host.
  cl_device_partition_property:
    members:
      CL_DEVICE_PARTITION_EQUALLY: Into parts of one size.
      CL_DEVICE_PARTITION_BY_COUNTS: Into parts of the sizes that you list.
      CL_DEVICE_PARTITION_BY_COUNTS_LIST_END: Ends that list, in C.
      CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN: Into parts that each share a cache or a memory.
  cl_device_affinity_domain:
    members:
      CL_DEVICE_AFFINITY_DOMAIN_NUMA: Each part shares one node's memory.
      CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE: The outermost level that splits it at all.
  cl_device_atomic_capabilities:
    members:
      CL_DEVICE_ATOMIC_ORDER_RELAXED: Operations that order nothing else.
      CL_DEVICE_ATOMIC_ORDER_ACQ_REL: Operations that acquire and release.
      CL_DEVICE_ATOMIC_ORDER_SEQ_CST: Operations that all see in one order.
      CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM: They can hold within one work-item.
      CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP: They can hold within one work-group.
      CL_DEVICE_ATOMIC_SCOPE_DEVICE: They can hold within one device.
      CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES: They can hold among all that share virtual memory.
  cl_device_device_enqueue_capabilities:
    members:
      CL_DEVICE_QUEUE_SUPPORTED: Kernels can launch kernels.
      CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT: The queue that they use by default can be changed.
  cl_device_integer_dot_product_capabilities:
    members:
      CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT: Of two vectors of four bytes.
      CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED: Of four bytes in each of two 32-bit integers.
  cl_device_info:
    members:
      CL_DEVICE_HALF_FP_CONFIG: What its 16-bit floats can do, as DeviceFPConfig's flags.
      CL_DEVICE_IMAGE_PITCH_ALIGNMENT_KHR: {summary: "What a row's length must be a multiple of, for an image made from a buffer.", unit: pixels}
      CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT_KHR: {summary: "How the host's memory must be aligned, for an image made from a buffer over it.", unit: pixels}
      CL_DEVICE_TERMINATE_CAPABILITY_KHR: Flags that tell whether a context can be ended while its commands run.
      CL_DEVICE_SPIR_VERSIONS: The versions of SPIR, the forerunner of SPIR-V, that it takes, as one text.
      CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV: The first number of the GPU's generation in CUDA's terms, as 9 in 9.0.
      CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV: The second number of the GPU's generation in CUDA's terms, as 0 in 9.0.
      CL_DEVICE_REGISTERS_PER_BLOCK_NV: How many 32-bit registers a work-group can have.
      CL_DEVICE_WARP_SIZE_NV: {summary: "The size of a warp, which is a set that runs in step.", unit: work-items}
      CL_DEVICE_GPU_OVERLAP_NV: Whether it can copy to or from the host while a kernel runs.
      CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV: Whether a kernel that runs for long is stopped.
      CL_DEVICE_INTEGRATED_MEMORY_NV: Whether its memory is the host's.
      CL_DEVICE_PROFILING_TIMER_OFFSET_AMD: {summary: What to add to an event's time to count from the start of 1970., unit: nanoseconds}
      CL_DEVICE_TOPOLOGY_AMD: Its bus, device and function on PCI Express.
      CL_DEVICE_BOARD_NAME_AMD: The name under which the card is sold.
      CL_DEVICE_GLOBAL_FREE_MEMORY_AMD: {summary: "Two amounts: all its free memory, and the largest free block.", unit: kilobytes}
      CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD: How many vector units each compute unit has.
      CL_DEVICE_SIMD_WIDTH_AMD: How many lanes a vector unit has.
      CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD: How many operations one instruction holds for each lane.
      CL_DEVICE_WAVEFRONT_WIDTH_AMD: {summary: "The size of a wavefront, which is a set that runs in step.", unit: work-items}
      CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD: How many channels lead to its memory.
      CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD: How many banks each channel of its memory has.
      CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD: {summary: The width of one bank of its memory., unit: bytes}
      CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD: {summary: The local memory that a compute unit's work-groups have together., unit: bytes}
      CL_DEVICE_LOCAL_MEM_BANKS_AMD: How many banks its local memory has.
      CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD: Whether a profiler can trace its instructions.
      CL_DEVICE_GFXIP_MAJOR_AMD: The first number of the GPU's generation, as 11 in gfx1100.
      CL_DEVICE_GFXIP_MINOR_AMD: The second number of the GPU's generation.
      CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD: How many queues it can run side by side.
      CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD: {summary: The size of work-group that suits it best., unit: work-items}
      CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD: {summary: The largest work-group of a kernel that requires its size., unit: work-items}
      CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD: {summary: The size up to which a constant buffer is fast., unit: bytes}
      CL_DEVICE_PCIE_ID_AMD: The number of its model on PCI Express.
      CL_DEVICE_PARENT_DEVICE_EXT: The device that it was split from.
      CL_DEVICE_PARTITION_TYPES_EXT: The ways in which it can be split.
      CL_DEVICE_AFFINITY_DOMAINS_EXT: The caches and NUMA nodes by which it can be split.
      CL_DEVICE_REFERENCE_COUNT_EXT: How many references the driver counts for it.
      CL_DEVICE_PARTITION_STYLE_EXT: The properties with which it was split from its parent.
      CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM: {summary: The spare room that must follow memory which is allocated outside OpenCL., unit: bytes}
      CL_DEVICE_PAGE_SIZE_QCOM: {summary: "The size of its pages, to which memory from outside OpenCL must be aligned.", unit: bytes}
      CL_DEVICE_SVM_CAPABILITIES_ARM: Flags for the kinds of shared virtual memory that it has under OpenCL 1.2.
      CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM: One bit for the ID of each compute unit that it has.
      CL_DEVICE_ME_VERSION_INTEL: The version of its built-in kernels that estimate motion in video.
      CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL: The sets of graphics APIs that one context can share with at once. A zero ends each set.
      CL_DEVICE_NUM_SIMULTANEOUS_INTEROPS_INTEL: How many sets SIMULTANEOUS_INTEROPS_INTEL has.
      CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL: {summary: "The width of its widest image with planes, such as NV12.", unit: pixels}
      CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL: {summary: "The height of its tallest image with planes, such as NV12.", unit: pixels}
      CL_DEVICE_AVC_ME_VERSION_INTEL: The version of the functions with which kernels estimate motion for H.264.
      CL_DEVICE_AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL: Whether a kernel that estimates motion may also read images through a sampler.
      CL_DEVICE_AVC_ME_SUPPORTS_PREEMPTION_INTEL: Whether a kernel that estimates motion can be paused for other work.
      CL_DEVICE_UUID_KHR: 16 bytes that stand for the device in other APIs too.
      CL_DRIVER_UUID_KHR: 16 bytes that stand for the driver in other APIs too.
      CL_DEVICE_LUID_VALID_KHR: Whether LUID_KHR and NODE_MASK_KHR mean anything.
      CL_DEVICE_LUID_KHR: 8 bytes that stand for the adapter on Windows.
      CL_DEVICE_NODE_MASK_KHR: One bit, for its place among linked adapters on Windows.
      CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM: Flags for Arm's settings of queues and kernels that it takes.
      CL_DEVICE_SUPPORTED_REGISTER_ALLOCATIONS_ARM: The numbers that the build option -fregister-allocation takes.
      CL_DEVICE_MAX_WARP_COUNT_ARM: The most warps that any kernel can have on one compute unit.
      CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT: The version of C++ that its compiler takes, packed into one number.
      CL_DEVICE_NUMERIC_VERSION_KHR: Its version of OpenCL, packed into one number.
      CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR: Its version of OpenCL C, packed into one number.
      CL_DEVICE_EXTENSIONS_WITH_VERSION_KHR: The name and version of each of its extensions.
      CL_DEVICE_ILS_WITH_VERSION_KHR: The name and version of each intermediate language that it takes, such as SPIR-V.
      CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION_KHR: The name and version of each kernel that comes with it.
      CL_DEVICE_MEMORY_CAPABILITIES_IMG: The flags that it takes for the memory property ALLOC_FLAGS_IMG.
      CL_DEVICE_WORKGROUP_PROTECTION_SVM_CAPABILITIES_IMG: The kinds of shared virtual memory that remain in a context which guards work-groups.
      CL_DEVICE_WORKGROUP_PROTECTION_DEVICE_ENQUEUE_CAPABILITIES_IMG: Whether kernels can launch kernels in a context which guards work-groups, as flags.
      CL_DEVICE_SAFETY_MEM_SIZE_IMG: {summary: The memory for a context which guards work-groups. It is 0 if the device can't do that., unit: bytes}
      CL_DEVICE_CONTROLLED_TERMINATION_CAPABILITIES_ARM: Flags for the ways in which a kernel can end its whole launch early.
      CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL: The name, abilities and number of queues of each of its kinds of engine.
      CL_DEVICE_PCI_BUS_INFO_KHR: Its domain, bus, device and function on PCI.
      CL_DEVICE_IP_VERSION_INTEL: The version of its architecture. A newer one has a larger number.
      CL_DEVICE_ID_INTEL: The number of its model, which is that on PCI if it has one.
      CL_DEVICE_NUM_SLICES_INTEL: How many slices it has. They are its largest blocks of execution units.
      CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL: The most sub-slices that a slice has.
      CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL: The most execution units that a sub-slice has.
      CL_DEVICE_NUM_THREADS_PER_EU_INTEL: The most hardware threads that an execution unit runs at once.
      CL_DEVICE_FEATURE_CAPABILITIES_INTEL: Flags for its instructions for dot products and for matrix products.
      CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR: Whether its dot products of four bytes take a vector, a packed integer or both, as flags.
      CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR: Which dot products of vectors of bytes are fast.
      CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR: Which dot products of bytes that are packed into integers are fast.
      CL_DEVICE_SEMAPHORE_TYPES_KHR: The kinds of semaphore that it has.
      CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR: The kinds of handle by which it takes another API's semaphore.
      CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR: The kinds of handle by which it gives a semaphore to another API.
      CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR: The kinds of handle by which it takes another API's memory.
      CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR: The kinds of handle whose images it reads row by row, unless it is told of tiles.
      CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT: Flags for its atomic operations on 32-bit floats, in global and in local memory.
      CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT: Flags for its atomic operations on 64-bit floats, in global and in local memory.
      CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT: Flags for its atomic operations on 16-bit floats, in global and in local memory.
      CL_DEVICE_JOB_SLOTS_ARM: One bit for each of the hardware's slots that a queue may choose.
      CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR: Flags for the parts of a recorded launch that it can change.
      CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR: How many devices COMMAND_BUFFER_SYNC_DEVICES_KHR has.
      CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR: The devices whose recorded commands it can wait for without the host.
      CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR: "Flags for the clocks that its kernels can read: the device's, a work-group's or a subgroup's."
      CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR: The names of the further sets of instructions that SPIR-V for it may import.
      CL_DEVICE_SPIRV_EXTENSIONS_KHR: The names of the extensions that SPIR-V for it may use.
      CL_DEVICE_SPIRV_CAPABILITIES_KHR: The numbers of the capabilities that SPIR-V for it may declare.
      CL_DEVICE_SVM_TYPE_CAPABILITIES_KHR: What it can do with each of the platform's kinds of shared virtual memory.
      CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_IMG: Flags for Imagination's settings of queues that it takes.
