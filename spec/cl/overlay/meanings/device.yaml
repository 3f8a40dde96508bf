functions:
  clGetDeviceInfo:
    statuses: {errors: [CL_INVALID_DEVICE, CL_INVALID_VALUE]}
  clCreateSubDevices:
    statuses: {errors: [CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED, CL_INVALID_DEVICE_PARTITION_COUNT]}
  clGetDeviceAndHostTimer:
    statuses: {errors: [CL_INVALID_DEVICE, CL_INVALID_OPERATION, CL_INVALID_VALUE]}
  clGetHostTimer:
    statuses: {errors: [CL_INVALID_DEVICE, CL_INVALID_OPERATION, CL_INVALID_VALUE]}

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
