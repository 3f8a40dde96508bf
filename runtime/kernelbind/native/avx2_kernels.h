/* Our own kernels, for what oneDNN's do wrongly or slowly on x86 CPUs without AVX-512 or VNNI. */

#pragma once

#include "tiles.h"
#include <stdbool.h>

/* Multiplies `rows` by `depth` of x, in the job's a_type, by the first `columns` of a packed tile.
 * The job's panels are a multiple of 32 columns wide. */
void multiply_with_avx2(const TileJob *job, const char *a, const char *tile, char *sums,
                        size_t rows, size_t depth, size_t columns, bool accumulates);
