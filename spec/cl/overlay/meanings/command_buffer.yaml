functions:
  clCreateCommandBufferKHR:
    statuses:
      errors: [CL_INCOMPATIBLE_COMMAND_QUEUE_KHR, CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_PROPERTY, CL_INVALID_COMMAND_QUEUE]
      causes:
        CL_INVALID_VALUE: The driver lacks a flag, or takes only one queue.
        CL_INVALID_CONTEXT: The queues are of different contexts.
        CL_INVALID_PROPERTY: The device can't do what a flag asks.
        CL_INVALID_COMMAND_QUEUE: The driver can't record for one of the queues.
  clFinalizeCommandBufferKHR:
    requires: It is still recording.
    statuses:
      errors: [CL_INVALID_OPERATION]
      causes:
        CL_INVALID_OPERATION: The command buffer is finalised already.
  clEnqueueCommandBufferKHR:
    requires: It is finalised.
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_VALUE, CL_INCOMPATIBLE_COMMAND_QUEUE_KHR, CL_INVALID_DEVICE, CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: There are not as many queues as at recording.
        CL_INVALID_DEVICE: A queue is of another device than at recording.
        CL_INVALID_OPERATION: The command buffer is not finalised, or is still running and may not run twice at once.
  clCommandBarrierWithWaitListKHR:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_VALUE, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, CL_INVALID_COMMAND_QUEUE]
      prevented: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      causes:
        CL_INVALID_OPERATION: The command buffer is finalised already.
        CL_INVALID_COMMAND_QUEUE: The command buffer has several queues, or the driver does not take its queue.
  clCommandCopyBufferKHR:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_VALUE, CL_MEM_COPY_OVERLAP, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, CL_INVALID_COMMAND_QUEUE]
      causes:
        CL_INVALID_OPERATION: The command buffer is finalised already.
        CL_INVALID_CONTEXT: An object is of another context than the command buffer.
        CL_INVALID_VALUE: size is zero, which some drivers refuse.
        CL_INVALID_MEM_OBJECT: An image or a pipe is given for a buffer.
        CL_INVALID_COMMAND_QUEUE: The command buffer has several queues, or the driver does not take its queue.
  clCommandCopyBufferRectKHR:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_VALUE, CL_MEM_COPY_OVERLAP, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, CL_INVALID_COMMAND_QUEUE]
      causes:
        CL_INVALID_OPERATION: The command buffer is finalised already.
        CL_INVALID_CONTEXT: An object is of another context than the command buffer.
        CL_INVALID_VALUE: A side of the region is zero, or a pitch is too small or no multiple of the row's.
        CL_INVALID_MEM_OBJECT: An image or a pipe is given for a buffer.
        CL_INVALID_COMMAND_QUEUE: The command buffer has several queues, or the driver does not take its queue.
  clCommandCopyBufferToImageKHR:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, CL_INVALID_COMMAND_QUEUE]
      prevented: [CL_INVALID_MIP_LEVEL]
      causes:
        CL_INVALID_OPERATION: The command buffer is finalised already.
        CL_INVALID_CONTEXT: An object is of another context than the command buffer.
        CL_INVALID_VALUE: The origin, the region or a pitch does not suit this type of image.
        CL_INVALID_MEM_OBJECT: A buffer is given for an image, or the other way round.
        CL_INVALID_COMMAND_QUEUE: The command buffer has several queues, or the driver does not take its queue.
  clCommandCopyImageKHR:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_IMAGE_FORMAT_MISMATCH, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_COPY_OVERLAP, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, CL_INVALID_COMMAND_QUEUE]
      prevented: [CL_INVALID_MIP_LEVEL]
      causes:
        CL_INVALID_OPERATION: The command buffer is finalised already.
        CL_INVALID_CONTEXT: An object is of another context than the command buffer.
        CL_INVALID_VALUE: The origin, the region or a pitch does not suit this type of image.
        CL_INVALID_MEM_OBJECT: A buffer or a pipe is given for an image.
        CL_INVALID_COMMAND_QUEUE: The command buffer has several queues, or the driver does not take its queue.
  clCommandCopyImageToBufferKHR:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, CL_INVALID_COMMAND_QUEUE]
      prevented: [CL_INVALID_MIP_LEVEL]
      causes:
        CL_INVALID_OPERATION: The command buffer is finalised already.
        CL_INVALID_CONTEXT: An object is of another context than the command buffer.
        CL_INVALID_VALUE: The origin, the region or a pitch does not suit this type of image.
        CL_INVALID_MEM_OBJECT: A buffer is given for an image, or the other way round.
        CL_INVALID_COMMAND_QUEUE: The command buffer has several queues, or the driver does not take its queue.
  clCommandFillBufferKHR:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, CL_INVALID_COMMAND_QUEUE]
      causes:
        CL_INVALID_OPERATION: The command buffer is finalised already.
        CL_INVALID_CONTEXT: An object is of another context than the command buffer.
        CL_INVALID_VALUE: offset is no multiple of the pattern's size.
        CL_INVALID_MEM_OBJECT: An image or a pipe is given for a buffer.
        CL_INVALID_COMMAND_QUEUE: The command buffer has several queues, or the driver does not take its queue.
  clCommandFillImageKHR:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, CL_INVALID_COMMAND_QUEUE]
      prevented: [CL_INVALID_MIP_LEVEL]
      causes:
        CL_INVALID_OPERATION: The command buffer is finalised already.
        CL_INVALID_CONTEXT: An object is of another context than the command buffer.
        CL_INVALID_VALUE: The origin, the region or a pitch does not suit this type of image.
        CL_INVALID_MEM_OBJECT: A buffer or a pipe is given for an image.
        CL_INVALID_COMMAND_QUEUE: The command buffer has several queues, or the driver does not take its queue.
  clCommandNDRangeKernelKHR:
    statuses:
      errors: [CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_CONTEXT, CL_INVALID_KERNEL_ARGS, CL_INVALID_WORK_DIMENSION, CL_INVALID_GLOBAL_OFFSET, CL_INVALID_GLOBAL_WORK_SIZE, CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, CL_INVALID_VALUE, CL_INVALID_COMMAND_QUEUE]
      prevented: [CL_INVALID_VALUE]
      causes:
        CL_INVALID_OPERATION: The command buffer is finalised already, or the device can't record a kernel that prints or launches others.
        CL_INVALID_CONTEXT: An object is of another context than the command buffer.
        CL_INVALID_COMMAND_QUEUE: The command buffer has several queues, or the driver does not take its queue.
  clCommandSVMMemcpyKHR:
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_COPY_OVERLAP, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, CL_INVALID_COMMAND_QUEUE]
      prevented: [CL_INVALID_CONTEXT, CL_MEM_COPY_OVERLAP, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST]
      causes:
        CL_INVALID_OPERATION: The command buffer is finalised already.
        CL_INVALID_VALUE: size is zero, which some drivers refuse.
        CL_INVALID_COMMAND_QUEUE: The command buffer has several queues, or the driver does not take its queue.
  clCommandSVMMemFillKHR:
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, CL_INVALID_COMMAND_QUEUE]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_OPERATION: The command buffer is finalised already.
        CL_INVALID_VALUE: The memory is not aligned to the pattern's size, or on some drivers size is zero.
        CL_INVALID_COMMAND_QUEUE: The command buffer has several queues, or the driver does not take its queue.
  clGetCommandBufferInfoKHR:
    statuses: {errors: [CL_INVALID_VALUE]}

