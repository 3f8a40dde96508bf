functions:
  loomc_context_create:
    params:
      options: How it is to be made.
  loomc_workspace_create:
    params:
      options: How it is to be made.
  loomc_source_create:
    params:
      options: Its contents, their format and its name.
  loomc_source_identifier:
    result: What diagnostics call it.
  loomc_source_contents:
    result: A copy of its text or its bytecode.
  loomc_module_deserialize_from_source:
    params:
      workspace: Memory for the work, which one thread uses at a time.
      source: The text or the bytecode.
      options: Its format and its name.
    result: The module, and a result with any warnings.
  loomc_module_serialize_to_source:
    params:
      options: The format to write.

structs:
  loomc_context_options_t:
    fields:
      source_retention: How much of the sources it keeps for diagnostics.
  loomc_workspace_options_t:
    fields:
      block_size: {summary: How much memory it takes at a time. Zero leaves it to the library., unit: bytes}
  loomc_source_options_t:
    fields:
      format: Whether it is text or bytecode.
      contents: The text or the bytecode itself.
  loomc_module_deserialize_options_t:
    fields:
      format: Whether it is text or bytecode.
      identifier: What diagnostics call it, such as a file's name.
  loomc_module_serialize_options_t:
    fields:
      format: Whether it is text or bytecode.
      identifier: What diagnostics call it, such as a file's name.
      text_presentation: In which style text is written.

enums:
  loomc_source_format_t:
    members:
      LOOMC_SOURCE_FORMAT_UNKNOWN: The library is to tell from the contents.
  loomc_source_storage_t:
    members:
      LOOMC_SOURCE_STORAGE_BORROWED: The caller keeps the contents alive.
      LOOMC_SOURCE_STORAGE_COPY: The source has its own copy.
      LOOMC_SOURCE_STORAGE_EXTERNAL: The source calls back when it is done with them.
  loomc_source_retention_t:
    members:
      LOOMC_SOURCE_RETENTION_EXACT: Their whole text.
      LOOMC_SOURCE_RETENTION_METADATA_ONLY: Only their names and positions.
  loomc_module_text_presentation_t:
    members:
      LOOMC_MODULE_TEXT_PRESENTATION_GENERIC: Every operation in one uniform syntax.
      LOOMC_MODULE_TEXT_PRESENTATION_LOW_ASM: Low-level code as assembly.
