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
      dnnl_alg_kind_undef: None is chosen.
      dnnl_convolution_direct: A convolution by its definition.
      dnnl_convolution_winograd: A convolution with fewer multiplications, and a little less precision.
      dnnl_convolution_auto: A convolution in whichever way oneDNN expects to be faster.
      dnnl_deconvolution_direct: A transposed convolution by its definition.
      dnnl_deconvolution_winograd: A transposed convolution with fewer multiplications.
      dnnl_eltwise_square: x * x.
      dnnl_eltwise_log: The natural logarithm of x.
      dnnl_eltwise_relu_use_dst_for_bwd: Like ELTWISE_RELU, but its gradient is computed from the result.
      dnnl_eltwise_tanh_use_dst_for_bwd: Like ELTWISE_TANH, but its gradient is computed from the result.
      dnnl_eltwise_elu_use_dst_for_bwd: Like ELTWISE_ELU, but its gradient is computed from the result.
      dnnl_eltwise_sqrt_use_dst_for_bwd: Like ELTWISE_SQRT, but its gradient is computed from the result.
      dnnl_eltwise_logistic_use_dst_for_bwd: Like ELTWISE_LOGISTIC, but its gradient is computed from the result.
      dnnl_eltwise_exp_use_dst_for_bwd: Like ELTWISE_EXP, but its gradient is computed from the result.
      dnnl_eltwise_clip_v2_use_dst_for_bwd: Like ELTWISE_CLIP_V2, but its gradient is computed from the result.
      dnnl_pooling_max: The largest in each window.
      dnnl_pooling_avg_include_padding: The mean of each window, with padding as zeros.
      dnnl_pooling_avg_exclude_padding: The mean of each window's real items.
      dnnl_lrn_across_channels: Divides each item by a norm over the neighbouring channels.
      dnnl_lrn_within_channel: Divides each item by a norm over its neighbours in one channel.
      dnnl_vanilla_rnn: A recurrent cell without gates.
      dnnl_vanilla_lstm: A recurrent cell with long short-term memory.
      dnnl_vanilla_gru: A gated recurrent unit.
      dnnl_lbr_gru: A gated recurrent unit that applies its weights before its reset gate.
      dnnl_vanilla_augru: A gated recurrent unit whose update gate is scaled by an attention.
      dnnl_lbr_augru: Like VANILLA_AUGRU, but it applies its weights before its reset gate.
      dnnl_binary_select: The first or the second input, as a third says for each item.
      dnnl_resampling_nearest: Resizes by taking the nearest item.
      dnnl_resampling_linear: Resizes by blending the nearest items.
      dnnl_reduction_mul: The product of the items.
      dnnl_reduction_norm_lp_max: max(sum(abs(x) ** p), eps) ** (1 / p).
      dnnl_reduction_norm_lp_sum: "(sum(abs(x) ** p) + eps) ** (1 / p)."
      dnnl_reduction_norm_lp_power_p_max: max(sum(abs(x) ** p), eps).
      dnnl_reduction_norm_lp_power_p_sum: sum(abs(x) ** p) + eps.
      dnnl_softmax_accurate: exp(x), divided by its sum along an axis.
      dnnl_softmax_log: The logarithm of SOFTMAX_ACCURATE.
