functions:
  clCreateKernel:
    requires: The program is built.
    params:
      program: The program that has it.
    statuses: {errors: [CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_KERNEL_NAME, CL_INVALID_KERNEL_DEFINITION, CL_INVALID_VALUE]}
  clCreateKernelsInProgram:
    requires: The program is built.
    statuses: {errors: [CL_INVALID_OPERATION, CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_VALUE]}
  clSetKernelArg:
    statuses: {errors: [CL_INVALID_ARG_INDEX, CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_SAMPLER, CL_INVALID_DEVICE_QUEUE, CL_INVALID_ARG_SIZE, CL_INVALID_ARG_VALUE, CL_MAX_SIZE_RESTRICTION_EXCEEDED, CL_INVALID_KERNEL_ARGS]}
  clSetKernelExecInfo:
    statuses: {errors: [CL_INVALID_OPERATION, CL_INVALID_VALUE]}
  clGetKernelInfo:
    statuses: {errors: [CL_INVALID_VALUE]}
  clGetKernelArgInfo:
    statuses: {errors: [CL_INVALID_ARG_INDEX, CL_INVALID_VALUE, CL_KERNEL_ARG_INFO_NOT_AVAILABLE]}
  clGetKernelWorkGroupInfo:
    statuses: {errors: [CL_INVALID_VALUE, CL_INVALID_DEVICE]}
  clGetKernelSuggestedLocalWorkSize:
    requires: The kernel has all its arguments, and its program is built for this queue's device.
    result: The work-items of a group in each dimension.
    statuses: {errors: [CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_CONTEXT, CL_INVALID_KERNEL_ARGS, CL_INVALID_WORK_DIMENSION, CL_INVALID_GLOBAL_OFFSET, CL_INVALID_GLOBAL_WORK_SIZE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_INVALID_OPERATION, CL_INVALID_VALUE]}
  clEnqueueNDRangeKernel:
    requires: The kernel has all its arguments, and its program is built for this queue's device.
    statuses: {errors: [CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_CONTEXT, CL_INVALID_KERNEL_ARGS, CL_INVALID_WORK_DIMENSION, CL_INVALID_GLOBAL_OFFSET, CL_INVALID_GLOBAL_WORK_SIZE, CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueNativeKernel:
    params:
      mem_list: The buffers that the function gets.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_OPERATION, CL_INVALID_MEM_OBJECT, CL_MEM_OBJECT_ALLOCATION_FAILURE]}
  clEnqueueTask:
    requires: The kernel has all its arguments, and its program is built for this queue's device.
    statuses: {errors: [CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_CONTEXT, CL_INVALID_KERNEL_ARGS, CL_INVALID_WORK_GROUP_SIZE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}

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
