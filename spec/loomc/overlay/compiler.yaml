topic:
  title: Compiling
  summary: A compiler runs a pipeline of passes over a module, for targets that need no GPU to be present.

handles:
  loomc_compiler_t:
    summary: Runs passes over the modules of one context.
    type: struct loomc_compiler_t
    create: loomc_compiler_create
    retain: loomc_compiler_retain
    destroy: loomc_compiler_release
  loomc_pass_program_t:
    summary: A pipeline of passes.
    type: struct loomc_pass_program_t
    retain: loomc_pass_program_retain
    destroy: loomc_pass_program_release
  loomc_target_environment_t:
    summary: A family of targets.
    type: struct loomc_target_environment_t
    create: loomc_target_environment_create_amdgpu
    retain: loomc_target_environment_retain
    destroy: loomc_target_environment_release
  loomc_target_profile_t:
    summary: One target, such as one model of GPU.
    type: struct loomc_target_profile_t
    retain: loomc_target_profile_retain
    destroy: loomc_target_profile_release

functions:
  loomc_target_environment_create_amdgpu:
    summary: Create the family of AMD's GPUs.
    returns: loomc_status_t
    params: {allocator: loomc_allocator_t, out_environment: loomc_target_environment_t**}
  loomc_target_profile_select:
    name: select_profile
    summary: Choose a target by a name such as amdgpu:gfx1100.
    returns: loomc_status_t
    params:
      environment: loomc_target_environment_t*
      target: loomc_string_view_t
      allocator: loomc_allocator_t
      out_profile: loomc_target_profile_t**
  loomc_compiler_create:
    summary: Create a compiler.
    returns: loomc_status_t
    params:
      context: loomc_context_t*
      options: {type: const loomc_compiler_options_t*, optional: true, positional: true}
      allocator: loomc_allocator_t
      out_compiler: loomc_compiler_t**
  loomc_pass_program_create_from_target_pipeline:
    summary: Create the pipeline that lowers a module for its targets.
    returns: loomc_status_t
    result: {hook: "results.pipeline(out_program, out_result)", python: "tuple[loomc_pass_program_t, loomc_result_t]"}
    params:
      context: loomc_context_t*
      options: {type: const loomc_target_pipeline_options_t*, optional: true, positional: true}
      allocator: loomc_allocator_t
      out_program: {type: loomc_pass_program_t**, optional: true, hidden: true}
      out_result: {type: loomc_result_t**, hidden: true}
  loomc_compile_module:
    summary: Compile a module in place. A fault in it raises CompileError.
    returns: loomc_status_t
    after: [results.require_compiled(out_result)]
    params:
      compiler: loomc_compiler_t*
      workspace: loomc_workspace_t*
      pass_program: const loomc_pass_program_t*
      module: {type: loomc_module_t*, handle: {lock: true, needs: parsed, enters: compiled}}
      options: {type: const loomc_compile_options_t*, optional: true, positional: true}
      allocator: loomc_allocator_t
      out_result: {type: loomc_result_t**, summary: The artifacts and any warnings.}
  loomc_compiler_retain: {summary: Add a reference., params: {compiler: loomc_compiler_t*}}
  loomc_compiler_release: {summary: Give up a reference., params: {compiler: loomc_compiler_t*}}
  loomc_pass_program_retain: {summary: Add a reference., params: {pass_program: loomc_pass_program_t*}}
  loomc_pass_program_release: {summary: Give up a reference., params: {pass_program: loomc_pass_program_t*}}
  loomc_target_environment_retain: {summary: Add a reference., params: {target_environment: loomc_target_environment_t*}}
  loomc_target_environment_release: {summary: Give up a reference., params: {target_environment: loomc_target_environment_t*}}
  loomc_target_profile_retain: {summary: Add a reference., params: {target_profile: loomc_target_profile_t*}}
  loomc_target_profile_release: {summary: Give up a reference., params: {target_profile: loomc_target_profile_t*}}

