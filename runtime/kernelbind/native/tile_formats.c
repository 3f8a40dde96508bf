/* A packed tile holds one *group* of rows after another. Within a group, the items of a column lie
 * together. A group of several rows takes one word of 32 bits for each column. uint8 weights are
 * packed less 128, since not every CPU multiplies by them.
 *
 * The loops are plain ones that the compiler vectorizes. Intrinsics serve where it would not. */
#include "vectors.h"

#include "tile_formats.h"
#include <stdbool.h>
#include <string.h>

enum { WORD = 4, LANES = 8, PREFETCH_BYTES = 2048 };

/* The caller's arrays need not be aligned. */
INLINED uint32_t load_16(const char *source) {
    uint16_t item;
    memcpy(&item, source, sizeof item);
    return item;
}

INLINED uint32_t load_32(const char *source) {
    uint32_t item;
    memcpy(&item, source, sizeof item);
    return item;
}

INLINED uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINED int32_t signed_byte(uint32_t word, int index) {
    return (int32_t)(word << (24 - 8 * index)) >> 24;
}

#if IS_X86
WITH_AVX2 static void widen_float16(float *target, const char *source, size_t count) {
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        _mm256_storeu_ps(target + i, _mm256_cvtph_ps(_mm_loadu_si128((void *)(source + 2 * i))));
    for (; i < count; i++)
        _mm_store_ss(target + i, _mm_cvtph_ps(_mm_cvtsi32_si128((int)load_16(source + 2 * i))));
}

WITH_AVX2 static void round_to_float16(char *target, const char *source, size_t count) {
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        __m256 sums = _mm256_loadu_ps((void *)(source + WORD * i));
        _mm_storeu_si128((void *)(target + 2 * i),
                         _mm256_cvtps_ph(sums, _MM_FROUND_TO_NEAREST_INT));
    }
    for (; i < count; i++) {
        __m128 sum = _mm_castsi128_ps(_mm_cvtsi32_si128((int)load_32(source + WORD * i)));
        int rounded = _mm_cvtsi128_si32(_mm_cvtps_ph(sum, _MM_FROUND_TO_NEAREST_INT));
        memcpy(target + 2 * i, &rounded, 2);
    }
}
#else
/* On other CPUs Python has NumPy convert float16. */
#define widen_float16(target, source, count) (void)0
#define round_to_float16(target, source, count) (void)0
#endif

INLINED void widen_floats(size_t type, char *restrict target, const char *restrict source,
                          size_t count) {
    if (type == ITEM_F16)
        widen_float16((float *)target, source, count);
    else
        for (size_t i = 0; i < count; i++)
            ((uint32_t *)target)[i] = load_16(source + 2 * i) << 16;
}

/* pass_of_bytes takes each four items of x as two pairs of int16: the even and the odd ones. */
INLINED void split_into_pairs(uint32_t *pairs, uint32_t word, uint32_t sign_bits) {
    for (int odd = 0; odd < 2; odd++) {
        uint32_t pair = word >> 8 * odd & 0x00FF00FF;
        pairs[odd] = pair | (pair & sign_bits) * 0x1FE;
    }
}

WITH_AVX2 void convert_row(const TileJob *job, char *restrict target, const char *restrict x,
                           size_t count, size_t depth) {
    size_t size = item_size(job->a_type);
    memset(target + count * size, 0, (depth - count) * size);
    if (job->a_type == job->x_type) {
        memcpy(target, x, count * size);
    } else if (job->a_type == ITEM_F32) {
        widen_floats(job->x_type, target, x, count);
    } else if (job->a_type == ITEM_U8) {
        for (size_t i = 0; i < count; i++)
            target[i] = (char)(x[i] ^ 0x80);
    } else {
        uint32_t sign_bits = job->x_type == ITEM_S8 ? 0x00800080 : 0, rest = 0;
        size_t words = count / WORD;
        for (size_t i = 0; i < words; i++)
            split_into_pairs((uint32_t *)target + 2 * i, load_32(x + WORD * i), sign_bits);
        if (count % WORD) {
            memcpy(&rest, x + WORD * words, count % WORD);
            split_into_pairs((uint32_t *)target + 2 * words, rest, sign_bits);
        }
    }
}

WITH_AVX2 uint32_t sum_row(const TileJob *job, const char *x) {
    uint8_t offset = job->x_type == ITEM_S8 ? 0x80 : 0;
    uint32_t sum = 0;
    for (size_t i = 0; i < job->k; i++)
        sum += (uint8_t)((uint8_t)x[i] ^ offset);
    return sum - (uint32_t)job->k * offset;
}

