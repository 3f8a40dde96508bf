topic:
  title: Sources and modules
  summary: A context parses a source into a module, whose memory comes from a workspace.

handles:
  loomc_context_t:
    summary: What parsing and compiling share. Modules and compilers of two contexts don't mix.
    create: loomc_context_create
    retain: loomc_context_retain
    destroy: loomc_context_release
    isolates: true
  loomc_workspace_t:
    summary: Memory for modules. Calls that use one take turns.
    create: loomc_workspace_create
    retain: loomc_workspace_retain
    destroy: loomc_workspace_release
  loomc_source_t:
    summary: Loom text or bytecode, with a name for diagnostics.
    create: loomc_source_create
    retain: loomc_source_retain
    destroy: loomc_source_release
  loomc_module_t:
    summary: Parsed Loom code. A compile rewrites it, so it serves one compile.
    retain: loomc_module_retain
    destroy: loomc_module_release
    states:
      parsed: is parsed
      compiled: "was rewritten for its target by a compile: parse it again"

callbacks:
  loomc_source_release_fn_t: {}

functions:
  loomc_context_create:
    summary: Create a context. To compile for a target it needs ContextTargetOptions in the chain.
    params:
      options: {optional: true, positional: true}
  loomc_workspace_create:
    summary: Create a workspace.
    params:
      options: {optional: true, positional: true}
  loomc_workspace_trim: Give unused memory back.
  loomc_source_create: Create a source from a copy of its contents.
  loomc_source_format: Tell whether it is text or bytecode.
  loomc_source_identifier: Get its name.
  loomc_source_contents: Get its bytes.
  loomc_module_deserialize_from_source:
    summary: Parse a source. A fault in it raises CompileError, and the result holds any warnings.
    result: {hook: "results.parsed(out_module, out_result, workspace)", python: "tuple[loomc_module_t, loomc_result_t]"}
    params:
      workspace: {keep: result}
      source: {foreign: true}
      options: {optional: true, positional: true}
      out_module: {optional: true, hidden: true}
      out_result: {hidden: true}
  loomc_module_serialize_to_source:
    summary: Write the module out, by default as text.
    params:
      module: {handle: {lock: true}}
      options: {default: "", positional: true}
  loomc_context_retain: Add a reference.
  loomc_context_release: Give up a reference.
  loomc_workspace_retain: Add a reference.
  loomc_workspace_release: Give up a reference.
  loomc_source_retain: Add a reference.
  loomc_source_release: Give up a reference.
  loomc_module_retain: Add a reference.
  loomc_module_release: Give up a reference.

structs:
  loomc_context_options_t: How to create a context.
  loomc_workspace_options_t: How to create a workspace.
  loomc_source_options_t:
    summary: A source's contents and name.
    fields:
      format: {default: LOOMC_SOURCE_FORMAT_TEXT}
      identifier: {summary: The name that diagnostics show.}
      storage: {fixed: LOOMC_SOURCE_STORAGE_COPY}
      release: {hidden: true}
      release_user_data: {hidden: true}
  loomc_module_deserialize_options_t: What to take a source for, if not for what it says.
  loomc_module_serialize_options_t:
    summary: How to write a module out.
    fields:
      format: {default: LOOMC_SOURCE_FORMAT_TEXT}

enums:
  loomc_source_format_t: Text or bytecode.
  loomc_source_storage_t: Who keeps a source's bytes. The typed layer always copies.
  loomc_source_retention_t: Whether a context keeps whole sources for diagnostics.
  loomc_module_text_presentation_t: The styles of a module's text.
