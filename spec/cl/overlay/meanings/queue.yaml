functions:
  clSetDefaultDeviceCommandQueue:
    params:
      command_queue: A queue that was made with ON_DEVICE.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE, CL_INVALID_OPERATION, CL_INVALID_COMMAND_QUEUE]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_DEVICE: The device is not one of the context.
        CL_INVALID_COMMAND_QUEUE: The queue is not on that device.
  clCreateCommandQueueWithProperties:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The properties don't go together, or the driver lacks one.
        CL_INVALID_DEVICE: The device is not one of the context.
  clGetCommandQueueInfo:
    statuses:
      errors: [CL_INVALID_VALUE, CL_INVALID_COMMAND_QUEUE]
      causes:
        CL_INVALID_COMMAND_QUEUE: The question is only for a queue on the device.
  clEnqueueMarkerWithWaitList:
    statuses:
      errors: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
  clEnqueueBarrierWithWaitList:
    statuses:
      errors: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
  clSetCommandQueueProperty:
    params:
      properties: The ones to change.
      enable: Whether to switch them on.
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]
      causes:
        CL_INVALID_VALUE: The driver lacks one of the properties.
  clEnqueueMarker:
    statuses:
      errors: [CL_INVALID_VALUE]
      prevented: [CL_INVALID_VALUE]
  clEnqueueWaitForEvents:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      causes:
        CL_INVALID_VALUE: event_list is empty.
        CL_INVALID_CONTEXT: An event in the wait list is of another context.
  clCreateCommandQueue:
    params:
      context: The context that it belongs to.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The properties don't go together, or the driver lacks one.
        CL_INVALID_DEVICE: The device is not one of the context.

enums:
  cl_command_queue_properties:
    members:
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE: Commands wait only for their wait lists and for barriers.
      CL_QUEUE_PROFILING_ENABLE: Events keep the times of their commands.
      CL_QUEUE_ON_DEVICE: Kernels give it commands, and the host does not.
      CL_QUEUE_ON_DEVICE_DEFAULT: It is the one that kernels use unless they are given another.
      CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL: A command runs on the thread that enqueues it, before that call returns.
      CL_QUEUE_NO_SYNC_OPERATIONS_INTEL: A flag for which Intel has published no description.
  cl_queue_properties:
    members:
      CL_QUEUE_PRIORITY_KHR: How urgent its commands are beside those of other queues. It is a hint.
      CL_QUEUE_THROTTLE_KHR: Whether its commands should run fast or spare power. It is a hint.
      CL_QUEUE_KERNEL_BATCHING_ARM: Whether launches go to the device several at a time. By default they do.
      CL_QUEUE_DEFERRED_FLUSH_ARM: Whether a thread of the driver's does the work of a flush. By default one does.
      CL_QUEUE_COMPUTE_UNIT_LIMIT_ARM: The most compute units that its commands shall take.
      CL_QUEUE_FAMILY_INTEL: The kind of engine to run on, by its place in the device's QUEUE_FAMILY_PROPERTIES_INTEL.
      CL_QUEUE_INDEX_INTEL: Which engine of that kind to run on, from 0.
      CL_QUEUE_JOB_SLOT_ARM: The hardware's slot that its commands go through.
      CL_COMMAND_QUEUE_SCHEDULING_WORK_GROUP_SCHEDULING_ALGORITHM_IMG: The order in which a launch's work-groups start.
      CL_COMMAND_QUEUE_SCHEDULING_WORK_GROUP_ARBITRATION_ALGORITHM_IMG: How work-groups are dealt out to the compute units.
      CL_COMMAND_QUEUE_SCHEDULING_WORK_GROUP_EXECUTE_COUNT_IMG: How many work-groups a compute unit gets in one turn.
