topic:
  title: Images and samplers
  summary: An image is a Mem with a format and a shape. Origins and regions count pixels.

handles:
  cl_sampler: {create: clCreateSampler, summary: How a kernel reads between and beyond an image's pixels.}

structs:
  cl_image_format: The channels of a pixel, and how each is stored.
  cl_image_desc:
    summary: An image's kind, size and layout.
    fields:
      buffer: {hidden: true}
      mem_object: {summary: "The buffer or image whose storage it shares, if any."}

functions:
  clCreateImage:
    summary: Create an image.
    guards: &described ["images.check_described(image_format, image_desc, host_ptr)"]
    after: &keep_host ["mem.keep_host_memory(result, flags, host_ptr)"]
    params:
      flags: &described_flags {adjust: "mem.allocating_flags(context, flags, image_desc)"}
      image_desc: {keep: result}
    statuses: {unsupported: &no_images [CL_INVALID_OPERATION]}
  clCreateImageWithProperties:
    summary: Create an image through the 3.0 call. Core OpenCL has no properties for it.
    guards: *described
    after: *keep_host
    params:
      properties: {keys: {}}
      flags: *described_flags
      image_desc: {keep: result}
    statuses: {unsupported: *no_images}
  clCreateImage2D:
    summary: Create a 2D image.
    guards: ["images.check_sized(image_format, host_ptr, image_width, image_height, image_row_pitch)"]
    after: *keep_host
    params:
      flags: &flags {adjust: "mem.allocating_flags(context, flags)"}
    statuses: {unsupported: *no_images}
  clCreateImage3D:
    summary: Create a 3D image.
    guards:
      - images.check_sized(image_format, host_ptr, image_width, image_height, image_row_pitch, image_depth, image_slice_pitch)
    after: *keep_host
    params:
      flags: *flags
    statuses: {unsupported: *no_images}
  clGetSupportedImageFormats:
    summary: List the formats that an image of this kind and use can have.
    params:
      image_formats: {dir: out, len: num_entries, array: {count: num_image_formats}}
  clGetImageInfo:
    summary: Ask an image for something as bytes.
    guards: [images.require_image(image), mem.refuse_surface_query(param_name)]

  clEnqueueReadImage:
    summary: Copy pixels from an image to host memory.
    guards:
      - images.in_image(image, origin, region)
      - images.host_pixels(image, region, row_pitch, slice_pitch, ptr)
      - images.check_queue(command_queue)
  clEnqueueWriteImage:
    summary: Copy pixels from host memory to an image.
    guards:
      - images.in_image(image, origin, region)
      - images.host_pixels(image, region, input_row_pitch, input_slice_pitch, ptr)
      - images.check_queue(command_queue)
  clEnqueueFillImage:
    summary: Set a region of an image to one colour.
    guards: ["images.in_image(image, origin, region)", images.check_queue(command_queue)]
  clEnqueueCopyImage:
    summary: Copy pixels between two images of one format.
    guards:
      - images.in_image(src_image, src_origin, region)
      - images.in_image(dst_image, dst_origin, region)
      - images.check_queue(command_queue)
  clEnqueueCopyImageToBuffer:
    summary: Copy pixels from an image to a buffer, tightly packed.
    guards:
      - images.in_image(src_image, src_origin, region)
      - images.buffer_pixels(src_image, region, dst_buffer, dst_offset)
      - images.check_queue(command_queue)
  clEnqueueCopyBufferToImage:
    summary: Copy tightly packed pixels from a buffer to an image.
    guards:
      - images.in_image(dst_image, dst_origin, region)
      - images.buffer_pixels(dst_image, region, src_buffer, src_offset)
      - images.check_queue(command_queue)
  clEnqueueMapImage:
    summary: Make a region of an image accessible to the host.
    serial: true
    guards: ["images.in_image(image, origin, region)", images.check_queue(command_queue), "mappings.await_unmap(command_queue, image, origin, blocking_map)"]
    instead: mappings.map_as_guest(command, command_queue, image, origin, map_flags, event_wait_list)
    params:
      blocking_map: {summary: Whether to wait until it is mapped.}
      image_row_pitch: {dir: out, hidden: true}
      image_slice_pitch: {dir: out, hidden: true}
    result:
      hook: mappings.of_image(result, command_queue, image, map_flags, region, image_row_pitch, image_slice_pitch, event, origin)
      python: Mapping
      summary: The mapped memory, with its pitches.

  clCreateSampler:
    summary: Create a sampler.
    guards: ["samplers.check_modes(addressing_mode, filter_mode)"]
    statuses: {unsupported: *no_images}
  clCreateSamplerWithProperties:
    summary: Create a sampler, with OpenCL's defaults for what is left out.
    guards: [samplers.check_properties(sampler_properties)]
    params:
      sampler_properties:
        default: 0 # PoCL refuses NULL, but takes an empty list.
        keys:
          CL_SAMPLER_NORMALIZED_COORDS: {name: normalized_coords, type: cl_bool, summary: Whether coordinates run from 0 to 1 instead of counting pixels.}
          CL_SAMPLER_ADDRESSING_MODE: {name: addressing_mode, type: cl_addressing_mode, summary: What is read outside the image.}
          CL_SAMPLER_FILTER_MODE: {name: filter_mode, type: cl_filter_mode, summary: What is read between pixels.}
    statuses: {unsupported: *no_images}
  clGetSamplerInfo: Ask the sampler for something as bytes.

enums:
  cl_channel_order: The channels of a pixel, in their order.
  cl_channel_type: How a pixel's channels are stored.
  cl_addressing_mode: {prefix: CL_ADDRESS, summary: What a read outside the image gives.}
  cl_filter_mode: What a read between pixels gives.
  cl_sampler_properties: The keys that extensions add to a sampler's property list.
  cl_image_info:
    summary: What an image can be asked.
    constant: true
    members:
      CL_IMAGE_FORMAT: {result: cl_image_format, summary: An image's format.}
      CL_IMAGE_ELEMENT_SIZE: {result: size_t, summary: The bytes in one of an image's pixels.}
      CL_IMAGE_ROW_PITCH: {result: size_t, summary: The bytes from one row of an image to the next.}
      CL_IMAGE_SLICE_PITCH: {result: size_t, summary: The bytes from one slice or layer of an image to the next.}
      CL_IMAGE_WIDTH: {result: size_t, summary: An image's width., unit: pixels}
      CL_IMAGE_HEIGHT: {result: size_t, summary: "An image's height, or 0 for a 1D image.", unit: pixels}
      CL_IMAGE_DEPTH: {result: size_t, summary: "A 3D image's depth, or else 0.", unit: pixels}
      CL_IMAGE_ARRAY_SIZE: {result: size_t, summary: "An image array's layers, or else 0."}
      CL_IMAGE_BUFFER: {result: cl_mem, optional: true, summary: "The buffer under an image, if any."}
      CL_IMAGE_NUM_MIP_LEVELS: {result: cl_uint, summary: An image's mipmap levels.}
      CL_IMAGE_NUM_SAMPLES: {result: cl_uint, summary: An image's samples for each pixel.}
  cl_sampler_info:
    summary: What a sampler can be asked.
    members:
      CL_SAMPLER_REFERENCE_COUNT: {result: cl_uint, summary: "The driver's reference count, for debugging."}
      CL_SAMPLER_CONTEXT: {result: cl_context, summary: Its context.}
      CL_SAMPLER_NORMALIZED_COORDS: {result: cl_bool, summary: Whether coordinates run from 0 to 1.}
      CL_SAMPLER_ADDRESSING_MODE: {result: cl_addressing_mode, summary: What a read outside the image gives.}
      CL_SAMPLER_FILTER_MODE: {result: cl_filter_mode, summary: What a read between pixels gives.}
      CL_SAMPLER_MIP_FILTER_MODE: {result: cl_filter_mode, summary: What a read between mipmap levels gives.}
      CL_SAMPLER_LOD_MIN: {result: cl_float, summary: The lowest mipmap level that it reads.}
      CL_SAMPLER_LOD_MAX: {result: cl_float, summary: The highest mipmap level that it reads.}
      CL_SAMPLER_PROPERTIES: {result: "cl_ulong[]", summary: The property list that it was created with.}
