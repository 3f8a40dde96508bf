topic:
  title: Shared virtual memory
  summary: >-
    Context.svm_alloc returns an Allocation. The host can view a fine-grained one directly, and
    must map a coarse-grained one first.

exports:
  Allocation: {module: kernelbind.runtime.memory}

functions:
  clSVMAlloc:
    summary: Allocate memory that has the same address on the host and on the devices.
    guards: ["allocations.require_svm(context, flags)"]
    result: {allocation: {size: size, free: clSVMFree, viewable: allocations.is_fine_grained(flags)}}
    after: [allocations.require_granted(result)]
  clSVMFree:
    summary: Free an allocation at once. This is refused while anything uses it.
    params:
      svm_pointer: {name: allocation, allocation: {free: clSVMFree, releases: true}}
  clEnqueueSVMFree:
    summary: Close allocations, which are freed once the queue has come this far and nothing uses them.
    after: [allocations.close_all(svm_pointers)]
    params:
      svm_pointers: {len: num_svm_pointers, memory: device, allocation: {free: clSVMFree}}
      pfn_free_func: {convert: allocations.free_nothing(), keep: call}
      user_data: {fixed: NULL}
  clSetKernelArgSVMPointer:
    summary: Set a pointer argument to an SVM allocation, which is kept alive.
    guards: ["arguments.check_pointer(kernel, arg_index, arg_value)"]
    params:
      kernel: {handle: {lock: true}}
      arg_value: {memory: device, slot: arg_index, allocation: {free: clSVMFree}}
  clEnqueueSVMMemcpy:
    summary: Copy bytes between SVM allocations and host memory.
    params:
      dst_ptr: {memory: any, len: size, allocation: {free: clSVMFree}, range: {apart: src_ptr}}
      src_ptr: {memory: any, len: size, allocation: {free: clSVMFree}}
      size: {optional: true}
  clEnqueueSVMMemFill:
    summary: Repeat a pattern over an SVM allocation.
    guards: ["mem.check_pattern(pattern, size)"]
    params:
      svm_ptr: {memory: device, len: size, allocation: {free: clSVMFree}}
      size: {optional: true}
  clEnqueueSVMMap:
    summary: Make an SVM allocation accessible to the host.
    serial: true
    guards: ["mappings.await_unmap(command_queue, svm_ptr, svm_ptr, blocking_map)"]
    instead: mappings.map_as_guest(command, command_queue, svm_ptr, svm_ptr, flags, event_wait_list)
    params:
      blocking_map: {summary: Whether to wait until it is mapped.}
      svm_ptr: {memory: device, len: size, allocation: {free: clSVMFree}}
      size: {optional: true}
    result:
      hook: mappings.of_svm(command_queue, svm_ptr, flags, size, event)
      python: Mapping
      summary: The mapped memory.
  clEnqueueSVMUnmap:
    summary: End a mapping of an SVM allocation. A view of it is then harmless, and means nothing.
    serial: true
    instead: mappings.unmap_as_guest(command, command_queue, svm_ptr, event_wait_list)
    failed: [mappings.reclaim(svm_ptr)]
    after: [mappings.close(svm_ptr)]
    params:
      svm_ptr: {name: mapping, python: Mapping, convert: "mappings.surrender_svm(command_queue, svm_ptr, event_wait_list)"}
  clEnqueueSVMMigrateMem:
    summary: Move SVM allocations to this queue's device, or to the host, ahead of their use.
    params:
      svm_pointers: {len: num_svm_pointers, lengths: sizes, memory: device, allocation: {free: clSVMFree}}
      flags: {default: 0}

enums:
  cl_svm_mem_flags: {prefix: CL_MEM_SVM, summary: "Who may access an SVM allocation, and how finely it is shared."}
  cl_device_svm_capabilities: The kinds of shared virtual memory.
