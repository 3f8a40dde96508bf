enums:
  sh_status_t: {members: {SH_OK: 0, SH_EMPTY: 1, SH_BAD: -3}}
  sh_colour_t: {members: {SH_COLOUR_RED: 1, SH_COLOUR_BLUE: -2}}
  sh_box_info_t:
    members:
      SH_BOX_INFO_NAME: {value: 1, result: "char[]"}
      SH_BOX_INFO_VOLUME: {value: 2, result: uint64_t}
      SH_BOX_INFO_SIDES: {value: 3, result: "uint32_t[]"}

handles:
  sh_box_t: {type: struct box*, create: sh_box_create, destroy: sh_box_destroy}

structs:
  sh_record_t: {fields: {tiny: int8_t, wide: double, pair: "uint16_t[2]", colour: sh_colour_t}}
  sh_order_t:
    fields: {tag: {type: uint32_t, fixed: 7}, next: &next {type: const void*, role: chain}, base: int32_t}
  sh_scale_t:
    extends: [sh_order_t]
    fields: {tag: {type: uint32_t, fixed: 8}, next: *next, factor: double}
  sh_shift_t:
    extends: [sh_order_t]
    fields: {tag: {type: uint32_t, fixed: 9}, next: *next, shift: int64_t}
  sh_point_t: {fields: {x: float, y: float}}

callbacks:
  sh_step_t: {params: {value: int, data: void*}}

functions:
  sh_live: {returns: int}
  sh_opposite: {returns: sh_colour_t, params: {colour: sh_colour_t}}
  sh_box_create: {returns: sh_status_t, params: {name: const char*, box: {type: sh_box_t*, dir: out}}}
  sh_box_destroy: {params: {box: sh_box_t}}
  sh_box_nest: {returns: sh_box_t, params: {box: sh_box_t}}
  sh_box_outer: {returns: sh_box_t, result: {borrowed: true, optional: true}, params: {box: sh_box_t}}
  sh_box_holds: {returns: int, params: {box: sh_box_t, other: {type: sh_box_t, optional: true}}}
  sh_box_label: {returns: const char*, params: {box: sh_box_t}}
  sh_box_resize: {params: {box: sh_box_t, sides: {type: const uint32_t*, len: 3}}}
  sh_box_get_info:
    returns: sh_status_t
    query: {selector: what, size: size, value: value, size_ret: needed}
    params: {box: sh_box_t, what: sh_box_info_t, size: size_t, value: void*, needed: size_t*}
  sh_box_list_sides:
    returns: sh_status_t
    params:
      box: sh_box_t
      room: uint32_t
      sides: {type: uint32_t*, dir: out, len: room, array: {count: found}}
      found: uint32_t*
  sh_total_height: {returns: size_t, params: {count: uint32_t, boxes: {type: const sh_box_t*, len: count}}}
  sh_reverse:
    params: {target: {type: void*, len: size}, source: {type: const void*, len: size}, size: size_t}
  sh_length: {returns: size_t, params: {text: {type: const char*, optional: true, positional: true}}}
  sh_dot:
    returns: double
    params: {count: size_t, left: {type: const float*, len: count}, right: {type: const int16_t*, len: count}}
  sh_divide:
    returns: sh_status_t
    statuses: {success: [SH_EMPTY]}
    params:
      top: int64_t
      bottom: int8_t
      quotient: {type: int64_t*, dir: out}
      rest: {type: int8_t*, dir: out}
      ratio: {type: float*, dir: out}
  sh_negate: {params: {given: const sh_record_t*, made: {type: sh_record_t*, dir: out}}}
  sh_price: {returns: double, params: {order: const sh_order_t*}}
  sh_point_at: {returns: sh_point_t, params: {x: float}}
  sh_box_apply:
    returns: int
    params:
      box: sh_box_t
      value: int
      step: {type: sh_step_t, optional: true, callback: {user_data: data, until: fired}}
      data: void*
