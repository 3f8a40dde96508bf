/* A *pass* multiplies a few rows of x by a few vectors' worth of columns, and keeps its sums in
 * registers. The weights are widened as they are read, and later ones are fetched meanwhile. */
#include "vectors.h"

#include "avx2_kernels.h"
#include <string.h>

#if IS_X86
enum { LANES = 8, MOST_SUMS = 12, SUM_SIZE = 4, QUAD = 4, STREAMS = 4, PREFETCH_BYTES = 2048 };

/* Without this GCC reorders the additions, and runs out of registers. */
#ifdef __GNUC__
#define KEEP_IN_REGISTER(vector) __asm__("" : "+x"(vector))
#else
#define KEEP_IN_REGISTER(vector) (void)0
#endif

typedef struct {
    const char *a, *tile;
    char *sums;
    size_t a_stride, tile_columns, sums_stride, depth, columns;
    bool accumulates, is_only;
    uintptr_t ahead; /* What to fetch next, and how far to go on for each vector of weights. */
    size_t ahead_step;
} Pass;

/* `rows` and `vectors` are constants at each use, here and below, so their loops are unrolled. */
WITH_AVX2 INLINED void store_sums(const Pass *pass, const __m256 *sums, size_t column, size_t rows,
                                  size_t vectors, bool are_integers) {
    __m256i lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < vectors; j++) {
            size_t first = column + LANES * j;
            if (first >= pass->columns)
                continue;
            float *target = (float *)(pass->sums + i * pass->sums_stride) + first;
            bool is_whole = first + LANES <= pass->columns;
            __m256i mask =
                _mm256_cmpgt_epi32(_mm256_set1_epi32((int)(pass->columns - first)), lanes);
            __m256 sum = sums[i * vectors + j];
            if (pass->accumulates) {
                __m256 old = is_whole ? _mm256_loadu_ps(target) : _mm256_maskload_ps(target, mask);
                __m256i added =
                    _mm256_add_epi32(_mm256_castps_si256(sum), _mm256_castps_si256(old));
                sum = are_integers ? _mm256_castsi256_ps(added) : _mm256_add_ps(sum, old);
            }
            if (is_whole)
                _mm256_storeu_ps(target, sum);
            else
                _mm256_maskstore_ps(target, mask, sum);
        }
}

/* Without VNNI oneDNN's sums of bytes saturate. Pairs of int16 multiply and add without loss. */
WITH_AVX2 INLINED void pass_of_bytes(const Pass *pass, size_t rows, size_t vectors) {
    for (size_t column = 0; column < pass->columns; column += LANES * vectors) {
        __m256 sums[MOST_SUMS];
        for (size_t i = 0; i < rows * vectors; i++)
            sums[i] = _mm256_setzero_ps();
        const char *words = pass->tile + QUAD * column;
        for (size_t k = 0; k < pass->depth; k += QUAD, words += QUAD * pass->tile_columns) {
            for (size_t j = 0; j < vectors; j += 2)
                PREFETCH((uintptr_t)words + PREFETCH_BYTES + 32 * j);
            for (size_t odd = 0; odd < 2; odd++) {
                __m256i weights[4];
                for (size_t j = 0; j < vectors; j++) {
                    __m256i bytes = _mm256_loadu_si256((const __m256i *)words + j);
                    weights[j] = _mm256_srai_epi16(odd ? bytes : _mm256_slli_epi16(bytes, 8), 8);
                }
                for (size_t i = 0; i < rows; i++) {
                    const int *pairs = (const int *)(pass->a + i * pass->a_stride);
                    __m256i pair = _mm256_set1_epi32(pairs[k / 2 + odd]);
                    for (size_t j = 0; j < vectors; j++) {
                        __m256 *sum = &sums[i * vectors + j];
                        __m256i products = _mm256_madd_epi16(pair, weights[j]);
                        *sum = _mm256_castsi256_ps(
                            _mm256_add_epi32(_mm256_castps_si256(*sum), products));
                        KEEP_IN_REGISTER(*sum);
                    }
                }
            }
        }
        store_sums(pass, sums, column, rows, vectors, true);
    }
}

/* Returns eight weights of the row that has this `index` in its group. */
WITH_AVX2 INLINED __m256 load_weights(const char *group, size_t type, size_t index, size_t vector) {
    if (type == ITEM_F32)
        return _mm256_loadu_ps((const float *)group + LANES * vector);
    if (item_size(type) == 2) {
        __m128i halves = _mm_loadu_si128((const __m128i *)group + vector);
        __m256i shifted = _mm256_slli_epi32(_mm256_cvtepu16_epi32(halves), 16);
        return type == ITEM_F16 ? _mm256_cvtph_ps(halves) : _mm256_castsi256_ps(shifted);
    }
    __m256i words = _mm256_loadu_si256((const __m256i *)group + vector);
    words = _mm256_srai_epi32(_mm256_slli_epi32(words, (int)(24 - 8 * index)), 24);
    return _mm256_cvtepi32_ps(
        _mm256_add_epi32(words, _mm256_set1_epi32(type == ITEM_U8 ? 128 : 0)));
}

