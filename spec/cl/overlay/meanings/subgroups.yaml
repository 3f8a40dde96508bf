functions:
  clGetKernelSubGroupInfo:
    statuses:
      errors: [CL_INVALID_DEVICE, CL_INVALID_OPERATION, CL_INVALID_VALUE]
      causes:
        CL_INVALID_DEVICE: No device is given, and the kernel has several.
  clGetKernelSubGroupInfoKHR:
    statuses:
      errors: [CL_INVALID_DEVICE, CL_INVALID_OPERATION, CL_INVALID_VALUE]
      causes:
        CL_INVALID_DEVICE: No device is given, and the kernel has several.
