topic:
  title: Results and diagnostics
  summary: What parsing or compiling gave. Its diagnostics and artifacts are copies, which outlast it.

exports:
  CompileError: {module: kernelbind.hooks.loomc.results}

constants:
  LOOMC_ARTIFACT_FORMAT_LOOM_TEXT: {}
  LOOMC_ARTIFACT_FORMAT_LOOM_BYTECODE: {}
  LOOMC_ARTIFACT_FORMAT_JSON: {}
  LOOMC_ARTIFACT_FORMAT_AMDGPU_HSACO: {}

handles:
  loomc_result_t:
    summary: The outcome of parsing or compiling.
    retain: loomc_result_retain
    destroy: loomc_result_release
    accessors:
      diagnostics: {hook: results.diagnostics, python: "list[loomc_diagnostic_t]", summary: All of its diagnostics.}
      artifacts: {hook: results.artifacts, python: "list[loomc_artifact_t]", summary: All of its artifacts.}

functions:
  loomc_result_state: Tell how it ended.
  loomc_result_succeeded: Tell whether it succeeded.
  loomc_result_diagnostic_count: Tell how many diagnostics it has.
  loomc_result_artifact_count: Tell how many artifacts it has.
  loomc_result_diagnostic_at:
    summary: Get one diagnostic, or None past the end.
    result: {borrowed: true, optional: true}
  loomc_result_artifact_at:
    summary: Get one artifact, or None past the end.
    result: {borrowed: true, optional: true}
  loomc_result_retain: Add a reference.
  loomc_result_release: Give up a reference.

structs:
  loomc_artifact_t:
    summary: One product of a compile.
    fields:
      format: {summary: "Such as loombc, for bytecode."}
  loomc_source_range_t:
    summary: A stretch of a source. Lines and columns count from 1, and are 0 if not known.
    fields:
      source: {optional: true}
      start: {summary: "Its first byte, from 0."}
      end: {summary: The byte after its last.}
  loomc_diagnostic_related_location_t: Another place that a diagnostic concerns.
  loomc_diagnostic_parameter_t:
    summary: A value that a diagnostic's message names.
    raw_only: Some builds end a diagnostic before its parameters, and nothing tells which.
  loomc_diagnostic_t:
    summary: One error, warning or note, with its place.
    fields:
      code: {summary: Such as PARSE/003.}
      related_locations: {len: related_location_count}
      # Some builds end the struct before these two, so the typed layer never reads them.
      parameters: {hidden: true}
      parameter_count: {hidden: true}

enums:
  loomc_result_state_t: How parsing or compiling ended.
  loomc_diagnostic_severity_t: How grave a diagnostic is.
  loomc_artifact_kind_t: The kinds of artifact.
