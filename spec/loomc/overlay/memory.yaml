topic:
  title: Allocators and bytes
  summary: Views of text are str in Python, and spans of bytes are bytes.

exports:
  Allocation: {module: kernelbind.runtime.memory}

typedefs:
  loomc_host_size_t: {}
  # The header has an integer type and loose constants, which the enum below joins.
  loomc_allocator_command_t: null

handles:
  loomc_byte_sequence_t:
    summary: Bytes that never change, such as an artifact's.
    create: loomc_byte_sequence_create_copy
    retain: loomc_byte_sequence_retain
    destroy: loomc_byte_sequence_release

callbacks:
  loomc_allocator_ctl_fn_t: {}

functions:
  loomc_allocator_system: Get the allocator that uses the C library.
  loomc_allocator_malloc:
    summary: Allocate zeroed memory, which frees itself.
    result: {hook: "memory.allocation(allocator, out_ptr, byte_length)", python: Allocation}
    params:
      out_ptr: {hidden: true}
  loomc_allocator_malloc_uninitialized:
    summary: Allocate memory without clearing it.
    result: {hook: "memory.allocation(allocator, out_ptr, byte_length)", python: Allocation}
    params:
      out_ptr: {hidden: true}
  loomc_allocator_free:
    summary: Free an allocation now. Unlike close(), it raises InUseError if anything still uses it.
    params:
      ptr: {convert: "memory.surrender(allocator, ptr)", python: Allocation}
  loomc_string_view_clone:
    summary: Copy a string through an allocator.
    result: {hook: "memory.cloned_text(call, allocator)", python: str}
    params:
      source: {name: value}
      out_string: {role: manual}
  loomc_byte_sequence_create_copy: Make a sequence from a copy of some bytes.
  loomc_byte_sequence_length: Tell how many bytes there are.
  loomc_byte_sequence_try_get_contiguous_span: Tell whether the bytes lie in one piece, and if so get them.
  loomc_byte_sequence_clone:
    summary: Get all of the bytes.
    result: {hook: "memory.cloned_bytes(call, allocator)", python: bytes}
    params:
      out_span: {role: manual}
  loomc_byte_sequence_retain: Add a reference.
  loomc_byte_sequence_release: Give up a reference.

structs:
  loomc_string_view_t: {summary: "Borrowed characters, without a terminator.", view: true}
  loomc_byte_span_t: {summary: Borrowed bytes., view: true}
  loomc_allocator_t:
    summary: A C function that allocates and frees, with its own pointer.
    fields:
      self: {name: state, unsafe: true}
      ctl: {unsafe: true}
  loomc_allocator_alloc_params_t: How much an allocator's function is asked for.

enums:
  loomc_allocator_command_t:
    added: true
    summary: What an allocator's function is asked to do.
    type: uint32_t
    members:
      LOOMC_ALLOCATOR_COMMAND_MALLOC: {}
      LOOMC_ALLOCATOR_COMMAND_CALLOC: {}
      LOOMC_ALLOCATOR_COMMAND_REALLOC: {}
      LOOMC_ALLOCATOR_COMMAND_FREE: {}
  loomc_structure_type_t: The type tags of structs, which the classes fill in themselves.
