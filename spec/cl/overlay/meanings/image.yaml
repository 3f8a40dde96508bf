functions:
  clCreateImage:
    result: The new image.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_PROPERTY, CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE, CL_INVALID_HOST_PTR, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE]
      prevented: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE, CL_INVALID_PROPERTY]
      causes:
        CL_INVALID_VALUE: The flags don't go together, or allow more than those of the object that it is made from.
  clCreateImageWithProperties:
    result: The new image.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_PROPERTY, CL_INVALID_DEVICE, CL_INVALID_VALUE, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE, CL_INVALID_HOST_PTR, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE]
      prevented: [CL_INVALID_CONTEXT, CL_INVALID_DEVICE, CL_INVALID_PROPERTY]
      causes:
        CL_INVALID_VALUE: The flags don't go together, or allow more than those of the object that it is made from.
  clGetSupportedImageFormats:
    params:
      image_type: The kind of image to ask about.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The flags don't go together, or the type is none of an image.
  clGetImageInfo:
    statuses:
      errors: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]
      causes:
        CL_INVALID_MEM_OBJECT: This is no image.
  clCreateSamplerWithProperties:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The modes don't go together, as REPEAT with coordinates in pixels.
  clGetSamplerInfo:
    statuses:
      errors: [CL_INVALID_SAMPLER, CL_INVALID_VALUE]
      prevented: [CL_INVALID_SAMPLER]
  clEnqueueReadImage:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_MIP_LEVEL]
      causes:
        CL_INVALID_VALUE: The origin, the region or a pitch does not suit this type of image.
        CL_INVALID_MEM_OBJECT: A buffer or a pipe is given for an image.
        CL_INVALID_OPERATION: The device has no images, or the image's flags forbid the host to read it.
  clEnqueueWriteImage:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_MIP_LEVEL]
      causes:
        CL_INVALID_VALUE: The origin, the region or a pitch does not suit this type of image.
        CL_INVALID_MEM_OBJECT: A buffer or a pipe is given for an image.
        CL_INVALID_OPERATION: The device has no images, or the image's flags forbid the host to write it.
  clEnqueueFillImage:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_MIP_LEVEL]
      causes:
        CL_INVALID_VALUE: The origin, the region or a pitch does not suit this type of image.
        CL_INVALID_MEM_OBJECT: A buffer or a pipe is given for an image.
        CL_INVALID_OPERATION: The device has no images, or the target is immutable.
  clEnqueueCopyImage:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_IMAGE_FORMAT_MISMATCH, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_COPY_OVERLAP, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_MIP_LEVEL]
      causes:
        CL_INVALID_VALUE: The origin, the region or a pitch does not suit this type of image.
        CL_INVALID_MEM_OBJECT: A buffer or a pipe is given for an image.
        CL_INVALID_OPERATION: The device has no images, or the target is immutable.
  clEnqueueCopyImageToBuffer:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_MIP_LEVEL]
      causes:
        CL_INVALID_VALUE: The origin, the region or a pitch does not suit this type of image.
        CL_INVALID_MEM_OBJECT: A buffer is given for an image, or the other way round.
        CL_INVALID_OPERATION: The device has no images, or the target is immutable.
  clEnqueueCopyBufferToImage:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_MIP_LEVEL]
      causes:
        CL_INVALID_VALUE: The origin, the region or a pitch does not suit this type of image.
        CL_INVALID_MEM_OBJECT: A buffer is given for an image, or the other way round.
        CL_INVALID_OPERATION: The device has no images, or the target is immutable.
  clEnqueueMapImage:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL, CL_INVALID_IMAGE_SIZE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MAP_FAILURE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_MIP_LEVEL]
      causes:
        CL_INVALID_VALUE: The flags don't go together, or the origin or the region does not suit this type of image.
        CL_INVALID_MEM_OBJECT: A buffer or a pipe is given for an image.
        CL_INVALID_OPERATION: The object's flags forbid the host that access, or two mappings for writing would overlap.
  clCreateImage2D:
    result: The new image.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_SIZE, CL_INVALID_HOST_PTR, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The flags don't go together, or the driver lacks one.
  clCreateImage3D:
    result: The new image.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_SIZE, CL_INVALID_HOST_PTR, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The flags don't go together, or the driver lacks one.
  clCreateSampler:
    params:
      context: The context that it belongs to.
      normalized_coords: Whether coordinates run from 0 to 1, instead of counting pixels.
      addressing_mode: What is read outside the image.
      filter_mode: What is read between pixels.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_CONTEXT]
      causes:
        CL_INVALID_VALUE: The modes don't go together, as REPEAT with coordinates in pixels.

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
      CL_NV21_IMG: A plane of luma, and one of V and U in pairs at half the width and height.
      CL_YV12_IMG: A plane of luma, and one each of V and U at half the width and height.
      CL_YUYV_INTEL: Two pixels in four bytes, in the order Y, U, Y, V. They share U and V.
      CL_UYVY_INTEL: Two pixels in four bytes, in the order U, Y, V, Y. They share U and V.
      CL_YVYU_INTEL: Two pixels in four bytes, in the order Y, V, Y, U. They share U and V.
      CL_VYUY_INTEL: Two pixels in four bytes, in the order V, Y, U, Y. They share U and V.
      CL_NV12_INTEL: A plane of luma, and one of U and V in pairs at half the width and height.
      CL_DEPTH_STENCIL: Depth and stencil together, in an image of OpenGL's.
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
      CL_UNORM_INT24: A depth of 24 bits, which kernels see as 0.0 to 1.0.
      CL_UNSIGNED_INT_RAW10_EXT: Whole numbers of 10 bits, with four pixels in five bytes.
      CL_UNSIGNED_INT_RAW12_EXT: Whole numbers of 12 bits, with two pixels in three bytes.
      CL_UNORM_INT_2_101010_EXT: Four channels of 2, 10, 10 and 10 bits, which kernels see as 0.0 to 1.0.
      CL_UNSIGNED_INT10X6_EXT: A whole number in the top 10 of 16 bits.
      CL_UNSIGNED_INT12X4_EXT: A whole number in the top 12 of 16 bits.
      CL_UNSIGNED_INT14X2_EXT: A whole number in the top 14 of 16 bits.
      CL_UNORM_INT10X6_EXT: The top 10 of 16 bits, which kernels see as 0.0 to 1.0.
      CL_UNORM_INT12X4_EXT: The top 12 of 16 bits, which kernels see as 0.0 to 1.0.
      CL_UNORM_INT14X2_EXT: The top 14 of 16 bits, which kernels see as 0.0 to 1.0.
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
  cl_image_info:
    members:
      CL_IMAGE_D3D10_SUBRESOURCE_KHR: Which part of the Direct3D 10 texture it was made from.
      CL_IMAGE_D3D11_SUBRESOURCE_KHR: Which part of the Direct3D 11 texture it was made from.
      CL_IMAGE_DX9_MEDIA_PLANE_KHR: Which plane of the Direct3D 9 surface it was made from.
      CL_IMAGE_VA_API_PLANE_INTEL: Which plane of the VA-API surface it was made from.
      CL_IMAGE_DX9_PLANE_INTEL: Which plane of the Direct3D 9 surface it was made from.
  cl_sampler_properties:
    members:
      CL_SAMPLER_MIP_FILTER_MODE_KHR: Whether a read takes the nearest level of detail, or blends two.
      CL_SAMPLER_LOD_MIN_KHR: The lowest level of detail that a read may use. Level 0 is the full image.
      CL_SAMPLER_LOD_MAX_KHR: The highest level of detail that a read may use. Each level halves the image.
