format: 3
name: cl
title: OpenCL
version: "3.1.1"
summary: Runs kernels on GPUs, CPUs and other accelerators. Start from platforms().
origin:
  importer: khronos-xml
  source: the Khronos Group's OpenCL registry, cl.xml (Apache-2.0)
  releases: It is xml/cl.xml at a release's tag of https://github.com/KhronosGroup/OpenCL-Docs.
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
  install:
    linux: >-
      Install an OpenCL loader, and a driver for your device unless you have one. On Debian,
      ocl-icd-libopencl1 is the loader, and pocl-opencl-icd a driver for the CPU.
    windows: Install your GPU's graphics driver, or Intel's OpenCL runtime for CPUs. Each brings the loader.
    macos: OpenCL is a part of the macOS versions that have it, and can't be installed apart.
    other: Install an OpenCL loader, and a driver for your device unless you have one.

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
  differ:
    cl[A-Z]*_fn|cl[A-Z]*_t|cl_api_cl*: The headers name each function's type, which cffi doesn't need.
    __cl_*|cl_*[0-9]: These are the vector types of cl_platform.h, which no function takes.
    CL_*_EXTENSION_NAME|CL_*_EXTENSION_VERSION: The spec lists the extensions themselves instead.

naming:
  prefix: cl
  words: [IDs, IL, ND, SVM, FP, KHR, EXT, INTEL, ARM, IMG, QCOM]

status:
  type: cl_int
  enum: cl_status
  success: CL_SUCCESS
  common: [CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES]
  unsupported:
    - CL_COMPILER_NOT_AVAILABLE
    - CL_LINKER_NOT_AVAILABLE
    - CL_IMAGE_FORMAT_NOT_SUPPORTED
    - CL_KERNEL_ARG_INFO_NOT_AVAILABLE
    - CL_PLATFORM_NOT_FOUND_KHR
    - CL_PROFILING_INFO_NOT_AVAILABLE

hooks: kernelbind.hooks.cl
dispatch:
  scope: cl_platform_id
  resolver: clGetExtensionFunctionAddressForPlatform
  load: platforms.load
  locate: platforms.locate
  context: platforms.context_address
