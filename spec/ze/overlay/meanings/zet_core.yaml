functions:
  zetModuleGetDebugInfo:
    requires: The module was built with -g.
    params:
      format: What kind of file to get.
    result: That file's contents.

structs:
  zet_value_t:
    fields:
      ui32: The value, if its type is UINT32.
      ui64: The value, if its type is UINT64.
      fp32: The value, if its type is FLOAT32.
      fp64: The value, if its type is FLOAT64.
      b8: The value, if its type is BOOL8.
  zet_typed_value_t:
    fields:
      type: What kind of number it is.
      value: The number.
  zet_profile_properties_t:
    fields:
      flags: The profiling options that the kernel was built with.
      numTokens: How many records of profiling data there are.
  zet_profile_free_register_token_t:
    fields:
      type: What kind of record it is.
      size: {summary: The record's whole length., unit: bytes}
      count: How many runs of free registers it lists.
  zet_profile_register_sequence_t:
    fields:
      start: {summary: Where in the register file a free run begins., unit: bytes}
      count: {summary: How long the run is., unit: bytes}

enums:
  zet_profile_flags_t:
    members:
      ZET_PROFILE_FLAG_REGISTER_REALLOCATION: The compiler leaves registers free for instrumentation.
      ZET_PROFILE_FLAG_FREE_REGISTER_INFO: It lists which are free.
  zet_value_type_t:
    members:
      ZET_VALUE_TYPE_BOOL8: True or false, in one byte.
  zet_module_debug_info_format_t:
    members:
      ZET_MODULE_DEBUG_INFO_FORMAT_ELF_DWARF: An ELF file with DWARF's sections.
  zet_profile_token_type_t:
    members:
      ZET_PROFILE_TOKEN_TYPE_FREE_REGISTER: It tells which registers a kernel leaves unused.
