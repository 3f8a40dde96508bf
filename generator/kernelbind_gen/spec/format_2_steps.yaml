# What brings a spec of format 2 up to date, for each package of hooks that kernelbind ships.
# A spec of format 1 passes through here too. A hook that a user has written is never touched.
#
# renamed:  A hook's new name, or null if it is gone. A new name keeps the old arguments, unless it
#           lists its own, where $1, $2... are the old ones and $* is all of them. A key that ends
#           in () is for the calls without arguments.
# gains:    What the definitions gain after that. gains.py says how these are read.
# refusals: The entries that api.yaml gains.
# adapter:  What takes the place of completion's is_done and wait.

modules:
  kernelbind.runtime.kernel_args: kernelbind.kernels

packages:
  kernelbind.hooks.cl:
    adapter: events.track
    renamed:
      events.is_done: null
      events.wait: null
      events.note_unseen: events.note_untracked
      events.note_user_event: user_events.note_created
      events.sweep: events.note_waited
      events.sweep(): null
      launches.clear: null
      mappings.of_buffer: mappings.of_buffer($*, offset)
      mappings.of_image: mappings.of_image($*, origin)
      mappings.require_unmapped: null
      mappings.surrender: mappings.surrender($*, command_queue, event_wait_list)
      mappings.surrender_svm: mappings.surrender_svm($*, event_wait_list)
      mem.note_created: null
      programs.binaries: binaries.read
      programs.check_inputs: null
      # These two come back under gains, with other arguments and in their new places.
      programs.note_build: null
      programs.note_link: null
      programs.refuse_binaries: binaries.check_selector(program, $1)
      queues.clear: null
      versions.Version: versions.decode
    gains:
      handles:
        cl_context: {isolates: true}
        cl_kernel: {accessors: {set_args: {hook: arguments.set_all, takes: "cl_mem | Allocation | cl_sampler | cl_command_queue | LocalMemory | Buffer | float | Sequence[float] | tuple[Any, ...] | dict[str, Any] | None", python: None}}}
      enums:
        cl_kernel_info: {members: {CL_KERNEL_FUNCTION_NAME: {selector: {reader: kernel_names.of_kernel, python: str}}}}
        cl_mem_info:
          - {members: {CL_MEM_FLAGS: {selector: {reader: mem.given_flags, python: cl_mem_flags}}}}
          - {members: {CL_MEM_ASSOCIATED_MEMOBJECT: {selector: {reader: mem.parent_of, python: cl_mem | None}}}}
        cl_program_info:
          - {members: {CL_PROGRAM_BINARY_SIZES: {selector: {reader: binaries.sizes, python: "list[int]"}}}}
          - {members: {CL_PROGRAM_KERNEL_NAMES: {selector: {reader: kernel_names.of_program, python: str}}}}
      # A guard that begins something comes last, so that no guard of a user's refuses the call after it.
      # The hook that ends it comes first, so that a user's hook finds the work done.
      functions:
        clBuildProgram:
          guards: [binaries.check_rebuild(program), "programs.note_build(program, options, device_list)", signals.keep()]
          after: [signals.keep(), "programs.note_done(program, pfn_notify)", binaries.note_built(program), ...]
          failed: &undo_build [signals.keep(), programs.undo_build(program), ...]
        clCommand*Image*KHR: {guards: [images.check_queue(command_buffer)]}
        clCompileProgram:
          guards:
            - binaries.check_rebuild(program)
            - programs.note_build(program, options, device_list, input_headers, header_include_names)
            - signals.keep()
          after: &keep_signals [signals.keep(), ...]
          failed: *undo_build
        clCreateBuffer|clCreateBufferWithProperties:
          - &allocating {params: {flags: {adjust: "mem.allocating_flags(context, flags)"}}}
          - params:
              host_ptr:
                loses: {convert: mem.host_memory, python: Buffer}
                convert: mem.buffer_memory(context, host_ptr, flags)
                python: Buffer | Allocation
        clCreateCommandQueue|clCreateCommandQueueWithProperties: {guards: ["queues.check_thread_local(device, properties)"]}
        clCreateCommandQueueWithProperties: {guards: ["queues.require_device_queues(device, properties)"]}
        clCreateContext:
          guards: [platforms.before_start(devices)]
          after: [platforms.after_start(devices), ...]
          failed: *keep_signals
        clCreateContextFromType:
          guards: ["platforms.before_context_of_type(properties, device_type)"]
          after: ["platforms.after_context_of_type(properties, device_type)", ...]
          failed: *keep_signals
        clCreateImage|clCreateImageWithProperties: {params: {flags: {adjust: "mem.allocating_flags(context, flags, image_desc)"}}}
        clCreateImage2D|clCreateImage3D: *allocating
        clCreateKernel: {params: {kernel_name: {convert: "kernel_names.for_driver(program, kernel_name)", python: str}}}
        clCreateProgramWithBinary: {after: ["binaries.note_given(result, device_list, binaries)", ...]}
        clCreateSubBuffer: {after: ["mem.note_sub_buffer(result, buffer_create_info)", ...], never_waits: true}
        clCreateSubDevices:
          guards: [platforms.before_start(in_device)]
          after: [platforms.after_start(in_device), ...]
          failed: *keep_signals
        clEnqueueBarrier: {guards: [events.note_untracked(command_queue)]}
        clEnqueueCommandBufferKHR:
          guards: ["events.check_run(command_buffer, queues, event_wait_list)"]
          after: ["events.note_enqueued(command_buffer, queues, event)", ...]
        clEnqueueCopy*Image*|clEnqueueFillImage|clEnqueueReadImage|clEnqueueWriteImage:
          guards: [images.check_queue(command_queue)]
        clEnqueueMapBuffer:
          guards: ["mappings.await_unmap(command_queue, buffer, offset, blocking_map)"]
          instead: mappings.map_as_guest(command, command_queue, buffer, offset, map_flags, event_wait_list)
        clEnqueueMapImage:
          guards: [images.check_queue(command_queue), "mappings.await_unmap(command_queue, image, origin, blocking_map)"]
          instead: mappings.map_as_guest(command, command_queue, image, origin, map_flags, event_wait_list)
        clEnqueueSVMMap:
          guards: ["mappings.await_unmap(command_queue, svm_ptr, svm_ptr, blocking_map)"]
          instead: mappings.map_as_guest(command, command_queue, svm_ptr, svm_ptr, flags, event_wait_list)
        clEnqueueSVMUnmap: {instead: "mappings.unmap_as_guest(command, command_queue, svm_ptr, event_wait_list)"}
        clEnqueueUnmapMemObject: {instead: "mappings.unmap_as_guest(command, command_queue, mapped_ptr, event_wait_list)"}
        clEnqueueWaitForEvents: {guards: ["events.watch(command_queue, event_list)"]}
        clFinish: {failed: [events.note_unfinished(command_queue), ...]}
        clGetKernelSubGroupInfo|clGetKernelSubGroupInfoKHR: {guards: ["subgroups.check_answer_size(param_name, param_value_size)"]}
        clGetPlatformIDs: {guards: [platforms.start_loader()]}
        clLinkProgram:
          guards: [signals.keep()]
          after:
            - signals.keep()
            - programs.note_link(result, options, device_list, input_programs)
            - programs.note_done(result, pfn_notify)
            - binaries.note_built(result)
            - "..."
          failed: *keep_signals
        clSetKernelArg: {never_waits: true}
        clSetProgramSpecializationConstant: {after: ["programs.note_constant(program, spec_id, spec_value)", ...]}
        clSetUserEventStatus:
          guards: ["user_events.check_status(event, execution_status)"]
          after: [user_events.note_set(event), ...]
        clWaitForEvents: {failed: [events.note_failed(event_list), ...]}
    refusals:
      binaries.check_rebuild: {NotAvailableError: "The program is built already and has program-scope variables, which PoCL would corrupt."}
      binaries.check_selector: {NotAvailableError: "param_name is BINARY_SIZES, and PoCL would lose the program's variables."}
      events.note_finished: {Error: A command in the queue has failed.}
      images.check_queue: {NotAvailableError: "The queue is a sub-device's, where PoCL would crash."}
      mem.buffer_memory: {ValueError: "host_ptr is too small or not contiguous, is another context's SVM, or comes with an extension's flags."}
      queues.check_thread_local: {NotAvailableError: The driver would hang with THREAD_LOCAL_EXEC_ENABLE_INTEL.}
      queues.require_device_queues: {NotAvailableError: "properties has ON_DEVICE, and the device has no such queues."}
      subgroups.check_answer_size: {ValueError: "param_name asks for a local size, and size is not that of 1 to 3 values."}
      user_events.check_status: {NotAvailableError: The driver would crash in a command that waits for the event.}

  kernelbind.hooks.ze:
    renamed:
      arguments.clear: null
      work.sweep: work.sweep()
    gains:
      handles:
        ze_kernel_handle_t: {accessors: {set_argument_values: {hook: arguments.set_all, takes: "Allocation | ze_image_handle_t | ze_sampler_handle_t | LocalMemory | Buffer | float | Sequence[float] | tuple[Any, ...] | dict[str, Any] | None", python: None}}}
      functions:
        zeCommandListEndGraphCaptureExt: {guards: [graphs.require_primary(hCommandList)]}
        zeKernelSetArgumentValue|zeKernelSetGroupSize: {never_waits: true}
    refusals:
      graphs.require_primary: {ValueError: The list only joined a capture that began on another list.}
