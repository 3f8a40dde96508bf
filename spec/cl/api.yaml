format: 2
name: cl
title: OpenCL
version: "3.1.1"
summary: Runs kernels on GPUs, CPUs and other accelerators. Start from platforms().
origin:
  importer: khronos-xml
  source: the Khronos Group's OpenCL registry, cl.xml
  license: Apache-2.0
  pages:
    - {extension: cl_khr_*, url: "https://registry.khronos.org/OpenCL/specs/unified/refpages/man/html/{extension}.html"}
    - {extension: cl_intel_*, url: "https://registry.khronos.org/OpenCL/extensions/intel/{extension}.html"}
    - {name: "clCreateImage?D|clEnqueueMarker|clEnqueueBarrier|clEnqueueWaitForEvents|clUnloadCompiler|clSetCommandQueueProperty|clGetExtensionFunctionAddress", url: &whole "https://registry.khronos.org/OpenCL/specs/unified/html/OpenCL_API.html"}
    - {name: "cl[A-Z]*", extension: "", url: "https://registry.khronos.org/OpenCL/specs/unified/refpages/man/html/{name}.html"}
    - {name: CL_*, extension: "", url: "https://registry.khronos.org/OpenCL/specs/unified/html/OpenCL_API.html#{name}"}
    - {url: *whole}

library:
  linux: [libOpenCL.so.1, libOpenCL.so]
  macos: [/System/Library/Frameworks/OpenCL.framework/OpenCL]
  windows: [OpenCL.dll]
  install: >-
    Install an OpenCL loader and a driver for your device. On Debian, ocl-icd-libopencl1 is the
    loader, and pocl-opencl-icd a driver for the CPU.

headers:
  include:
    - CL/opencl.h
    - CL/cl_egl.h
    - CL/cl_layer.h
    - CL/cl_d3d10.h
    - CL/cl_d3d11.h
    - CL/cl_dx9_media_sharing.h
    - CL/cl_va_api_media_sharing_intel.h
  stand_in: [d3d10.h, d3d11.h, d3d9.h, dxgiformat.h, dxvahd.h, va/va.h]
  define:
    CL_TARGET_OPENCL_VERSION: 310
    CL_ENABLE_BETA_EXTENSIONS: 1
    CL_USE_DEPRECATED_OPENCL_1_0_APIS: 1

naming:
  prefix: cl
  words: [IDs, IL, ND, SVM, FP, KHR, EXT, INTEL, ARM, IMG, QCOM]

status:
  type: cl_int
  enum: cl_status
  success: CL_SUCCESS
  unsupported:
    - CL_COMPILER_NOT_AVAILABLE
    - CL_LINKER_NOT_AVAILABLE
    - CL_IMAGE_FORMAT_NOT_SUPPORTED
    - CL_KERNEL_ARG_INFO_NOT_AVAILABLE
    - CL_PLATFORM_NOT_FOUND_KHR
    - CL_PROFILING_INFO_NOT_AVAILABLE

hooks: kernelbind.hooks.cl
c_twins:
  - events.await_all
  - events.await_queue
  - events.is_done
  - events.note_finished
  - events.sweep
  - events.wait
  - mappings.of_buffer
  - mem.check_pattern
  - mem.host_memory
  - mem.keep_host_memory
  - mem.note_created
dispatch:
  scope: cl_platform_id
  resolver: clGetExtensionFunctionAddressForPlatform
  load: platforms.load
  locate: platforms.locate
  context: platforms.context_address
completion:
  is_done: events.is_done
  wait: events.wait
  at_exit: events.prepare_exit

