topic:
  title: Allocators and bytes
  summary: Views of text are str in Python, and spans of bytes are bytes.

exports:
  Allocation: {module: kernelbind.runtime.memory}

typedefs:
  loomc_host_size_t: size_t

handles:
  loomc_byte_sequence_t:
    summary: Bytes that never change, such as an artifact's.
    type: struct loomc_byte_sequence_t
    create: loomc_byte_sequence_create_copy
    retain: loomc_byte_sequence_retain
    destroy: loomc_byte_sequence_release

callbacks:
  loomc_allocator_ctl_fn_t:
    returns: loomc_status_t
    params: {self: void*, command: loomc_allocator_command_t, params: const void*, inout_ptr: void**}

functions:
  loomc_allocator_system:
    summary: Get the allocator that uses the C library.
    returns: loomc_allocator_t
  loomc_allocator_malloc:
    summary: Allocate zeroed memory, which frees itself.
    returns: loomc_status_t
    result: &allocation {hook: "memory.allocation(allocator, out_ptr, byte_length)", python: Allocation}
    params: &sized
      allocator: loomc_allocator_t
      byte_length: loomc_host_size_t
      out_ptr: {type: void**, hidden: true}
  loomc_allocator_malloc_uninitialized:
    summary: Allocate memory without clearing it.
    returns: loomc_status_t
    result: *allocation
    params: *sized
  loomc_allocator_free:
    summary: Free an allocation now. Unlike close(), it raises InUseError if anything still uses it.
    params:
      allocator: loomc_allocator_t
      ptr: {type: void*, convert: "memory.surrender(allocator, ptr)", python: Allocation}
  loomc_string_view_clone:
    summary: Copy a string through an allocator.
    returns: loomc_status_t
    result: {hook: "memory.cloned_text(call, allocator)", python: str}
    params:
      value: loomc_string_view_t
      allocator: loomc_allocator_t
      out_value: {type: loomc_string_view_t*, role: manual}
  loomc_byte_sequence_create_copy:
    summary: Make a sequence from a copy of some bytes.
    returns: loomc_status_t
    params: {contents: loomc_byte_span_t, allocator: loomc_allocator_t, out_sequence: loomc_byte_sequence_t**}
  loomc_byte_sequence_length:
    summary: Tell how many bytes there are.
    returns: uint64_t
    params: {sequence: const loomc_byte_sequence_t*}
  loomc_byte_sequence_try_get_contiguous_span:
    summary: Tell whether the bytes lie in one piece, and if so get them.
    returns: bool
    params: {sequence: const loomc_byte_sequence_t*, out_span: loomc_byte_span_t*}
  loomc_byte_sequence_clone:
    summary: Get all of the bytes.
    returns: loomc_status_t
    result: {hook: "memory.cloned_bytes(call, allocator)", python: bytes}
    params:
      sequence: const loomc_byte_sequence_t*
      allocator: loomc_allocator_t
      out_span: {type: loomc_byte_span_t*, role: manual}
  loomc_byte_sequence_retain: {summary: Add a reference., params: {byte_sequence: loomc_byte_sequence_t*}}
  loomc_byte_sequence_release: {summary: Give up a reference., params: {byte_sequence: loomc_byte_sequence_t*}}

structs:
  loomc_string_view_t:
    summary: Borrowed characters, without a terminator.
    view: true
    fields: {data: const char*, size: loomc_host_size_t}
  loomc_byte_span_t:
    summary: Borrowed bytes.
    view: true
    fields: {data: const uint8_t*, data_length: loomc_host_size_t}
  loomc_allocator_t:
    summary: A C function that allocates and frees, with its own pointer.
    fields:
      self: {type: void*, name: state, unsafe: true}
      ctl: {type: loomc_allocator_ctl_fn_t, unsafe: true}
  loomc_allocator_alloc_params_t:
    summary: How much an allocator's function is asked for.
    fields: {byte_length: loomc_host_size_t}

