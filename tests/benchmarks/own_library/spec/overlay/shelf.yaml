constants: {SHELF_TAG_ORDER: 1, SHELF_TAG_WRAPPING: 2}

enums:
  shelf_status_t:
    members: {SHELF_OK: 0, SHELF_NO_MEMORY: 1}
  shelf_colour_t:
    members: {SHELF_RED: 0, SHELF_GREEN: 1, SHELF_BLUE: 2}

handles:
  shelf_t: {type: struct shelf*, name: Shelf, create: shelf_create, destroy: shelf_destroy}
  shelf_jar_t: {type: struct jar*}

structs:
  shelf_size_t:
    fields: {width: uint32_t, height: uint32_t, weight: double}
  shelf_order_t:
    fields:
      tag: {type: uint32_t, fixed: SHELF_TAG_ORDER}
      next: {type: const void*, role: chain}
      count: uint32_t
  shelf_wrapping_t:
    extends: [shelf_order_t]
    fields:
      tag: {type: uint32_t, fixed: SHELF_TAG_WRAPPING}
      next: {type: const void*, role: chain}
      layers: uint32_t

functions:
  shelf_add: {returns: int32_t, params: {a: int32_t, b: int32_t}}
  shelf_scale: {returns: double, params: {value: double, factor: float}}
  shelf_next_colour: {returns: shelf_colour_t, params: {colour: shelf_colour_t}}
  shelf_create: {returns: shelf_status_t, params: {rack: {type: shelf_t*, dir: out}}}
  shelf_destroy: {params: {rack: shelf_t}}
  shelf_weigh: {returns: int32_t, params: {rack: shelf_t, jar: shelf_jar_t}}
  shelf_get_jar:
    returns: shelf_status_t
    params: {rack: shelf_t, index: uint32_t, jar: {type: shelf_jar_t*, dir: out}}
  shelf_last_byte: {returns: size_t, params: {data: {type: const void*, len: size}, size: size_t}}
  shelf_count_letters: {returns: size_t, params: {text: const char*}}
  shelf_get_label: {returns: const char*, params: {rack: shelf_t}}
  shelf_total:
    returns: int32_t
    params: {count: uint32_t, values: {type: const int32_t*, len: count}}
  shelf_divide:
    returns: shelf_status_t
    params:
      a: int32_t
      b: int32_t
      quotient: {type: int32_t*, dir: out}
      remainder: {type: int32_t*, dir: out}
  shelf_load: {returns: double, params: {size: const shelf_size_t*}}
  shelf_get_size:
    returns: shelf_status_t
    params: {rack: shelf_t, size: {type: shelf_size_t*, dir: out}}
  shelf_price: {returns: uint32_t, params: {order: const shelf_order_t*}}
  shelf_list_weights:
    returns: shelf_status_t
    params:
      rack: shelf_t
      room: uint32_t
      weights: {type: int32_t*, dir: out, len: room, array: {count: found}}
      found: uint32_t*
  shelf_grams_at:
    returns: int32_t
    guards: ["guards.check_index(index)"]
    params: {rack: shelf_t, index: uint32_t}
