topic:
  title: Devices
  summary: What each device is and can do, and how to split one.

handles:
  cl_device_id: {name: Device, label: name, summary: "A GPU, a CPU or another accelerator, or a part of one."}

structs:
  cl_device_integer_dot_product_acceleration_properties: Which kinds of integer dot product are fast.

functions:
  clGetDeviceInfo: Ask the device for something as bytes.
  clCreateSubDevices:
    summary: Split the device, in exactly one of three ways.
    guards: [platforms.check_partition(properties), platforms.before_start(in_device)]
    after: [platforms.after_start(in_device)]
    failed: [signals.keep()]
    params:
      properties:
        keys:
          CL_DEVICE_PARTITION_EQUALLY: {name: equally, type: cl_uint, summary: The compute units in each part.}
          CL_DEVICE_PARTITION_BY_COUNTS: {name: by_counts, type: "cl_uint[]", summary: "The compute units, part by part."}
          CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN: {name: by_affinity_domain, type: cl_device_affinity_domain, summary: The level of memory that each part shares.}
      out_devices: {dir: out, len: num_devices, array: {count: num_devices_ret}}
    statuses: {unsupported: [CL_INVALID_VALUE]}
  clGetDeviceAndHostTimer:
    name: get_device_and_host_timer
    summary: Read the device's clock and the host's at the same moment.
    params:
      device_timestamp: {dir: out, summary: The device's time and the host's., unit: nanoseconds}
      host_timestamp: {dir: out}
    statuses: {unsupported: [CL_INVALID_OPERATION]}
  clGetHostTimer:
    summary: Read the host's clock as the device sees it.
    params:
      host_timestamp: {dir: out, summary: The host's time., unit: nanoseconds}
    statuses: {unsupported: [CL_INVALID_OPERATION]}

enums:
  cl_device_type: The kinds of device.
  cl_device_fp_config: What a device's floating-point arithmetic can do.
  cl_device_mem_cache_type: How a device caches global memory.
  cl_device_local_mem_type: Where a device keeps local memory.
  cl_device_exec_capabilities: The kinds of kernel that a device runs.
  cl_device_partition_property: The ways to split a device.
  cl_device_affinity_domain: The levels of memory along which a device can be split.
  cl_device_atomic_capabilities: Memory orders and scopes.
  cl_device_device_enqueue_capabilities: {prefix: CL_DEVICE_QUEUE, summary: How far kernels can launch kernels.}
  cl_device_integer_dot_product_capabilities: The forms of integer dot product.
  cl_khronos_vendor_id: The IDs of vendors that have none from PCI.
  cl_device_info:
    summary: What a device can be asked.
    constant: true
    members:
      CL_DEVICE_TYPE: {result: cl_device_type, summary: "CPU, GPU or another kind."}
      CL_DEVICE_VENDOR_ID: {result: cl_uint, summary: The vendor's PCI or Khronos ID.}
      CL_DEVICE_MAX_COMPUTE_UNITS: {result: cl_uint, summary: How many compute units it has.}
      CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: {result: cl_uint, summary: The most dimensions that a launch can have.}
      CL_DEVICE_MAX_WORK_GROUP_SIZE: {result: size_t, summary: The most work-items in a work-group.}
      CL_DEVICE_MAX_WORK_ITEM_SIZES: {result: "size_t[]", summary: The longest side of a work-group in each dimension., unit: work-items}
      CL_DEVICE_MAX_WORK_GROUP_SIZES: {result: "size_t[]", summary: "The longest side of a work-group in each dimension, under its 3.1 name.", unit: work-items}
      CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR: {result: cl_uint, summary: The vector length to prefer for char., unit: lanes}
      CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT: {result: cl_uint, summary: The vector length to prefer for short., unit: lanes}
      CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT: {result: cl_uint, summary: The vector length to prefer for int., unit: lanes}
      CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG: {result: cl_uint, summary: The vector length to prefer for long., unit: lanes}
      CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT: {result: cl_uint, summary: The vector length to prefer for float., unit: lanes}
      CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE: {result: cl_uint, summary: The vector length to prefer for double., unit: lanes}
      CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF: {result: cl_uint, summary: The vector length to prefer for half., unit: lanes}
      CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR: {result: cl_uint, summary: The hardware's vector length for char., unit: lanes}
      CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT: {result: cl_uint, summary: The hardware's vector length for short., unit: lanes}
      CL_DEVICE_NATIVE_VECTOR_WIDTH_INT: {result: cl_uint, summary: The hardware's vector length for int., unit: lanes}
      CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG: {result: cl_uint, summary: The hardware's vector length for long., unit: lanes}
      CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: {result: cl_uint, summary: The hardware's vector length for float., unit: lanes}
      CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: {result: cl_uint, summary: The hardware's vector length for double., unit: lanes}
      CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF: {result: cl_uint, summary: The hardware's vector length for half., unit: lanes}
      CL_DEVICE_MAX_CLOCK_FREQUENCY: {result: cl_uint, summary: The highest clock rate., unit: MHz, selector: {varies: true}}
      CL_DEVICE_ADDRESS_BITS: {result: cl_uint, summary: The width of a pointer on the device.}
      CL_DEVICE_MAX_READ_IMAGE_ARGS: {result: cl_uint, summary: The most read_only images that a kernel can take.}
      CL_DEVICE_MAX_WRITE_IMAGE_ARGS: {result: cl_uint, summary: The most write_only images that a kernel can take.}
      CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS: {result: cl_uint, summary: The most images that a kernel can take for reading and writing.}
      CL_DEVICE_MAX_MEM_ALLOC_SIZE: {result: cl_ulong, summary: The largest single allocation., unit: bytes}
      CL_DEVICE_IMAGE2D_MAX_WIDTH: {result: size_t, summary: The widest 2D image., unit: pixels}
      CL_DEVICE_IMAGE2D_MAX_HEIGHT: {result: size_t, summary: The tallest 2D image., unit: pixels}
      CL_DEVICE_IMAGE3D_MAX_WIDTH: {result: size_t, summary: The widest 3D image., unit: pixels}
      CL_DEVICE_IMAGE3D_MAX_HEIGHT: {result: size_t, summary: The tallest 3D image., unit: pixels}
      CL_DEVICE_IMAGE3D_MAX_DEPTH: {result: size_t, summary: The deepest 3D image., unit: pixels}
      CL_DEVICE_IMAGE_SUPPORT: {result: cl_bool, summary: Whether it has images.}
      CL_DEVICE_IMAGE_MAX_BUFFER_SIZE: {result: size_t, summary: The most pixels in a 1D image over a buffer.}
      CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: {result: size_t, summary: The most layers in an image array.}
      CL_DEVICE_IMAGE_PITCH_ALIGNMENT: {result: cl_uint, summary: The row alignment of a 2D image over a buffer., unit: pixels}
      CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT: {result: cl_uint, summary: The alignment of host memory under a 2D image over a buffer., unit: pixels}
      CL_DEVICE_MAX_PARAMETER_SIZE: {result: size_t, summary: The most bytes that a kernel's arguments can take together.}
      CL_DEVICE_MAX_SAMPLERS: {result: cl_uint, summary: The most samplers that a kernel can use.}
      CL_DEVICE_MEM_BASE_ADDR_ALIGN: {result: cl_uint, summary: The alignment that a sub-buffer's origin needs., unit: bits}
      CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: {result: cl_uint, summary: An alignment that suits every type., unit: bytes}
      CL_DEVICE_SINGLE_FP_CONFIG: {result: cl_device_fp_config, summary: What its float arithmetic can do.}
      CL_DEVICE_DOUBLE_FP_CONFIG: {result: cl_device_fp_config, summary: "What its double arithmetic can do, or 0 without doubles."}
      CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: {result: cl_device_mem_cache_type, summary: How global memory is cached.}
      CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: {result: cl_uint, summary: The cache line of global memory., unit: bytes}
      CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: {result: cl_ulong, summary: The cache of global memory., unit: bytes}
      CL_DEVICE_GLOBAL_MEM_SIZE: {result: cl_ulong, summary: Its global memory., unit: bytes}
      CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: {result: cl_ulong, summary: The largest constant buffer., unit: bytes}
      CL_DEVICE_MAX_CONSTANT_ARGS: {result: cl_uint, summary: The most constant pointers that a kernel can take.}
      CL_DEVICE_LOCAL_MEM_TYPE: {result: cl_device_local_mem_type, summary: Whether local memory is dedicated or lies in global memory.}
      CL_DEVICE_LOCAL_MEM_SIZE: {result: cl_ulong, summary: The local memory of a work-group., unit: bytes}
      CL_DEVICE_ERROR_CORRECTION_SUPPORT: {result: cl_bool, summary: Whether its memory corrects errors.}
      CL_DEVICE_HOST_UNIFIED_MEMORY: {result: cl_bool, summary: Whether it shares physical memory with the host.}
      CL_DEVICE_PROFILING_TIMER_RESOLUTION: {result: size_t, summary: The step of its profiling clock., unit: nanoseconds}
      CL_DEVICE_ENDIAN_LITTLE: {result: cl_bool, summary: Whether it is little-endian.}
      CL_DEVICE_AVAILABLE: {result: cl_bool, summary: Whether it can take work now., selector: {varies: true}}
      CL_DEVICE_COMPILER_AVAILABLE: {result: cl_bool, summary: Whether source can be compiled for it., selector: {varies: true}}
      CL_DEVICE_LINKER_AVAILABLE: {result: cl_bool, summary: Whether programs can be linked for it., selector: {varies: true}}
      CL_DEVICE_EXECUTION_CAPABILITIES: {result: cl_device_exec_capabilities, summary: Whether it runs native kernels besides OpenCL's.}
      CL_DEVICE_QUEUE_PROPERTIES: {result: cl_command_queue_properties, summary: "The properties that a host queue can have, under their 1.0 name."}
      CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: {result: cl_command_queue_properties, summary: The properties that a host queue can have.}
      CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES: {result: cl_command_queue_properties, summary: The properties that a queue on the device can have.}
      CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE: {result: cl_uint, summary: A good size for a queue on the device., unit: bytes}
      CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE: {result: cl_uint, summary: The largest queue on the device., unit: bytes}
      CL_DEVICE_MAX_ON_DEVICE_QUEUES: {result: cl_uint, summary: The most queues on the device in one context.}
      CL_DEVICE_MAX_ON_DEVICE_EVENTS: {result: cl_uint, summary: The most events that a queue on the device can use at once.}
      CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES: {result: cl_device_device_enqueue_capabilities, summary: Whether kernels can launch kernels.}
      CL_DEVICE_NAME: {result: "char[]", summary: The device's name.}
      CL_DEVICE_VENDOR: {result: "char[]", summary: Who made the device.}
      CL_DRIVER_VERSION: {result: "char[]", summary: The driver's own version.}
      CL_DEVICE_PROFILE: {result: "char[]", summary: FULL_PROFILE or EMBEDDED_PROFILE.}
      CL_DEVICE_VERSION: {result: "char[]", summary: Its OpenCL version and the driver's own remarks.}
      CL_DEVICE_NUMERIC_VERSION: {result: cl_version, summary: Its OpenCL version as a number.}
      CL_DEVICE_OPENCL_C_VERSION: {result: "char[]", summary: The newest OpenCL C that it supports with nothing optional left out.}
      CL_DEVICE_OPENCL_C_ALL_VERSIONS: {result: "cl_name_version[]", summary: Each version of OpenCL C that it compiles.}
      CL_DEVICE_OPENCL_C_FEATURES: {result: "cl_name_version[]", summary: The optional features of OpenCL C that it has.}
      CL_DEVICE_EXTENSIONS: {result: "char[]", summary: "Its extensions, with spaces between."}
      CL_DEVICE_EXTENSIONS_WITH_VERSION: {result: "cl_name_version[]", summary: Its extensions with their revisions.}
      CL_DEVICE_PLATFORM: {result: cl_platform_id, summary: The platform that drives it.}
      CL_DEVICE_BUILT_IN_KERNELS: {result: "char[]", summary: "Its built-in kernels, with semicolons between."}
      CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION: {result: "cl_name_version[]", summary: Its built-in kernels with their versions.}
      CL_DEVICE_PARENT_DEVICE: {result: cl_device_id, optional: true, summary: "The device that it was split from, if any."}
      CL_DEVICE_PARTITION_MAX_SUB_DEVICES: {result: cl_uint, summary: The most parts that it can be split into.}
      CL_DEVICE_PARTITION_PROPERTIES: {result: "cl_device_partition_property[]", summary: The ways in which it can be split.}
      CL_DEVICE_PARTITION_AFFINITY_DOMAIN: {result: cl_device_affinity_domain, summary: The levels of memory along which it can be split.}
      CL_DEVICE_PARTITION_TYPE: {result: "intptr_t[]", summary: The property list with which it was split off.}
      CL_DEVICE_REFERENCE_COUNT: {result: cl_uint, summary: "The driver's reference count, for debugging.", selector: {varies: true}}
      CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: {result: cl_bool, summary: Whether the program had better synchronise with graphics APIs itself.}
      CL_DEVICE_PRINTF_BUFFER_SIZE: {result: size_t, summary: The room for a launch's printf output., unit: bytes}
      CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE: {result: size_t, summary: The largest program-scope variable., unit: bytes}
      CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE: {result: size_t, summary: How many bytes of program-scope variables it handles well.}
      CL_DEVICE_SVM_CAPABILITIES: {result: cl_device_svm_capabilities, summary: The kinds of shared virtual memory that it has.}
      CL_DEVICE_PIPE_SUPPORT: {result: cl_bool, summary: Whether it has pipes.}
      CL_DEVICE_MAX_PIPE_ARGS: {result: cl_uint, summary: The most pipes that a kernel can take.}
      CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS: {result: cl_uint, summary: The most open reservations of a work-item on one pipe.}
      CL_DEVICE_PIPE_MAX_PACKET_SIZE: {result: cl_uint, summary: The largest packet in a pipe., unit: bytes}
      CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT: {result: cl_uint, summary: "The best alignment for atomics in fine-grained SVM, or 0 for the natural one.", unit: bytes}
      CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT: {result: cl_uint, summary: "The best alignment for atomics in global memory, or 0 for the natural one.", unit: bytes}
      CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT: {result: cl_uint, summary: "The best alignment for atomics in local memory, or 0 for the natural one.", unit: bytes}
      CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: {result: cl_device_atomic_capabilities, summary: The orders and scopes that its atomics have.}
      CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: {result: cl_device_atomic_capabilities, summary: The orders and scopes that its fences have.}
      CL_DEVICE_IL_VERSION: {result: "char[]", summary: "The intermediate languages that it takes, with spaces between."}
      CL_DEVICE_IL_VERSION_KHR: {result: "char[]", summary: "The same as il_version, by way of the extension."}
      CL_DEVICE_ILS_WITH_VERSION: {result: "cl_name_version[]", summary: "The intermediate languages that it takes, with their versions."}
      CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS: {result: "const char*[]", summary: The extended instruction sets that a SPIR-V module may import.}
      CL_DEVICE_SPIRV_EXTENSIONS: {result: "const char*[]", summary: The SPIR-V extensions that a module may use.}
      CL_DEVICE_SPIRV_CAPABILITIES: {result: "cl_uint[]", summary: The SPIR-V capabilities that a module may declare.}
      CL_DEVICE_MAX_NUM_SUB_GROUPS: {result: cl_uint, summary: "The most subgroups in a work-group, or 0 without subgroups."}
      CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS: {result: cl_bool, summary: Whether one subgroup can go on while another waits.}
      CL_DEVICE_SUB_GROUP_SIZES_INTEL: {result: "size_t[]", summary: The subgroup sizes that a kernel can require., unit: work-items}
      CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR: {result: cl_uint, summary: The most named barriers in a work-group.}
      CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT: {result: cl_bool, summary: Whether the global size may be no multiple of the local one.}
      CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT: {result: cl_bool, summary: "Whether it has work-group reductions, scans and broadcasts."}
      CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT: {result: cl_bool, summary: Whether it has generic pointers.}
      CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: {result: size_t, summary: What a work-group's size should be a multiple of., unit: work-items}
      CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: {result: "char[]", summary: The newest conformance suite that it has passed.}
      CL_DEVICE_UUID: {result: "cl_uchar[CL_UUID_SIZE]", summary: An ID for the device that other APIs share.}
      CL_DRIVER_UUID: {result: "cl_uchar[CL_UUID_SIZE]", summary: An ID for the driver's build.}
      CL_DEVICE_LUID_VALID: {result: cl_bool, summary: Whether luid and node_mask mean anything.}
      CL_DEVICE_LUID: {result: "cl_uchar[CL_LUID_SIZE]", summary: Windows's ID for the adapter.}
      CL_DEVICE_NODE_MASK: {result: cl_uint, summary: The bit for its node in a linked adapter.}
      CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES: {result: cl_device_integer_dot_product_capabilities, summary: The forms of integer dot product that it has.}
      CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT: {result: cl_device_integer_dot_product_acceleration_properties, summary: Which dot products of 8-bit vectors are fast.}
      CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED: {result: cl_device_integer_dot_product_acceleration_properties, summary: Which dot products of packed 8-bit values are fast.}
      CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL: {result: cl_device_unified_shared_memory_capabilities_intel, summary: What it can do with host allocations.}
      CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL: {result: cl_device_unified_shared_memory_capabilities_intel, summary: What it can do with device allocations.}
      CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL: {result: cl_device_unified_shared_memory_capabilities_intel, summary: What it can do with its own shared allocations.}
      CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL: {result: cl_device_unified_shared_memory_capabilities_intel, summary: What it can do with other devices' shared allocations.}
      CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL: {result: cl_device_unified_shared_memory_capabilities_intel, summary: What it can do with ordinary host memory.}
      CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR: {result: cl_device_command_buffer_capabilities_khr, summary: The optional parts of command buffers that it has.}
      CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR: {result: cl_command_queue_properties, summary: The properties that a command buffer's queue may have.}
      CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR: {result: cl_command_queue_properties, summary: The properties that a command buffer's queue must have.}
