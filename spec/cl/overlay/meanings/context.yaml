functions:
  clCreateContext:
    statuses: {errors: [CL_INVALID_PROPERTY, CL_INVALID_VALUE, CL_INVALID_DEVICE, CL_DEVICE_NOT_AVAILABLE, CL_INVALID_OPERATION]}
  clCreateContextFromType:
    params:
      device_type: Which kinds of device it gets.
    statuses: {errors: [CL_INVALID_PROPERTY, CL_INVALID_VALUE, CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_AVAILABLE, CL_DEVICE_NOT_FOUND, CL_INVALID_OPERATION]}
  clGetContextInfo:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]}
  clSetContextDestructorCallback:
    params:
      pfn_notify: What to call, possibly on another thread.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]}

enums:
  cl_context_properties:
    members:
      CL_CONTEXT_PLATFORM: The platform that the context belongs to.
      CL_CONTEXT_INTEROP_USER_SYNC: Whether you keep it in step with a graphics API yourself.
