/* What the threads that run without Python need of the operating system. The other C files are
   ISO C11, so that MSVC can build them as well as GCC and Clang. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Thread Thread;

/* Returns null if the system refuses. The thread runs until the process ends. */
Thread *start_thread(void (*body)(void *), void *data, bool needs_main_stack_size);

/* Ties a thread to the caller's core, or else frees it. It has an effect only on Linux. */
void place_thread(Thread *thread, bool is_on_our_core);

/* Has the child of each fork call `forget_threads`, since the child has none of our threads. */
bool after_fork(void (*forget_threads)(void));

void yield_core(void);
int64_t now_ns(void);

/* `nbytes` is a multiple of `alignment`. Only free_aligned frees the memory. */
void *allocate_aligned(size_t alignment, size_t nbytes);
void free_aligned(void *memory);

/* Each thread may keep one block from allocate_aligned, which is freed when the thread ends. */
void *thread_block(void);
void set_thread_block(void *block);
