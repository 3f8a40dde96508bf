functions:
  dnnl_post_ops_len:
    result: How many steps were appended.
  dnnl_post_ops_append_eltwise:
    statuses: {errors: [dnnl_out_of_memory]}
  dnnl_post_ops_append_binary:
    statuses: {errors: [dnnl_out_of_memory]}
  dnnl_memory_desc_create_with_strides:
    statuses: {errors: [dnnl_out_of_memory]}
  dnnl_memory_desc_get_size:
    result: {summary: The memory that such an array takes., unit: bytes}

enums:
  dnnl_alg_kind_t:
    members:
      dnnl_eltwise_relu: x if that is positive, and else alpha * x. With an alpha of 0 a NaN becomes 0.
      dnnl_eltwise_elu: x if that is positive, and else alpha * (exp(x) - 1).
      dnnl_eltwise_linear: alpha * x + beta.
      dnnl_eltwise_soft_relu: log(1 + exp(alpha * x)) / alpha.
      dnnl_eltwise_hardsigmoid: alpha * x + beta, held between 0 and 1.
      dnnl_eltwise_logistic: "1 / (1 + exp(-x))."
      dnnl_eltwise_exp: exp(x). A NaN becomes infinity.
      dnnl_eltwise_gelu_tanh: Nearly GELU_ERF, by way of tanh.
      dnnl_eltwise_swish: x / (1 + exp(-alpha * x)).
      dnnl_eltwise_clip: x, held between alpha and beta. A NaN becomes alpha.
      dnnl_eltwise_clip_v2: Like CLIP. They differ only in their gradients.
      dnnl_eltwise_pow: alpha * x ** beta.
      dnnl_eltwise_gelu_erf: x * (1 + erf(x / sqrt(2))) / 2.
      dnnl_eltwise_round: The nearest whole number, and the even one on a tie.
      dnnl_eltwise_mish: x * tanh(log(1 + exp(x))).
      dnnl_eltwise_hardswish: x times its HARDSIGMOID.
      dnnl_binary_max: The greater of the two. For a NaN it is the operand.
      dnnl_binary_min: The lesser of the two. For a NaN it is the operand.
      dnnl_binary_div: x over the operand.
      dnnl_binary_sub: x less the operand.
      dnnl_binary_ge: "1 if x >= the operand, and else 0."
      dnnl_binary_gt: "1 if x > the operand, and else 0."
      dnnl_binary_le: "1 if x <= the operand, and else 0."
      dnnl_binary_lt: "1 if x < the operand, and else 0."
      dnnl_binary_eq: "1 if x == the operand, and else 0."
      dnnl_binary_ne: "1 if x != the operand, and else 0."
