functions:
  loomc_target_profile_select:
    params:
      target: Its name, such as amdgpu:gfx1100.
  loomc_compiler_create:
    params:
      context: The context whose modules it compiles.
      options: How it is to be made.
  loomc_pass_program_create_from_target_pipeline:
    params:
      options: How it is to be made.
    result: The passes, and a result with any warnings.
  loomc_compile_module:
    params:
      workspace: Memory for the work, which one thread uses at a time.
      pass_program: The passes to run.
      module: The module, which they change in place.
      options: The targets, and the artifacts to make.

structs:
  loomc_context_target_options_t:
    fields:
      target_environment: The targets that the context can compile for.
  loomc_target_pipeline_options_t:
    fields:
      identifier: What diagnostics call the pipeline.
      kind: How far it lowers the code.
      control_flow_lowering: What branches and loops become.
      source_to_low_max_errors: After how many errors lowering gives up.
  loomc_compile_options_t:
    fields:
      module_name: What artifacts and diagnostics call the module.
      artifact_flags: What the result is to hold.
      config_flags: How strictly config values are bound.
      config_module: A module that holds those values.
  loomc_target_specialization_options_t:
    fields:
      specializations: The target of each function that is named here.
      target_bindings: The profile of each target that the source declares.
  loomc_target_specialization_t:
    fields:
      function_symbol: The function's name in the module.
      target_profile: What to compile it for.
  loomc_target_binding_t:
    fields:
      target_symbol: The target's name in the module.
      target_profile: What that name stands for.

enums:
  loomc_compile_artifact_flag_bits_t:
    members:
      LOOMC_COMPILE_ARTIFACT_FLAG_MODULE_TEXT: The compiled module as text.
      LOOMC_COMPILE_ARTIFACT_FLAG_MODULE_BYTECODE: The compiled module as bytecode.
      LOOMC_COMPILE_ARTIFACT_FLAG_REPORT_JSON: An account of the compilation.
      LOOMC_COMPILE_ARTIFACT_FLAG_LAUNCH_CONFIG: What LaunchConfigProgram.load() takes.
  loomc_config_policy_flag_bits_t:
    members:
      LOOMC_CONFIG_POLICY_FLAG_REQUIRE_RESOLVED: A config that gets no value is an error.
  loomc_target_pipeline_kind_t:
    members:
      LOOMC_TARGET_PIPELINE_KIND_PREPARED_LOW: To low-level code that is ready for a target's emitter.
      LOOMC_TARGET_PIPELINE_KIND_SOURCE_LOW: Only to low-level code.
  loomc_target_control_flow_lowering_t:
    members:
      LOOMC_TARGET_CONTROL_FLOW_LOWERING_CFG: Blocks with jumps between them.
      LOOMC_TARGET_CONTROL_FLOW_LOWERING_STRUCTURED_LOW: They stay nested, where the target allows that.
