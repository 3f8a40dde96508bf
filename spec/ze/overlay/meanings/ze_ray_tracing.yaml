functions:
  zeDriverRTASFormatCompatibilityCheckExt:
    params:
      rtasFormatA: One of the two layouts.
      rtasFormatB: The other of the two layouts.
  zeRTASBuilderBuildExt:
    params:
      pScratchBuffer: Working memory of the size that the build's properties name.
      pRtasBuffer: Gets the structure.
      hParallelOperation: Lets other threads help. The build is then done when they have joined it.

structs:
  ze_device_raytracing_ext_properties_t:
    fields:
      flags: Whether kernels can cast rays themselves.
      maxBVHLevels: How deeply acceleration structures may be nested.
  ze_raytracing_mem_alloc_ext_desc_t:
    fields:
      flags: None is in use yet.
  ze_rtas_builder_ext_desc_t:
    fields:
      builderVersion: Which revision of the builder to use.
  ze_rtas_builder_ext_properties_t:
    fields:
      flags: None is in use yet.
      rtasBufferSizeBytesExpected: {summary: A size for the structure that will most likely do. The build may ask for more., unit: bytes}
      rtasBufferSizeBytesMaxRequired: {summary: A size for the structure that is sure to do., unit: bytes}
      scratchBufferSizeBytes: {summary: The working memory that the build needs., unit: bytes}
  ze_rtas_parallel_operation_ext_properties_t:
    fields:
      flags: None is in use yet.
      maxConcurrency: The most threads that can help.
  ze_rtas_device_ext_properties_t:
    fields:
      flags: None is in use yet.
      rtasFormat: The layout of structures that the device reads.
      rtasBufferAlignment: {summary: What a structure's address must be a multiple of., unit: bytes}
  ze_rtas_float3_ext_t:
    fields:
      x: The first coordinate.
      y: The second coordinate.
      z: The third coordinate.
  ze_rtas_transform_float3x4_column_major_ext_t:
    fields:
      vx_x: The x of what the x axis becomes.
      vx_y: The y of what the x axis becomes.
      vx_z: The z of what the x axis becomes.
      vy_x: The x of what the y axis becomes.
      vy_y: The y of what the y axis becomes.
      vy_z: The z of what the y axis becomes.
      vz_x: The x of what the z axis becomes.
      vz_y: The y of what the z axis becomes.
      vz_z: The z of what the z axis becomes.
      p_x: The shift along x.
      p_y: The shift along y.
      p_z: The shift along z.
  ze_rtas_transform_float3x4_aligned_column_major_ext_t:
    fields:
      vx_x: The x of what the x axis becomes.
      vx_y: The y of what the x axis becomes.
      vx_z: The z of what the x axis becomes.
      pad0: It only fills a column up to 16 bytes.
      vy_x: The x of what the y axis becomes.
      vy_y: The y of what the y axis becomes.
      vy_z: The z of what the y axis becomes.
      pad1: It only fills a column up to 16 bytes.
      vz_x: The x of what the z axis becomes.
      vz_y: The y of what the z axis becomes.
      vz_z: The z of what the z axis becomes.
      pad2: It only fills a column up to 16 bytes.
      p_x: The shift along x.
      p_y: The shift along y.
      p_z: The shift along z.
      pad3: It only fills a column up to 16 bytes.
  ze_rtas_transform_float3x4_row_major_ext_t:
    fields:
      vx_x: The x of what the x axis becomes.
      vy_x: The x of what the y axis becomes.
      vz_x: The x of what the z axis becomes.
      p_x: The shift along x.
      vx_y: The y of what the x axis becomes.
      vy_y: The y of what the y axis becomes.
      vz_y: The y of what the z axis becomes.
      p_y: The shift along y.
      vx_z: The z of what the x axis becomes.
      vy_z: The z of what the y axis becomes.
      vz_z: The z of what the z axis becomes.
      p_z: The shift along z.
  ze_rtas_aabb_ext_t:
    fields:
      lower: The box's corner with the least coordinates.
      upper: The box's corner with the greatest coordinates.
  ze_rtas_triangle_indices_uint32_ext_t:
    fields:
      v0: The position of its first corner among the vertices.
      v1: The position of its second corner among the vertices.
      v2: The position of its third corner among the vertices.
  ze_rtas_quad_indices_uint32_ext_t:
    fields:
      v0: The position of its first corner among the vertices.
      v1: The position of its second corner among the vertices.
      v2: The position of its third corner among the vertices.
      v3: The position of its fourth corner among the vertices.
  ze_rtas_builder_triangles_geometry_info_ext_t:
    fields:
      geometryFlags: Whether a hit calls the any-hit shader.
      geometryMask: Eight bits. Only a ray whose own mask shares one can hit it.
      triangleFormat: How a triangle is stored, which can only be TRIANGLE_INDICES_UINT32.
      vertexFormat: How a vertex is stored, which can only be FLOAT3.
      triangleCount: How many triangles there are.
      vertexCount: How many vertices there are.
      triangleStride: {summary: From one triangle to the next., unit: bytes}
      vertexStride: {summary: From one vertex to the next., unit: bytes}
      pTriangleBuffer: The corners of each triangle, as positions among the vertices.
      pVertexBuffer: The vertices.
  ze_rtas_builder_quads_geometry_info_ext_t:
    fields:
      geometryFlags: Whether a hit calls the any-hit shader.
      geometryMask: Eight bits. Only a ray whose own mask shares one can hit it.
      quadFormat: How a quad is stored, which can only be QUAD_INDICES_UINT32.
      vertexFormat: How a vertex is stored, which can only be FLOAT3.
      quadCount: How many quads there are.
      vertexCount: How many vertices there are.
      quadStride: {summary: From one quad to the next., unit: bytes}
      vertexStride: {summary: From one vertex to the next., unit: bytes}
      pQuadBuffer: The corners of each quad, as positions among the vertices.
      pVertexBuffer: The vertices.
  ze_rtas_builder_procedural_geometry_info_ext_t:
    fields:
      geometryFlags: Whether a hit calls the any-hit shader.
      geometryMask: Eight bits. Only a ray whose own mask shares one can hit it.
      primCount: How many shapes it has.
  ze_rtas_builder_instance_geometry_info_ext_t:
    fields:
      instanceFlags: How this copy changes the culling and the opacity of its triangles.
      geometryMask: Eight bits. Only a ray whose own mask shares one can hit it.
      transformFormat: How the transform is stored.
      instanceUserID: A number of your own, which shaders can read.
      pTransform: The matrix that places it in the world.
      pBounds: The box around it, before it is placed.
      pAccelerationStructure: The built structure of which it is a copy.
  ze_rtas_builder_build_op_ext_desc_t:
    fields:
      rtasFormat: The layout to build, as the device's properties give it.
      buildQuality: Whether a quick build or quick rays matter more.
      buildFlags: Further wishes for the structure.

enums:
  ze_device_raytracing_ext_flags_t:
    members:
      ZE_DEVICE_RAYTRACING_EXT_FLAG_RAYQUERY: A kernel can cast a ray, and get the hit back.
  ze_raytracing_mem_alloc_ext_flags_t:
    members:
      ZE_RAYTRACING_MEM_ALLOC_EXT_FLAG_TBD: A placeholder, with no effect.
  ze_rtas_device_ext_flags_t:
    members:
      ZE_RTAS_DEVICE_EXT_FLAG_RESERVED: A placeholder, with no effect.
  ze_rtas_builder_ext_flags_t:
    members:
      ZE_RTAS_BUILDER_EXT_FLAG_RESERVED: A placeholder, with no effect.
  ze_rtas_parallel_operation_ext_flags_t:
    members:
      ZE_RTAS_PARALLEL_OPERATION_EXT_FLAG_RESERVED: A placeholder, with no effect.
  ze_rtas_builder_geometry_ext_flags_t:
    members:
      ZE_RTAS_BUILDER_GEOMETRY_EXT_FLAG_NON_OPAQUE: Each hit calls the any-hit shader.
  ze_rtas_builder_instance_ext_flags_t:
    members:
      ZE_RTAS_BUILDER_INSTANCE_EXT_FLAG_TRIANGLE_CULL_DISABLE: Rays hit triangles from either side.
      ZE_RTAS_BUILDER_INSTANCE_EXT_FLAG_TRIANGLE_FRONT_COUNTERCLOCKWISE: The front of a triangle is its other side.
      ZE_RTAS_BUILDER_INSTANCE_EXT_FLAG_TRIANGLE_FORCE_OPAQUE: All of it is opaque, unless the ray says otherwise.
      ZE_RTAS_BUILDER_INSTANCE_EXT_FLAG_TRIANGLE_FORCE_NON_OPAQUE: None of it is opaque, unless the ray says otherwise.
  ze_rtas_builder_build_op_ext_flags_t:
    members:
      ZE_RTAS_BUILDER_BUILD_OP_EXT_FLAG_COMPACT: Take less memory.
      ZE_RTAS_BUILDER_BUILD_OP_EXT_FLAG_NO_DUPLICATE_ANYHIT_INVOCATION: A ray calls the any-hit shader at most once for each shape.
  ze_rtas_builder_build_quality_hint_ext_t:
    members:
      ZE_RTAS_BUILDER_BUILD_QUALITY_HINT_EXT_LOW: The quickest build.
      ZE_RTAS_BUILDER_BUILD_QUALITY_HINT_EXT_HIGH: The quickest rays.
  ze_rtas_builder_geometry_type_ext_t:
    members:
      ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXT_PROCEDURAL: Shapes that a shader intersects itself.
      ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXT_INSTANCE: A placed copy of another structure.
  ze_rtas_builder_input_data_format_ext_t:
    members:
      ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXT_FLOAT3: A point of three floats.
      ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXT_FLOAT3X4_COLUMN_MAJOR: A transform, column by column.
      ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXT_FLOAT3X4_ALIGNED_COLUMN_MAJOR: The same, with each column padded to 16 bytes.
      ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXT_FLOAT3X4_ROW_MAJOR: A transform, row by row.
      ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXT_AABB: A box along the axes, by two corners.
  ze_rtas_format_ext_t:
    members:
      ZE_RTAS_FORMAT_EXT_INVALID: The device has no format, and so traces no rays.
      ZE_RTAS_FORMAT_EXT_MAX: The largest number that a format can have.
