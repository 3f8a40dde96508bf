functions:
  clWaitForEvents:
    statuses: {errors: [CL_INVALID_VALUE, CL_INVALID_CONTEXT, CL_INVALID_EVENT, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST]}
  clGetEventInfo:
    statuses: {errors: [CL_INVALID_EVENT, CL_INVALID_VALUE]}
  clCreateUserEvent:
    result: An event that stays SUBMITTED until it is set.
    statuses: {errors: [CL_INVALID_CONTEXT]}
  clSetUserEventStatus:
    requires: It is a user event, and was not set before.
    statuses: {errors: [CL_INVALID_EVENT, CL_INVALID_VALUE, CL_INVALID_OPERATION]}
  clSetEventCallback:
    statuses: {errors: [CL_INVALID_EVENT, CL_INVALID_VALUE]}
  clGetEventProfilingInfo:
    requires: The event's queue was made with PROFILING_ENABLE, and its command has completed.
    statuses: {errors: [CL_INVALID_EVENT, CL_PROFILING_INFO_NOT_AVAILABLE, CL_INVALID_VALUE]}

enums:
  cl_command_type:
    members:
      CL_COMMAND_NDRANGE_KERNEL: A launch.
      CL_COMMAND_TASK: A launch of one work-item.
      CL_COMMAND_USER: None. The program sets the event itself.
  cl_execution_status:
    members:
      CL_COMPLETE: It is done.
      CL_RUNNING: The device is working on it.
      CL_SUBMITTED: It was sent to the device.
      CL_QUEUED: It still waits on the host.