WITH_AVX2 void narrow_row(const TileJob *job, char *restrict out, const char *restrict sums,
                          size_t count) {
    if (job->out_type == ITEM_F16) {
        round_to_float16(out, sums, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = load_32(sums + WORD * i);
        bool is_nan = (bits & 0x7FFFFFFF) > 0x7F800000;
        /* A tie goes to the even neighbour. */
        bits = is_nan ? bits | 0x400000 : bits + 0x7FFF + (bits >> 16 & 1);
        uint16_t rounded = (uint16_t)(bits >> 16);
        memcpy(out + 2 * i, &rounded, sizeof rounded);
    }
}

/* Packing */

static uint32_t flipped_bits(const TileJob *job) {
    return job->weights_type == ITEM_U8 ? 0x80808080 : 0;
}

/* This serves for any strides, and for the edges that the faster loops leave. */
static void pack_items(const TileJob *job, char *tile, const char *matrix, size_t first_row,
                       size_t rows, size_t first_column, size_t columns) {
    size_t size = item_size(job->weights_type), group = job->group;
    for (size_t i = first_row; i < rows && first_column < columns; i++) {
        char *row = tile + (i / group * group * job->columns + i % group) * size;
        for (size_t j = first_column; j < columns; j++) {
            const char *item =
                matrix + (ptrdiff_t)i * job->row_stride + (ptrdiff_t)j * job->column_stride;
            if (size == 1)
                row[j * group] = (char)(*item ^ (char)flipped_bits(job));
            else if (size == 2)
                memcpy(row + j * group * 2, item, 2);
            else
                memcpy(row + j * WORD, item, WORD);
        }
    }
}

/* Packs a matrix whose rows are contiguous. `rows` is a multiple of the group. */
WITH_AVX2 static void interleave(const TileJob *job, char *restrict tile,
                                 const char *restrict matrix, size_t rows, size_t columns) {
    size_t size = item_size(job->weights_type), group = job->group, width = job->columns * size;
    ptrdiff_t down = job->row_stride;
    uint32_t flipped = flipped_bits(job);
    for (size_t i = 0; i < rows; i += group) {
        const char *row = matrix + (ptrdiff_t)i * down;
        const uint8_t *bytes = (const uint8_t *)row;
        uint32_t *words = (uint32_t *)(tile + i * width);
        if (group == 1)
            memcpy(words, row, columns * size);
        else if (group == 2)
            for (size_t j = 0; j < columns; j++)
                words[j] = load_16(row + 2 * j) | load_16(row + down + 2 * j) << 16;
        else
            for (ptrdiff_t j = 0; j < (ptrdiff_t)columns; j++)
                words[j] = flipped ^ (bytes[j] | bytes[j + down] << 8 | bytes[j + 2 * down] << 16 |
                                      (uint32_t)bytes[j + 3 * down] << 24);
    }
}

#if IS_X86
/* Reads four words from each of eight columns, and returns four vectors with one word of each. */
WITH_AVX2 INLINED void transpose_words(__m256i rows[4], const char *source, ptrdiff_t across) {
    __m256i read[4];
    for (int i = 0; i < 4; i++) {
        __m128i low = _mm_loadu_si128((void *)(source + i * across));
        __m128i high = _mm_loadu_si128((void *)(source + (i + 4) * across));
        read[i] = _mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1);
    }
    __m256i first = _mm256_unpacklo_epi32(read[0], read[1]);
    __m256i second = _mm256_unpacklo_epi32(read[2], read[3]);
    rows[0] = _mm256_unpacklo_epi64(first, second);
    rows[1] = _mm256_unpackhi_epi64(first, second);
    first = _mm256_unpackhi_epi32(read[0], read[1]);
    second = _mm256_unpackhi_epi32(read[2], read[3]);
    rows[2] = _mm256_unpacklo_epi64(first, second);
    rows[3] = _mm256_unpackhi_epi64(first, second);
}

