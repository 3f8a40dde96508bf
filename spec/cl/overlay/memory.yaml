topic:
  title: Buffers and pipes
  summary: A Mem is a buffer, an image or a pipe. Transfers are methods of the queue.

exports:
  Mapping: {module: kernelbind.runtime.memory}

handles:
  cl_mem: {label: size, summary: "A buffer, an image or a pipe.", size: mem.buffer_size}

structs:
  cl_buffer_region: A range of bytes in a buffer.

callbacks:
  clSetMemObjectDestructorCallback_pfn_notify:
    params:
      memobj: {hidden: true}

functions:
  clCreateBuffer:
    summary: Create a buffer.
    after: [&keep_host "mem.keep_host_memory(result, flags, host_ptr)"]
    params:
      size: &size {optional: true, positional: true, summary: How much., unit: bytes}
      flags: &flags {adjust: "mem.allocating_flags(context, flags)"}
      host_ptr: &host_ptr
        len: size
        convert: mem.buffer_memory(context, host_ptr, flags)
        python: Buffer | Allocation
        summary: The data for COPY_HOST_PTR, or the memory for USE_HOST_PTR, which is then kept alive and may be SVM.
  clCreateBufferWithProperties:
    summary: Create a buffer through the 3.0 call. Core OpenCL has no properties for it.
    after: [*keep_host]
    params:
      properties: {keys: {}}
      size: *size
      flags: *flags
      host_ptr: *host_ptr
  clCreateSubBuffer:
    summary: Create a buffer that is a range of this one, and keeps it alive.
    guards: ["mem.check_sub_buffer(buffer, buffer_create_info)"]
    after: ["mem.note_sub_buffer(result, buffer_create_info)"]
    never_waits: true
    params:
      flags: {default: 0, summary: By default those of this buffer.}
      buffer_create_type: {fixed: CL_BUFFER_CREATE_TYPE_REGION}
      buffer_create_info: {name: region, as: const cl_buffer_region*}
  clCreatePipe:
    summary: Create a pipe, through which one kernel passes packets to another.
    guards: ["mem.check_pipe_size(pipe_packet_size, pipe_max_packets)"]
    params:
      properties: {keys: {}}
    statuses: {unsupported: [CL_INVALID_OPERATION]}
  clGetMemObjectInfo:
    name: get_info
    summary: Ask the memory object for something as bytes.
    guards: [mem.refuse_surface_query(param_name)]
  clGetPipeInfo:
    summary: Ask a pipe for something as bytes.
    guards: [mem.require_pipe(pipe)]
  clSetMemObjectDestructorCallback:
    name: set_destructor_callback
    summary: Have a function called when the driver destroys the memory object.
    params:
      pfn_notify: {callback: {until: destroyed}}

  clEnqueueReadBuffer:
    summary: Copy bytes from a buffer to host memory.
    params: &transfer
      size: {optional: true}
      ptr: {len: size, summary: The host memory.}
      buffer: {range: {offset: offset, size: size}}
  clEnqueueWriteBuffer:
    summary: Copy bytes from host memory to a buffer.
    params: *transfer
  clEnqueueCopyBuffer:
    summary: Copy bytes from one buffer to another.
    params:
      size: {summary: How much to copy. By default the rest of src_buffer., unit: bytes, optional: true}
      src_buffer: {range: {offset: src_offset, size: size}}
      dst_buffer: {range: {offset: dst_offset, size: size}}
    forms:
      submit_copy_buffer:
        summary: Like enqueue_copy_buffer, and a little quicker, since it returns no event.
        params:
          event: {hidden: true}
  clEnqueueFillBuffer:
    summary: Repeat a pattern over a range of a buffer.
    guards: ["mem.check_pattern(pattern, size)"]
    params:
      size: &rest {summary: How much. By default the rest of the buffer., unit: bytes, optional: true}
      buffer: {range: {offset: offset, size: size}}
    forms:
      submit_fill_buffer:
        summary: Like enqueue_fill_buffer, and a little quicker, since it returns no event.
        params:
          event: {hidden: true}
  clEnqueueReadBufferRect:
    summary: Copy a 2D or 3D box from a buffer to host memory. Along x, everything counts bytes.
    params:
      buffer: {range: {box: [buffer_origin, region, buffer_row_pitch, buffer_slice_pitch]}}
      ptr: {range: {box: [host_origin, region, host_row_pitch, host_slice_pitch]}}
  clEnqueueWriteBufferRect:
    summary: Copy a 2D or 3D box from host memory to a buffer. Along x, everything counts bytes.
    params:
      buffer: {range: {box: [buffer_origin, region, buffer_row_pitch, buffer_slice_pitch]}}
      ptr: {range: {box: [host_origin, region, host_row_pitch, host_slice_pitch]}}
  clEnqueueCopyBufferRect:
    summary: Copy a 2D or 3D box from one buffer to another. Along x, everything counts bytes.
    params:
      src_buffer: {range: {box: [src_origin, region, src_row_pitch, src_slice_pitch]}}
      dst_buffer: {range: {box: [dst_origin, region, dst_row_pitch, dst_slice_pitch]}}
  clEnqueueMapBuffer:
    summary: Make a range of a buffer accessible to the host.
    serial: true
    guards: ["mappings.await_unmap(command_queue, buffer, offset, blocking_map)"]
    instead: mappings.map_as_guest(command, command_queue, buffer, offset, map_flags, event_wait_list)
    params:
      blocking_map: {summary: Whether to wait until it is mapped.}
      size: *rest
      buffer: {range: {offset: offset, size: size}}
    result:
      hook: mappings.of_buffer(result, command_queue, buffer, map_flags, size, event, offset)
      python: Mapping
      summary: The mapped memory.
    forms:
      map_buffer:
        summary: Like enqueue_map_buffer, and a little quicker, since it returns no event.
        params:
          event: {hidden: true}
  clEnqueueUnmapMemObject:
    summary: End a mapping. A view of it is then harmless, and means nothing.
    serial: true
    instead: mappings.unmap_as_guest(command, command_queue, mapped_ptr, event_wait_list)
    failed: [mappings.reclaim(mapped_ptr)]
    after: [mappings.close(mapped_ptr)]
    params:
      mapped_ptr: {name: mapping, python: Mapping, convert: "mappings.surrender(mapped_ptr, memobj, command_queue, event_wait_list)"}
  clEnqueueMigrateMemObjects:
    summary: Move memory objects to this queue's device, or to the host, ahead of their use.
    params:
      mem_objects: {len: num_mem_objects}
      flags: {default: 0}

