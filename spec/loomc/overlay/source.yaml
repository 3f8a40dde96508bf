topic:
  title: Sources and modules
  summary: A context parses a source into a module, whose memory comes from a workspace.

handles:
  loomc_context_t:
    summary: What parsing and compiling share. Modules and compilers of two contexts don't mix.
    type: struct loomc_context_t
    create: loomc_context_create
    retain: loomc_context_retain
    destroy: loomc_context_release
    isolates: true
  loomc_workspace_t:
    summary: Memory for modules. Calls that use one take turns.
    type: struct loomc_workspace_t
    create: loomc_workspace_create
    retain: loomc_workspace_retain
    destroy: loomc_workspace_release
  loomc_source_t:
    summary: Loom text or bytecode, with a name for diagnostics.
    type: struct loomc_source_t
    create: loomc_source_create
    retain: loomc_source_retain
    destroy: loomc_source_release
  loomc_module_t:
    summary: Parsed Loom code. A compile rewrites it, so it serves one compile.
    type: struct loomc_module_t
    retain: loomc_module_retain
    destroy: loomc_module_release

    states:
      parsed: is parsed
      compiled: "was rewritten for its target by a compile: parse it again"
callbacks:
  loomc_source_release_fn_t:
    params: {user_data: void*, contents: loomc_byte_span_t}

functions:
  loomc_context_create:
    summary: Create a context. To compile for a target it needs ContextTargetOptions in the chain.
    returns: loomc_status_t
    params:
      options: {type: const loomc_context_options_t*, optional: true, positional: true}
      allocator: loomc_allocator_t
      out_context: loomc_context_t**
  loomc_workspace_create:
    summary: Create a workspace.
    returns: loomc_status_t
    params:
      options: {type: const loomc_workspace_options_t*, optional: true, positional: true}
      allocator: loomc_allocator_t
      out_workspace: loomc_workspace_t**
  loomc_workspace_trim:
    summary: Give unused memory back.
    params: {workspace: loomc_workspace_t*}
  loomc_source_create:
    summary: Create a source from a copy of its contents.
    returns: loomc_status_t
    params: {options: const loomc_source_options_t*, allocator: loomc_allocator_t, out_source: loomc_source_t**}
  loomc_source_format:
    summary: Tell whether it is text or bytecode.
    returns: loomc_source_format_t
    params: {source: const loomc_source_t*}
  loomc_source_identifier:
    summary: Get its name.
    returns: loomc_string_view_t
    params: {source: const loomc_source_t*}
  loomc_source_contents:
    summary: Get its bytes.
    returns: loomc_byte_span_t
    params: {source: const loomc_source_t*}
  loomc_module_deserialize_from_source:
    summary: Parse a source. A fault in it raises CompileError, and the result holds any warnings.
    returns: loomc_status_t
    result: {hook: "results.parsed(out_module, out_result, workspace)", python: "tuple[loomc_module_t, loomc_result_t]"}
    params:
      context: loomc_context_t*
      workspace: {type: loomc_workspace_t*, keep: result}
      source: {type: const loomc_source_t*, foreign: true}
      options: {type: const loomc_module_deserialize_options_t*, optional: true, positional: true}
      allocator: loomc_allocator_t
      out_module: {type: loomc_module_t**, optional: true, hidden: true}
      out_result: {type: loomc_result_t**, hidden: true}
  loomc_module_serialize_to_source:
    summary: Write the module out, by default as text.
    returns: loomc_status_t
    params:
      module: {type: const loomc_module_t*, handle: {lock: true}}
      options: {type: const loomc_module_serialize_options_t*, default: "", positional: true}
      allocator: loomc_allocator_t
      out_source: loomc_source_t**
  loomc_context_retain: {summary: Add a reference., params: {context: loomc_context_t*}}
  loomc_context_release: {summary: Give up a reference., params: {context: loomc_context_t*}}
  loomc_workspace_retain: {summary: Add a reference., params: {workspace: loomc_workspace_t*}}
  loomc_workspace_release: {summary: Give up a reference., params: {workspace: loomc_workspace_t*}}
  loomc_source_retain: {summary: Add a reference., params: {source: loomc_source_t*}}
  loomc_source_release: {summary: Give up a reference., params: {source: loomc_source_t*}}
  loomc_module_retain: {summary: Add a reference., params: {module: loomc_module_t*}}
  loomc_module_release: {summary: Give up a reference., params: {module: loomc_module_t*}}

