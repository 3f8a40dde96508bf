topic:
  title: Core handles
  summary: Each of these classes wraps a core handle, and adds the tools' methods to it.

handles:
  zet_driver_handle_t: A driver, with the tools' methods.
  zet_device_handle_t: A device, with the tools' methods.
  zet_context_handle_t: A context, with the tools' methods.
  zet_command_list_handle_t: A command list, with the tools' methods.
  zet_module_handle_t: A module, with the tools' methods.
  zet_kernel_handle_t: A kernel, with the tools' methods.

functions:
  zetModuleGetDebugInfo: Get the module's debug information.
  zetKernelGetProfileInfo: Tell how the kernel was compiled for instrumentation.

structs:
  zet_base_properties_t:
    summary: The head that every struct of properties starts with.
    raw_only: &head It is only the head of other structs.
  zet_base_desc_t:
    summary: The head that every descriptor starts with.
    raw_only: *head
  zet_value_t: A number of one of several types.
  zet_typed_value_t:
    summary: A number with its type.
    fields:
      value:
        selector: type
        cases:
          ZET_VALUE_TYPE_UINT32: ui32
          ZET_VALUE_TYPE_UINT64: ui64
          ZET_VALUE_TYPE_FLOAT32: fp32
          ZET_VALUE_TYPE_FLOAT64: fp64
          ZET_VALUE_TYPE_BOOL8: b8
  zet_profile_properties_t: How a kernel was compiled for instrumentation.
  zet_profile_free_register_token_t: The head of a list of free registers.
  zet_profile_register_sequence_t: A run of free registers.

enums:
  zet_structure_type_t: The type tags of the tools' structs, which the classes fill in themselves.
  zet_value_type_t:
    summary: The types of a metric's value.
    members:
      # Upstream states no version here. Each has that of the first release that holds it.
      ZET_VALUE_TYPE_STRING: {since: "1.6"}
      ZET_VALUE_TYPE_UINT8: {since: "1.6"}
      ZET_VALUE_TYPE_UINT16: {since: "1.6"}
  zet_module_debug_info_format_t: The formats of debug information.
  zet_profile_flags_t: What the compiler did for instrumentation.
  zet_profile_token_type_t: The kinds of token in a kernel's profile.