enums:
  cl_mem_flags: Who may access a memory object, and where its storage comes from.
  cl_mem_object_type: The kinds of memory object.
  cl_mem_migration_flags: {prefix: CL_MIGRATE_MEM_OBJECT, summary: "Where memory moves to, and whether its contents matter."}
  cl_mem_properties: The keys that extensions add to a memory object's property list.
  cl_buffer_create_type: The kinds of sub-buffer.
  cl_map_flags: What the host will do with mapped memory.
  cl_mem_info:
    summary: What a memory object can be asked.
    constant: true
    members:
      CL_MEM_TYPE: {result: cl_mem_object_type, summary: "Whether it is a buffer, an image or a pipe."}
      CL_MEM_FLAGS: {result: cl_mem_flags, summary: The flags that it was created with., selector: {reader: mem.given_flags, python: cl_mem_flags}}
      CL_MEM_SIZE: {result: size_t, summary: Its size., unit: bytes}
      CL_MEM_HOST_PTR: {result: void*, summary: "The address of its memory under USE_HOST_PTR, or 0."}
      CL_MEM_MAP_COUNT: {result: cl_uint, summary: "How many mappings it has, for debugging.", selector: {varies: true}}
      CL_MEM_REFERENCE_COUNT: {result: cl_uint, summary: "The driver's reference count, for debugging.", selector: {varies: true}}
      CL_MEM_CONTEXT: {result: cl_context, summary: Its context.}
      CL_MEM_ASSOCIATED_MEMOBJECT: {result: cl_mem, optional: true, summary: "The memory object that it was made from, if any.", selector: {reader: mem.parent_of, python: cl_mem | None}}
      CL_MEM_OFFSET: {result: size_t, summary: Where a sub-buffer starts in its parent., unit: bytes}
      CL_MEM_USES_SVM_POINTER: {result: cl_bool, summary: Whether its host memory is shared virtual memory.}
      CL_MEM_PROPERTIES: {result: "cl_ulong[]", summary: The property list that it was created with.}
  cl_pipe_info:
    summary: What a pipe can be asked.
    members:
      CL_PIPE_PACKET_SIZE: {result: cl_uint, summary: The size of a pipe's packets., unit: bytes}
      CL_PIPE_MAX_PACKETS: {result: cl_uint, summary: How many packets a pipe holds.}
      CL_PIPE_PROPERTIES: {result: "intptr_t[]", summary: The property list that a pipe was created with.}
