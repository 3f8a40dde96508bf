functions:
  clCreateImage:
    result: The new image.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_PROPERTY, CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE, CL_INVALID_HOST_PTR, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE]}
  clCreateImageWithProperties:
    result: The new image.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_PROPERTY, CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE, CL_INVALID_HOST_PTR, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE]}
  clGetSupportedImageFormats:
    params:
      image_type: The kind of image to ask about.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]}
  clGetImageInfo:
    statuses: {errors: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]}
  clCreateSamplerWithProperties:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_OPERATION]}
  clGetSamplerInfo:
    statuses: {errors: [CL_INVALID_SAMPLER, CL_INVALID_VALUE]}
  clEnqueueReadImage:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueWriteImage:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueFillImage:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueCopyImage:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_IMAGE_FORMAT_MISMATCH, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_COPY_OVERLAP, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueCopyImageToBuffer:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueCopyBufferToImage:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clEnqueueMapImage:
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MAP_FAILURE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clCreateImage2D:
    result: The new image.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_SIZE, CL_INVALID_HOST_PTR, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clCreateImage3D:
    result: The new image.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_SIZE, CL_INVALID_HOST_PTR, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]}
  clCreateSampler:
    params:
      context: The context that it belongs to.
      normalized_coords: Whether coordinates run from 0 to 1, instead of counting pixels.
      addressing_mode: What is read outside the image.
      filter_mode: What is read between pixels.
    statuses: {errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_OPERATION]}

structs:
  cl_image_format:
    fields:
      image_channel_order: Which channels a pixel has, and in which order.
      image_channel_data_type: How each channel is stored.
  cl_image_desc:
    fields:
      image_type: How many dimensions it has, and whether it is an array.
      image_width: {summary: Its length along x., unit: pixels}
      image_height: {summary: "Its length along y, for 2D and 3D images.", unit: pixels}
      image_depth: {summary: "Its length along z, for 3D images.", unit: pixels}
      image_array_size: How many images an array has.
      image_row_pitch: {summary: From one row of the host's data to the next. Zero means tightly packed., unit: bytes}
      image_slice_pitch: {summary: From one slice of the host's data to the next. Zero means tightly packed., unit: bytes}
      num_mip_levels: It must be 0, since the typed layer has no mipmaps.
      num_samples: It must be 0, since the typed layer has no multisampling.

enums:
  cl_channel_order:
    members:
      CL_R: One channel, which is read as red.
      CL_A: One channel, which is read as alpha.
      CL_INTENSITY: One channel, which is read as all four.
      CL_LUMINANCE: One channel, which is read as red, green and blue.
      CL_Rx: Like R, but what lies outside the image is transparent.
      CL_RGx: Like RG, but what lies outside the image is transparent.
      CL_RGBx: Like RGB, but what lies outside the image is transparent.
      CL_DEPTH: One channel, for a depth image.
      CL_sRGB: Like RGB, stored with the sRGB curve.
      CL_sRGBx: Like RGBX, stored with the sRGB curve.
      CL_sRGBA: Like RGBA, stored with the sRGB curve.
      CL_sBGRA: Like BGRA, stored with the sRGB curve.
  cl_channel_type:
    members:
      CL_SNORM_INT8: Stored in 8 bits, and read as a float from -1 to 1.
      CL_SNORM_INT16: Stored in 16 bits, and read as a float from -1 to 1.
      CL_UNORM_INT8: Stored in 8 bits, and read as a float from 0 to 1.
      CL_UNORM_INT16: Stored in 16 bits, and read as a float from 0 to 1.
      CL_UNORM_SHORT_565: Three channels of 5+6+5 bits in 16, read as floats from 0 to 1.
      CL_UNORM_SHORT_555: Three channels of 5+5+5 bits in 16, read as floats from 0 to 1.
      CL_UNORM_INT_101010: Three channels of 10 bits in 32, read as floats from 0 to 1.
      CL_HALF_FLOAT: A 16-bit float.
      CL_FLOAT: A 32-bit float.
      CL_UNORM_INT_101010_2: The same, with 2 bits of alpha.
  cl_addressing_mode:
    members:
      CL_ADDRESS_NONE: The kernel promises to stay inside.
      CL_ADDRESS_CLAMP_TO_EDGE: The nearest pixel of the edge.
      CL_ADDRESS_CLAMP: Black, which is transparent if the format has alpha.
      CL_ADDRESS_REPEAT: The image is tiled. It needs normalised coordinates.
      CL_ADDRESS_MIRRORED_REPEAT: The same, with every other copy flipped.
  cl_filter_mode:
    members:
      CL_FILTER_NEAREST: The closest pixel.
      CL_FILTER_LINEAR: A blend of the pixels around.
