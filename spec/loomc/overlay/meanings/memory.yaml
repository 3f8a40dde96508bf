functions:
  loomc_allocator_malloc:
    params:
      byte_length: {summary: How much., unit: bytes}
    result: The memory, filled with zeros.
  loomc_allocator_malloc_uninitialized:
    params:
      byte_length: {summary: How much., unit: bytes}
    result: The memory, which may hold anything.
  loomc_allocator_free:
    params:
      ptr: The whole allocation.
  loomc_string_view_clone:
    params:
      source: The text to copy.
    result: The copy.
  loomc_byte_sequence_create_copy:
    params:
      contents: The data to copy.
  loomc_byte_sequence_length:
    result: {summary: How much data it holds., unit: bytes}
  loomc_byte_sequence_try_get_contiguous_span:
    result: Whether its data lies in one piece, and if so a copy of it.
  loomc_byte_sequence_clone:
    result: A copy of all its data.

structs:
  loomc_allocator_t:
    fields:
      self: The address of its state.
      ctl: The address of the C function that does its work.
  loomc_allocator_alloc_params_t:
    fields:
      byte_length: {summary: How much is asked for., unit: bytes}

enums:
  loomc_allocator_command_t:
    members:
      LOOMC_ALLOCATOR_COMMAND_MALLOC: Give memory that may hold anything.
      LOOMC_ALLOCATOR_COMMAND_CALLOC: Give memory that holds zeros.
      LOOMC_ALLOCATOR_COMMAND_REALLOC: Change the size of some.
