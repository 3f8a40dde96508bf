/* The tile loop of matmul. compute/matmul/tile_loop.py explains the loop and builds each job. */
#ifndef KERNELBIND_TILES_H
#define KERNELBIND_TILES_H

#include <stddef.h>
#include <stdint.h>

/* In the order of ITEM_TYPES in tile_loop.py. */
enum { ITEM_F32, ITEM_S32, ITEM_BF16, ITEM_F16, ITEM_S16, ITEM_S8, ITEM_U8 };

static inline size_t item_size(size_t type) {
    return type <= ITEM_S32 ? 4 : type <= ITEM_S16 ? 2 : 1;
}

static inline size_t min_size(size_t a, size_t b) { return a < b ? a : b; }

/* A panel's columns are a multiple of COLUMN_STEP. */
enum { COLUMN_STEP = 16, MOST_COLUMNS = 64, MOST_ROWS = 512 };

/* Python writes a job as 64-bit words, in this order. */
typedef struct {
    /* The functions of OpenMP and oneDNN come by address, so the extension links neither. */
    void (*parallel)(void (*body)(void *), void *data, unsigned threads, unsigned flags);
    int (*thread_number)(void);
    int (*set_hw_context)(void *kernel);
    int (*release_hw_context)(void);
    int (*execute)(void *kernel, const void *a, const void *b, const int64_t *offsets, void *c,
                   void *scratchpad);
    int (*execute_postops)(void *kernel, const void *a, const void *b, const int64_t *offsets,
                           void *c, void *d, void *scratchpad, void *params);
    int (*create_params)(void **params);
    int (*destroy_params)(void *params);
    int (*set_b_scales)(void *params, const void *scales);
    int (*set_post_ops_args)(void *params, const void **args);
    void *kernels[2][2][2][2]; /* [accumulates][is last chunk][is M tail][is N tail] */
    void *finishers[2][2]; /* [is M tail][is N tail]; all null unless post-ops run by themselves */
    size_t out_of_memory_status;
    /* TileJob in tile_loop.py documents the remaining fields. */
    size_t m, n, k, padded_k, rows, depth, columns, group;
    size_t x_type, a_type, weights_type, b_type, d_type, out_type;
    ptrdiff_t x_stride, row_stride, column_stride, panel_stride;
    size_t block_stride, packs, has_post_ops, scratchpad_size, has_avx512, has_own_kernel;
    size_t part_chunks, keeps_block, grain_size, least_theft, workers, team_size;
} TileJob;

enum {
    TILE_X,
    TILE_WEIGHTS,
    TILE_OUT,
    TILE_COLUMN_COMPENSATION,
    TILE_SUMS,
    TILE_SCALES,
    TILE_BIAS,
    TILE_OPERANDS
};

/* Returns oneDNN's status. The caller has checked the operands, and passes null for absent ones. */
int multiply_tiles(const TileJob *job, char *operands[TILE_OPERANDS]);

#endif
