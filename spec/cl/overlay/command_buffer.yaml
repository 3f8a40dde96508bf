topic:
  title: Command buffers
  summary: >-
    Record commands once and run them many times. This needs cl_khr_command_buffer 0.9.5 or later,
    because earlier revisions have other signatures.

extensions:
  cl_khr_command_buffer: {typed: true}

handles:
  cl_command_buffer_khr:
    create: clCreateCommandBufferKHR
    summary: A recording of commands. It keeps alive all that they use.
  cl_mutable_command_khr: {extension: cl_khr_command_buffer_mutable_dispatch}

functions:
  clCreateCommandBufferKHR:
    summary: Start a recording.
    params:
      queues: {len: num_queues, summary: The queue that it will run on.}
      properties:
        keys:
          CL_COMMAND_BUFFER_FLAGS_KHR: {name: flags, type: cl_command_buffer_flags_khr, summary: How it may be used.}
  clFinalizeCommandBufferKHR:
    summary: End the recording, so that it can run.
    params:
      command_buffer: {handle: {lock: true}}
  clEnqueueCommandBufferKHR:
    guards: ["events.check_run(command_buffer, queues, event_wait_list)"]
    after: ["events.note_enqueued(command_buffer, queues, event)"]
    summary: Run the recorded commands.
    params:
      queues: {len: num_queues, optional: true, summary: A queue to use instead of the recorded one.}
      command_buffer: {handle: {lock: true}}
  clGetCommandBufferInfoKHR: Ask the command buffer for something as bytes.
  clCommandBarrierWithWaitListKHR: Record a barrier, which later commands wait for.
  clCommandCopyBufferKHR:
    summary: Record a copy from one buffer to another.
    params:
      size: {summary: How much to copy. By default the rest of src_buffer., unit: bytes, optional: true}
      src_buffer: {range: {offset: src_offset, size: size}}
      dst_buffer: {range: {offset: dst_offset, size: size}}
  clCommandCopyBufferRectKHR:
    summary: Record a copy of a 2D or 3D box between buffers. Along x, everything counts bytes.
    params:
      src_buffer: {range: {box: [src_origin, region, src_row_pitch, src_slice_pitch]}}
      dst_buffer: {range: {box: [dst_origin, region, dst_row_pitch, dst_slice_pitch]}}
  clCommandCopyBufferToImageKHR:
    summary: Record a copy of tightly packed pixels from a buffer to an image.
    guards:
      - images.in_image(dst_image, dst_origin, region)
      - images.buffer_pixels(dst_image, region, src_buffer, src_offset)
      - images.check_queue(command_buffer)
  clCommandCopyImageKHR:
    summary: Record a copy between two images of one format.
    guards:
      - images.in_image(src_image, src_origin, region)
      - images.in_image(dst_image, dst_origin, region)
      - images.check_queue(command_buffer)
  clCommandCopyImageToBufferKHR:
    summary: Record a copy from an image to a buffer, tightly packed.
    guards:
      - images.in_image(src_image, src_origin, region)
      - images.buffer_pixels(src_image, region, dst_buffer, dst_offset)
      - images.check_queue(command_buffer)
  clCommandFillBufferKHR:
    summary: Record repeating a pattern over a range of a buffer.
    guards: ["mem.check_pattern(pattern, size)"]
    params:
      size: {summary: How much to fill. By default the rest of the buffer., unit: bytes, optional: true}
      buffer: {range: {offset: offset, size: size}}
  clCommandFillImageKHR:
    summary: Record setting a region of an image to one colour.
    guards: ["images.in_image(image, origin, region)", images.check_queue(command_buffer)]
  clCommandNDRangeKernelKHR:
    summary: Record a launch, with the arguments that the kernel has now.
    guards:
      - launches.check_range(global_work_offset, global_work_size, local_work_size)
      - launches.check_local_memory(command_buffer, kernel)
    params:
      kernel: {handle: {lock: true}}
  clCommandSVMMemcpyKHR:
    summary: Record a copy between SVM allocations and host memory.
    params:
      dst_ptr: {memory: any, len: size, allocation: {free: clSVMFree}, range: {apart: src_ptr}}
      src_ptr: {memory: any, len: size, allocation: {free: clSVMFree}}
      size: {optional: true}
  clCommandSVMMemFillKHR:
    summary: Record repeating a pattern over an SVM allocation.
    guards: ["mem.check_pattern(pattern, size)"]
    params:
      svm_ptr: {memory: device, len: size, allocation: {free: clSVMFree}}
      size: {optional: true}

enums:
  cl_device_command_buffer_capabilities_khr: The optional parts of command buffers.
  cl_command_buffer_state_khr: Whether a command buffer is being recorded or can run.
  cl_command_buffer_properties_khr: The keys in a command buffer's property list.
  cl_command_buffer_flags_khr: What a command buffer must allow.
  cl_command_properties_khr: The keys that extensions add to a recorded command's property list.
  cl_command_buffer_info_khr:
    summary: What a command buffer can be asked.
    members:
      CL_COMMAND_BUFFER_QUEUES_KHR: {result: "cl_command_queue[]", summary: The queues that it was created for.}
      CL_COMMAND_BUFFER_NUM_QUEUES_KHR: {result: cl_uint, summary: How many queues it was created for.}
      CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR: {result: cl_uint, summary: "The driver's reference count, for debugging."}
      CL_COMMAND_BUFFER_STATE_KHR: {result: cl_command_buffer_state_khr, summary: Whether it is being recorded or can run.}
      CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR: {result: "cl_ulong[]", summary: The property list that it was created with.}
      CL_COMMAND_BUFFER_CONTEXT_KHR: {result: cl_context, summary: Its context.}
