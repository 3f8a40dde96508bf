format: 3
name: dnnl
title: oneDNN
version: "3.12.1"
summary: Small matrix kernels that are compiled for the CPU at hand. Start from Brgemm.
origin:
  importer: c-header
  source: oneDNN's header dnnl_ukernel.h (Apache-2.0)
  releases: >-
    Install Debian's libdnnl-dev, or build and install a release of https://github.com/uxlfoundation/oneDNN.
    Its source alone lacks dnnl_config.h and dnnl_version.h, which the build writes.
  pages:
    - {name: dnnl_brgemm*, url: "https://uxlfoundation.github.io/oneDNN/group_dnnl_api_ukernel_brgemm.html"}
    - {name: dnnl_transform*, url: "https://uxlfoundation.github.io/oneDNN/group_dnnl_api_ukernel_transform.html"}
    - {name: dnnl_ukernel_*|dnnl_pack_type_t, url: "https://uxlfoundation.github.io/oneDNN/group_dnnl_api_ukernel.html"}
    - {name: dnnl_post_ops_*, url: "https://uxlfoundation.github.io/oneDNN/group_dnnl_api_attributes.html"}
    - {name: dnnl_memory_desc_*, url: "https://uxlfoundation.github.io/oneDNN/group_dnnl_api_memory.html"}
    - {name: dnnl_version*|*_cpu_isa*, url: "https://uxlfoundation.github.io/oneDNN/group_dnnl_api_service.html"}
    - {url: "https://uxlfoundation.github.io/oneDNN/search.html?q={name}"}
  symbols:
    - dnnl_brgemm_*
    - dnnl_transform_*
    - dnnl_ukernel_*
    - dnnl_version
    - dnnl_get_effective_cpu_isa
    - dnnl_set_max_cpu_isa
    - dnnl_post_ops_create
    - dnnl_post_ops_destroy
    - dnnl_post_ops_len
    - dnnl_post_ops_append_eltwise
    - dnnl_post_ops_append_binary
    - dnnl_memory_desc_create_with_strides
    - dnnl_memory_desc_destroy
    - dnnl_memory_desc_get_size
    - DNNL_MAX_NDIMS
    - DNNL_VERSION_M*
    - DNNL_VERSION_PATCH

library:
  linux: [libdnnl.so.3, libdnnl.so.3.6, libdnnl.so]
  macos: [libdnnl.3.dylib, libdnnl.dylib]
  windows: [dnnl.dll]
  probe:
    dnnl_ukernel_attr_params_create: it is older than 3.6, or was built without ukernels
  version: library.version
  install:
    linux-x86_64: >-
      Install Debian 13's libdnnl3.6, or build oneDNN 3.6 or later with
      -DONEDNN_EXPERIMENTAL_UKERNEL=ON. The builds on PyPI and conda-forge have no ukernels.
    other: >-
      The ukernels need a build of oneDNN with -DONEDNN_EXPERIMENTAL_UKERNEL=ON, and we know of no
      package with them for this kind of machine. compute.matmul works without them, on NumPy.

headers:
  include: [oneapi/dnnl/dnnl_ukernel.h]
  # Empty, as the headers of a build with ukernels define it.
  define: {DNNL_EXPERIMENTAL_UKERNEL: ""}

naming: {prefix: dnnl}
status:
  type: dnnl_status_t
  enum: dnnl_status_t
  success: dnnl_success
  common: [dnnl_invalid_arguments]
  unsupported: [dnnl_unimplemented]
hooks: kernelbind.hooks.dnnl

conventions:
  - {function: "*_create*", param: "*", type: "dnnl_*_t[*]", set: {dir: out}}
  - {function: dnnl_brgemm_*|dnnl_transform_*|dnnl_ukernel_*, set: {since: "3.6"}}
  - function: dnnl_brgemm_set_[aABDp]*|dnnl_brgemm_finalize
    param: brgemm
    set: {handle: {lock: true, needs: described}}
  - {function: dnnl_post_ops_append_*, param: post_ops, set: {handle: {lock: true}}}
  - {function: dnnl_ukernel_attr_params_set_*, param: attr_params, set: {handle: {lock: true}}}

refusals:
  attributes.check_dims: {ValueError: "There are no axes or too many, or a length or a stride is not positive."}
  brgemm.check_mask: {ValueError: oneDNN has no such mask for this operand.}
  brgemm.check_new: {ValueError: "A size is not positive, a leading dimension is too small, or c_dt is not what the types sum to."}
  brgemm.check_post_ops:
    ValueError: ldd is too small, or oneDNN would misread an operand of that shape.
    NotAvailableError: Without AVX-512, oneDNN would write past a narrow D.
  brgemm.require_right: {NotAvailableError: oneDNN gives wrong sums for these types on this CPU.}
  execution.c: {ValueError: c is too small.}
  execution.check_apart: {ValueError: The result overlaps a or b.}
  execution.check_postops: {ValueError: "The result overlaps an input, or there is nothing to apply."}
  execution.d: {ValueError: d is too small.}
  execution.offsets: {ValueError: "The offsets are not one pair for each item, a tile passes its buffer's end, or b's padding is not zero."}
  execution.params: {ValueError: "A scale or an operand is missing, or has another size than the kernel was told."}
  transforms.check_new: {ValueError: "A size is not positive, the two types differ, or out_ld is none of 16, 32, 48 and 64."}
  transforms.source: {ValueError: source is too small.}
  transforms.target: {ValueError: target is too small.}
