functions:
  clSetDefaultDeviceCommandQueue:
    params:
      command_queue: A queue that was made with ON_DEVICE.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE, CL_INVALID_OPERATION]}
  clCreateCommandQueueWithProperties:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]}
  clGetCommandQueueInfo:
    statuses: {errors: [CL_INVALID_VALUE]}
  clEnqueueMarkerWithWaitList:
    statuses: {errors: [CL_INVALID_CONTEXT]}
  clEnqueueBarrierWithWaitList:
    statuses: {errors: [CL_INVALID_CONTEXT]}
  clSetCommandQueueProperty:
    params:
      properties: The ones to change.
      enable: Whether to switch them on.
    statuses: {errors: [CL_INVALID_OPERATION, CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]}
  clEnqueueMarker:
    statuses: {errors: [CL_INVALID_VALUE]}
  clEnqueueWaitForEvents:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]}
  clCreateCommandQueue:
    params:
      context: The context that it belongs to.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]}

enums:
  cl_command_queue_properties:
    members:
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE: Commands wait only for their wait lists and for barriers.
      CL_QUEUE_PROFILING_ENABLE: Events keep the times of their commands.
      CL_QUEUE_ON_DEVICE: Kernels give it commands, and the host does not.
      CL_QUEUE_ON_DEVICE_DEFAULT: It is the one that kernels use unless they are given another.