/* Packs a matrix whose columns are contiguous, in blocks of four words by eight columns. */
WITH_AVX2 static void transpose(const TileJob *job, char *tile, const char *matrix, size_t rows,
                                size_t columns) {
    size_t size = item_size(job->weights_type), width = job->columns * WORD;
    ptrdiff_t across = job->column_stride;
    bool has_two_rows_in_a_word = size * job->group == 2;
    __m256i flipped = _mm256_set1_epi32((int)flipped_bits(job)), words[4];
    __m256i by_row = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));
    for (size_t j = 0; j < columns; j += LANES)
        for (size_t word = 0; word < rows * size / WORD; word += 4) {
            transpose_words(words, matrix + (ptrdiff_t)j * across + word * WORD, across);
            for (size_t i = 0; i < 4; i++) {
                char *target = tile + (word + i) * width;
                if (has_two_rows_in_a_word) {
                    __m256i both =
                        _mm256_permute4x64_epi64(_mm256_shuffle_epi8(words[i], by_row), 0xD8);
                    _mm_storeu_si128((void *)(target + 2 * j), _mm256_castsi256_si128(both));
                    _mm_storeu_si128((void *)(target + width / 2 + 2 * j),
                                     _mm256_extracti128_si256(both, 1));
                } else {
                    _mm256_storeu_si256((void *)(target + WORD * j),
                                        _mm256_xor_si256(words[i], flipped));
                }
            }
        }
}
#endif

void pack_tile(const TileJob *job, char *tile, const char *matrix, size_t rows, size_t columns,
               size_t depth) {
    size_t size = item_size(job->weights_type), width = job->columns * size;
    size_t filled_rows = columns < job->columns ? 0 : rows / job->group * job->group;
    memset(tile + filled_rows * width, 0, (depth - filled_rows) * width);
    size_t done_rows = 0, done_columns = columns;
    if (job->column_stride == (ptrdiff_t)size) {
        done_rows = rows / job->group * job->group;
        interleave(job, tile, matrix, done_rows, columns);
    }
#if IS_X86
    else if (job->row_stride == (ptrdiff_t)size) {
        done_rows = rows - rows % (4 * WORD / size);
        done_columns -= columns % LANES;
        transpose(job, tile, matrix, done_rows, done_columns);
    }
#endif
    pack_items(job, tile, matrix, 0, done_rows, done_columns, columns);
    pack_items(job, tile, matrix, done_rows, rows, 0, columns);
}

/* Widening */

/* Makes one line of the wider tile's group number `index` from one line of a packed group. */
INLINED void widen_line(uint32_t *restrict target, const uint32_t *restrict words, int index,
                        size_t type, size_t wider) {
    int32_t offset = type == ITEM_U8 ? 128 : 0;
    /* GCC would otherwise unroll the loop before it thinks of vectors. */
#if __GNUC__ >= 8 && !defined(__clang__)
#pragma GCC unroll 2
#endif
    for (int j = 0; j < COLUMN_STEP; j++)
        if (type == ITEM_BF16)
            target[j] = index ? words[j] & 0xFFFF0000 : words[j] << 16;
        else if (wider == ITEM_F32)
            target[j] = float_bits((float)(signed_byte(words[j], index) + offset));
        else
            target[j] = float_bits((float)(signed_byte(words[j], 2 * index) + offset)) >> 16 |
                        float_bits((float)(signed_byte(words[j], 2 * index + 1) + offset));
}

INLINED void widen_groups(const TileJob *job, uint32_t *target, const uint32_t *words, size_t depth,
                          size_t type, size_t wider) {
    size_t columns = job->columns;
    int growth = (int)(item_size(wider) / item_size(type));
    for (size_t i = 0; i < depth; i += WORD / item_size(type), target += growth * columns)
        for (size_t j = 0; j < columns; j += COLUMN_STEP, words += COLUMN_STEP) {
            PREFETCH((uintptr_t)words + PREFETCH_BYTES);
            for (int index = 0; index < growth; index++)
                widen_line(target + index * columns + j, words, index, type, wider);
        }
}

INLINED void widen(const TileJob *job, void *target, const void *tile, size_t depth) {
    size_t type = job->weights_type;
    if (job->group == 1)
        widen_floats(type, target, tile, depth * job->columns);
    else if (type == ITEM_BF16)
        widen_groups(job, target, tile, depth, ITEM_BF16, ITEM_F32);
    else if (type == ITEM_S8 && job->b_type == ITEM_F32)
        widen_groups(job, target, tile, depth, ITEM_S8, ITEM_F32);
    else if (type == ITEM_S8)
        widen_groups(job, target, tile, depth, ITEM_S8, ITEM_BF16);
    else if (job->b_type == ITEM_F32)
        widen_groups(job, target, tile, depth, ITEM_U8, ITEM_F32);
    else
        widen_groups(job, target, tile, depth, ITEM_U8, ITEM_BF16);
}

WITH_AVX512 static void widen_with_avx512(const TileJob *job, char *target, const char *tile,
                                          size_t depth) {
    widen(job, target, tile, depth);
}

WITH_AVX2 void widen_tile(const TileJob *job, char *target, const char *tile, size_t depth) {
    if (job->has_avx512)
        widen_with_avx512(job, target, tile, depth);
    else
        widen(job, target, tile, depth);
}
