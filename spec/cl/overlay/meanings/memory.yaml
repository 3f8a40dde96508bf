functions:
  clCreateBuffer:
    result: The new buffer.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_PROPERTY, CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_BUFFER_SIZE, CL_INVALID_HOST_PTR, CL_INVALID_OPERATION, CL_MEM_OBJECT_ALLOCATION_FAILURE]
      prevented: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE, CL_INVALID_PROPERTY, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_VALUE: The flags don't go together, or the driver lacks one.
  clCreateBufferWithProperties:
    result: The new buffer.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_PROPERTY, CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_BUFFER_SIZE, CL_INVALID_HOST_PTR, CL_INVALID_OPERATION, CL_MEM_OBJECT_ALLOCATION_FAILURE]
      prevented: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE, CL_INVALID_PROPERTY, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_VALUE: The flags don't go together, or the driver lacks one.
  clCreateSubBuffer:
    requires: This is no sub-buffer itself.
    params:
      buffer_create_info: Which bytes of this buffer it stands for.
    result: A buffer that shares those bytes.
    statuses:
      errors: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_BUFFER_SIZE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_MEM_OBJECT_ALLOCATION_FAILURE]
      causes:
        CL_INVALID_VALUE: The flags allow more than the buffer's, or say where the storage comes from.
        CL_INVALID_MEM_OBJECT: This is an image, a pipe or a sub-buffer itself.
        CL_INVALID_BUFFER_SIZE: The region's size is zero.
        CL_MISALIGNED_SUB_BUFFER_OFFSET: The origin is no multiple of any device's mem_base_addr_align, which counts bits.
  clCreatePipe:
    params:
      pipe_packet_size: {summary: The size of one packet., unit: bytes}
      pipe_max_packets: How many packets it holds.
    result: The new pipe.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_VALUE, CL_INVALID_PIPE_SIZE, CL_MEM_OBJECT_ALLOCATION_FAILURE]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: A flag is other than READ_WRITE and HOST_NO_ACCESS.
  clGetMemObjectInfo:
    statuses:
      errors: [CL_INVALID_MEM_OBJECT, CL_INVALID_OPERATION, CL_INVALID_VALUE]
      prevented: [CL_INVALID_MEM_OBJECT]
      causes:
        CL_INVALID_OPERATION: A device address is asked of a buffer that has none.
  clGetPipeInfo:
    statuses:
      errors: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]
      causes:
        CL_INVALID_MEM_OBJECT: This is no pipe.
  clSetMemObjectDestructorCallback:
    params:
      pfn_notify: What to call, possibly on another thread.
    statuses:
      errors: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]
      prevented: [CL_INVALID_VALUE, CL_INVALID_MEM_OBJECT]
  clEnqueueReadBuffer:
    requires: The buffer was made with neither HOST_WRITE_ONLY nor HOST_NO_ACCESS.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_VALUE: size is zero, which some drivers refuse.
        CL_INVALID_MEM_OBJECT: An image or a pipe is given for a buffer.
        CL_INVALID_OPERATION: The buffer's flags forbid the host to read it.
  clEnqueueReadBufferRect:
    requires: The buffer was made with neither HOST_WRITE_ONLY nor HOST_NO_ACCESS.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_VALUE: A side of the region is zero, or a pitch is too small or no multiple of the row's.
        CL_INVALID_MEM_OBJECT: An image or a pipe is given for a buffer.
        CL_INVALID_OPERATION: The buffer's flags forbid the host to read it.
  clEnqueueWriteBuffer:
    requires: The buffer was made with neither HOST_READ_ONLY nor HOST_NO_ACCESS.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_VALUE: size is zero, which some drivers refuse.
        CL_INVALID_MEM_OBJECT: An image or a pipe is given for a buffer.
        CL_INVALID_OPERATION: The buffer's flags forbid the host to write it.
  clEnqueueWriteBufferRect:
    requires: The buffer was made with neither HOST_READ_ONLY nor HOST_NO_ACCESS.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_VALUE: A side of the region is zero, or a pitch is too small or no multiple of the row's.
        CL_INVALID_MEM_OBJECT: An image or a pipe is given for a buffer.
        CL_INVALID_OPERATION: The buffer's flags forbid the host to write it.
  clEnqueueFillBuffer:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_VALUE: offset is no multiple of the pattern's size.
        CL_INVALID_MEM_OBJECT: An image or a pipe is given for a buffer.
        CL_INVALID_OPERATION: The target is immutable.
  clEnqueueCopyBuffer:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_VALUE, CL_MEM_COPY_OVERLAP, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_VALUE: size is zero, which some drivers refuse.
        CL_INVALID_MEM_OBJECT: An image or a pipe is given for a buffer.
        CL_INVALID_OPERATION: The target is immutable.
  clEnqueueCopyBufferRect:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_VALUE, CL_MEM_COPY_OVERLAP, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_VALUE: A side of the region is zero, or a pitch is too small or no multiple of the row's.
        CL_INVALID_MEM_OBJECT: An image or a pipe is given for a buffer.
        CL_INVALID_OPERATION: The target is immutable.
  clEnqueueMapBuffer:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_MAP_FAILURE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_VALUE: size is zero, or the flags don't go together.
        CL_INVALID_MEM_OBJECT: An image or a pipe is given for a buffer.
        CL_INVALID_OPERATION: The object's flags forbid the host that access, or two mappings for writing would overlap.
  clEnqueueUnmapMemObject:
    params:
      memobj: The buffer or the image that was mapped.
      mapped_ptr: What mapping it gave.
    statuses:
      errors: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_CONTEXT]
      prevented: [CL_INVALID_VALUE, CL_INVALID_MEM_OBJECT]
  clEnqueueMigrateMemObjects:
    params:
      mem_objects: The buffers and images to move.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_MEM_OBJECT_ALLOCATION_FAILURE]
      prevented: [CL_INVALID_MEM_OBJECT]
      causes:
        CL_INVALID_VALUE: The list is empty, or the driver lacks a flag.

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
      CL_MEM_EXT_HOST_PTR_QCOM: The host pointer leads to a struct that describes memory from outside OpenCL.
      CL_MEM_USE_UNCACHED_CPU_MEMORY_IMG: The host reaches it without its caches.
      CL_MEM_USE_CACHED_CPU_MEMORY_IMG: The host reaches it through its caches.
      CL_MEM_USE_GRALLOC_PTR_IMG: The host pointer is a graphics buffer of Android's, which serves as the storage.
      CL_MEM_NO_ACCESS_INTEL: Kernels neither read nor write it. Images that are made from its planes may allow more.
      CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL: Objects that are made from it may allow more than its own flags do.
      CL_MEM_FORCE_HOST_MEMORY_INTEL: It stays in the host's memory, also for a device that has its own.
      CL_MEM_IMMUTABLE_EXT: No kernel and no command may change it once it is made.
      CL_MEM_PROTECTED_ALLOC_ARM: It lies in protected memory, which the host can't read.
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
      CL_MIGRATE_MEM_OBJECT_HOST_EXT: To the host, and not to the queue's device.
  cl_map_flags:
    members:
      CL_MAP_READ: The host will read it.
      CL_MAP_WRITE: The host will write some of it.
      CL_MAP_WRITE_INVALIDATE_REGION: The host will write all of it, so nothing need be fetched.
  cl_mem_info:
    members:
      CL_MEM_D3D10_RESOURCE_KHR: The Direct3D 10 resource that it was made from.
      CL_MEM_D3D11_RESOURCE_KHR: The Direct3D 11 resource that it was made from.
      CL_MEM_DX9_MEDIA_ADAPTER_TYPE_KHR: The kind of Direct3D 9 device that its surface belongs to.
      CL_MEM_DX9_MEDIA_SURFACE_INFO_KHR: The Direct3D 9 surface that it was made from, with that surface's shared handle.
      CL_MEM_USES_SVM_POINTER_ARM: Whether its storage is shared virtual memory.
      CL_MEM_VA_API_MEDIA_SURFACE_INTEL: The VA-API surface that it was made from.
      CL_MEM_DX9_RESOURCE_INTEL: The Direct3D 9 surface that it was made from.
      CL_MEM_DX9_SHARED_HANDLE_INTEL: The shared handle of the Direct3D 9 surface that it was made from.
      CL_MEM_DEVICE_ADDRESS_EXT: Its address on each of the context's devices. It needs the property DEVICE_PRIVATE_ADDRESS_EXT.
  cl_mem_properties:
    members:
      CL_MEM_ALLOC_FLAGS_IMG: Flags for where the memory lies, how it is cached, and whether it may exceed the usual largest size.
      CL_MEM_DEVICE_HANDLE_LIST_KHR: It starts a list of the devices that may use memory from another API.
      CL_MEM_DEVICE_HANDLE_LIST_END_KHR: It ends that list of devices.
      CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT: Whether the buffer keeps one address on each device for as long as it lives.
      CL_MEM_LOCALLY_UNCACHED_RESOURCE_INTEL: The device reaches it without its own cache.
      CL_MEM_DEVICE_ID_INTEL: The device in whose memory it shall lie.
  cl_buffer_create_type:
    members:
      CL_BUFFER_CREATE_TYPE_REGION: A run of the buffer's bytes, which a BufferRegion gives.
