topic:
  title: Ray tracing
  summary: Build the acceleration structures that ray-tracing kernels walk.

handles:
  ze_rtas_builder_ext_handle_t: Builds acceleration structures on the host.
  ze_rtas_parallel_operation_ext_handle_t: A build that several threads share.

functions:
  zeRTASBuilderCreateExt: Create a builder.
  zeRTASBuilderDestroyExt: Destroy a builder.
  zeRTASBuilderGetBuildPropertiesExt: Tell how much memory a build needs.
  zeDriverRTASFormatCompatibilityCheckExt: Raise unless structures of one format can be used as the other.
  zeRTASBuilderBuildExt:
    summary: Build a structure. A deferred build's bounds and size are not returned.
    unsafe: The driver follows the geometries' counts, strides and indices into their buffers.
    holds: hParallelOperation
    params:
      pRtasBuffer: {memory: any, len: rtasBufferSizeBytes}
      pBuildUserPtr: {fixed: NULL}
      pBounds: {dir: out}
  zeRTASParallelOperationCreateExt: Create an operation to defer a build to.
  zeRTASParallelOperationDestroyExt: Destroy an operation.
  zeRTASParallelOperationGetPropertiesExt: Tell how many threads can join the operation.
  zeRTASParallelOperationJoinExt:
    summary: Work on the deferred build in this thread, until it is done.
    statuses: {success: [ZE_RESULT_EXT_RTAS_BUILD_RETRY]}
  zeRTASBuilderCommandListAppendCopyExt:
    summary: Copy a built structure to the device.
    name: append_rtas_copy_ext
    guards: ["regions.require_bytes(hCommandList, size)"]
    params:
      dstptr: {range: {apart: srcptr}}

structs:
  ze_rtas_builder_ext_desc_t: Which version of the builder to create.
  ze_rtas_builder_ext_properties_t: The memory that a build needs.
  ze_rtas_parallel_operation_ext_properties_t: How many threads can join an operation.
  ze_rtas_device_ext_properties_t:
    summary: The format and alignment of a device's structures.
    extends: [ze_device_properties_t]
  ze_rtas_float3_ext_t: A point or a direction.
  ze_rtas_transform_float3x4_column_major_ext_t: An affine transform, column by column.
  ze_rtas_transform_float3x4_aligned_column_major_ext_t: An affine transform, with each column padded to 16 bytes.
  ze_rtas_transform_float3x4_row_major_ext_t: An affine transform, row by row.
  ze_rtas_aabb_ext_t: A box along the axes.
  ze_rtas_triangle_indices_uint32_ext_t: The three vertices of a triangle.
  ze_rtas_quad_indices_uint32_ext_t: The four vertices of a quad.
  ze_rtas_builder_geometry_info_ext_t:
    summary: The head that every geometry starts with.
    raw_only: It is only the head of other structs.
  ze_rtas_builder_triangles_geometry_info_ext_t:
    summary: A mesh of triangles.
    unsafe: &unsized Nothing holds its buffers to its counts and formats.
    fields:
      geometryType: {fixed: ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXT_TRIANGLES}
      geometryFlags: &flags {as: ze_rtas_builder_geometry_ext_flags_t}
      triangleFormat: &format {as: ze_rtas_builder_input_data_format_ext_t}
      vertexFormat: *format
      pTriangleBuffer: &buffer {memory: any, const: true}
      pVertexBuffer: *buffer
  ze_rtas_builder_quads_geometry_info_ext_t:
    summary: A mesh of quads.
    unsafe: *unsized
    fields:
      geometryType: {fixed: ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXT_QUADS}
      geometryFlags: *flags
      quadFormat: *format
      vertexFormat: *format
      pQuadBuffer: *buffer
      pVertexBuffer: *buffer
  ze_rtas_builder_procedural_geometry_info_ext_t:
    summary: Primitives that are known only by their bounds.
    fields:
      geometryType: {fixed: ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXT_PROCEDURAL}
      geometryFlags: *flags
      reserved: {hidden: true}
      pfnGetBoundsCb:
        convert: ray_tracing.bounds_callback(pfnGetBoundsCb)
        python: Callable[[int, int], Iterable[Sequence[float]]]
        summary: "Gets a first primitive and a count. Returns six numbers for each: its lower and upper corner."
      pGeomUserPtr: {hidden: true}
  ze_rtas_builder_instance_geometry_info_ext_t:
    summary: Another structure, placed by a transform.
    unsafe: *unsized
    fields:
      geometryType: {fixed: ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXT_INSTANCE}
      instanceFlags: {as: ze_rtas_builder_instance_ext_flags_t}
      transformFormat: *format
      pTransform: *buffer
      pAccelerationStructure: *buffer
  ze_rtas_geometry_aabbs_ext_cb_params_t:
    summary: What the driver hands to a bounds callback.
    raw_only: The Python callback gets its contents as arguments.
  ze_rtas_builder_build_op_ext_desc_t:
    summary: The scene to build, and how well.
    fields:
      ppGeometries: {convert: ray_tracing.geometries(ppGeometries), python: "Iterable[object]", summary: Geometry infos of any of the four kinds.}
  ze_device_raytracing_ext_properties_t:
    summary: What ray tracing a device has.
    extends: [ze_device_module_properties_t]
  ze_raytracing_mem_alloc_ext_desc_t:
    summary: Marks an allocation as one for ray tracing.
    extends: [ze_device_mem_alloc_desc_t]

enums:
  ze_rtas_device_ext_flags_t: Traits of a device's ray tracing. None has a meaning yet.
  ze_rtas_format_ext_t: The formats of structure, which only drivers tell apart.
  ze_rtas_builder_ext_flags_t: Traits of a build. None has a meaning yet.
  ze_rtas_parallel_operation_ext_flags_t: Traits of an operation. None has a meaning yet.
  ze_rtas_builder_geometry_ext_flags_t: How rays treat a geometry.
  ze_rtas_builder_instance_ext_flags_t: How rays treat an instance's triangles.
  ze_rtas_builder_build_op_ext_flags_t: Options for a build.
  ze_rtas_builder_build_quality_hint_ext_t: How much build time to spend on faster rays.
  ze_rtas_builder_geometry_type_ext_t: The kinds of geometry.
  ze_rtas_builder_input_data_format_ext_t: The formats of vertices, indices and transforms.
  ze_device_raytracing_ext_flags_t: The features of ray tracing.
  ze_raytracing_mem_alloc_ext_flags_t: Options for such an allocation. None has a meaning yet.
