/* Lets single functions use wider vectors than the rest of the build. On x86 oneDNN has no kernel
 * without AVX2, so matmul reaches these functions only on a CPU that has it. */

#pragma once

/* A sanitizer would take half a minute over the unrolled kernels. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED 1
#else
#define IS_SANITIZED 0
#endif

/* At -O2, GCC does not vectorize a loop whose length it doesn't know. */
#if defined(__GNUC__) && !defined(__clang__) && !IS_SANITIZED
#pragma GCC optimize("O3")
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define IS_X86 1
#include <immintrin.h>
#define PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define IS_X86 0
#define PREFETCH(address) (void)(address)
#endif

#if IS_X86 && (defined(__GNUC__) || defined(__clang__))
#define WITH_AVX2 __attribute__((target("avx2,f16c,fma")))
#define WITH_AVX512 __attribute__((target("avx2,f16c,fma,avx512f,avx512bw,avx512vl")))
#else
#define WITH_AVX2
#define WITH_AVX512
#endif

/* Such a function takes on its caller's vectors, and its caller's constants. */
#if IS_SANITIZED
#define INLINED static inline
#elif defined(__GNUC__) || defined(__clang__)
#define INLINED static inline __attribute__((always_inline))
#else
#define INLINED static __forceinline
#endif
