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
    params: &allocation
      size: {valid: {nonzero: true}}
      properties:
        keys:
          CL_MEM_ALLOC_FLAGS_INTEL: {name: flags, type: cl_mem_alloc_flags_intel, summary: Hints on caching and placement.}
    result: &viewable {allocation: {size: size, free: clMemFreeINTEL, viewable: true}}
    statuses: {unsupported: &unsupported [CL_INVALID_OPERATION]}
  clDeviceMemAllocINTEL:
    summary: Allocate memory that only one device can reach.
    params: *allocation
    result: {allocation: {size: size, free: clMemFreeINTEL, viewable: false}}
    statuses: {unsupported: *unsupported}
  clSharedMemAllocINTEL:
    summary: Allocate memory that moves between the host and a device as they use it.
    params: *allocation
    result: *viewable
    statuses: {unsupported: *unsupported}
  clMemFreeINTEL:
    summary: Free an allocation at once. This is refused while anything uses it.
    params:
      ptr: {name: allocation, allocation: {free: clMemFreeINTEL, releases: true, waits: false}}
  clMemBlockingFreeINTEL:
    summary: Wait for the commands that use an allocation, and free it. This is refused while anything else uses it.
    params:
      ptr: {name: allocation, allocation: {free: clMemFreeINTEL, releases: true, waits: true}}
  clGetMemAllocInfoINTEL:
    summary: Ask about the allocation that some memory lies in, as bytes.
    params:
      ptr: {memory: any}
  clSetKernelArgMemPointerINTEL:
    summary: Set a pointer argument to a USM allocation, which is kept alive.
    guards: ["arguments.check_pointer(kernel, arg_index, arg_value)"]
    params:
      kernel: {handle: {lock: true}}
      arg_value: {memory: device, slot: arg_index, allocation: {free: clMemFreeINTEL}}
  clEnqueueMemcpyINTEL:
    summary: Copy bytes between USM allocations and host memory.
    params:
      dst_ptr: {memory: any, len: size, allocation: {free: clMemFreeINTEL}, range: {apart: src_ptr}}
      src_ptr: {memory: any, len: size, allocation: {free: clMemFreeINTEL}}
      size: {optional: true}
  clEnqueueMemFillINTEL:
    summary: Repeat a pattern over a USM allocation.
    guards: ["mem.check_pattern(pattern, size)"]
    after: &marked ["events.mark_if_missing(command_queue, event_wait_list, event)"]
    params: &target
      dst_ptr: {memory: device, len: size, allocation: {free: clMemFreeINTEL}}
      size: {optional: true}
  clEnqueueMemsetINTEL:
    summary: Set each byte of a USM allocation to one value.
    after: *marked
    params: *target
  clEnqueueMigrateMemINTEL:
    summary: Move a shared allocation to this queue's device, or to the host, ahead of its use.
    params:
      ptr: {memory: device, len: size, allocation: {free: clMemFreeINTEL}}
      size: {optional: true}
      flags: {default: 0}
  clEnqueueMemAdviseINTEL:
    summary: Give the driver a hint on how a shared allocation will be used.
    params:
      ptr: {memory: device, len: size, allocation: {free: clMemFreeINTEL}}
      size: {optional: true}
      advice: {default: 0, summary: A number that the driver defines.}
    statuses: {unsupported: [CL_INVALID_VALUE]}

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
      CL_MEM_ALLOC_SIZE_INTEL: {result: size_t, summary: "The whole allocation's size, or 0.", unit: bytes}
      CL_MEM_ALLOC_DEVICE_INTEL: {result: cl_device_id, optional: true, summary: "The allocation's device, if it has one."}
      CL_MEM_ALLOC_FLAGS_INTEL: {result: cl_mem_alloc_flags_intel, summary: The flags that it was allocated with.}
