topic:
  title: Compiling
  summary: A compiler runs a pipeline of passes over a module, for targets that need no GPU to be present.

typedefs:
  loomc_compile_artifact_flags_t: {}
  loomc_config_policy_flags_t: {}

handles:
  loomc_compiler_t:
    summary: Runs passes over the modules of one context.
    create: loomc_compiler_create
    retain: loomc_compiler_retain
    destroy: loomc_compiler_release
  loomc_pass_program_t:
    summary: A pipeline of passes.
    retain: loomc_pass_program_retain
    destroy: loomc_pass_program_release
  loomc_target_environment_t:
    summary: A family of targets.
    create: loomc_target_environment_create_amdgpu
    retain: loomc_target_environment_retain
    destroy: loomc_target_environment_release
  loomc_target_profile_t:
    summary: One target, such as one model of GPU.
    retain: loomc_target_profile_retain
    destroy: loomc_target_profile_release

functions:
  loomc_target_environment_create_amdgpu: Create the family of AMD's GPUs.
  loomc_target_profile_select:
    name: select_profile
    summary: Choose a target by a name such as amdgpu:gfx1100.
  loomc_compiler_create:
    summary: Create a compiler.
    params:
      options: {optional: true, positional: true}
  loomc_pass_program_create_from_target_pipeline:
    summary: Create the pipeline that lowers a module for its targets.
    result: {hook: "results.pipeline(out_pass_program, out_result)", python: "tuple[loomc_pass_program_t, loomc_result_t]"}
    params:
      options: {optional: true, positional: true}
      out_pass_program: {optional: true, hidden: true}
      out_result: {hidden: true}
  loomc_compile_module:
    summary: Compile a module in place. A fault in it raises CompileError.
    after: ["results.require_compiled(out_result)"]
    params:
      module: {handle: {lock: true, needs: parsed, enters: compiled}}
      options: {optional: true, positional: true}
      out_result: {summary: The artifacts and any warnings.}
  loomc_compiler_retain: Add a reference.
  loomc_compiler_release: Give up a reference.
  loomc_pass_program_retain: Add a reference.
  loomc_pass_program_release: Give up a reference.
  loomc_target_environment_retain: Add a reference.
  loomc_target_environment_release: Give up a reference.
  loomc_target_profile_retain: Add a reference.
  loomc_target_profile_release: Give up a reference.

structs:
  loomc_context_target_options_t:
    summary: Gives a context its family of targets.
    extends: [loomc_context_options_t]
  loomc_compiler_options_t: How to create a compiler. It has no options of its own yet.
  loomc_target_pipeline_options_t: How far, and in what way, a pipeline lowers.
  loomc_compile_options_t:
    summary: Which artifacts a compile should make.
    fields:
      artifact_flags: {as: loomc_compile_artifact_flag_bits_t}
      config_flags: {as: loomc_config_policy_flag_bits_t}
      config_module: {optional: true}
  loomc_target_specialization_options_t:
    summary: Says which kernels to compile for which targets.
    extends: [loomc_compile_options_t]
    fields:
      specializations: {len: specialization_count}
      target_bindings: {len: target_binding_count}
  loomc_target_specialization_t: One kernel and its target.
  loomc_target_binding_t: A target that the source declares, and the profile that stands for it.
  loomc_amdgpu_profile_options_t:
    added: true
    summary: Describes a GPU feature by feature.
    raw_only: Only its head and its size are known. TargetEnvironment.select_profile takes its place.
    fields:
      type: loomc_structure_type_t
      structure_size: loomc_host_size_t
      next: const void*
      unknown: {type: "uint64_t[5]", undeclared: true}

enums:
  loomc_compile_artifact_flag_bits_t:
    summary: The artifacts that a compile can make.
    name: CompileArtifactFlags
  loomc_config_policy_flag_bits_t:
    summary: How strictly configuration values are demanded.
    name: ConfigPolicyFlags
  loomc_target_pipeline_kind_t: How far a pipeline lowers.
  loomc_target_control_flow_lowering_t: What becomes of loops and branches.
