functions:
  clCreateBuffer:
    result: The new buffer.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_PROPERTY, CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_BUFFER_SIZE, CL_INVALID_HOST_PTR, CL_INVALID_OPERATION, CL_MEM_OBJECT_ALLOCATION_FAILURE]}
  clCreateBufferWithProperties:
    result: The new buffer.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_PROPERTY, CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_BUFFER_SIZE, CL_INVALID_HOST_PTR, CL_INVALID_OPERATION, CL_MEM_OBJECT_ALLOCATION_FAILURE]}
  clCreateSubBuffer:
    requires: This is no sub-buffer itself.
    params:
      buffer_create_info: Which bytes of this buffer it stands for.
    result: A buffer that shares those bytes.
    statuses: {errors: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_BUFFER_SIZE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_MEM_OBJECT_ALLOCATION_FAILURE]}
  clCreatePipe:
    params:
      pipe_packet_size: {summary: The size of one packet., unit: bytes}
      pipe_max_packets: How many packets it holds.
    result: The new pipe.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_VALUE, CL_INVALID_PIPE_SIZE, CL_MEM_OBJECT_ALLOCATION_FAILURE]}
  clGetMemObjectInfo:
    statuses: {errors: [CL_INVALID_MEM_OBJECT, CL_INVALID_OPERATION, CL_INVALID_VALUE]}
  clGetPipeInfo:
    statuses: {errors: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]}
  clSetMemObjectDestructorCallback:
    params:
      pfn_notify: What to call, possibly on another thread.
    statuses: {errors: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]}
  clEnqueueReadBuffer:
    requires: The buffer was made with neither HOST_WRITE_ONLY nor HOST_NO_ACCESS.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueReadBufferRect:
    requires: The buffer was made with neither HOST_WRITE_ONLY nor HOST_NO_ACCESS.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueWriteBuffer:
    requires: The buffer was made with neither HOST_READ_ONLY nor HOST_NO_ACCESS.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueWriteBufferRect:
    requires: The buffer was made with neither HOST_READ_ONLY nor HOST_NO_ACCESS.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueFillBuffer:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueCopyBuffer:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_VALUE, CL_MEM_COPY_OVERLAP, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueCopyBufferRect:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_VALUE, CL_MEM_COPY_OVERLAP, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueMapBuffer:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_MAP_FAILURE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueUnmapMemObject:
    params:
      memobj: The buffer or the image that was mapped.
      mapped_ptr: What mapping it gave.
    statuses: {errors: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_CONTEXT]}
  clEnqueueMigrateMemObjects:
    params:
      mem_objects: The buffers and images to move.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MEM_OBJECT_ALLOCATION_FAILURE]}

structs:
  cl_buffer_region:
    fields:
      origin: {summary: "Where the part starts. The device takes only multiples of its mem_base_addr_align, which counts bits.", unit: bytes}
      size: {summary: Its length., unit: bytes}

enums:
  cl_mem_flags:
    members:
      CL_MEM_READ_WRITE: Kernels may read and write it, as they may by default.
      CL_MEM_WRITE_ONLY: Kernels only write it.
      CL_MEM_READ_ONLY: Kernels only read it.
      CL_MEM_USE_HOST_PTR: It lies in host_ptr, though a device may work on a copy until it is mapped.
      CL_MEM_ALLOC_HOST_PTR: It lies in memory that the host can reach, which is often quicker to transfer.
      CL_MEM_COPY_HOST_PTR: It starts as a copy of host_ptr.
      CL_MEM_HOST_WRITE_ONLY: The host only writes it.
      CL_MEM_HOST_READ_ONLY: The host only reads it.
      CL_MEM_HOST_NO_ACCESS: The host neither reads nor writes it.
      CL_MEM_SVM_FINE_GRAIN_BUFFER: For svm_alloc(). The host can use it with no map.
      CL_MEM_SVM_ATOMICS: For svm_alloc(). Atomic operations hold between the host and devices.
      CL_MEM_KERNEL_READ_AND_WRITE: Asks for the formats of images that one kernel can both read and write.
  cl_mem_object_type:
    members:
      CL_MEM_OBJECT_BUFFER: Plain bytes.
      CL_MEM_OBJECT_IMAGE2D_ARRAY: Several 2D images of one size.
      CL_MEM_OBJECT_IMAGE1D_ARRAY: Several 1D images of one size.
      CL_MEM_OBJECT_IMAGE1D_BUFFER: One long row of pixels over a buffer.
      CL_MEM_OBJECT_PIPE: A queue of packets between kernels.
  cl_mem_migration_flags:
    members:
      CL_MIGRATE_MEM_OBJECT_HOST: Move it to the host, instead of to the queue's device.
      CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED: Its contents need not come along.
  cl_map_flags:
    members:
      CL_MAP_READ: The host will read it.
      CL_MAP_WRITE: The host will write some of it.
      CL_MAP_WRITE_INVALIDATE_REGION: The host will write all of it, so nothing need be fetched.
