topic:
  title: Programs
  summary: A program is source, SPIR-V or a binary, and what the driver builds from it.

handles:
  cl_program: {summary: Code for a context's devices.}

extensions:
  cl_khr_il_program: {typed: true}

callbacks:
  clSetProgramReleaseCallback_pfn_notify:
    params:
      program: {hidden: true}

functions:
  clCreateProgramWithSource:
    summary: Create a program from OpenCL C.
    after: ["programs.note_source(result, strings)"]
    params:
      strings: {len: count, lengths: lengths, summary: "The source, whole or in parts."}
  clCreateProgramWithIL: &from_spirv
    summary: Create a program from a SPIR-V module.
    guards: [programs.require_spirv(context)]
    after: ["programs.note_spirv(result, il)"]
    params:
      il: {convert: programs.spirv(il), python: Buffer, len: length, summary: The module.}
    statuses: {unsupported: [CL_INVALID_OPERATION]}
  clCreateProgramWithILKHR: *from_spirv
  clCreateProgramWithBinary:
    summary: Create a program from what Program.binaries gave earlier.
    guards: ["programs.check_devices(context, device_list)"]
    after: ["binaries.note_given(result, device_list, binaries)"]
    params:
      binaries: {len: num_devices, lengths: lengths, summary: One for each device. Their contents are trusted.}
      binary_status: {fixed: NULL}
  clCreateProgramWithBuiltInKernels:
    summary: Create a program of kernels that the devices bring with them.
    guards: ["programs.check_devices(context, device_list)", "programs.check_built_in(device_list, kernel_names)"]
    params:
      kernel_names: {summary: "Their names, with semicolons between."}
  clBuildProgram:
    summary: Compile and link the program. If that fails, the exception carries the log.
    guards:
      - programs.check_devices(program, device_list)
      - binaries.check_rebuild(program)
      - programs.note_build(program, options, device_list)
      - signals.keep()
    log: programs.build_log(program)
    after:
      - signals.keep()
      - programs.note_done(program, pfn_notify)
      - binaries.note_built(program)
      - declarations.note_built(program, pfn_notify)
    failed: [signals.keep(), programs.undo_build(program)]
    params:
      program: {handle: {lock: true}}
      device_list: &some_devices {optional: true, summary: By default all of them.}
      options: &options
        convert: programs.options_with_argument_info(program, options)
        python: str
        default: ""
        positional: true
        summary: The compiler's options. -cl-kernel-arg-info is added.
      pfn_notify: &when_done
        optional: true
        summary: Gets the program when the work is done. With it, the call may return before that.
        callback: {until: fired}
  clCompileProgram:
    summary: Compile the program for a later link. If that fails, the exception carries the log.
    guards:
      - programs.check_devices(program, device_list)
      - programs.check_headers(program, input_headers)
      - binaries.check_rebuild(program)
      - programs.note_build(program, options, device_list, input_headers, header_include_names)
      - signals.keep()
    log: programs.build_log(program)
    after: [signals.keep()]
    failed: [signals.keep(), programs.undo_build(program)]
    params:
      program: {handle: {lock: true}}
      device_list: *some_devices
      options: *options
      input_headers: {len: num_input_headers, optional: true, summary: Programs whose source can be included.}
      header_include_names: {len: num_input_headers, optional: true, summary: The name under which each is included.}
      pfn_notify: *when_done
  clLinkProgram:
    summary: Link compiled programs into a new one. If that fails, the exception carries the log.
    guards: ["programs.check_devices(context, device_list)", signals.keep()]
    log: programs.link_log(result, context)
    after:
      - signals.keep()
      - programs.note_link(result, options, device_list, input_programs)
      - programs.note_done(result, pfn_notify)
      - binaries.note_built(result)
      - declarations.note_built(result, pfn_notify)
    failed: [signals.keep()]
    params:
      device_list: *some_devices
      options: {convert: "programs.link_options(context, options)", python: str, default: "", summary: The linker's options.}
      input_programs: {len: num_input_programs}
      pfn_notify: *when_done
  clSetProgramSpecializationConstant:
    summary: Set one of a SPIR-V program's constants, for the next build.
    after: ["programs.note_constant(program, spec_id, spec_value)"]
    params:
      program: {handle: {lock: true}}
      spec_value:
        convert: programs.constant_value(program, spec_id, spec_value)
        python: float | Buffer
        len: spec_size
        summary: It is checked against the constant's declared type.
    statuses: {unsupported: [CL_INVALID_OPERATION]}
  clSetProgramReleaseCallback:
    summary: Have a function called when the driver destroys the program.
    params:
      pfn_notify: {callback: {until: destroyed}}
    statuses: {unsupported: [CL_INVALID_OPERATION]}
  clGetProgramInfo:
    summary: Ask the program for something as bytes.
    guards: ["binaries.check_selector(program, param_name)"]
  clGetProgramBuildInfo: Ask about the program's build for one device, as bytes.

enums:
  cl_build_status: How far a build has come.
  cl_program_binary_type: What a build has produced.
  cl_program_info:
    summary: What a program can be asked.
    members:
      CL_PROGRAM_REFERENCE_COUNT: {result: cl_uint, summary: "The driver's reference count, for debugging."}
      CL_PROGRAM_CONTEXT: {result: cl_context, summary: Its context.}
      CL_PROGRAM_NUM_DEVICES: {result: cl_uint, summary: How many devices it is for.}
      CL_PROGRAM_DEVICES: {result: "cl_device_id[]", summary: The devices that it is for.}
      CL_PROGRAM_SOURCE: {result: "char[]", summary: "Its source, if it was made from that."}
      CL_PROGRAM_IL: {result: "cl_uchar[]", summary: "Its SPIR-V, if it was made from that."}
      CL_PROGRAM_IL_KHR: {result: "cl_uchar[]", summary: "The same as il, by way of the extension."}
      CL_PROGRAM_BINARY_SIZES: {summary: The size of its binary for each device., unit: bytes, selector: {reader: binaries.sizes, python: "list[int]"}}
      CL_PROGRAM_BINARIES: {summary: Its binary for each device., selector: {reader: binaries.read, python: "list[bytes]"}}
      CL_PROGRAM_NUM_KERNELS: {result: size_t, summary: How many kernels it has.}
      CL_PROGRAM_KERNEL_NAMES: {summary: "Its kernels' names, with semicolons between.", selector: {reader: kernel_names.of_program, python: str}}
      CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT: {result: cl_bool, summary: Whether it has constructors at program scope.}
      CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: {result: cl_bool, summary: Whether it has destructors at program scope.}
  cl_program_build_info:
    summary: What can be asked about a build.
    members:
      CL_PROGRAM_BUILD_STATUS: {result: cl_build_status, summary: How far the last build has come.}
      CL_PROGRAM_BUILD_OPTIONS: {result: "char[]", summary: The last build's options.}
      CL_PROGRAM_BUILD_LOG: {result: "char[]", summary: The last build's messages.}
      CL_PROGRAM_BINARY_TYPE: {result: cl_program_binary_type, summary: What the last build produced.}
      CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE: {result: size_t, summary: The bytes that its program-scope variables take.}
