functions:
  zeMemGetPitchFor2dImage:
    params:
      imageWidth: {summary: The image's length along x., unit: pixels}
      imageHeight: {summary: The image's length along y., unit: pixels}
      elementSizeInBytes: {summary: The size of a pixel., unit: bytes}
    result: {summary: The distance to keep from one row to the next., unit: bytes}
  zeImageGetDeviceOffsetExp:
    result: The number by which a kernel reaches this bindless image.
  zeImageGetAllocPropertiesExt:
    params:
      hImage: The image to ask about.
  zeImageViewCreateExt:
    params:
      hImage: The image whose pixels it shows.
  zeImageViewCreateExp:
    params:
      hImage: The image whose pixels it shows.
  zeContextMakeImageResident:
    params:
      hImage: The image that must stay on the device.
  zeContextEvictImage:
    params:
      hImage: The image that may leave the device.

structs:
  ze_image_bindless_exp_desc_t:
    fields:
      flags: Whether kernels reach the image by a number instead of an argument, and with a sampler.
  ze_image_pitched_exp_desc_t:
    fields:
      ptr: The device allocation that holds the image's rows.
  ze_device_pitched_alloc_exp_properties_t:
    fields:
      maxImageLinearWidth: {summary: The widest image over an allocation., unit: pixels}
      maxImageLinearHeight: {summary: The tallest image over an allocation., unit: pixels}
  ze_pitched_alloc_2dimage_linear_pitch_exp_info_t:
    fields:
      pitchAlign: {summary: What a row pitch must be a multiple of., unit: bytes}
      maxSupportedPitch: {summary: The longest row pitch., unit: bytes}
  ze_custom_pitch_exp_desc_t:
    fields:
      rowPitch: {summary: "From one row to the next, a multiple of the device's pitch_align.", unit: bytes}
      slicePitch: {summary: "From one slice to the next, a multiple of row_pitch that holds a whole slice.", unit: bytes}
  ze_image_region_t:
    fields:
      originX: {summary: Where the box starts along x., unit: pixels}
      originY: {summary: Where the box starts along y., unit: pixels}
      originZ: {summary: Where the box starts along z., unit: pixels}
      width: {summary: Its length along x., unit: pixels}
      height: {summary: Its length along y., unit: pixels}
      depth: {summary: Its length along z., unit: pixels}
  ze_image_format_t:
    fields:
      layout: How many channels a pixel has, and how wide each is.
      type: How the bits of a channel are read.
      x: What a kernel gets as the first lane of a pixel.
      y: What a kernel gets as the second lane of a pixel.
      z: What a kernel gets as the third lane of a pixel.
      w: What a kernel gets as the fourth lane of a pixel.
  ze_image_desc_t:
    fields:
      flags: Whether kernels write it, and whether it is cached. With none it is read-only and cached.
      type: How many dimensions it has, and whether it is an array.
      format: What one pixel holds.
      width: {summary: Its length along x. For a BUFFER image this counts bytes instead., unit: pixels}
      height: {summary: "Its length along y, for 2D and 3D images.", unit: pixels}
      depth: {summary: "Its length along z, for 3D images.", unit: pixels}
      arraylevels: How many images an array has.
      miplevels: It must be 0, since mipmaps are not defined.
  ze_image_properties_t:
    fields:
      samplerFilterFlags: The filters with which such an image can be sampled.
  ze_image_format_support_ext_properties_t:
    fields:
      supported: Whether the device takes the format.
  ze_image_allocation_ext_properties_t:
    fields:
      id: A number that tells this allocation from others.
  ze_image_memory_properties_exp_t:
    fields:
      size: {summary: The memory that the image takes., unit: bytes}
      rowPitch: {summary: From one row to the next., unit: bytes}
      slicePitch: {summary: From one slice to the next., unit: bytes}
  ze_image_view_planar_ext_desc_t:
    fields:
      planeIndex: Which plane to view, from 0. NV12 has luma first, and then chroma.
  ze_image_view_planar_exp_desc_t:
    fields:
      planeIndex: Which plane to view, from 0. NV12 has luma first, and then chroma.
  ze_sampler_desc_t:
    fields:
      addressMode: What is read outside the image.
      filterMode: What is read between pixels.
      isNormalized: Whether coordinates run from 0 to 1, instead of counting pixels.
  ze_srgb_ext_desc_t:
    fields:
      sRGB: Whether the pixels are in the sRGB colour space.

enums:
  ze_image_bindless_exp_flags_t:
    members:
      ZE_IMAGE_BINDLESS_EXP_FLAG_BINDLESS: Kernels reach it by a number.
      ZE_IMAGE_BINDLESS_EXP_FLAG_SAMPLED_IMAGE: That number stands for a sampler too, which a SamplerDesc in next describes.
  ze_image_flags_t:
    members:
      ZE_IMAGE_FLAG_KERNEL_WRITE: Kernels may write it.
      ZE_IMAGE_FLAG_BIAS_UNCACHED: Keep it out of the device's caches.
  ze_image_type_t:
    members:
      ZE_IMAGE_TYPE_1DARRAY: Several 1D images of one size.
      ZE_IMAGE_TYPE_2DARRAY: Several 2D images of one size.
      ZE_IMAGE_TYPE_BUFFER: One long row of pixels over plain memory.
  ze_image_format_layout_t:
    members:
      ZE_IMAGE_FORMAT_LAYOUT_8: One channel of 8 bits.
      ZE_IMAGE_FORMAT_LAYOUT_16: One channel of 16 bits.
      ZE_IMAGE_FORMAT_LAYOUT_32: One channel of 32 bits.
      ZE_IMAGE_FORMAT_LAYOUT_8_8: Two channels of 8 bits.
      ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8: Four channels of 8 bits.
      ZE_IMAGE_FORMAT_LAYOUT_16_16: Two channels of 16 bits.
      ZE_IMAGE_FORMAT_LAYOUT_16_16_16_16: Four channels of 16 bits.
      ZE_IMAGE_FORMAT_LAYOUT_32_32: Two channels of 32 bits.
      ZE_IMAGE_FORMAT_LAYOUT_32_32_32_32: Four channels of 32 bits.
      ZE_IMAGE_FORMAT_LAYOUT_10_10_10_2: Channels of those widths, packed into 32 bits.
      ZE_IMAGE_FORMAT_LAYOUT_11_11_10: Channels of those widths, packed into 32 bits.
      ZE_IMAGE_FORMAT_LAYOUT_5_6_5: Channels of those widths, packed into 16 bits.
      ZE_IMAGE_FORMAT_LAYOUT_5_5_5_1: Channels of those widths, packed into 16 bits.
      ZE_IMAGE_FORMAT_LAYOUT_4_4_4_4: Channels of those widths, packed into 16 bits.
      ZE_IMAGE_FORMAT_LAYOUT_Y8: Only luma, of 8 bits.
      ZE_IMAGE_FORMAT_LAYOUT_NV12: A plane of 8-bit luma, and one of chroma pairs at half the width and height.
      ZE_IMAGE_FORMAT_LAYOUT_YUYV: Two pixels share their chroma, in four bytes of that order.
      ZE_IMAGE_FORMAT_LAYOUT_VYUY: Two pixels share their chroma, in four bytes of that order.
      ZE_IMAGE_FORMAT_LAYOUT_YVYU: Two pixels share their chroma, in four bytes of that order.
      ZE_IMAGE_FORMAT_LAYOUT_UYVY: Two pixels share their chroma, in four bytes of that order.
      ZE_IMAGE_FORMAT_LAYOUT_AYUV: Alpha, luma and chroma, of 8 bits each.
      ZE_IMAGE_FORMAT_LAYOUT_P010: Like NV12, with 10 bits in each 16-bit sample.
      ZE_IMAGE_FORMAT_LAYOUT_P012: Like NV12, with 12 bits in each 16-bit sample.
      ZE_IMAGE_FORMAT_LAYOUT_Y16: Only luma, of 16 bits.
      ZE_IMAGE_FORMAT_LAYOUT_P016: Like NV12, with 16 bits in each 16-bit sample.
      ZE_IMAGE_FORMAT_LAYOUT_Y410: Luma and both chromas of 10 bits, and 2 of alpha, for each pixel.
      ZE_IMAGE_FORMAT_LAYOUT_Y216: Like YUYV, with 16 bits in each sample.
      ZE_IMAGE_FORMAT_LAYOUT_P216: Like P016, with chroma at the full height.
      ZE_IMAGE_FORMAT_LAYOUT_P8: An index of 8 bits into a palette.
      ZE_IMAGE_FORMAT_LAYOUT_YUY2: The same order of bytes as YUYV.
      ZE_IMAGE_FORMAT_LAYOUT_A8P8: An index into a palette and an alpha, of 8 bits each.
      ZE_IMAGE_FORMAT_LAYOUT_IA44: An index into a palette and an alpha, of 4 bits each.
      ZE_IMAGE_FORMAT_LAYOUT_AI44: Like IA44, with the two halves of each byte swapped.
      ZE_IMAGE_FORMAT_LAYOUT_Y416: Luma, both chromas and alpha, of 16 bits each.
      ZE_IMAGE_FORMAT_LAYOUT_Y210: Like YUYV, with 10 bits in each 16-bit sample.
      ZE_IMAGE_FORMAT_LAYOUT_I420: Three planes of 8 bits. Luma comes first, then U and V at half the width and height.
      ZE_IMAGE_FORMAT_LAYOUT_YV12: Like I420, with V before U.
      ZE_IMAGE_FORMAT_LAYOUT_400P: One plane of luma, and no chroma.
      ZE_IMAGE_FORMAT_LAYOUT_422H: Three planes, with chroma at half the width.
      ZE_IMAGE_FORMAT_LAYOUT_422V: Three planes, with chroma at half the height.
      ZE_IMAGE_FORMAT_LAYOUT_444P: Three planes, with chroma at the full size.
      ZE_IMAGE_FORMAT_LAYOUT_RGBP: A plane each for red, green and blue.
      ZE_IMAGE_FORMAT_LAYOUT_BRGP: Like RGBP, with the planes in another order.
      ZE_IMAGE_FORMAT_LAYOUT_8_8_8: Three channels of 8 bits.
      ZE_IMAGE_FORMAT_LAYOUT_16_16_16: Three channels of 16 bits.
      ZE_IMAGE_FORMAT_LAYOUT_32_32_32: Three channels of 32 bits.
  ze_image_format_type_t:
    members:
      ZE_IMAGE_FORMAT_TYPE_UINT: Whole numbers from 0 up.
      ZE_IMAGE_FORMAT_TYPE_SINT: Whole numbers with a sign.
      ZE_IMAGE_FORMAT_TYPE_UNORM: Stored as integers, and read as floats from 0 to 1.
      ZE_IMAGE_FORMAT_TYPE_SNORM: Stored as integers, and read as floats from -1 to 1.
  ze_image_format_swizzle_t:
    members:
      ZE_IMAGE_FORMAT_SWIZZLE_R: The first channel, which is red.
      ZE_IMAGE_FORMAT_SWIZZLE_G: The second channel, which is green.
      ZE_IMAGE_FORMAT_SWIZZLE_B: The third channel, which is blue.
      ZE_IMAGE_FORMAT_SWIZZLE_A: The fourth channel, which is alpha.
      ZE_IMAGE_FORMAT_SWIZZLE_0: Always 0.
      ZE_IMAGE_FORMAT_SWIZZLE_1: Always 1.
      ZE_IMAGE_FORMAT_SWIZZLE_X: Anything.
      ZE_IMAGE_FORMAT_SWIZZLE_D: The depth.
  ze_image_sampler_filter_flags_t:
    members:
      ZE_IMAGE_SAMPLER_FILTER_FLAG_POINT: It can take the nearest pixel.
      ZE_IMAGE_SAMPLER_FILTER_FLAG_LINEAR: It can blend neighbouring pixels.
  ze_sampler_address_mode_t:
    members:
      ZE_SAMPLER_ADDRESS_MODE_NONE: The kernel promises to stay inside.
      ZE_SAMPLER_ADDRESS_MODE_REPEAT: The image is tiled.
      ZE_SAMPLER_ADDRESS_MODE_CLAMP: The nearest pixel of the edge.
      ZE_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER: Black, which is transparent if the format has alpha.
      ZE_SAMPLER_ADDRESS_MODE_MIRROR: The image is tiled, and every other copy is flipped.
  ze_sampler_filter_mode_t:
    members:
      ZE_SAMPLER_FILTER_MODE_NEAREST: The closest pixel.
      ZE_SAMPLER_FILTER_MODE_LINEAR: A blend of the pixels around.
