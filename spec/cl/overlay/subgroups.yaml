topic:
  title: Subgroups
  summary: >-
    The subgroup queries are methods of Kernel. Each one calls the core function or the KHR one,
    whichever the device can run, and raises NotAvailableError on a device without subgroups.
    The extensions that only add functions to OpenCL C have nothing to bind: look for them in
    Device.extensions.

extensions:
  cl_khr_subgroups: {typed: true}
  cl_khr_subgroup_ballot: {typed: true}
  cl_khr_subgroup_clustered_reduce: {typed: true}
  cl_khr_subgroup_extended_types: {typed: true}
  cl_khr_subgroup_named_barrier: {typed: true}
  cl_khr_subgroup_non_uniform_arithmetic: {typed: true}
  cl_khr_subgroup_non_uniform_vote: {typed: true}
  cl_khr_subgroup_rotate: {typed: true}
  cl_khr_subgroup_shuffle: {typed: true}
  cl_khr_subgroup_shuffle_relative: {typed: true}
  cl_intel_required_subgroup_size: {typed: true}

functions:
  clGetKernelSubGroupInfo:
    summary: Ask about the kernel's subgroups on one device, as bytes.
    query: {input: input_value}
    guards: ["subgroups.check_input(kernel, device, param_name, input_value)", "subgroups.check_answer_size(param_name, param_value_size)"]
    route: subgroups.entry_point(device)
    params:
      input_value: &input
        len: input_value_size
        optional: true
        positional: true
        summary: "What the question is about, as size_t values: a local size or a count."
    statuses: {unsupported: &unsupported [CL_INVALID_VALUE, CL_INVALID_OPERATION]}
  clGetKernelSubGroupInfoKHR:
    summary: The same as get_sub_group_info, under the extension's name.
    query: {input: input_value}
    guards: ["subgroups.check_input(in_kernel, in_device, param_name, input_value)", "subgroups.check_answer_size(param_name, param_value_size)"]
    route: subgroups.entry_point(in_device)
    params:
      in_kernel: {name: kernel}
      in_device: {name: device}
      input_value: *input
    statuses: {unsupported: *unsupported}

enums:
  cl_kernel_sub_group_info:
    summary: What can be asked about a kernel's subgroups.
    prefix: CL_KERNEL
    members:
      CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
        summary: The size of the largest subgroup in a work-group of the given size.
        result: size_t
        selector: {input: &local_size {name: local_work_size, type: "size_t[]", summary: "The work-group's size, in 1 to 3 dimensions."}}
      CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
        summary: How many subgroups a work-group of the given size has.
        result: size_t
        selector: {input: *local_size}
      CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
        summary: A local size in 1 to 3 dimensions that gives so many subgroups, or zeros if there is none.
        result: size_t[]
        selector: {input: {name: count, type: size_t, summary: The subgroups that a work-group should have.}, length: work_dim}
      CL_KERNEL_MAX_NUM_SUB_GROUPS: {result: size_t, summary: The most subgroups that one of its work-groups can have.}
      CL_KERNEL_COMPILE_NUM_SUB_GROUPS: {result: size_t, summary: "The number of subgroups that it requires, or 0."}
      CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL: {result: size_t, summary: "The subgroup size that it requires, or 0."}
      CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_KHR:
        summary: The same as max_sub_group_size_for_ndrange, under the extension's name.
        result: size_t
        selector: {input: *local_size, query: clGetKernelSubGroupInfoKHR}
      CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR:
        summary: The same as sub_group_count_for_ndrange, under the extension's name.
        result: size_t
        selector: {input: *local_size, query: clGetKernelSubGroupInfoKHR}