enums:
  loomc_allocator_command_t:
    summary: What an allocator's function is asked to do.
    type: uint32_t
    members:
      LOOMC_ALLOCATOR_COMMAND_MALLOC: 0
      LOOMC_ALLOCATOR_COMMAND_CALLOC: 1
      LOOMC_ALLOCATOR_COMMAND_REALLOC: 2
      LOOMC_ALLOCATOR_COMMAND_FREE: 3
  loomc_structure_type_t:
    summary: The type tags of structs, which the classes fill in themselves.
    members:
      LOOMC_STRUCTURE_TYPE_NONE: 0
      LOOMC_STRUCTURE_TYPE_SOURCE_OPTIONS: 1
      LOOMC_STRUCTURE_TYPE_WORKSPACE_OPTIONS: 2
      LOOMC_STRUCTURE_TYPE_CONTEXT_OPTIONS: 3
      LOOMC_STRUCTURE_TYPE_LINK_INDEX_BUILDER_OPTIONS: 4
      LOOMC_STRUCTURE_TYPE_LINKER_OPTIONS: 5
      LOOMC_STRUCTURE_TYPE_LINK_OPTIONS: 6
      LOOMC_STRUCTURE_TYPE_MODULE_SERIALIZE_OPTIONS: 7
      LOOMC_STRUCTURE_TYPE_MODULE_DESERIALIZE_OPTIONS: 8
      LOOMC_STRUCTURE_TYPE_COMPILER_OPTIONS: 9
      LOOMC_STRUCTURE_TYPE_COMPILE_OPTIONS: 10
      LOOMC_STRUCTURE_TYPE_PASS_PROGRAM_OPTIONS: 11
      LOOMC_STRUCTURE_TYPE_CONTEXT_TARGET_OPTIONS: 12
      LOOMC_STRUCTURE_TYPE_TARGET_PIPELINE_OPTIONS: 13
      LOOMC_STRUCTURE_TYPE_SPIRV_EMIT_OPTIONS: 14
      LOOMC_STRUCTURE_TYPE_TARGET_SPECIALIZATION_OPTIONS: 16
      LOOMC_STRUCTURE_TYPE_SPIRV_PROFILE_OPTIONS: 17
      LOOMC_STRUCTURE_TYPE_EMIT_OPTIONS: 18
      LOOMC_STRUCTURE_TYPE_OPTION_DICT: 19
      LOOMC_STRUCTURE_TYPE_SPIRV_VULKANINFO_PROFILE_OPTIONS: 20
      LOOMC_STRUCTURE_TYPE_SOURCE_LOAD_OPTIONS: 21
      LOOMC_STRUCTURE_TYPE_SPIRV_VULKAN_FUNCTION_TABLE: 22
      LOOMC_STRUCTURE_TYPE_SPIRV_VULKAN_PROFILE_OPTIONS: 23
      LOOMC_STRUCTURE_TYPE_IREE_HAL_PROFILE_OPTIONS: 24
      LOOMC_STRUCTURE_TYPE_SPIRV_IREE_HAL_PROFILE_OPTIONS: 25
      LOOMC_STRUCTURE_TYPE_MODULE_FUNCTION_QUERY_OPTIONS: 26
      LOOMC_STRUCTURE_TYPE_MODULE_GLOBAL_QUERY_OPTIONS: 27
      LOOMC_STRUCTURE_TYPE_AMDGPU_PROFILE_OPTIONS: 28
      LOOMC_STRUCTURE_TYPE_ARTIFACT_MANIFEST_OPTIONS: 30
      LOOMC_STRUCTURE_TYPE_COMPILE_REPORT_OPTIONS: 31
      LOOMC_STRUCTURE_TYPE_SANITIZER_OPTIONS: 32
      LOOMC_STRUCTURE_TYPE_LAUNCH_CONFIG: 34
      LOOMC_STRUCTURE_TYPE_AMDGPU_IREE_HAL_PROFILE_OPTIONS: 35
      LOOMC_STRUCTURE_TYPE_LINK_DEPENDENCY_ANALYSIS_OPTIONS: 36
      LOOMC_STRUCTURE_TYPE_CMD_PROGRAM_PRODUCT_OPTIONS: 37
      LOOMC_STRUCTURE_TYPE_LINK_REQUEST_OPTIONS: 38
      LOOMC_STRUCTURE_TYPE_CMD_PROGRAM_REQUEST_OPTIONS: 39
      LOOMC_STRUCTURE_TYPE_TASK_POOL_OPTIONS: 40
      LOOMC_STRUCTURE_TYPE_CXX_IMPORT_OPTIONS: 41
      LOOMC_STRUCTURE_TYPE_COMPILE_ARTIFACT_OPTIONS: 42
      LOOMC_STRUCTURE_TYPE_PASS_TRACE_OPTIONS: 43
