functions:
  dnnl_transform_create:
    statuses: {errors: [dnnl_unimplemented]}
  dnnl_transform_generate:
    statuses: {errors: [dnnl_unimplemented]}
