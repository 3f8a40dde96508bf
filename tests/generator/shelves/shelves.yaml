constants: {TOY_JAR: 1, TOY_JARS: 2, TOY_MAT: 3}

handles:
  toy_room_t: {type: struct room*, create: toy_room_create, destroy: toy_room_destroy, isolates: true}
  toy_shelf_t: {type: struct shelf*, destroy: toy_shelf_destroy}
  toy_lamp_t: {type: struct lamp*, destroy: toy_lamp_destroy}
  toy_key_t: {type: struct key*, destroy: toy_key_destroy}
  toy_mat_t: {type: struct mat*, destroy: toy_mat_destroy}

structs:
  toy_tray_t:
    fields:
      jar: &jar {type: toy_jar_t, optional: true}
      note: {type: const void*, len: size, optional: true}
      size: size_t
  toy_crate_t:
    fields:
      inner: toy_tray_t
      beside: {type: const toy_tray_t*, optional: true}
      count: size_t
      jars: {type: const toy_jar_t*, len: count, optional: true}
  toy_order_t:
    fields: {tag: {type: uint32_t, fixed: 1}, next: &next {type: const void*, role: chain}}
  toy_extra_t:
    extends: [toy_order_t, toy_room_put_chain]
    fields: {tag: {type: uint32_t, fixed: 2}, next: *next, jar: *jar}
  toy_door_t:
    fields: {key: {type: toy_key_t, optional: true}}

functions:
  toy_room_create:
    returns: toy_room_t
    params:
      lamp: {type: toy_lamp_t, optional: true}
      door: {type: const toy_door_t*, optional: true}
      keys: {type: const intptr_t*, keys: {TOY_MAT: toy_mat_t}}
  toy_room_destroy: {params: {room: toy_room_t}}
  toy_shelf_destroy: {params: {shelf: toy_shelf_t}}
  toy_shelf_total: {returns: double, params: {shelf: toy_shelf_t}}
  toy_shelf_room_address: {returns: size_t, params: {shelf: toy_shelf_t}}
  toy_shelf_touches: {returns: int, params: {shelf: toy_shelf_t, other: toy_shelf_t}}
  toy_shelf_sees: {returns: int, params: {shelf: toy_shelf_t, other: {type: toy_shelf_t, foreign: true}}}

  toy_room_put: {returns: toy_shelf_t, params: {room: toy_room_t, jar: toy_jar_t}}
  toy_room_put_all: {returns: toy_shelf_t, params: {room: toy_room_t, count: size_t, jars: {type: const toy_jar_t*, len: count}}}
  toy_room_put_tray: {returns: toy_shelf_t, params: {room: toy_room_t, tray: {type: const toy_tray_t*, optional: true, positional: true}}}
  toy_room_keep_tray: {returns: toy_shelf_t, params: {room: toy_room_t, tray: {type: const toy_tray_t*, keep: result}}}
  toy_room_put_value: {returns: toy_shelf_t, params: {room: toy_room_t, tray: toy_tray_t}}
  toy_room_put_trays: {returns: toy_shelf_t, params: {room: toy_room_t, count: size_t, trays: {type: const toy_tray_t*, len: count}}}
  toy_room_put_crate: {returns: toy_shelf_t, params: {room: toy_room_t, crate: const toy_crate_t*}}
  toy_room_put_order: {returns: toy_shelf_t, params: {room: toy_room_t, order: const toy_order_t*}}
  toy_room_put_chain: {returns: toy_shelf_t, params: {room: toy_room_t, extras: *next}}
  toy_room_put_keys: {returns: toy_shelf_t, params: {room: toy_room_t, keys: {type: const intptr_t*, keys: {TOY_JAR: {type: toy_jar_t, name: jar}}}}}
  toy_room_put_lists: {returns: toy_shelf_t, params: {room: toy_room_t, keys: {type: const intptr_t*, keys: {TOY_JARS: {type: "toy_jar_t[]", name: jars}}}}}
  toy_room_copy:
    returns: toy_shelf_t
    params:
      room: toy_room_t
      source: {type: toy_jar_t, keep: call}
      tray: {type: const toy_tray_t*, keep: call}
      keys: {type: const intptr_t*, keys: {TOY_JAR: {type: toy_jar_t, name: jar}}, keep: call}

  toy_room_make_lamp: {returns: toy_lamp_t, params: {room: toy_room_t}}
  toy_room_make_key: {returns: toy_key_t, params: {room: toy_room_t}}
  toy_room_make_mat: {returns: toy_mat_t, params: {room: toy_room_t}}
  toy_room_try_lamp: {returns: int, params: {room: toy_room_t, lamp: toy_lamp_t}}
  toy_room_try_key: {returns: int, params: {room: toy_room_t, key: toy_key_t}}
  toy_room_try_mat: {returns: int, params: {room: toy_room_t, mat: toy_mat_t}}
  toy_lamp_destroy: {params: {lamp: toy_lamp_t}}
  toy_key_destroy: {params: {key: toy_key_t}}
  toy_mat_destroy: {params: {mat: toy_mat_t}}
