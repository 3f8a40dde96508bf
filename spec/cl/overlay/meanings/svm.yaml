functions:
  clSVMAlloc:
    params:
      size: {summary: How much., unit: bytes}
    result: The memory. Unless it is fine-grained, the host must map it before use.
  clSetKernelArgSVMPointer:
    params:
      arg_value: An allocation or a part of one, or None for a null pointer.
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_ARG_INDEX, CL_INVALID_ARG_VALUE]
      causes:
        CL_INVALID_OPERATION: No device of the kernel has shared virtual memory.
  clEnqueueSVMFree:
    params:
      svm_pointers: The whole allocations.
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_VALUE]
      causes:
        CL_INVALID_OPERATION: The device has no shared virtual memory.
        CL_INVALID_VALUE: The list is empty, which some drivers refuse.
  clEnqueueSVMMemcpy:
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_COPY_OVERLAP]
      prevented: [CL_MEM_COPY_OVERLAP]
      causes:
        CL_INVALID_OPERATION: The device has no shared virtual memory.
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
        CL_INVALID_VALUE: size is zero, which some drivers refuse.
  clEnqueueSVMMemFill:
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      causes:
        CL_INVALID_OPERATION: The device has no shared virtual memory.
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
        CL_INVALID_VALUE: The memory is not aligned to the pattern's size, or on some drivers size is zero.
  clEnqueueSVMMap:
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST]
      causes:
        CL_INVALID_OPERATION: The device has no shared virtual memory.
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
        CL_INVALID_VALUE: size is zero, or the flags don't go together.
  clEnqueueSVMUnmap:
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      prevented: [CL_INVALID_VALUE]
      causes:
        CL_INVALID_OPERATION: The device has no shared virtual memory.
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
  clEnqueueSVMMigrateMem:
    params:
      svm_pointers: The allocations to move, or parts of them.
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      causes:
        CL_INVALID_OPERATION: The device has no shared virtual memory.
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
        CL_INVALID_VALUE: The list is empty, or the driver lacks a flag.

enums:
  cl_device_svm_capabilities:
    members:
      CL_DEVICE_SVM_COARSE_GRAIN_BUFFER: Memory from svm_alloc(), which the host must map.
      CL_DEVICE_SVM_FINE_GRAIN_BUFFER: Memory from svm_alloc() that needs no map.
      CL_DEVICE_SVM_FINE_GRAIN_SYSTEM: All of the process's memory.
      CL_DEVICE_SVM_ATOMICS: Atomic operations that hold between the host and the device.
  cl_svm_mem_flags:
    members:
      CL_MEM_READ_WRITE: Kernels may read and write it, as they may by default.
      CL_MEM_WRITE_ONLY: Kernels only write it.
      CL_MEM_READ_ONLY: Kernels only read it.
      CL_MEM_SVM_FINE_GRAIN_BUFFER: The host can use it with no map.
      CL_MEM_SVM_ATOMICS: Atomic operations hold between the host and devices. It needs FINE_GRAIN_BUFFER.
      CL_MEM_USE_HOST_PTR: A flag of buffers, which has no place in an allocation.
      CL_MEM_ALLOC_HOST_PTR: A flag of buffers, which has no place in an allocation.
      CL_MEM_COPY_HOST_PTR: A flag of buffers, which has no place in an allocation.
      CL_MEM_HOST_WRITE_ONLY: A flag of buffers, which has no place in an allocation.
      CL_MEM_HOST_READ_ONLY: A flag of buffers, which has no place in an allocation.
      CL_MEM_HOST_NO_ACCESS: A flag of buffers, which has no place in an allocation.
      CL_MEM_KERNEL_READ_AND_WRITE: A flag of buffers, which has no place in an allocation.
