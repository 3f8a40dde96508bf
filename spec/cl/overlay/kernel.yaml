topic:
  title: Kernels
  summary: A kernel holds its arguments until they are replaced. Launches are methods of the queue.

exports:
  LocalMemory: {module: kernelbind.kernels}
  KernelArgument: {module: kernelbind.kernels}
  ValueType: {module: kernelbind.kernels}

handles:
  cl_kernel:
    create: clCreateKernel
    label: function_name
    summary: One kernel function of a built program, with its arguments.
    accessors:
      arguments:
        hook: declarations.of_kernel
        python: tuple[KernelArgument, ...]
        summary: What the kernel declares of its arguments, from its source or its SPIR-V.
      set_args:
        hook: arguments.set_all
        takes: cl_mem | Allocation | cl_sampler | cl_command_queue | LocalMemory | Buffer | float | Sequence[float] | tuple[Any, ...] | dict[str, Any] | None
        python: None
        summary: Set all arguments in order, each as set_arg does. This is quicker than a call for each.

functions:
  clCreateKernel:
    summary: Create a kernel by its name. Each has its own arguments.
    params:
      kernel_name: {convert: "kernel_names.for_driver(program, kernel_name)", python: str}
  clCreateKernelsInProgram:
    name: create_kernels
    summary: Create one of each of the program's kernels.
    params:
      kernels: {dir: out, len: num_kernels, array: {count: num_kernels_ret}}
  clCloneKernel:
    summary: Copy the kernel, with the arguments that it has now.
    after: ["arguments.copy_bindings(result, source_kernel)"]
    params:
      source_kernel: {keep: parents, handle: {lock: true}}
  clSetKernelArg:
    summary: Set one argument, checked against the kernel's declaration of it.
    never_waits: true
    after: ["arguments.set_pointer(kernel, arg_index, arg_value)"]
    params:
      kernel: {handle: {lock: true}}
      arg_value:
        convert: arguments.pack(kernel, arg_index, arg_value)
        python: cl_mem | Allocation | cl_sampler | cl_command_queue | LocalMemory | Buffer | float | Sequence[float] | tuple[Any, ...] | dict[str, Any] | None
        len: arg_size
        slot: arg_index
        summary: >-
          A Mem, an Allocation or None for a global or constant pointer, and LocalMemory for a local one. A number,
          a tuple for a vector, or a buffer of the right type and size for a value.
    forms:
      set_arg_unchecked:
        summary: Set one argument from its bytes.
        unsafe: Nothing is checked, and a Mem whose address is passed is not kept alive.
        params:
          arg_size: {optional: true, summary: For local memory.}
          arg_value: {convert: null, python: null, optional: true, positional: true, summary: The argument's bytes.}
  clSetKernelExecInfo:
    summary: Tell the driver of memory that the kernel reaches through pointers in other memory.
    params:
      kernel: {handle: {lock: true}}
      param_name: {summary: What to set.}
      param_value:
        convert: arguments.exec_info(kernel, param_name, param_value)
        python: bool | Iterable[Allocation]
        len: param_value_size
        slot: param_name
        summary: Allocations for SVM_PTRS and USM_PTRS_INTEL, which are kept alive. Otherwise a switch.
    statuses: {unsupported: [CL_INVALID_OPERATION]}
  clGetKernelInfo: Ask the kernel for something as bytes.
  clGetKernelArgInfo: Ask the driver about one argument, as bytes.
  clGetKernelWorkGroupInfo: Ask how the kernel runs on one device, as bytes.
  clGetKernelSuggestedLocalWorkSize:
    summary: Ask which local size the driver would choose for a launch.
    guards: ["launches.check_range(global_work_offset, global_work_size)"]
    route: launches.suggestion_function(command_queue)
    params:
      kernel: {handle: {lock: true}}
      suggested_local_work_size: {dir: out, len: work_dim}
  clEnqueueNDRangeKernel:
    summary: Launch a kernel, with the arguments that it has now.
    guards:
      - launches.check_range(global_work_offset, global_work_size, local_work_size)
      - launches.check_local_memory(command_queue, kernel)
    params:
      kernel: {handle: {lock: true}}
      local_work_size: {positional: true}
    forms:
      submit_nd_range_kernel:
        summary: Like enqueue_nd_range_kernel, and a little quicker, since it returns no event.
        params:
          event: {hidden: true}
  clEnqueueTask:
    summary: Launch a kernel with one work-item.
    guards: ["launches.check_local_memory(command_queue, kernel)"]
    params:
      kernel: {handle: {lock: true}}
  clEnqueueNativeKernel:
    summary: Run a Python function as a command, on one of the driver's threads.
    params:
      user_func: {name: entry_point, convert: native.entry_point(command_queue)}
      args:
        name: user_func
        convert: native.argument_block(command_queue, args, mem_list)
        python: Callable[..., object]
        len: cb_args
        summary: Gets a memoryview of each buffer in mem_list.
      mem_list: {len: num_mem_objects, optional: true, positional: true}
      args_mem_loc: {convert: native.buffer_slots(args), keep: call}
    statuses: {unsupported: [CL_INVALID_OPERATION]}

enums:
  cl_kernel_arg_address_qualifier: The address space of an argument.
  cl_kernel_arg_access_qualifier: What a kernel may do with an image or a pipe.
  cl_kernel_arg_type_qualifier: The qualifiers on an argument's type.
  cl_kernel_exec_info: What set_exec_info can set.
  cl_kernel_info:
    summary: What a kernel can be asked.
    constant: true
    members:
      CL_KERNEL_FUNCTION_NAME: {summary: Its name., selector: {reader: kernel_names.of_kernel, python: str}}
      CL_KERNEL_NUM_ARGS: {result: cl_uint, summary: How many arguments it takes.}
      CL_KERNEL_REFERENCE_COUNT: {result: cl_uint, summary: "The driver's reference count, for debugging.", selector: {varies: true}}
      CL_KERNEL_CONTEXT: {result: cl_context, summary: Its context.}
      CL_KERNEL_PROGRAM: {result: cl_program, summary: Its program.}
      CL_KERNEL_ATTRIBUTES: {result: "char[]", summary: The attributes in its source.}
  cl_kernel_arg_info:
    summary: What can be asked about an argument.
    members:
      CL_KERNEL_ARG_ADDRESS_QUALIFIER: {result: cl_kernel_arg_address_qualifier, summary: An argument's address space.}
      CL_KERNEL_ARG_ACCESS_QUALIFIER: {result: cl_kernel_arg_access_qualifier, summary: What the kernel may do with an image or a pipe.}
      CL_KERNEL_ARG_TYPE_NAME: {result: "char[]", summary: "An argument's type, without qualifiers."}
      CL_KERNEL_ARG_TYPE_QUALIFIER: {result: cl_kernel_arg_type_qualifier, summary: The qualifiers on an argument's type.}
      CL_KERNEL_ARG_NAME: {result: "char[]", summary: An argument's name.}
  cl_kernel_work_group_info:
    summary: What can be asked about a kernel on one device.
    prefix: CL_KERNEL
    members:
      CL_KERNEL_WORK_GROUP_SIZE: {result: size_t, summary: The most work-items that one of its work-groups can have.}
      CL_KERNEL_COMPILE_WORK_GROUP_SIZE: {result: "size_t[3]", summary: "The local size that it requires, or zeros."}
      CL_KERNEL_LOCAL_MEM_SIZE: {result: cl_ulong, summary: Its local memory. Some drivers leave out LocalMemory arguments., unit: bytes}
      CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: {result: size_t, summary: What its local size should be a multiple of., unit: work-items}
      CL_KERNEL_PRIVATE_MEM_SIZE: {result: cl_ulong, summary: The private memory of each work-item., unit: bytes}
      CL_KERNEL_GLOBAL_WORK_SIZE: {result: "size_t[3]", summary: The largest global size of a built-in kernel.}
      CL_KERNEL_SPILL_MEM_SIZE_INTEL: {result: cl_ulong, summary: The bytes that it spills from registers.}
