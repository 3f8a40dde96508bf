/* The tile loop of matmul. compute/matmul/tile_loop.py explains the loop and builds each job. */
#ifndef KERNELBIND_TILES_H
#define KERNELBIND_TILES_H

#include <stddef.h>
#include <stdint.h>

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
    int (*transform)(void *transform, const void *source, void *target);
    void *kernels[2][2][2][2]; /* [accumulates][is last chunk][is M tail][is N tail] */
    void *transforms[2][2];    /* [is K tail][is N tail]; all null if the weights need no packing */
    size_t out_of_memory_status;
    /* TileJob in tile_loop.py documents the remaining fields. */
    size_t m, n, k, item_size, out_item_size, rows, depth, columns;
    size_t x_stride, block_stride, chunk_stride, panel_stride;
    size_t shifts_x, has_post_ops, scratchpad_size, keeps_block, grain_size, workers, team_size;
} TileJob;

enum {
    TILE_X,
    TILE_WEIGHTS,
    TILE_OUT,
    TILE_SUMS,
    TILE_SCALES,
    TILE_BIAS,
    TILE_COLUMN_COMPENSATION,
    TILE_ROW_COMPENSATION,
    TILE_OPERANDS
};

/* Returns oneDNN's status. The caller has checked the operands, and passes null for absent ones. */
int multiply_tiles(const TileJob *job, char *operands[TILE_OPERANDS]);

#endif
