functions:
  clSVMAlloc:
    params:
      size: {summary: How much., unit: bytes}
    result: The memory. Unless it is fine-grained, the host must map it before use.
  clSetKernelArgSVMPointer:
    params:
      arg_value: An allocation or a part of one, or None for a null pointer.
    statuses: {errors: [CL_INVALID_OPERATION, CL_INVALID_ARG_INDEX, CL_INVALID_ARG_VALUE]}
  clEnqueueSVMFree:
    params:
      svm_pointers: The whole allocations.
    statuses: {errors: [CL_INVALID_OPERATION, CL_INVALID_VALUE]}
  clEnqueueSVMMemcpy:
    statuses: {errors: [CL_INVALID_OPERATION, CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_COPY_OVERLAP]}
  clEnqueueSVMMemFill:
    statuses: {errors: [CL_INVALID_OPERATION, CL_INVALID_CONTEXT, CL_INVALID_VALUE]}
  clEnqueueSVMMap:
    statuses: {errors: [CL_INVALID_OPERATION, CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST]}
  clEnqueueSVMUnmap:
    statuses: {errors: [CL_INVALID_OPERATION, CL_INVALID_CONTEXT, CL_INVALID_VALUE]}
  clEnqueueSVMMigrateMem:
    params:
      svm_pointers: The allocations to move, or parts of them.
    statuses: {errors: [CL_INVALID_OPERATION, CL_INVALID_CONTEXT, CL_INVALID_VALUE]}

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
