/* Copies matmul's operands from one layout or type to another, a piece at a time. */

#pragma once

#include "tiles.h"

/* Copies `count` items of a row of x as the job's a_type, and pads them with zeros to `depth`. */
void convert_row(const TileJob *job, char *target, const char *x, size_t count, size_t depth);

/* Returns the sum of a row of x, which holds bytes. */
uint32_t sum_row(const TileJob *job, const char *x);

/* Packs `rows` by `columns` of a matrix as a tile of `depth` rows, and pads that with zeros. */
void pack_tile(const TileJob *job, char *tile, const char *matrix, size_t rows, size_t columns,
               size_t depth);

/* Converts a packed tile to the job's b_type, which is wider and holds each item exactly. */
void widen_tile(const TileJob *job, char *target, const char *tile, size_t depth);

/* Rounds `count` sums to the job's out_type, which is a float of 16 bits. */
void narrow_row(const TileJob *job, char *out, const char *sums, size_t count);
