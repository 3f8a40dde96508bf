functions:
  dnnl_brgemm_finalize:
    statuses: {errors: [dnnl_unimplemented]}
  dnnl_brgemm_get_scratchpad_size:
    result: {summary: The working memory that one execution needs., unit: bytes}
  dnnl_brgemm_is_execute_postops_valid:
    result: True if there is something to apply, so that execute_postops() may be called.
  dnnl_brgemm_generate:
    statuses: {errors: [dnnl_unimplemented]}