/* Adds the products of one group of the weights' rows, which starts at row `k`. */
WITH_AVX2 INLINED void add_group(__m256 *sums, const char *a, size_t a_stride, const char *weights,
                                 size_t k, size_t rows, size_t vectors, size_t type) {
    for (size_t index = 0; index < (item_size(type) == 1 ? QUAD : 1); index++) {
        __m256 row[4];
        for (size_t j = 0; j < vectors; j++)
            row[j] = load_weights(weights, type, index, j);
        for (size_t i = 0; i < rows; i++) {
            float item;
            memcpy(&item, a + i * a_stride + (k + index) * sizeof item, sizeof item);
            for (size_t j = 0; j < vectors; j++) {
                __m256 sum = _mm256_fmadd_ps(_mm256_set1_ps(item), row[j], sums[i * vectors + j]);
                KEEP_IN_REGISTER(sum);
                sums[i * vectors + j] = sum;
            }
        }
    }
}

/* oneDNN's kernel fetches nothing ahead, so with few rows it would mostly wait for the weights.
 * A pass that is the tile's only one reads it at several places at once, which memory serves
 * faster. Otherwise the passes share the fetching of the next tile. */
WITH_AVX2 INLINED void pass_of_floats(Pass *pass, size_t rows, size_t vectors, size_t type) {
    size_t size = item_size(type), group = size == 1 ? QUAD : 1, width = size * pass->tile_columns;
    size_t streams = pass->is_only && pass->depth % (STREAMS * group) == 0 ? STREAMS : 1;
    size_t length = pass->depth / streams, step = group * pass->ahead_step * vectors;
    uintptr_t ahead = pass->ahead;
    for (size_t column = 0; column < pass->columns; column += LANES * vectors) {
        __m256 sums[MOST_SUMS];
        for (size_t i = 0; i < rows * vectors; i++)
            sums[i] = _mm256_setzero_ps();
        const char *tile = pass->tile + group * size * column;
        if (streams > 1)
            for (size_t first = 0; first < length; first += group)
                for (size_t k = first; k < pass->depth; k += length)
                    add_group(sums, pass->a, pass->a_stride, tile + k * width, k, rows, vectors,
                              type);
        else
            for (size_t k = 0; k < length; k += group, ahead += step) {
                PREFETCH(ahead);
                add_group(sums, pass->a, pass->a_stride, tile + k * width, k, rows, vectors, type);
            }
        store_sums(pass, sums, column, rows, vectors, false);
    }
    pass->ahead = ahead;
}

/* Makes one pass over as many of `rows` as the registers hold, and returns how many those were. */
WITH_AVX2 INLINED size_t pass_over_floats(Pass *pass, size_t rows, size_t type) {
    /* A short last pass would be a slow one. */
    rows = rows == 7 || rows == 8 ? 4 : min_size(rows, 6);
    if (rows == 6)
        pass_of_floats(pass, 6, 2, type);
    else if (rows == 5)
        pass_of_floats(pass, 5, 2, type);
    else if (rows == 4)
        pass_of_floats(pass, 4, 2, type);
    else if (rows == 3)
        pass_of_floats(pass, 3, 2, type);
    else if (rows == 2)
        pass_of_floats(pass, 2, 4, type);
    else
        pass_of_floats(pass, 1, 4, type);
    return rows;
}

WITH_AVX2 static size_t pass_over_bytes(const Pass *pass, size_t rows) {
    rows = rows >= 4 ? 4 : min_size(rows, 2);
    if (rows == 4)
        pass_of_bytes(pass, 4, 2);
    else if (rows == 2)
        pass_of_bytes(pass, 2, 4);
    else
        pass_of_bytes(pass, 1, 4);
    return rows;
}

WITH_AVX2 static size_t make_pass(const TileJob *job, Pass *pass, size_t rows) {
    switch (job->a_type == ITEM_S16 ? ITEM_S16 : job->weights_type) {
    case ITEM_S16:
        return pass_over_bytes(pass, rows);
    case ITEM_F32:
        return pass_over_floats(pass, rows, ITEM_F32);
    case ITEM_BF16:
        return pass_over_floats(pass, rows, ITEM_BF16);
    case ITEM_F16:
        return pass_over_floats(pass, rows, ITEM_F16);
    case ITEM_S8:
        return pass_over_floats(pass, rows, ITEM_S8);
    default:
        return pass_over_floats(pass, rows, ITEM_U8);
    }
}

WITH_AVX2 void multiply_with_avx2(const TileJob *job, const char *a, const char *tile, char *sums,
                                  size_t rows, size_t depth, size_t columns, bool accumulates) {
    size_t size = item_size(job->weights_type), passes = (rows + 5) / 6;
    Pass pass = {.tile = tile, .depth = depth, .columns = columns};
    pass.a_stride = job->block_stride ? job->block_stride : (size_t)job->x_stride;
    pass.tile_columns = job->columns;
    pass.sums_stride = job->n * SUM_SIZE;
    pass.accumulates = accumulates;
    pass.is_only = rows <= 2;
    pass.ahead = (uintptr_t)tile + depth * job->columns * size;
    pass.ahead_step = (LANES * size + passes - 1) / passes;
    for (size_t done = 0; done < rows; done += make_pass(job, &pass, rows - done)) {
        pass.a = a + done * pass.a_stride;
        pass.sums = sums + done * pass.sums_stride;
    }
}
#else
/* Python asks for these kernels only on x86. */
void multiply_with_avx2(const TileJob *job, const char *a, const char *tile, char *sums,
                        size_t rows, size_t depth, size_t columns, bool accumulates) {
    (void)job, (void)a, (void)tile, (void)sums;
    (void)rows, (void)depth, (void)columns, (void)accumulates;
}
#endif
