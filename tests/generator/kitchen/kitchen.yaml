handles:
  kit_oven_t: {create: oven_create, destroy: oven_destroy}
  kit_pot_t: {destroy: kit_pot_discard}

callbacks:
  kit_compare_t: {params: {first: {as: const int*}, second: {as: const int*}}}
  kit_visit_t: {on_error: 100, params: {chunk: {len: size}}}
  kit_row_t: {params: {words: {len: count, optional: true}}}
  kit_scale_t: {on_error: -1}
  kit_cook_t_season: {on_error: -1, params: {arg0: {hidden: true}}}
  kit_cook_t_ring: {params: {arg0: {hidden: true}}}

structs:
  kit_ovens_t: {table: kit_get_ovens}
  kit_sums_t: {table: kit_get_sums, fields: {twice: {name: double_it}}}
  kit_slice_t: {view: true, fields: {bytes: {len: size}}}
  kit_cook_t:
    fields: {data: {fixed: "NULL"}, season: {role: callback}, ring: {role: callback, optional: true}}

functions:
  kit_pot_discard: {name: discard, params: {pot: &ends {handle: {releases: true}}}}
  kit_pot_serve: {params: {pot: *ends}}
  kit_pot_store: {params: {pot: {handle: {releases: on_success}}}}
  kit_pot_mix: {params: {pot: *ends, other: *ends}}
  kit_pot_plate: {params: {pot: *ends, dish: {dir: out}}}
  kit_pot_fill: {holds: self, params: {food: {len: size}}}
  kit_pot_first: {statuses: {empty: KIT_NONE}, params: {byte: {dir: out}}}
  kit_pot_spoon: {params: {pot: {keep: owner}, spoon: {dir: out}}}
  kit_pot_sample: {params: {dish: {dir: out}}}

  kit_measure: {params: {slice: {optional: true, positional: true}}}
  kit_trim: {params: {slice: {dir: inout}}}

  kit_pot_size: {params: {pot: {role: self}}}
  kit_pot_grow: {params: {pot: {role: self}}}
  kit_pot_smash: {params: {pot: {role: self, handle: {releases: true}}}}

  kit_sort: {params: {numbers: {len: size}, compare: {callback: {until: returned}}}}
  kit_pot_each: {params: {visit: &brief {callback: {user_data: data, until: returned}}}}
  kit_pot_ladle: {params: {row: *brief, dish: {dir: out}}}
  kit_pot_set_scale: {params: {scale: {callback: {user_data: data}}}}
  kit_pot_hire: {holds: self}

  kit_pot_setopt:
    forms:
      set_watts: {params: {option: {fixed: KIT_WATTS}, watts: long}}
      set_salt: {params: {option: {fixed: KIT_SALT}, grams: float}}
      set_label: {params: {option: {fixed: KIT_LABEL}, label: {type: const char*, optional: true, positional: true, slot: option}}}
      set_order: {params: {option: {fixed: KIT_ORDER}, order: {type: kit_compare_t, slot: option}}}
      set_times: {params: {option: {fixed: KIT_TIMES}, count: short, times: {type: const short*, len: count}}}
      get_watts: {params: {option: {fixed: KIT_GET_WATTS}, watts: {type: long*, dir: out}}}

  kit_get_ovens: {params: {version: {fixed: 2}}}
  oven_create: {params: {arg1: {dir: out}}}
  oven_bake: {params: {arg1: {name: minutes}, arg2: {dir: out}}}
  oven_steam: The library leaves this one null.
  kit_get_sums: {params: {sums: {dir: out}}}
  double_it: Double a number.
