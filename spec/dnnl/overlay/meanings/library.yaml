functions:
  dnnl_set_max_cpu_isa:
    requires: Nothing has asked about the CPU, or generated code, yet.
    params:
      isa: The newest instructions that it may use.
    statuses: {errors: [dnnl_unimplemented]}

structs:
  dnnl_version_t:
    fields:
      major: The first number of a release such as 3.7.2.
      minor: The second number of a release such as 3.7.2.
      patch: The third number of a release such as 3.7.2.
      hash: The commit that it was built from, or "N/A".
      cpu_runtime: How it runs threads, as one of the DNNL_RUNTIME constants of C.
      gpu_runtime: How it reaches GPUs, as one of the DNNL_RUNTIME constants of C.

enums:
  dnnl_status_t:
    members:
      dnnl_out_of_memory: The host has run out of memory.
      dnnl_invalid_arguments: oneDNN refuses one of the values.
      dnnl_unimplemented: It has no code for those types and sizes on this CPU.
      dnnl_last_impl_reached: There is no further implementation to try.
      dnnl_runtime_error: It failed while generating code or running it.
      dnnl_not_required: What was asked for is not needed here.
      dnnl_invalid_graph: A graph of operations is not valid. Only oneDNN's graph API says this.
      dnnl_invalid_graph_op: An operation lacks what its kind needs. Only oneDNN's graph API says this.
      dnnl_invalid_shape: The tensors' shapes don't go together. Only oneDNN's graph API says this.
      dnnl_invalid_data_type: The tensors' types don't go together. Only oneDNN's graph API says this.
  dnnl_data_type_t:
    members:
      dnnl_data_type_undef: No type.
      dnnl_f16: A 16-bit float.
      dnnl_bf16: The upper half of a 32-bit float, as in ml_dtypes.bfloat16.
      dnnl_f32: A 32-bit float.
      dnnl_s32: A signed integer of 32 bits.
      dnnl_s8: A signed integer of 8 bits.
      dnnl_u8: An unsigned integer of 8 bits.
      dnnl_f64: A 64-bit float.
      dnnl_f8_e5m2: A float with 5 bits of exponent and 2 of mantissa.
      dnnl_f8_e4m3: A float with 4 bits of exponent and 3 of mantissa.
      dnnl_s4: A signed integer of 4 bits.
      dnnl_u4: An unsigned integer of 4 bits.
      dnnl_e8m0: A power of two in 8 bits.
      dnnl_f4_e2m1: A float with 2 bits of exponent and 1 of mantissa.
      dnnl_f4_e3m0: A float with 3 bits of exponent and 0 of mantissa.
      dnnl_s64: A signed integer of 64 bits.
      dnnl_data_type_max: Only a bound on the others.
  dnnl_cpu_isa_t:
    members:
      dnnl_cpu_isa_default: All that the CPU has.
      dnnl_cpu_isa_avx2_vnni: AVX2 with products of 8-bit integers.
      dnnl_cpu_isa_avx2_vnni_2: The same, for any signs, and with 16-bit conversions.
      dnnl_cpu_isa_avx512_core: AVX-512, as from Skylake on.
      dnnl_cpu_isa_avx512_core_vnni: The same, with products of 8-bit integers.
      dnnl_cpu_isa_avx512_core_bf16: The same, with products of bfloat16.
      dnnl_cpu_isa_avx10_1_512: Another name of AVX512_CORE_FP16.
      dnnl_cpu_isa_avx512_core_fp16: The same, with arithmetic in float16.
      dnnl_cpu_isa_avx10_1_512_amx: Another name of AVX512_CORE_AMX.
      dnnl_cpu_isa_avx512_core_amx: The same, with matrix tiles for bfloat16 and 8-bit integers.
      dnnl_cpu_isa_avx10_1_512_amx_fp16: Another name of AVX512_CORE_AMX_FP16.
      dnnl_cpu_isa_avx512_core_amx_fp16: The same, with tiles for float16.
