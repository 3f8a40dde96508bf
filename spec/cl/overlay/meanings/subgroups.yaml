functions:
  clGetKernelSubGroupInfo:
    statuses: {errors: [CL_INVALID_DEVICE, CL_INVALID_OPERATION, CL_INVALID_VALUE]}
  clGetKernelSubGroupInfoKHR:
    statuses: {errors: [CL_INVALID_DEVICE, CL_INVALID_OPERATION, CL_INVALID_VALUE]}
