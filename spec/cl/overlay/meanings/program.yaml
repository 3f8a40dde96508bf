functions:
  clCreateProgramWithSource:
    result: The program, which must still be built.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]}
  clCreateProgramWithBinary:
    params:
      device_list: The devices that it is for.
    result: The program, which must still be built.
    statuses: {errors: [CL_INVALID_VALUE, CL_INVALID_BINARY, CL_INVALID_CONTEXT, CL_INVALID_DEVICE]}
  clCreateProgramWithBuiltInKernels:
    params:
      device_list: The devices that it is for.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_DEVICE]}
  clCreateProgramWithIL:
    result: The program, which must still be built.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_VALUE]}
  clBuildProgram:
    requires: No kernel of the program exists.
    statuses: {errors: [CL_INVALID_VALUE, CL_INVALID_DEVICE, CL_INVALID_BINARY, CL_INVALID_BUILD_OPTIONS, CL_COMPILER_NOT_AVAILABLE, CL_BUILD_PROGRAM_FAILURE, CL_INVALID_OPERATION]}
  clCompileProgram:
    requires: No kernel of the program exists.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_DEVICE, CL_INVALID_COMPILER_OPTIONS, CL_INVALID_OPERATION, CL_COMPILER_NOT_AVAILABLE, CL_COMPILE_PROGRAM_FAILURE]}
  clLinkProgram:
    params:
      input_programs: Compiled programs and libraries of this context.
    statuses: {errors: [CL_INVALID_OPERATION, CL_LINK_PROGRAM_FAILURE, CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_DEVICE, CL_INVALID_LINKER_OPTIONS, CL_LINKER_NOT_AVAILABLE]}
  clSetProgramReleaseCallback:
    params:
      pfn_notify: What to call, possibly on another thread.
    statuses: {errors: [CL_INVALID_OPERATION, CL_INVALID_VALUE]}
  clSetProgramSpecializationConstant:
    requires: The program was made from SPIR-V. The value counts from the next build on.
    params:
      spec_id: The constant's ID in the SPIR-V.
    statuses: {errors: [CL_INVALID_OPERATION, CL_COMPILER_NOT_AVAILABLE, CL_INVALID_SPEC_ID, CL_INVALID_VALUE]}
  clGetProgramInfo:
    statuses: {errors: [CL_INVALID_VALUE, CL_INVALID_PROGRAM_EXECUTABLE]}
  clGetProgramBuildInfo:
    statuses: {errors: [CL_INVALID_DEVICE, CL_INVALID_VALUE]}
  clCreateProgramWithILKHR:
    result: The program, which must still be built.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_VALUE]}

enums:
  cl_program_binary_type:
    members:
      CL_PROGRAM_BINARY_TYPE_NONE: Nothing is built.
      CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT: It is compiled, and must still be linked.
      CL_PROGRAM_BINARY_TYPE_LIBRARY: It is linked into something that others can link.
      CL_PROGRAM_BINARY_TYPE_EXECUTABLE: Kernels can be made of it.
  cl_build_status:
    members:
      CL_BUILD_NONE: No build was started.
      CL_BUILD_ERROR: The last one failed.