completion:
  adapter: events.track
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
  - {function: clEnqueue*|clCommand*, param: size, type: size_t, set: {summary: How much., unit: bytes}}
  - {param: arg_size, set: {unit: bytes}}
  - {param: image_width, dir: in, set: {summary: How wide it is., unit: pixels}}
  - {param: image_height, dir: in, set: {summary: How tall it is., unit: pixels}}
  - {param: image_depth, dir: in, set: {summary: How deep it is., unit: pixels}}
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
  - {function: clGetKernel*Info*, param: device|in_device, set: {summary: One of the devices that the kernel was built for.}}
  - {param: param_name, set: {summary: What to ask for.}}
  - {function: clGet*Info*, param: param_value, set: {summary: "The answer, as C lays it out. Each selector's own property or method decodes it."}}

  # Commands in a queue
  - {function: clEnqueue*, set: {holds: completion}}
  - function: clEnqueue*
    param: event
    set: {dir: out, role: event, summary: The command's event.}
  - param: event_wait_list
    set: {len: num_events_in_wait_list, optional: true, summary: Events that must complete first.}
  - param: blocking*
    set: {name: blocking, default: true, role: blocking, summary: Whether to wait for the transfer.}

  # Commands in a command buffer
  - {function: clCommand*KHR, set: {holds: self}}
  - {function: clCommand*KHR, param: command_buffer, set: {handle: {lock: true}}}
  - {function: clCommand*KHR, param: command_queue|properties|mutable_handle, set: {fixed: NULL}}
  - param: sync_point_wait_list
    set: {len: num_sync_points_in_wait_list, optional: true, summary: Sync points of commands that must complete first.}
  - {param: sync_point, set: {dir: out, summary: The command's sync point.}}

  # Geometry
  - {param: offset|*_offset, type: size_t, set: {default: 0, summary: Where to start., unit: bytes}}
  - {param: "*_pitch", type: size_t, set: {default: 0, unit: bytes}}
  - {param: "*row_pitch", type: size_t, set: {summary: The step from one row to the next. Zero means tightly packed.}}
  - {param: "*slice_pitch", type: size_t, set: {summary: The step from one slice to the next. Zero means tightly packed.}}
  - {function: clEnqueueReadImage, param: row_pitch, set: {adjust: "images.row_pitch(image, row_pitch, slice_pitch)"}}
  - {function: clEnqueueWriteImage, param: input_row_pitch, set: {adjust: "images.row_pitch(image, input_row_pitch, input_slice_pitch)"}}
  - param: origin|*_origin
    set: {len: 3, array: {pad: 0}, optional: true, summary: "The corner to start from: x, y and z."}
  - {param: region, set: {len: 3, array: {pad: 1}, summary: "Width, height and depth."}}
  - {param: global_work_size, set: {len: work_dim, array: {bare: true}, summary: The work-items in each of 1 to 3 dimensions.}}
  - {param: global_work_offset, set: {len: work_dim, array: {bare: true}, optional: true, summary: The first work-item's ID.}}
  - param: local_work_size
    set: {len: work_dim, array: {bare: true}, optional: true, summary: The size of a work-group. By default the driver chooses., unit: work-items}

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
  - {param: alignment, set: {default: 0, unit: bytes, summary: What its address is a multiple of. Zero leaves it to the driver.}}
  - param: host_ptr
    set:
      optional: true
      convert: mem.host_memory(host_ptr, flags)
      python: Buffer
      summary: The data for COPY_HOST_PTR, or the memory for USE_HOST_PTR, which is then kept alive.

refusals:
  allocations.require_granted: {Error: "The driver refuses the size, the alignment or the flags."}
  allocations.require_svm: {NotAvailableError: No device of the context has such shared virtual memory.}
  arguments.check_pointer:
    TypeError: The argument is no pointer to global or constant memory.
    ValueError: The memory is not aligned as the argument needs.
  arguments.exec_info: {ValueError: "The setting is unknown, or a pointer is of another kind of memory."}
  arguments.pack:
    TypeError: The value does not suit what the kernel declares.
    ValueError: There is no such argument, or the value is of another context.
    NotAvailableError: PoCL would crash on how the argument is declared.
  binaries.check_rebuild: {NotAvailableError: "The program is built already and has program-scope variables, which PoCL would corrupt."}
  binaries.check_selector:
    ValueError: param_name is BINARIES, for which there is Program.binaries.
    NotAvailableError: param_name is BINARY_SIZES, and PoCL would lose the program's variables.
  events.note_finished: {Error: A command in the queue has failed.}
  events.note_waited: {Error: An event or a command before it has failed.}
  images.buffer_pixels: {ValueError: The pixels pass the buffer's end.}
  images.check_described: {ValueError: "The format is none of core OpenCL, a size is zero, or a pitch or host_ptr is too small. Mipmaps and multisampling are refused."}
  images.check_queue: {NotAvailableError: "The queue is a sub-device's, where PoCL would crash."}
  images.check_sized: {ValueError: "The format is none of core OpenCL, a size is zero, or a pitch or host_ptr is too small."}
  images.fill_color: {TypeError: An object that must be an image is none.}
  images.host_pixels: {ValueError: The host memory is too small for the region.}
  images.in_image:
    TypeError: An object that must be an image is none.
    ValueError: The region has a zero, or passes the image's edge.
  images.require_image: {TypeError: An object that must be an image is none.}
  launches.check_local_memory: {ValueError: The arguments take more local memory than the device has.}
  launches.check_range: {ValueError: "The sizes differ in length or have more than 3 items, or a local size is zero."}
  mappings.surrender: {ValueError: The mapping is of another object.}
  mappings.surrender_svm: {ValueError: The mapping is of no SVM allocation of this context.}
  mem.buffer_memory: {ValueError: "host_ptr is too small or not contiguous, is another context's SVM, or comes with an extension's flags."}
  mem.check_pattern: {ValueError: "The pattern's size is no power of two up to 128, or does not divide size."}
  mem.check_pipe_size: {ValueError: "The pipe would be empty, or larger than 2 GiB."}
  mem.check_sub_buffer:
    TypeError: This object is no buffer.
    ValueError: The region passes the buffer's end.
  mem.host_memory: {ValueError: "host_ptr is too small or not contiguous, or comes with an extension's flags."}
  mem.require_pipe: {TypeError: This object is no pipe.}
  native.argument_block:
    NotAvailableError: PoCL would get the same storage twice.
  native.entry_point: {NotAvailableError: The device runs no native kernels.}
  platforms.check_partition: {ValueError: "Not exactly one way to divide is given, or it has a zero."}
  programs.check_built_in: {NotAvailableError: A device lacks one of these kernels.}
  programs.check_devices: {ValueError: A device is not one of this object.}
  programs.check_headers: {ValueError: A header was not made from source.}
  programs.constant_value: {ValueError: The SPIR-V has no constant with this ID.}
  programs.require_spirv: {NotAvailableError: A device does not take SPIR-V.}
  queues.check_on_host: {ValueError: The properties have ON_DEVICE.}
  queues.check_thread_local: {NotAvailableError: The driver would hang with THREAD_LOCAL_EXEC_ENABLE_INTEL.}
  queues.require_device_queues: {NotAvailableError: "properties has ON_DEVICE, and the device has no such queues."}
  queues.require_mutable_properties: {NotAvailableError: The platform is newer than OpenCL 1.0.}
  samplers.check_modes: {ValueError: A mode is unknown.}
  samplers.check_properties: {ValueError: A mode is unknown.}
  subgroups.check_answer_size: {ValueError: "param_name asks for a local size, and size is not that of 1 to 3 values."}
  subgroups.check_input:
    ValueError: The device is not one of the kernel's, or the question has a zero or the wrong length.
    NotAvailableError: The driver would overlook the kernel's required subgroup size.
  user_events.check_status: {NotAvailableError: The driver would crash in a command that waits for the event.}
  subgroups.entry_point: {NotAvailableError: The device has no subgroups.}
