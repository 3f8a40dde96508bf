topic:
  title: Ray tracing, experimental
  summary: The earlier form of the ray-tracing builder, for drivers before 1.13.

handles:
  ze_rtas_builder_exp_handle_t: Builds acceleration structures on the host.
  ze_rtas_parallel_operation_exp_handle_t: A build that several threads share.

functions:
  zeRTASBuilderCreateExp: Create a builder.
  zeRTASBuilderDestroyExp: Destroy a builder.
  zeRTASBuilderGetBuildPropertiesExp: Tell how much memory a build needs.
  zeDriverRTASFormatCompatibilityCheckExp: Raise unless structures of one format can be used as the other.
  zeRTASBuilderBuildExp:
    summary: Build a structure. A deferred build's bounds and size are not returned.
    unsafe: The driver follows the geometries' counts, strides and indices into their buffers.
    holds: hParallelOperation
    params:
      pRtasBuffer: {memory: any, len: rtasBufferSizeBytes}
      pBuildUserPtr: {fixed: NULL}
      pBounds: {dir: out}
  zeRTASParallelOperationCreateExp: Create an operation to defer a build to.
  zeRTASParallelOperationDestroyExp: Destroy an operation.
  zeRTASParallelOperationGetPropertiesExp: Tell how many threads can join the operation.
  zeRTASParallelOperationJoinExp:
    summary: Work on the deferred build in this thread, until it is done.
    statuses: {success: [ZE_RESULT_EXP_RTAS_BUILD_RETRY]}

structs:
  ze_rtas_builder_exp_desc_t: Which version of the builder to create.
  ze_rtas_builder_exp_properties_t: The memory that a build needs.
  ze_rtas_parallel_operation_exp_properties_t: How many threads can join an operation.
  ze_rtas_device_exp_properties_t:
    summary: The format and alignment of a device's structures.
    extends: [ze_device_properties_t]
  ze_rtas_float3_exp_t: A point or a direction.
  ze_rtas_transform_float3x4_column_major_exp_t: An affine transform, column by column.
  ze_rtas_transform_float3x4_aligned_column_major_exp_t: An affine transform, with each column padded to 16 bytes.
  ze_rtas_transform_float3x4_row_major_exp_t: An affine transform, row by row.
  ze_rtas_aabb_exp_t: A box along the axes.
  ze_rtas_triangle_indices_uint32_exp_t: The three vertices of a triangle.
  ze_rtas_quad_indices_uint32_exp_t: The four vertices of a quad.
  ze_rtas_builder_geometry_info_exp_t:
    summary: The head that every geometry starts with.
    raw_only: It is only the head of other structs.
  ze_rtas_builder_triangles_geometry_info_exp_t:
    summary: A mesh of triangles.
    unsafe: &unsized Nothing holds its buffers to its counts and formats.
    fields:
      geometryType: {fixed: ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXP_TRIANGLES}
      geometryFlags: &flags {as: ze_rtas_builder_geometry_exp_flags_t}
      triangleFormat: &format {as: ze_rtas_builder_input_data_format_exp_t}
      vertexFormat: *format
      pTriangleBuffer: &buffer {memory: any, const: true}
      pVertexBuffer: *buffer
  ze_rtas_builder_quads_geometry_info_exp_t:
    summary: A mesh of quads.
    unsafe: *unsized
    fields:
      geometryType: {fixed: ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXP_QUADS}
      geometryFlags: *flags
      quadFormat: *format
      vertexFormat: *format
      pQuadBuffer: *buffer
      pVertexBuffer: *buffer
  ze_rtas_builder_procedural_geometry_info_exp_t:
    summary: Primitives that are known only by their bounds.
    fields:
      geometryType: {fixed: ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXP_PROCEDURAL}
      geometryFlags: *flags
      reserved: {hidden: true}
      pfnGetBoundsCb:
        convert: ray_tracing.bounds_callback(pfnGetBoundsCb)
        python: Callable[[int, int], Iterable[Sequence[float]]]
        summary: "Gets a first primitive and a count. Returns six numbers for each: its lower and upper corner."
      pGeomUserPtr: {hidden: true}
  ze_rtas_builder_instance_geometry_info_exp_t:
    summary: Another structure, placed by a transform.
    unsafe: *unsized
    fields:
      geometryType: {fixed: ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXP_INSTANCE}
      instanceFlags: {as: ze_rtas_builder_instance_exp_flags_t}
      transformFormat: *format
      pTransform: *buffer
      pAccelerationStructure: *buffer
  ze_rtas_geometry_aabbs_exp_cb_params_t:
    summary: What the driver hands to a bounds callback.
    raw_only: The Python callback gets its contents as arguments.
  ze_rtas_builder_build_op_exp_desc_t:
    summary: The scene to build, and how well.
    fields:
      ppGeometries: {convert: ray_tracing.geometries(ppGeometries), python: "Iterable[object]", summary: Geometry infos of any of the four kinds.}

enums:
  ze_rtas_device_exp_flags_t: Traits of a device's ray tracing. None has a meaning yet.
  ze_rtas_format_exp_t: The formats of structure, which only drivers tell apart.
  ze_rtas_builder_exp_flags_t: Traits of a build. None has a meaning yet.
  ze_rtas_parallel_operation_exp_flags_t: Traits of an operation. None has a meaning yet.
  ze_rtas_builder_geometry_exp_flags_t: How rays treat a geometry.
  ze_rtas_builder_instance_exp_flags_t: How rays treat an instance's triangles.
  ze_rtas_builder_build_op_exp_flags_t: Options for a build.
  ze_rtas_builder_build_quality_hint_exp_t: How much build time to spend on faster rays.
  ze_rtas_builder_geometry_type_exp_t: The kinds of geometry.
  ze_rtas_builder_input_data_format_exp_t: The formats of vertices, indices and transforms.
