topic:
  title: Unified shared memory
  summary: >-
    Intel's extension, which PoCL has too. Context's allocators return an Allocation, and the
    host can view it unless it is a device allocation.

extensions:
  cl_intel_unified_shared_memory: {typed: true}

typedefs:
  cl_mem_info_intel: null

functions:
  clHostMemAllocINTEL:
    summary: Allocate host memory that the devices can reach.
    unsupported: &unsupported [CL_INVALID_OPERATION]
    params: &allocation
      size: {nonzero: true}
      properties:
        keys:
          CL_MEM_ALLOC_FLAGS_INTEL: {name: flags, type: cl_mem_alloc_flags_intel, summary: Hints on caching and placement.}
    result: &viewable {hook: "allocations.usm(result, context, size, 1)", python: Allocation}
  clDeviceMemAllocINTEL:
    summary: Allocate memory that only one device can reach.
    unsupported: *unsupported
    params: *allocation
    result: {hook: "allocations.usm(result, context, size, 0)", python: Allocation}
  clSharedMemAllocINTEL:
    summary: Allocate memory that moves between the host and a device as they use it.
    unsupported: *unsupported
    params: *allocation
    result: *viewable
  clMemFreeINTEL:
    summary: Free an allocation at once. This is refused while anything uses it.
    after: [allocations.disown(ptr)]
    params:
      ptr: {name: allocation, convert: "allocations.surrender_usm(context, ptr, 0)", python: Allocation}
  clMemBlockingFreeINTEL:
    summary: Wait for the commands that use an allocation, and free it. This is refused while anything else uses it.
    after: [allocations.disown(ptr)]
    params:
      ptr: {name: allocation, convert: "allocations.surrender_usm(context, ptr, 1)", python: Allocation}
  clGetMemAllocInfoINTEL:
    summary: Ask about the allocation that some memory lies in, as bytes.
    params:
      ptr: {memory: any}
  clSetKernelArgMemPointerINTEL:
    summary: Set a pointer argument to a USM allocation, which is kept alive.
    guards: ["arguments.check_pointer(kernel, arg_index, arg_value)", "allocations.check_usm(kernel, arg_value)"]
    params:
      kernel: {exclusive: true}
      arg_value: {memory: device, slot: arg_index}
  clEnqueueMemcpyINTEL:
    summary: Copy bytes between USM allocations and host memory.
    guards: ["allocations.check_usm(command_queue, dst_ptr, src_ptr)", "extents.apart(dst_ptr, src_ptr, size)"]
    params:
      dst_ptr: {memory: any, len: size}
      src_ptr: {memory: any, len: size}
      size: {optional: true}
  clEnqueueMemFillINTEL:
    summary: Repeat a pattern over a USM allocation.
    guards: ["allocations.check_usm(command_queue, dst_ptr)", "extents.pattern(pattern, size)"]
    params: &target
      dst_ptr: {memory: device, len: size}
      size: {optional: true}
  clEnqueueMemsetINTEL:
    summary: Set each byte of a USM allocation to one value.
    guards: ["allocations.check_usm(command_queue, dst_ptr)"]
    params: *target
  clEnqueueMigrateMemINTEL:
    summary: Move a shared allocation to this queue's device, or to the host, ahead of its use.
    guards: ["allocations.check_usm(command_queue, ptr)"]
    params:
      ptr: {memory: device, len: size}
      size: {optional: true}
      flags: {default: 0}
  clEnqueueMemAdviseINTEL:
    summary: Give the driver a hint on how a shared allocation will be used.
    unsupported: [CL_INVALID_VALUE]
    guards: ["allocations.check_usm(command_queue, ptr)"]
    params:
      ptr: {memory: device, len: size}
      size: {optional: true}
      advice: {default: 0, summary: A number that the driver defines.}

enums:
  cl_device_unified_shared_memory_capabilities_intel: What a device can do with one kind of allocation.
  cl_mem_properties_intel: The keys in an allocation's property list.
  cl_mem_alloc_flags_intel: Hints on an allocation's caching and placement.
  cl_unified_shared_memory_type_intel: {prefix: CL_MEM_TYPE, summary: The kinds of allocation.}
  # The registry lists these selectors under a type name that it doesn't define.
  cl_mem_info_intel:
    added: true
    type: cl_uint
    extension: cl_intel_unified_shared_memory
    summary: What can be asked about an allocation.
    members:
      CL_MEM_ALLOC_TYPE_INTEL: {result: cl_unified_shared_memory_type_intel, summary: The kind of allocation that the memory lies in.}
      CL_MEM_ALLOC_BASE_PTR_INTEL: {result: void*, summary: "Where the allocation starts, or 0."}
      CL_MEM_ALLOC_SIZE_INTEL: {result: size_t, summary: "The whole allocation's size in bytes, or 0."}
      CL_MEM_ALLOC_DEVICE_INTEL: {result: cl_device_id, optional: true, summary: "The allocation's device, if it has one."}
      CL_MEM_ALLOC_FLAGS_INTEL: {result: cl_mem_alloc_flags_intel, summary: The flags that it was allocated with.}
