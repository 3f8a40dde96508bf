topic:
  title: Packing
  summary: Lays one tile of B out as a kernel wants it. Pack each item of a batch on its own.

handles:
  dnnl_transform_t:
    summary: One way of packing, for fixed sizes and one type.
    create: dnnl_transform_create
    destroy: dnnl_transform_destroy
    accessors:
      output_size: {hook: transforms.output_size, python: int, summary: The bytes that a target must have.}
    states:
      described: "is only described: generate() must be called first"
      generated: is generated

functions:
  dnnl_transform_create:
    summary: Describe a packing.
    guards: ["transforms.check_new(K, N, in_pack_type, in_ld, out_ld, in_dt, out_dt)"]
    after: ["transforms.note_new(transform, K, N, in_pack_type, in_ld, out_ld, in_dt, out_dt)"]
    params:
      K: {summary: The rows of B.}
      N: {summary: The columns of B. At most out_ld.}
      in_pack_type: {summary: "NO_TRANS if the source lies row by row, and TRANS if column by column."}
      in_ld: {summary: "The elements from one of the source's rows, or columns, to the next."}
      out_ld: {summary: "The width of the packed tile: 16, 32, 48 or 64."}
      in_dt: {summary: The type of the source's elements.}
      out_dt: {summary: The same type.}
  dnnl_transform_destroy: Destroy a packing.
  dnnl_transform_generate:
    summary: Compile the packing.
    params:
      transform: {handle: {lock: true, enters: generated}}
  dnnl_transform_execute:
    summary: Pack one tile.
    params:
      in_ptr: {name: source, python: Buffer, summary: The plain tile., convert: "transforms.source(transform, in_ptr)"}
      out_ptr: {name: target, python: Buffer, summary: Room for the packed tile., convert: "transforms.target(transform, out_ptr)", range: {apart: in_ptr}}
      transform: {handle: {needs: generated}}

enums:
  dnnl_pack_type_t:
    summary: How a tile of B lies in memory.
    members:
      dnnl_pack_type_undef: {summary: Not known.}
      dnnl_pack_type_no_trans: {summary: Row by row.}
      dnnl_pack_type_trans: {summary: Column by column.}
      dnnl_pack_type_pack32: {summary: "Row by row, with as many rows interleaved as fill 32 bits."}
