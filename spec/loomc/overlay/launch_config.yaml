topic:
  title: Launch configs
  summary: A compile can leave a small program that tells, for each workload, how its kernel must be launched.

exports:
  LaunchConfigFunction: {module: kernelbind.hooks.loomc.launch_configs}

handles:
  loomc_launch_config_program_t:
    since: "3.0"
    summary: The launch-config functions of one compile. It needs no target and no GPU.
    retain: loomc_launch_config_program_retain
    destroy: loomc_launch_config_program_release

functions:
  loomc_launch_config_program_load:
    since: "3.0"
    summary: Load a program. The artifact is not needed afterwards.
    member_of: loomc_launch_config_program_t
    after: ["launch_configs.note_loaded(out_program, artifact)"]
    params:
      artifact: {summary: One of kind LAUNCH_CONFIG.}
  loomc_launch_config_program_lookup_function:
    since: "3.0"
    summary: Find a kernel's function.
    result: {hook: "launch_configs.looked_up(call, program, export_name)", python: LaunchConfigFunction}
    params:
      export_name: {summary: "The kernel's name without its @, or the name that it exports."}
      out_function: {role: manual}
  loomc_launch_config_program_invoke:
    since: "3.0"
    summary: Work out the launch for one workload. Calls on one program take turns.
    params:
      program: {handle: {lock: true}}
      function: {convert: "launch_configs.token(program, function)", python: LaunchConfigFunction, summary: "One of this program's."}
      workload_argument_bits: {name: arguments, convert: "launch_configs.arguments(function, workload_argument_bits)", python: "Iterable[float]", len: workload_argument_count, summary: The workload. Each number is held to the type that the kernel declares.}
  loomc_launch_config_program_retain: {since: "3.0", summary: Add a reference.}
  loomc_launch_config_program_release: {since: "3.0", summary: Give up a reference.}

structs:
  loomc_launch_config_function_t:
    since: "3.0"
    summary: A function's position in its program.
    raw_only: The class LaunchConfigFunction also knows its program and its argument types.
  loomc_dimension3_t:
    summary: An extent in three dimensions. It unpacks like a tuple.
    vector: true
    fields:
      x: {summary: "The first dimension, which varies fastest."}
      y: {summary: The second dimension.}
      z: {summary: The third dimension.}
  loomc_launch_config_t:
    since: "3.0"
    summary: All that one launch of a kernel needs to know.
    fields:
      type: {summary: "The tag, which is filled in."}
      structure_size: {summary: "The struct's bytes in C, which are filled in."}
      workgroup_count: {summary: The workgroups along each axis. A zero means that there is nothing to launch.}
      workgroup_size: {summary: The work-items of a workgroup along each axis. None is zero.}
      workgroup_cluster_size: {summary: "The workgroups that cooperate along each axis, or all ones."}
      subgroup_size: {summary: "The work-items of a subgroup, or 0 if the target leaves that open."}
      workgroup_storage_bytes: {summary: "All of a workgroup's local memory, the static part included.", unit: bytes}
