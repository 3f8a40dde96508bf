topic:
  title: BRGEMM
  summary: C is the sum of A[i] times B[i] over a batch. Describe a kernel, finalize it, generate it, and then execute it as often as needed, from any thread.

handles:
  dnnl_brgemm_t:
    summary: One batch-reduce matrix multiplication of fixed sizes and types.
    create: dnnl_brgemm_create
    destroy: dnnl_brgemm_destroy
    states:
      described: "is only described: finalize() must be called first"
      failed: "is of no use, since finalize() failed"
      finalized: "can't be changed, since finalize() was called already, and generate() must be called first to execute it"
      generated: "can't be changed, since finalize() was called already"
functions:
  dnnl_brgemm_create:
    summary: Describe a kernel. Matrices lie row by row.
    guards: ["brgemm.check_new(M, N, K, batch_size, lda, ldb, ldc, a_dt, b_dt, c_dt)"]
    after: ["brgemm.note_new(brgemm, M, N, K, batch_size, lda, ldb, ldc, a_dt, b_dt, c_dt)"]
    params:
      M: {summary: The rows of A and of C.}
      N: {summary: The columns of B and of C.}
      K: {summary: "The columns of A, and the rows of B."}
      batch_size: {summary: How many pairs of A and B are summed.}
      lda: {summary: The elements from one row of A to the next.}
      ldb: {summary: "The same for B. For a packed B, the out_ld that it was packed with."}
      ldc: {summary: The same for C.}
      a_dt: {summary: The type of A's elements.}
      b_dt: {summary: The type of B's elements.}
      c_dt: {summary: "S32 for integers, and else F32."}
  dnnl_brgemm_destroy: Destroy a kernel.
  dnnl_brgemm_set_add_C:
    summary: Say whether the sum is added to what C holds.
    params:
      add_C: {as: bool, summary: By default C is overwritten.}
  dnnl_brgemm_set_post_ops:
    summary: Say what execute_postops does to the sum on its way to D.
    guards: ["brgemm.check_post_ops(brgemm, ldd, d_dt, post_ops)"]
    after: ["brgemm.note_post_ops(brgemm, ldd, d_dt, post_ops)"]
    params:
      ldd: {summary: The elements from one row of D to the next.}
      d_dt: {summary: The type of D's elements. An integer is rounded to nearest and saturates.}
      post_ops:
        convert: brgemm.post_ops(post_ops)
        python: dnnl_post_ops_t | None
        default: None
        positional: true
        summary: The steps after the scales of A and B. They are copied.
  dnnl_brgemm_set_A_scales:
    summary: Say that the sum is multiplied by a scale for A.
    guards: [brgemm.check_mask(a_scale_mask)]
    after: ["brgemm.note_scales(brgemm, 0, a_scale_mask)"]
    params:
      a_scale_mask: &single {default: 0, positional: true, summary: "0, for one scale."}
  dnnl_brgemm_set_B_scales:
    summary: Say that the sum is multiplied by scales for B.
    guards: ["brgemm.check_mask(b_scale_mask, 2)"]
    after: ["brgemm.note_scales(brgemm, 1, b_scale_mask)"]
    params:
      b_scale_mask: {default: 0, positional: true, summary: "0 for one scale, or 2 for one for each column."}
  dnnl_brgemm_set_D_scales:
    summary: Say that the result is divided by a scale for D, after the post-ops.
    guards: [brgemm.check_mask(d_scale_mask)]
    after: ["brgemm.note_scales(brgemm, 2, d_scale_mask)"]
    params: {d_scale_mask: *single}
  dnnl_brgemm_finalize:
    summary: End the description. Types that this CPU lacks, or would get wrong, raise NotAvailableError.
    after: [brgemm.require_right(brgemm)]
    params:
      brgemm: {handle: {fails: failed, enters: finalized}}
  dnnl_brgemm_get_B_pack_type:
    summary: Tell whether B must be packed. PACK32 interleaves as many rows as fill 32 bits.
    returns: dnnl_status_t
    signatures:
      "3.6":
        params:
          brgemm: {type: const_dnnl_brgemm_t, handle: {needs: [finalized, generated]}}
          pack_type: &answer {type: dnnl_pack_type_t*, dir: out, summary: NO_TRANS for a plain B.}
      "3.8":
        params:
          brgemm: {type: const_dnnl_brgemm_t, role: virtual, handle: {needs: [finalized, generated]}}
          pack_type: *answer
          a_dt: {type: dnnl_data_type_t, hidden: true, fallback: brgemm.a_type(brgemm)}
          b_dt: {type: dnnl_data_type_t, hidden: true, fallback: brgemm.b_type(brgemm)}
  dnnl_brgemm_get_scratchpad_size:
    summary: Tell how many bytes of scratchpad each thread is given.
    params:
      brgemm: &finalized {handle: {needs: [finalized, generated]}}
      size: {dir: out}
  dnnl_brgemm_is_execute_postops_valid:
    summary: Tell whether execute_postops has anything to apply.
    since: "3.7"
    params:
      brgemm: *finalized
      valid: {dir: out, as: bool*}
  dnnl_brgemm_set_hw_context:
    summary: Set this thread's AMX tiles up for the kernel. Each execution does so itself.
    params: {brgemm: *finalized}
  dnnl_brgemm_release_hw_context:
    summary: Give this thread's AMX tiles back, which makes switching threads cheaper.
    member_of: dnnl_brgemm_t
  dnnl_brgemm_generate:
    summary: Compile the kernel.
    after: [brgemm.note_layout(brgemm)]
    params:
      brgemm: {handle: {lock: true, enters: generated, needs: [finalized, generated]}}
  dnnl_brgemm_execute:
    summary: Compute C, without scales or post-ops.
    before: [dnnl_brgemm_set_hw_context]
    guards: ["execution.check_apart(A_B_offsets, C_ptr)"]
    params:
      A_ptr: {name: a, python: Buffer, summary: &a The memory that holds every A of the batch., convert: "execution.a(brgemm, A_ptr)"}
      B_ptr: {name: b, convert: "execution.b(brgemm, B_ptr)", python: Buffer, summary: &b "The same for B, packed if get_b_pack_type says so."}
      A_B_offsets:
        name: byte_offsets
        convert: execution.offsets(brgemm, A_B_offsets, A_ptr, B_ptr)
        python: Iterable[Sequence[int]]
        summary: &offsets For each item of the batch, where its A and its B start, in bytes.
      C_ptr: {name: c, convert: "execution.c(brgemm, C_ptr)", python: Buffer, summary: The sums.}
      scratchpad_ptr: &scratchpad {convert: execution.scratchpad(brgemm)}
      brgemm: {handle: {needs: generated}}
    forms:
      bind:
        summary: Check the arguments of execute once, and get a function that only executes.
        <<: &bound
          bound: true
          result: {summary: "It keeps the arrays alive, and reads whatever they hold when it is called."}
          params:
            scratchpad_ptr: {convert: execution.own_scratchpad(brgemm)}
  dnnl_brgemm_execute_postops:
    summary: "Compute D: the sum with its scales and post-ops, converted."
    before: [dnnl_brgemm_set_hw_context]
    guards: ["execution.check_postops(brgemm, A_B_offsets, C_ptr, D_ptr, attr_params)"]
    params:
      A: {python: Buffer, summary: *a, convert: "execution.a(brgemm, A)"}
      B: {convert: "execution.b(brgemm, B)", python: Buffer, summary: *b}
      A_B_offsets:
        name: byte_offsets
        convert: execution.offsets(brgemm, A_B_offsets, A, B)
        python: Iterable[Sequence[int]]
        summary: *offsets
      C_ptr: {name: c, convert: "execution.c(brgemm, C_ptr)", python: Buffer, summary: Earlier sums to add if set_add_c said so. It may be d itself.}
      D_ptr: {name: d, convert: "execution.d(brgemm, D_ptr)", python: Buffer, summary: The result.}
      scratchpad_ptr: *scratchpad
      attr_params:
        convert: execution.params(brgemm, attr_params)
        python: dnnl_ukernel_attr_params_t | None
        default: None
        positional: true
        summary: The scales and the binary operands that the kernel was told of.
      brgemm: {handle: {needs: generated}}
    forms:
      bind_postops:
        summary: The same for execute_postops.
        <<: *bound
