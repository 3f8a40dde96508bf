constants:
  TOY_LIMIT: 4

enums:
  toy_status_t:
    members: {TOY_OK: 0, TOY_FULL: 1, TOY_BAD: -1}

handles:
  toy_jar_t: {type: struct toy_jar_s*, create: toy_jar_create, destroy: toy_jar_destroy}

structs:
  toy_tally_t:
    fields:
      count: int32_t
      spare: int32_t
      total: double
  toy_label_t:
    fields: {bytes: "uint8_t[8]"}

functions:
  toy_jar_create:
    returns: toy_status_t
    params:
      name: const char*
      jar: {type: toy_jar_t*, dir: out}
  toy_jar_destroy:
    params: {jar: toy_jar_t}
  toy_jar_add:
    summary: Put numbers in the jar.
    returns: toy_status_t
    statuses: {success: [TOY_FULL]}
    params:
      jar: toy_jar_t
      count: size_t
      values: {type: const double*, len: count}
      taken: {type: uint32_t*, dir: out}
  toy_jar_tally:
    returns: toy_status_t
    params:
      jar: toy_jar_t
      tally: {type: toy_tally_t*, dir: out}
  toy_live_jars: {returns: int}
  toy_scribble:
    params: {memory: void*}