conventions:
  # What parameters of these names mean, unless the overlay says more.
  - {param: flags, type: cl_mem_flags|cl_svm_mem_flags, set: {summary: "How the memory may be used, and where it lies."}}
  - {param: flags, type: cl_mem_migration_flags, set: {summary: "Whether it moves to the host, and whether its contents matter."}}
  - {param: device, dir: in, set: {summary: The device that it is for.}}
  - {param: arg_index, dir: in, set: {summary: "The argument's position, from 0."}}
  - {param: buffer, dir: in, set: {summary: The buffer that it works on.}}
  - {param: image, dir: in, set: {summary: The image that it works on.}}
  - {param: src_buffer|src_image|src_ptr, dir: in, set: {summary: Where to copy from.}}
  - {param: dst_buffer|dst_image|dst_ptr, dir: in, set: {summary: Where to copy to.}}
  - {param: kernel, dir: in, set: {summary: "The kernel, with its arguments set."}}
  - {param: svm_ptr|svm_pointer, dir: in, set: {summary: "Shared virtual memory, or a part of it."}}
  - {param: image_format, dir: in, set: {summary: "The channels of a pixel, and their type."}}
  - {param: image_desc, dir: in, set: {summary: The image's kind and size.}}
  - {param: image_width|image_height|image_depth, dir: in, set: {summary: In pixels.}}
  - {param: flags|map_flags, type: cl_map_flags, set: {summary: "Whether the host will read it, write it, or both."}}
  - {param: event_list, dir: in, set: {summary: The events to wait for.}}
  - {param: kernel_name, dir: in, set: {summary: The kernel function's name.}}
  - {param: func_name, dir: in, set: {summary: The extension function's C name.}}

  - {param: errcode_ret, set: {role: status}}
  - param: pfn_notify
    set: {name: callback, callback: {user_data: user_data}}

  # Info queries
  - function: clGet*Info|clGet*InfoKHR|clGet*InfoINTEL
    set:
      query: {selector: param_name, size: param_value_size, value: param_value, size_ret: param_value_size_ret}
      statuses: {unsupported: [CL_INVALID_VALUE]}
      hot: true
  - {function: clGetKernel*Info*, param: device|in_device, set: {summary: One of the devices that the kernel was built for.}}
  - {param: param_name, set: {summary: What to ask for.}}

  # Commands in a queue
  - {function: clEnqueue*, set: {holds: completion}}
  - function: clEnqueue*
    param: event
    set: {dir: out, role: event, summary: The command's event.}
  - param: event_wait_list
    set: {len: num_events_in_wait_list, optional: true, summary: Events that must complete first.}
  - param: blocking*
    set: {name: blocking, default: true, role: blocking, summary: Whether to wait for the transfer.}

  - function: clEnqueueReadBuffer|clEnqueueWriteBuffer|clEnqueueCopyBuffer|clEnqueueFillBuffer|clEnqueueMapBuffer|clEnqueueMarker*|clEnqueueBarrierWithWaitList
    set: {hot: true, after: [queues.clear(command_queue)]}

  # Commands in a command buffer
  - {function: clCommand*KHR, set: {holds: self}}
  - {function: clCommand*KHR, param: command_buffer, set: {handle: {lock: true}}}
  - {function: clCommand*KHR, param: command_queue|properties|mutable_handle, set: {fixed: NULL}}
  - param: sync_point_wait_list
    set: {len: num_sync_points_in_wait_list, optional: true, summary: Sync points of commands that must complete first.}
  - {param: sync_point, set: {dir: out, summary: The command's sync point.}}

  # Geometry
  - {param: offset|*_offset, type: size_t, set: {default: 0, summary: "Where to start, in bytes."}}
  - {param: "*_pitch", type: size_t, set: {default: 0, summary: In bytes. Zero means tightly packed.}}
  - {function: clEnqueueReadImage, param: row_pitch, set: {adjust: "images.row_pitch(image, row_pitch, slice_pitch)"}}
  - {function: clEnqueueWriteImage, param: input_row_pitch, set: {adjust: "images.row_pitch(image, input_row_pitch, input_slice_pitch)"}}
  - param: origin|*_origin
    set: {len: 3, array: {pad: 0}, optional: true, summary: "The corner to start from: x, y and z."}
  - {param: region, set: {len: 3, array: {pad: 1}, summary: "Width, height and depth."}}
  - {param: global_work_size, set: {len: work_dim, array: {bare: true}, summary: The work-items in each of 1 to 3 dimensions.}}
  - {param: global_work_offset, set: {len: work_dim, array: {bare: true}, optional: true, summary: The first work-item's ID.}}
  - param: local_work_size
    set: {len: work_dim, array: {bare: true}, optional: true, summary: The size of a work-group. By default the driver chooses.}

  # Data that the call copies at once
  - param: pattern
    set: {len: pattern_size, keep: call, summary: "The bytes to repeat, such as a NumPy scalar."}
  - param: fill_color
    set:
      convert: images.fill_color(image, fill_color)
      python: Sequence[float] | float | Buffer
      keep: call
      summary: Red, green, blue and alpha. They are integers if the image's channels are. A depth image takes one float.

  - {param: device_list, set: {len: num_devices}}
  # PoCL frees a sub-device under what was made for it.
  - {function: clCreateCommandQueue*|clCreateProgram*|clLinkProgram, param: device|device_list, set: {keep: result}}
  - {param: alignment, set: {default: 0, summary: In bytes. Zero leaves it to the driver.}}
  - param: host_ptr
    set:
      optional: true
      convert: mem.host_memory(host_ptr, flags)
      python: Buffer
      summary: The data for COPY_HOST_PTR, or the memory for USE_HOST_PTR, which is then kept alive.