structs:
  loomc_context_target_options_t:
    summary: Gives a context its family of targets.
    extends: [loomc_context_options_t]
    fields:
      type: {type: loomc_structure_type_t, fixed: LOOMC_STRUCTURE_TYPE_CONTEXT_TARGET_OPTIONS}
      structure_size: {type: loomc_host_size_t, role: size}
      next: {type: const void*, role: chain}
      target_environment: loomc_target_environment_t*
  loomc_compiler_options_t:
    summary: How to create a compiler. It has no options of its own yet.
    fields:
      type: {type: loomc_structure_type_t, fixed: LOOMC_STRUCTURE_TYPE_COMPILER_OPTIONS}
      structure_size: {type: loomc_host_size_t, role: size}
      next: {type: const void*, role: chain}
  loomc_target_pipeline_options_t:
    summary: How far, and in what way, a pipeline lowers.
    fields:
      type: {type: loomc_structure_type_t, fixed: LOOMC_STRUCTURE_TYPE_TARGET_PIPELINE_OPTIONS}
      structure_size: {type: loomc_host_size_t, role: size}
      next: {type: const void*, role: chain}
      identifier: loomc_string_view_t
      kind: loomc_target_pipeline_kind_t
      control_flow_lowering: loomc_target_control_flow_lowering_t
      source_to_low_max_errors: uint32_t
  loomc_compile_options_t:
    summary: Which artifacts a compile should make.
    fields:
      type: {type: loomc_structure_type_t, fixed: LOOMC_STRUCTURE_TYPE_COMPILE_OPTIONS}
      structure_size: {type: loomc_host_size_t, role: size}
      next: {type: const void*, role: chain}
      module_name: loomc_string_view_t
      artifact_flags: {type: uint32_t, as: loomc_compile_artifact_flag_bits_t}
      config_flags: {type: uint32_t, as: loomc_config_policy_flag_bits_t}
      config_module: {type: const loomc_module_t*, optional: true}
  loomc_target_specialization_options_t:
    summary: Says which kernels to compile for which targets.
    extends: [loomc_compile_options_t]
    fields:
      type: {type: loomc_structure_type_t, fixed: LOOMC_STRUCTURE_TYPE_TARGET_SPECIALIZATION_OPTIONS}
      structure_size: {type: loomc_host_size_t, role: size}
      next: {type: const void*, role: chain}
      specializations: {type: const loomc_target_specialization_t*, len: specialization_count}
      specialization_count: loomc_host_size_t
      target_bindings: {type: const loomc_target_binding_t*, len: target_binding_count}
      target_binding_count: loomc_host_size_t
  loomc_target_specialization_t:
    summary: One kernel and its target.
    fields: {function_symbol: loomc_string_view_t, target_profile: loomc_target_profile_t*}
  loomc_target_binding_t:
    summary: A target that the source declares, and the profile that stands for it.
    fields: {target_symbol: loomc_string_view_t, target_profile: loomc_target_profile_t*}
  loomc_amdgpu_profile_options_t:
    summary: Describes a GPU feature by feature.
    raw_only: Only its head and its size are known. TargetEnvironment.select_profile takes its place.
    fields:
      type: {type: loomc_structure_type_t, fixed: LOOMC_STRUCTURE_TYPE_AMDGPU_PROFILE_OPTIONS}
      structure_size: {type: loomc_host_size_t, role: size}
      next: {type: const void*, role: chain}
      unknown: "uint64_t[5]"

enums:
  loomc_compile_artifact_flag_bits_t:
    summary: The artifacts that a compile can make.
    name: CompileArtifactFlags
    flags: true
    members:
      LOOMC_COMPILE_ARTIFACT_FLAG_MODULE_TEXT: 1
      LOOMC_COMPILE_ARTIFACT_FLAG_MODULE_BYTECODE: 2
      LOOMC_COMPILE_ARTIFACT_FLAG_REPORT_JSON: 4
      LOOMC_COMPILE_ARTIFACT_FLAG_LAUNCH_CONFIG: 8
  loomc_config_policy_flag_bits_t:
    summary: How strictly configuration values are demanded.
    name: ConfigPolicyFlags
    flags: true
    members:
      LOOMC_CONFIG_POLICY_FLAG_REQUIRE_RESOLVED: 1
  loomc_target_pipeline_kind_t:
    summary: How far a pipeline lowers.
    members:
      LOOMC_TARGET_PIPELINE_KIND_PREPARED_LOW: 0
      LOOMC_TARGET_PIPELINE_KIND_SOURCE_LOW: 1
  loomc_target_control_flow_lowering_t:
    summary: What becomes of loops and branches.
    members:
      LOOMC_TARGET_CONTROL_FLOW_LOWERING_CFG: 0
      LOOMC_TARGET_CONTROL_FLOW_LOWERING_STRUCTURED_LOW: 1
