topic:
  title: Images and samplers
  summary: Copies to and from an image are held to its size. Of a layout with planes, such as NV12, a copy moves the first.

handles:
  ze_image_handle_t: Pixels in a layout that the device chooses.
  ze_sampler_handle_t: How a kernel reads between and beyond an image's pixels.

functions:
  zeImageGetProperties: Tell how an image of this description could be sampled.
  zeImageCreate:
    summary: Create an image on a device.
    guards: &in_limits ["images.check_desc(hDevice, desc)"]
    after: ["images.note_created(phImage, desc)"]
    params:
      desc: {keep: result}
  zeImageDestroy: Destroy an image.
  zeImageViewCreateExt:
    summary: Create another view of an image's pixels, which keeps the image alive.
    guards: *in_limits
    after: &view ["images.note_created(phImageView, desc)"]
    params: &of_image
      hImage: {keep: result}
  zeImageViewCreateExp:
    summary: The earlier form of image_view_create_ext.
    guards: *in_limits
    after: *view
    params: *of_image
  zeImageGetAllocPropertiesExt: Get the identity of an image's memory.
  zeImageGetMemoryPropertiesExp: Get the image's size and pitches in bytes.
  zeImageGetDeviceOffsetExp: Get the offset by which kernels find a bindless image.
  zeMemGetPitchFor2dImage:
    summary: Tell the row pitch that a 2D image in plain memory needs.
    guards: ["images.check_plane(hDevice, imageWidth, imageHeight)"]
    params:
      elementSizeInBytes: {valid: {nonzero: true, power_of_two: true, maximum: 16}}
  zeContextMakeImageResident: Keep an image on a device.
  zeContextEvictImage: Let an image leave a device again.
  zeCommandListAppendImageCopy:
    summary: Copy a whole image to another of its size.
    guards: ["images.check_copy(hDstImage, hSrcImage)"]
  zeCommandListAppendImageCopyRegion:
    summary: Copy a part of an image to another.
    guards: ["images.check_copy(hDstImage, hSrcImage, pDstRegion, pSrcRegion)"]
  zeCommandListAppendImageCopyToMemory:
    summary: Copy pixels to memory, tightly packed.
    guards: ["images.check_pixels(dstptr, hSrcImage, pSrcRegion)"]
  zeCommandListAppendImageCopyFromMemory:
    summary: Copy tightly packed pixels from memory.
    guards: ["images.check_pixels(srcptr, hDstImage, pDstRegion)"]
  zeCommandListAppendImageCopyToMemoryExt:
    summary: Copy pixels to memory that has its own pitches.
    guards: ["images.check_pixels(dstptr, hSrcImage, pSrcRegion, destRowPitch, destSlicePitch)"]
  zeCommandListAppendImageCopyFromMemoryExt:
    summary: Copy pixels from memory that has its own pitches.
    guards: ["images.check_pixels(srcptr, hDstImage, pDstRegion, srcRowPitch, srcSlicePitch)"]
  zeSamplerCreate: Create a sampler on a device.
  zeSamplerDestroy: Destroy a sampler.

structs:
  ze_image_format_t: The layout, type and order of a pixel's channels.
  ze_image_desc_t: An image's kind, format and size.
  ze_image_region_t:
    summary: A box of pixels.
    fields:
      width: {valid: {nonzero: true}}
      height: &one {default: 1, valid: {nonzero: true}}
      depth: *one
  ze_image_properties_t: How an image can be sampled.
  ze_image_format_support_ext_properties_t:
    summary: Whether a device has an image format.
    extends: [ze_image_properties_t]
  ze_image_allocation_ext_properties_t: The identity of an image's memory.
  ze_image_memory_properties_exp_t: An image's size and pitches in bytes.
  ze_image_view_planar_ext_desc_t:
    summary: Which plane of a planar image a view shows.
    extends: &of_desc [ze_image_desc_t]
  ze_image_view_planar_exp_desc_t:
    summary: The earlier form of ImageViewPlanarExtDesc.
    extends: *of_desc
  ze_srgb_ext_desc_t:
    summary: Whether an image holds sRGB values.
    extends: *of_desc
  ze_image_bindless_exp_desc_t:
    summary: Makes an image bindless.
    extends: *of_desc
  ze_image_pitched_exp_desc_t:
    summary: Lays an image over a device allocation, which it keeps alive.
    extends: *of_desc
    unsafe: The allocation must hold the whole image, at the pitch that the driver chooses.
    fields:
      ptr: {memory: device}
  ze_custom_pitch_exp_desc_t:
    summary: The pitches of an image that lies over an allocation.
    extends: [ze_image_desc_t, ze_image_pitched_exp_desc_t]
  ze_device_pitched_alloc_exp_properties_t:
    summary: The largest image that can lie over an allocation.
    extends: [ze_device_image_properties_t]
  ze_pitched_alloc_2dimage_linear_pitch_exp_info_t:
    summary: Which pitches an image over an allocation may have.
    extends: [ze_device_image_properties_t, ze_device_pitched_alloc_exp_properties_t]
  ze_sampler_desc_t:
    summary: How a sampler addresses and filters.
    extends: [ze_image_desc_t, ze_image_bindless_exp_desc_t]

enums:
  ze_image_flags_t: How an image will be used.
  ze_image_type_t: The shapes of image.
  ze_image_format_layout_t: How many bits each channel has, or a media layout.
  ze_image_format_type_t: How a channel's bits are read as a number.
  ze_image_format_swizzle_t:
    summary: Where one component of a pixel comes from.
    members:
      # Upstream states no version here. Each has that of the first release that holds it.
      ZE_IMAGE_FORMAT_SWIZZLE_D: {since: "1.15"}
  ze_image_sampler_filter_flags_t: The filters that an image allows.
  ze_image_bindless_exp_flags_t: The kinds of bindless image.
  ze_sampler_address_mode_t: What a sampler reads beyond an image's edge.
  ze_sampler_filter_mode_t: How a sampler reads between pixels.
