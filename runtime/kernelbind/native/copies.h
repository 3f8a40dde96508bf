/* Copies host memory on several cores, since one core can't keep up with a GPU's bus. */

#pragma once

#include <stdbool.h>
#include <stddef.h>

/* So many copies may be under way at once. */
enum { MOST_COPIES = 8 };

/* One thread at a time has the pool, and counts as one of the `threads`. */
bool acquire_copy_pool(int threads);
void release_copy_pool(void);

/* Returns the copy's number. With `skips_caches`, `target` is aligned to 16 bytes. */
int begin_copy(char *target, const char *source, size_t nbytes, bool skips_caches);

/* The caller copies the pieces that the pool has not taken yet. */
void end_copy(int number);