enums:
  cl_device_command_buffer_capabilities_khr:
    members:
      CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR: Recorded kernels may print.
      CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR: Recorded kernels may launch others.
      CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR: One may be queued again while it still runs.
      CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR: One may span several queues.
  cl_command_buffer_state_khr:
    members:
      CL_COMMAND_BUFFER_STATE_RECORDING_KHR: It takes commands, and can't run yet.
      CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR: It can run, and takes no more commands.
      CL_COMMAND_BUFFER_STATE_FINALIZED_KHR: It takes no more commands, and some still lack arguments.
  cl_command_buffer_flags_khr:
    members:
      CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR: It may be queued again while it still runs.
      CL_COMMAND_BUFFER_MUTABLE_KHR: Its launches may be changed after recording.
      CL_COMMAND_BUFFER_DEVICE_SIDE_SYNC_KHR: Its devices wait for each other without the host.
  cl_command_buffer_properties_khr:
    members:
      CL_COMMAND_BUFFER_FLAGS_KHR: Its value is a set of CommandBufferFlagsKHR.
      CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR: Promises about later changes to any of its launches, such as that none gains work-groups.
  cl_command_properties_khr:
    members:
      CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR: The parts of this launch that may be changed after it is recorded.
      CL_MUTABLE_DISPATCH_ASSERTS_KHR: Promises about later changes to this launch, such as that it gains no work-groups.
