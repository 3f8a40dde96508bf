functions:
  clCreateKernel:
    requires: The program is built.
    params:
      program: The program that has it.
    statuses:
      errors: [CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_KERNEL_NAME, CL_INVALID_KERNEL_DEFINITION, CL_INVALID_VALUE]
      prevented: [CL_INVALID_VALUE]
  clCreateKernelsInProgram:
    requires: The program is built.
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_VALUE]
      prevented: [CL_INVALID_VALUE]
      causes:
        CL_INVALID_OPERATION: A build of the program is still running.
  clSetKernelArg:
    statuses: {errors: [CL_INVALID_ARG_INDEX, CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_SAMPLER, CL_INVALID_DEVICE_QUEUE, CL_INVALID_ARG_SIZE, CL_INVALID_ARG_VALUE, CL_MAX_SIZE_RESTRICTION_EXCEEDED, CL_INVALID_KERNEL_ARGS]}
  clSetKernelExecInfo:
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_VALUE]
      causes:
        CL_INVALID_VALUE: The driver lacks that setting, or refuses its value.
  clGetKernelInfo:
    statuses: {errors: [CL_INVALID_VALUE]}
  clGetKernelArgInfo:
    statuses: {errors: [CL_INVALID_ARG_INDEX, CL_INVALID_VALUE, CL_KERNEL_ARG_INFO_NOT_AVAILABLE]}
  clGetKernelWorkGroupInfo:
    statuses:
      errors: [CL_INVALID_VALUE, CL_INVALID_DEVICE]
      causes:
        CL_INVALID_DEVICE: The device is not one of the program.
  clGetKernelSuggestedLocalWorkSize:
    requires: The kernel has all its arguments, and its program is built for this queue's device.
    result: The work-items of a group in each dimension.
    statuses:
      errors: [CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_CONTEXT, CL_INVALID_KERNEL_ARGS, CL_INVALID_WORK_DIMENSION, CL_INVALID_GLOBAL_OFFSET, CL_INVALID_GLOBAL_WORK_SIZE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_INVALID_OPERATION, CL_INVALID_VALUE]
      prevented: [CL_INVALID_VALUE]
      causes:
        CL_INVALID_OPERATION: The kernel is given shared virtual memory of a kind that the device lacks.
        CL_INVALID_CONTEXT: The kernel is of another context than the queue.
  clEnqueueNDRangeKernel:
    requires: The kernel has all its arguments, and its program is built for this queue's device.
    statuses:
      errors: [CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_CONTEXT, CL_INVALID_KERNEL_ARGS, CL_INVALID_WORK_DIMENSION, CL_INVALID_GLOBAL_OFFSET, CL_INVALID_GLOBAL_WORK_SIZE, CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_OPERATION: The kernel is given shared virtual memory of a kind that the device lacks.
        CL_INVALID_CONTEXT: The kernel or an event is of another context than the queue.
  clEnqueueNativeKernel:
    params:
      mem_list: The buffers that the function gets.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_OPERATION, CL_INVALID_MEM_OBJECT, CL_MEM_OBJECT_ALLOCATION_FAILURE]
      prevented: [CL_INVALID_VALUE]
      causes:
        CL_INVALID_MEM_OBJECT: An image or a pipe is given for a buffer.
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
  clEnqueueTask:
    requires: The kernel has all its arguments, and its program is built for this queue's device.
    statuses:
      errors: [CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_CONTEXT, CL_INVALID_KERNEL_ARGS, CL_INVALID_WORK_GROUP_SIZE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_OPERATION: The kernel is given shared virtual memory of a kind that the device lacks.
        CL_INVALID_CONTEXT: The kernel or an event is of another context than the queue.
        CL_INVALID_WORK_GROUP_SIZE: The kernel requires groups of more than one work-item.

enums:
  cl_kernel_arg_address_qualifier:
    members:
      CL_KERNEL_ARG_ADDRESS_GLOBAL: A pointer to a buffer, or an image.
      CL_KERNEL_ARG_ADDRESS_LOCAL: A pointer to a work-group's own memory.
      CL_KERNEL_ARG_ADDRESS_CONSTANT: A pointer to a small buffer that is only read.
      CL_KERNEL_ARG_ADDRESS_PRIVATE: A value.
  cl_kernel_arg_access_qualifier:
    members:
      CL_KERNEL_ARG_ACCESS_NONE: It is neither an image nor a pipe.
  cl_kernel_exec_info:
    members:
      CL_KERNEL_EXEC_INFO_SVM_PTRS: The shared virtual memory that it reaches through pointers in other memory.
      CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM: Whether it reaches the process's ordinary memory so.
      CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL: Whether it may reach any host allocation so.
      CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL: Whether it may reach any device allocation so.
      CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL: Whether it may reach any shared allocation so.
      CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL: The unified shared memory that it reaches so.
      CL_KERNEL_EXEC_INFO_WORKGROUP_BATCH_SIZE_ARM: How many work-groups a compute unit gets at a time. With 0 the driver chooses.
      CL_KERNEL_EXEC_INFO_WORKGROUP_BATCH_SIZE_MODIFIER_ARM: A signed change to how many work-groups a compute unit gets at a time.
      CL_KERNEL_EXEC_INFO_WARP_COUNT_LIMIT_ARM: The most warps that the kernel shall have on one compute unit.
      CL_KERNEL_EXEC_INFO_COMPUTE_UNIT_MAX_QUEUED_BATCHES_ARM: The most batches of work-groups that shall wait at one compute unit.
      CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT: The device addresses of buffers that the kernel uses, though they are no arguments.
      CL_KERNEL_EXEC_INFO_SVM_INDIRECT_ACCESS_KHR: Whether the kernel may use any shared virtual memory, and not only its arguments.
  cl_kernel_info:
    members:
      CL_KERNEL_MAX_WARP_COUNT_ARM: The most warps that it can have on one compute unit.
  cl_kernel_arg_type_qualifier:
    members:
      CL_KERNEL_ARG_TYPE_PIPE: The argument is a pipe of packets of that type.
