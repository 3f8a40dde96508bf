functions:
  clCreateProgramWithSource:
    result: The program, which must still be built.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The list is empty.
  clCreateProgramWithBinary:
    params:
      device_list: The devices that it is for.
    result: The program, which must still be built.
    statuses:
      errors: [CL_INVALID_VALUE, CL_INVALID_BINARY, CL_INVALID_CONTEXT, CL_INVALID_DEVICE]
      prevented: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE]
      causes:
        CL_INVALID_VALUE: A list or a binary is empty.
  clCreateProgramWithBuiltInKernels:
    params:
      device_list: The devices that it is for.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_DEVICE]
      prevented: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE]
      causes:
        CL_INVALID_VALUE: The list is empty, or no device has a kernel of one of the names.
  clCreateProgramWithIL:
    result: The program, which must still be built.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_VALUE]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The driver does not take this version of SPIR-V, or finds a fault in it.
  clBuildProgram:
    requires: No kernel of the program exists.
    statuses:
      errors: [CL_INVALID_VALUE, CL_INVALID_DEVICE, CL_INVALID_BINARY, CL_INVALID_BUILD_OPTIONS, CL_COMPILER_NOT_AVAILABLE, CL_BUILD_PROGRAM_FAILURE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_VALUE, CL_INVALID_DEVICE]
      causes:
        CL_INVALID_OPERATION: A kernel of the program exists, an earlier build is still running, or the program came from a link.
  clCompileProgram:
    requires: No kernel of the program exists.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_DEVICE, CL_INVALID_COMPILER_OPTIONS, CL_INVALID_OPERATION, CL_COMPILER_NOT_AVAILABLE, CL_COMPILE_PROGRAM_FAILURE]
      prevented: [CL_INVALID_VALUE, CL_INVALID_DEVICE, CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_OPERATION: The program has no source or SPIR-V, a kernel of it exists, or an earlier build is still running.
  clLinkProgram:
    params:
      input_programs: Compiled programs and libraries of this context.
    statuses:
      errors: [CL_INVALID_OPERATION, CL_LINK_PROGRAM_FAILURE, CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_DEVICE, CL_INVALID_LINKER_OPTIONS, CL_LINKER_NOT_AVAILABLE, CL_INVALID_BINARY]
      prevented: [CL_INVALID_DEVICE, CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: input_programs is empty.
        CL_INVALID_OPERATION: A program is not compiled for a device that the others are, or is still being compiled.
        CL_INVALID_BINARY: The driver can't read one of the programs.
  clSetProgramReleaseCallback:
    params:
      pfn_notify: What to call, possibly on another thread.
    statuses:
      errors: [CL_INVALID_OPERATION, CL_INVALID_VALUE]
      prevented: [CL_INVALID_VALUE]
  clSetProgramSpecializationConstant:
    requires: The program was made from SPIR-V. The value counts from the next build on.
    params:
      spec_id: The constant's ID in the SPIR-V.
    statuses:
      errors: [CL_INVALID_OPERATION, CL_COMPILER_NOT_AVAILABLE, CL_INVALID_SPEC_ID, CL_INVALID_VALUE]
      prevented: [CL_INVALID_VALUE, CL_INVALID_SPEC_ID]
  clGetProgramInfo:
    statuses:
      errors: [CL_INVALID_VALUE, CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_PROGRAM]
      causes:
        CL_INVALID_PROGRAM: Some drivers say this of a program that is not built.
  clGetProgramBuildInfo:
    statuses:
      errors: [CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_PROGRAM]
      causes:
        CL_INVALID_DEVICE: The device is not one of the program.
        CL_INVALID_PROGRAM: Some drivers say this of a program that is not built.
  clCreateProgramWithILKHR:
    result: The program, which must still be built.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_VALUE]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The driver does not take this version of SPIR-V, or finds a fault in it.

enums:
  cl_program_binary_type:
    members:
      CL_PROGRAM_BINARY_TYPE_NONE: Nothing is built.
      CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT: It is compiled, and must still be linked.
      CL_PROGRAM_BINARY_TYPE_LIBRARY: It is linked into something that others can link.
      CL_PROGRAM_BINARY_TYPE_EXECUTABLE: Kernels can be made of it.
      CL_PROGRAM_BINARY_TYPE_INTERMEDIATE: SPIR, which must still be compiled or built.
  cl_build_status:
    members:
      CL_BUILD_NONE: No build was started.
      CL_BUILD_ERROR: The last one failed.