structs:
  loomc_context_options_t:
    summary: How to create a context.
    fields:
      type: {type: loomc_structure_type_t, fixed: LOOMC_STRUCTURE_TYPE_CONTEXT_OPTIONS}
      structure_size: {type: loomc_host_size_t, role: size}
      next: {type: const void*, role: chain}
      source_retention: loomc_source_retention_t
  loomc_workspace_options_t:
    summary: How to create a workspace.
    fields:
      type: {type: loomc_structure_type_t, fixed: LOOMC_STRUCTURE_TYPE_WORKSPACE_OPTIONS}
      structure_size: {type: loomc_host_size_t, role: size}
      next: {type: const void*, role: chain}
      block_size: loomc_host_size_t
  loomc_source_options_t:
    summary: A source's contents and name.
    fields:
      type: {type: loomc_structure_type_t, fixed: LOOMC_STRUCTURE_TYPE_SOURCE_OPTIONS}
      structure_size: {type: loomc_host_size_t, role: size}
      next: {type: const void*, role: chain}
      format: {type: loomc_source_format_t, default: LOOMC_SOURCE_FORMAT_TEXT}
      identifier: {type: loomc_string_view_t, summary: The name that diagnostics show.}
      contents: loomc_byte_span_t
      storage: {type: loomc_source_storage_t, fixed: LOOMC_SOURCE_STORAGE_COPY}
      release: {type: loomc_source_release_fn_t, hidden: true}
      release_user_data: {type: void*, hidden: true}
  loomc_module_deserialize_options_t:
    summary: What to take a source for, if not for what it says.
    fields:
      type: {type: loomc_structure_type_t, fixed: LOOMC_STRUCTURE_TYPE_MODULE_DESERIALIZE_OPTIONS}
      structure_size: {type: loomc_host_size_t, role: size}
      next: {type: const void*, role: chain}
      format: loomc_source_format_t
      identifier: loomc_string_view_t
  loomc_module_serialize_options_t:
    summary: How to write a module out.
    fields:
      type: {type: loomc_structure_type_t, fixed: LOOMC_STRUCTURE_TYPE_MODULE_SERIALIZE_OPTIONS}
      structure_size: {type: loomc_host_size_t, role: size}
      next: {type: const void*, role: chain}
      format: {type: loomc_source_format_t, default: LOOMC_SOURCE_FORMAT_TEXT}
      identifier: loomc_string_view_t
      text_presentation: loomc_module_text_presentation_t

enums:
  loomc_source_format_t:
    summary: Text or bytecode.
    members:
      LOOMC_SOURCE_FORMAT_UNKNOWN: 0
      LOOMC_SOURCE_FORMAT_TEXT: 1
      LOOMC_SOURCE_FORMAT_BYTECODE: 2
  loomc_source_storage_t:
    summary: Who keeps a source's bytes. The typed layer always copies.
    members:
      LOOMC_SOURCE_STORAGE_BORROWED: 0
      LOOMC_SOURCE_STORAGE_COPY: 1
      LOOMC_SOURCE_STORAGE_EXTERNAL: 2
  loomc_source_retention_t:
    summary: Whether a context keeps whole sources for diagnostics.
    members:
      LOOMC_SOURCE_RETENTION_EXACT: 0
      LOOMC_SOURCE_RETENTION_METADATA_ONLY: 1
  loomc_module_text_presentation_t:
    summary: The styles of a module's text.
    members:
      LOOMC_MODULE_TEXT_PRESENTATION_DEFAULT: 0
      LOOMC_MODULE_TEXT_PRESENTATION_GENERIC: 1
      LOOMC_MODULE_TEXT_PRESENTATION_LOW_ASM: 2
