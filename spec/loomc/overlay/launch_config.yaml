topic:
  title: Launch configs
  summary: A compile can leave a small program that tells, for each workload, how its kernel must be launched.

exports:
  LaunchConfigFunction: {module: kernelbind.hooks.loomc.launch_configs}

handles:
  loomc_launch_config_program_t:
    summary: The launch-config functions of one compile. It needs no target and no GPU.
    type: struct loomc_launch_config_program_t
    retain: loomc_launch_config_program_retain
    destroy: loomc_launch_config_program_release

functions:
  loomc_launch_config_program_load:
    summary: Load a program. The artifact is not needed afterwards.
    static: loomc_launch_config_program_t
    returns: loomc_status_t
    after: ["launch_configs.note_loaded(out_program, artifact)"]
    params:
      artifact: {type: const loomc_artifact_t*, summary: One of kind LAUNCH_CONFIG.}
      allocator: loomc_allocator_t
      out_program: loomc_launch_config_program_t**
  loomc_launch_config_program_lookup_function:
    summary: Find a kernel's function.
    returns: loomc_status_t
    result: {hook: "launch_configs.looked_up(call, program, export_name)", python: LaunchConfigFunction}
    params:
      program: const loomc_launch_config_program_t*
      export_name: {type: loomc_string_view_t, summary: "The kernel's name without its @, or the name that it exports."}
      out_function: {type: loomc_launch_config_function_t*, role: manual}
  loomc_launch_config_program_invoke:
    summary: Work out the launch for one workload. Calls on one program take turns.
    returns: loomc_status_t
    params:
      program: {type: loomc_launch_config_program_t*, handle: {lock: true}}
      function:
        type: loomc_launch_config_function_t
        convert: launch_configs.token(program, function)
        python: LaunchConfigFunction
        summary: One of this program's.
      workload_argument_bits:
        type: const uint64_t*
        name: arguments
        convert: launch_configs.arguments(function, workload_argument_bits)
        python: Iterable[float]
        len: workload_argument_count
        summary: The workload. Each number is held to the type that the kernel declares.
      workload_argument_count: loomc_host_size_t
      out_config: loomc_launch_config_t*
  loomc_launch_config_program_retain: {summary: Add a reference., params: {launch_config_program: loomc_launch_config_program_t*}}
  loomc_launch_config_program_release: {summary: Give up a reference., params: {launch_config_program: loomc_launch_config_program_t*}}

structs:
  loomc_launch_config_function_t:
    summary: A function's position in its program.
    raw_only: The class LaunchConfigFunction also knows its program and its argument types.
    fields: {value: uint64_t}
  loomc_dimension3_t:
    summary: An extent in three dimensions. It unpacks like a tuple.
    vector: true
    fields:
      x: {type: uint32_t, summary: "The first dimension, which varies fastest."}
      y: {type: uint32_t, summary: The second dimension.}
      z: {type: uint32_t, summary: The third dimension.}
  loomc_launch_config_t:
    summary: All that one launch of a kernel needs to know.
    fields:
      type: {type: loomc_structure_type_t, fixed: LOOMC_STRUCTURE_TYPE_LAUNCH_CONFIG, summary: "The tag, which is filled in."}
      structure_size: {type: loomc_host_size_t, summary: "The struct's bytes in C, which are filled in.", role: size}
      next: {type: void*, role: chain}
      workgroup_count: {type: loomc_dimension3_t, summary: The workgroups along each axis. A zero means that there is nothing to launch.}
      workgroup_size: {type: loomc_dimension3_t, summary: The work-items of a workgroup along each axis. None is zero.}
      workgroup_cluster_size: {type: loomc_dimension3_t, summary: "The workgroups that cooperate along each axis, or all ones."}
      subgroup_size: {type: uint32_t, summary: "The work-items of a subgroup, or 0 if the target leaves that open."}
      workgroup_storage_bytes: {type: uint64_t, summary: "All of a workgroup's local memory, the static part included.", unit: bytes}
