topic:
  title: Results and diagnostics
  summary: What parsing or compiling gave. Its diagnostics and artifacts are copies, which outlast it.

exports:
  CompileError: {module: kernelbind.hooks.loomc.results}

constants:
  LOOMC_ARTIFACT_FORMAT_LOOM_TEXT: {text: loom-text}
  LOOMC_ARTIFACT_FORMAT_LOOM_BYTECODE: {text: loombc}
  LOOMC_ARTIFACT_FORMAT_JSON: {text: json}
  LOOMC_ARTIFACT_FORMAT_AMDGPU_HSACO: {text: amdgpu-hsaco}

handles:
  loomc_result_t:
    summary: The outcome of parsing or compiling.
    type: struct loomc_result_t
    retain: loomc_result_retain
    destroy: loomc_result_release
    accessors:
      diagnostics: {hook: results.diagnostics, python: "list[loomc_diagnostic_t]", summary: All of its diagnostics.}
      artifacts: {hook: results.artifacts, python: "list[loomc_artifact_t]", summary: All of its artifacts.}

functions:
  loomc_result_state: {summary: Tell how it ended., returns: loomc_result_state_t, params: &result {result: const loomc_result_t*}}
  loomc_result_succeeded: {summary: Tell whether it succeeded., returns: bool, params: *result}
  loomc_result_diagnostic_count: {summary: Tell how many diagnostics it has., returns: loomc_host_size_t, params: *result}
  loomc_result_artifact_count: {summary: Tell how many artifacts it has., returns: loomc_host_size_t, params: *result}
  loomc_result_diagnostic_at:
    summary: Get one diagnostic, or None past the end.
    returns: const loomc_diagnostic_t*
    result: &item {borrowed: true, optional: true}
    params: &indexed {result: const loomc_result_t*, index: loomc_host_size_t}
  loomc_result_artifact_at:
    summary: Get one artifact, or None past the end.
    returns: const loomc_artifact_t*
    result: *item
    params: *indexed
  loomc_result_retain: {summary: Add a reference., params: {result: loomc_result_t*}}
  loomc_result_release: {summary: Give up a reference., params: {result: loomc_result_t*}}

structs:
  loomc_artifact_t:
    summary: One product of a compile.
    fields:
      kind: loomc_artifact_kind_t
      format: {type: loomc_string_view_t, summary: "Such as loombc, for bytecode."}
      identifier: loomc_string_view_t
      contents: loomc_byte_sequence_t*
  loomc_source_range_t:
    summary: A stretch of a source. Lines and columns count from 1, and are 0 if not known.
    fields:
      source: {type: const loomc_source_t*, optional: true}
      start: {type: loomc_host_size_t, summary: "Its first byte, from 0."}
      end: {type: loomc_host_size_t, summary: The byte after its last.}
      start_line: uint32_t
      start_column: uint32_t
      end_line: uint32_t
      end_column: uint32_t
  loomc_diagnostic_related_location_t:
    summary: Another place that a diagnostic concerns.
    fields: {label: loomc_string_view_t, range: loomc_source_range_t}
  loomc_diagnostic_t:
    summary: One error, warning or note, with its place.
    fields:
      severity: loomc_diagnostic_severity_t
      code: {type: loomc_string_view_t, summary: Such as PARSE/003.}
      message: loomc_string_view_t
      formatted_text: loomc_string_view_t
      range: loomc_source_range_t
      related_locations: {type: const loomc_diagnostic_related_location_t*, len: related_location_count}
      related_location_count: loomc_host_size_t
      related_location_omitted_count: loomc_host_size_t

enums:
  loomc_result_state_t:
    summary: How parsing or compiling ended.
    members:
      LOOMC_RESULT_STATE_SUCCEEDED: 0
      LOOMC_RESULT_STATE_FAILED: 1
      LOOMC_RESULT_STATE_CANCELLED: 2
  loomc_diagnostic_severity_t:
    summary: How grave a diagnostic is.
    members:
      LOOMC_DIAGNOSTIC_SEVERITY_NOTE: 0
      LOOMC_DIAGNOSTIC_SEVERITY_WARNING: 1
      LOOMC_DIAGNOSTIC_SEVERITY_ERROR: 2
  loomc_artifact_kind_t:
    summary: The kinds of artifact.
    members:
      LOOMC_ARTIFACT_KIND_EXECUTABLE: 0
      LOOMC_ARTIFACT_KIND_TEXT: 1
      LOOMC_ARTIFACT_KIND_REPORT: 2
      LOOMC_ARTIFACT_KIND_MODULE: 3
      LOOMC_ARTIFACT_KIND_LAUNCH_CONFIG: 4
