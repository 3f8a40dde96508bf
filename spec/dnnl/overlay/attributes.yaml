topic:
  title: Scales and post-ops
  summary: A kernel is told which scales and steps there are. Their values come with each execution.

handles:
  dnnl_ukernel_attr_params_t:
    summary: The scales and binary operands of an execution. It keeps them alive, and copies nothing.
    create: dnnl_ukernel_attr_params_create
    destroy: dnnl_ukernel_attr_params_destroy
  dnnl_post_ops_t:
    summary: The steps that follow a sum, in order.
    create: dnnl_post_ops_create
    destroy: dnnl_post_ops_destroy
  dnnl_memory_desc_t:
    summary: The shape and the type of an array.
    create: dnnl_memory_desc_create_with_strides
    destroy: dnnl_memory_desc_destroy

functions:
  dnnl_ukernel_attr_params_create: Create an empty set.
  dnnl_ukernel_attr_params_destroy: Destroy a set, and let go of its arrays.
  dnnl_ukernel_attr_params_set_post_ops_args:
    summary: Give the operands of the binary post-ops.
    after: ["attributes.note(attr_params, 3, post_ops_args)"]
    params:
      post_ops_args: {convert: attributes.operands(post_ops_args), python: "Iterable[Buffer]", summary: "One array for each binary step, in order. Eltwise steps take none."}
  dnnl_ukernel_attr_params_set_A_scales:
    summary: Give A's scale.
    after: ["attributes.note(attr_params, 0, a_scales)"]
    params:
      a_scales: {convert: attributes.a_scales(a_scales), python: Buffer, summary: One float32.}
  dnnl_ukernel_attr_params_set_B_scales:
    summary: Give B's scales.
    after: ["attributes.note(attr_params, 1, b_scales)"]
    params:
      b_scales: {convert: attributes.b_scales(b_scales), python: Buffer, summary: "One float32, or with mask 2 one for each column."}
  dnnl_ukernel_attr_params_set_D_scales:
    summary: Give D's scale.
    after: ["attributes.note(attr_params, 2, d_scales)"]
    params:
      d_scales: {convert: attributes.d_scales(d_scales), python: Buffer, summary: "One float32, which divides."}
  dnnl_post_ops_create:
    summary: Create an empty list of steps.
    after: [attributes.note_post_ops(post_ops)]
  dnnl_post_ops_destroy: Destroy a list of steps.
  dnnl_post_ops_len:
    summary: Tell how many steps there are.
    name: length
  dnnl_post_ops_append_eltwise:
    summary: Add a function of each element, such as ReLU.
    guards: [attributes.check_known(post_ops)]
    after: [attributes.note_step(post_ops)]
    params:
      alg_kind: {summary: One of the ELTWISE kinds.}
      alpha: {default: 0, positional: true, summary: "The function's first parameter, such as ReLU's slope below zero."}
      beta: {default: 0, positional: true, summary: Its second.}
  dnnl_post_ops_append_binary:
    summary: Add an operation with another array, such as a bias.
    guards: ["attributes.check_known(post_ops, src1_desc)"]
    after: ["attributes.note_step(post_ops, src1_desc)"]
    params:
      alg_kind: {summary: One of the BINARY kinds.}
      src1_desc: {summary: "The other array: (1, 1), (1, N) or (M, N)."}
  dnnl_memory_desc_create_with_strides:
    summary: Describe an array.
    guards: ["attributes.check_dims(dims, data_type, strides)"]
    after: ["attributes.note_desc(memory_desc, dims, data_type, strides)"]
    params:
      dims: {as: const dnnl_dim_t*, len: ndims, summary: Its shape.}
      data_type: {summary: The type of its elements.}
      strides: {as: const dnnl_dim_t*, len: ndims, optional: true, positional: true, unit: elements, summary: The step along each axis. By default it is dense.}
  dnnl_memory_desc_destroy: Destroy a description.
  dnnl_memory_desc_get_size: Tell the array's size in bytes.

enums:
  dnnl_alg_kind_t: The algorithms. Post-ops take the ELTWISE and the BINARY ones.
