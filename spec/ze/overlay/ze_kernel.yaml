topic:
  guide: https://oneapi-src.github.io/level-zero-spec/level-zero/latest/core/PROG.html#kernels
  title: Kernels
  summary: A kernel holds its group size and its arguments until they are replaced. Launches are methods of the command list.

exports:
  LocalMemory:
    module: kernelbind.kernels
  KernelArgument:
    module: kernelbind.kernels
  ValueType:
    module: kernelbind.kernels

handles:
  ze_kernel_handle_t:
    summary: One kernel function of a module, with its arguments and its group size.
    label: get_name
    accessors:
      arguments: {hook: arguments.of_kernel, python: "tuple[KernelArgument, ...]", summary: What the kernel declares of its arguments in its SPIR-V or in Intel's native binary.}
      set_argument_values:
        hook: arguments.set_all
        takes: Allocation | ze_image_handle_t | ze_sampler_handle_t | LocalMemory | Buffer | float | Sequence[float] | tuple[Any, ...] | dict[str, Any] | None
        python: None
        summary: Set all arguments in order, each as set_argument_value does. This is quicker than a call for each.

functions:
  zeKernelCreate:
    summary: Create a kernel by its name. Each has its own arguments.
    params:
      hModule: {summary: "The module that defines it, which it keeps alive."}
      desc: {summary: Its name and flags.}
  zeKernelDestroy: Destroy a kernel.
  zeKernelSetGroupSize:
    summary: Set how many work-items each group of later launches has.
    params:
      # Intel's driver of Debian 12 lets their product wrap around, and then never returns.
      groupSizeX: {summary: The work-items along x., valid: {maximum: 0xFFFF}}
      groupSizeY: {default: 1, positional: true, summary: The work-items along y., valid: {maximum: 0xFFFF}}
      groupSizeZ: {default: 1, positional: true, summary: The work-items along z., valid: {maximum: 0xFFFF}}
  zeKernelSuggestGroupSize:
    summary: Ask for a group size that suits the device and divides a global size, or get the one that the kernel requires.
    result:
      hook: kernels.suggestion(hKernel, groupSizeX, groupSizeY, groupSizeZ)
      python: tuple[int, int, int]
      summary: The size along x, y and z, ready for set_group_size.
    params:
      globalSizeX: {summary: All of the work-items along x.}
      globalSizeY: {default: 1, positional: true, summary: All of the work-items along y.}
      globalSizeZ: {default: 1, positional: true, summary: All of the work-items along z.}
      groupSizeX: {hidden: true}
      groupSizeY: {hidden: true}
      groupSizeZ: {hidden: true}
  zeKernelSuggestMaxCooperativeGroupCount:
    summary: Tell how many groups a cooperative launch can have, at the present group size.
    params:
      totalGroupCount: {summary: The number of groups in all dimensions together.}
  zeKernelSetArgumentValue:
    summary: Set one argument, checked against the kernel's declaration of it.
    never_waits: true
    params:
      argIndex: {summary: "The argument's position, from 0."}
      pArgValue:
        convert: arguments.pack(hKernel, argIndex, pArgValue)
        python: Allocation | ze_image_handle_t | ze_sampler_handle_t | LocalMemory | Buffer | float | Sequence[float] | tuple[Any, ...] | dict[str, Any] | None
        optional: false
        len: argSize
        slot: argIndex
        summary: >-
          An Allocation or None for a global or constant pointer, and LocalMemory for a local one.
          A number, a tuple for a vector, or a buffer of the right type and size for a value.
    forms:
      set_argument_value_unchecked:
        summary: Set one argument of a kernel whose module does not tell its arguments.
        unsafe: Nothing checks that the value is of the argument's kind or size.
        params:
          pArgValue:
            convert: arguments.unchecked(pArgValue)
            python: Allocation | ze_image_handle_t | ze_sampler_handle_t | LocalMemory | Buffer | None
            summary: A value must be a NumPy scalar or another buffer.
  zeKernelSetIndirectAccess:
    summary: Say which kinds of allocation the kernel reaches through pointers in memory.
    params:
      flags: {summary: The driver keeps every allocation of these kinds resident. The program must keep them alive.}
  zeKernelGetIndirectAccess:
    summary: Tell what set_indirect_access has set.
    params:
      pFlags: {summary: The kinds of allocation.}
  zeKernelGetSourceAttributes:
    summary: Get the attributes that the kernel has in its source.
    params:
      pString: {summary: The attributes with spaces between them.}
  zeKernelSetCacheConfig:
    summary: Say whether local memory or the data cache should get more room.
    params:
      flags: {summary: What to favour. Zero leaves it to the driver.}
  zeKernelGetProperties:
    summary: Get the kernel's argument count, its required sizes and its use of memory.
    guards: ["kernels.check_chain(hKernel, next)"]
    params:
      pKernelProperties: {summary: The properties.}
  zeKernelGetName:
    summary: Get the kernel's name.
    params:
      pName: {summary: The name that it has in its module.}
  zeKernelGetModuleHandle:
    summary: Get the module that the kernel was created from.
    added: true
    since: "1.18"
    returns: ze_result_t
    params:
      hKernel: ze_kernel_handle_t
      phModule: {type: ze_module_handle_t*, dir: out, summary: The module.}
  zeKernelSetGlobalOffsetExp: Set the ID of the first work-item of later launches.
  zeKernelGetAllocationPropertiesExp: List the allocations that the kernel's arguments point into.
  zeKernelGetBinaryExp: Get the kernel's own machine code.
  zeKernelSchedulingHintExp: Say how the device should choose among the kernel's threads.

structs:
  ze_kernel_desc_t:
    summary: Which kernel to create.
    fields:
      flags: {summary: How the allocations that it uses are kept on the device.}
      pKernelName: {summary: The kernel's name in its module.}
  ze_kernel_uuid_t:
    summary: The bytes that identify a kernel and its module.
    fields:
      kid: {summary: The kernel's part.}
      mid: {summary: The module's part.}
  ze_kernel_properties_t:
    summary: A kernel's argument count, required sizes and use of memory.
    fields:
      numKernelArgs: {summary: How many arguments it takes.}
      requiredGroupSizeX: {summary: The group size along x that it requires. It is 0 for none., unit: work-items}
      requiredGroupSizeY: {summary: The group size along y that it requires. It is 0 for none., unit: work-items}
      requiredGroupSizeZ: {summary: The group size along z that it requires. It is 0 for none., unit: work-items}
      requiredNumSubGroups: {summary: "The subgroups that each group must have, or 0."}
      requiredSubgroupSize: {summary: The subgroup size that it requires. It is 0 for none., unit: work-items}
      maxSubgroupSize: {summary: The most work-items in one of its subgroups.}
      maxNumSubgroups: {summary: The most subgroups in one of its groups.}
      localMemSize: {summary: The local memory of each group., unit: bytes}
      privateMemSize: {summary: The private memory of each thread., unit: bytes}
      spillMemSize: {summary: The bytes that it spills from registers.}
      uuid: {summary: Its identity and its module's.}
  ze_kernel_preferred_group_size_properties_t:
    summary: Which group sizes suit a kernel.
    extends: [ze_kernel_properties_t]
    fields:
      preferredMultiple: {summary: What its group size should be a multiple of.}
  ze_kernel_max_group_size_properties_ext_t:
    summary: The largest group that a kernel can have.
    extends: [ze_kernel_properties_t]
    fields:
      maxGroupSize: {summary: The most work-items in one group.}
  ze_kernel_allocation_exp_properties_t: An allocation that one of a kernel's arguments points into.
  ze_scheduling_hint_exp_properties_t:
    summary: Which ways of scheduling threads a device has.
    extends: [ze_device_module_properties_t]
  ze_scheduling_hint_exp_desc_t: How a kernel's threads should be scheduled.

enums:
  ze_kernel_flags_t:
    summary: How the allocations that a kernel uses are kept on the device.
    members:
      ZE_KERNEL_FLAG_FORCE_RESIDENCY: {summary: Keep all device allocations resident while it runs.}
      ZE_KERNEL_FLAG_EXPLICIT_RESIDENCY: {summary: The program makes memory resident itself.}
  ze_kernel_indirect_access_flags_t:
    summary: The kinds of allocation that a kernel reaches through pointers in memory.
    members:
      ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST: {summary: Host allocations.}
      ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE: {summary: Device allocations.}
      ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED: {summary: Shared allocations.}
  ze_cache_config_flags_t:
    summary: What should get more of the on-chip memory.
    members:
      ZE_CACHE_CONFIG_FLAG_LARGE_SLM: {summary: Local memory.}
      ZE_CACHE_CONFIG_FLAG_LARGE_DATA: {summary: The data cache.}
  ze_scheduling_hint_exp_flags_t: The ways of choosing which thread runs next.
