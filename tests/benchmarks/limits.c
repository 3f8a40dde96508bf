/* What the hardware allows a product: loops of nothing but its instruction, and of reading its weights. */
#include <omp.h>
#include <stdint.h>

#define VECTORS(op) \
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13\n" op " %%zmm14, %%zmm15, %%zmm\\n\n.endr\n"
#define CLEAR ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\nvpxor %%xmm\\n, %%xmm\\n, %%xmm\\n\n.endr\n"
#define TILES(op) ".irp n,0,1,2,3\n" op " %%tmm4, %%tmm5, %%tmm\\n\n.endr\n"

static const struct { uint8_t palette, unused[15]; uint16_t bytes[16]; uint8_t rows[16]; } tiles = {
    1, {0}, {64, 64, 64, 64, 64, 64}, {16, 16, 16, 16, 16, 16}};

/* Each shares `products` multiplications among its threads, a piece at a time. One turn makes `each` of them. */
#define PIECES 16
#define LOOP(name, each, before, turn, after) \
    void name(long products, int threads) { \
        int pieces = threads > 1 ? PIECES * threads : 1; \
        _Pragma("omp parallel for schedule(dynamic) num_threads(threads) if(threads > 1)") \
        for (int piece = 0; piece < pieces; piece++) { \
            long turns = products / (each) / pieces + 1; \
            __asm__ volatile(before "1:\n" turn "dec %0\njnz 1b\n" after : "+r"(turns) : "m"(tiles) : "cc", \
                "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", \
                "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"); \
        } \
    }

/* They are named after the CPU's flags. */
LOOP(avx512f, 14 * 16, CLEAR, VECTORS("vfmadd231ps"), "vzeroupper")
LOOP(avx512_bf16, 14 * 32, CLEAR, VECTORS("vdpbf16ps"), "vzeroupper")
LOOP(avx512_vnni, 14 * 64, CLEAR, VECTORS("vpdpbusd"), "vzeroupper")
LOOP(amx_bf16, 4 * 16 * 16 * 32, "ldtilecfg %1\n", TILES("tdpbf16ps"), "tilerelease")
LOOP(amx_int8, 4 * 16 * 16 * 64, "ldtilecfg %1\n", TILES("tdpbusd"), "tilerelease")

/* One load brings in a whole cache line. */
long reading(const long *memory, long nbytes, int threads) {
    long seen = 0;
#pragma omp parallel for num_threads(threads) if(threads > 1) reduction(| : seen)
    for (long at = 0; at < nbytes / 8; at += 8) seen |= memory[at];
    return seen;
}
