#define _GNU_SOURCE
#include "system.h"

#ifndef _WIN32
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

/* Only the pages that a kernel touches take memory. */
enum { UNLIMITED_STACK_BYTES = 256 << 20 };

struct Thread {
    void (*body)(void *);
    void *data;
    pthread_t handle;
    int core; /* The one to which the thread is tied, or -1. */
};

static void *run_thread(void *given) {
    Thread *thread = given;
    thread->body(thread->data);
    return NULL;
}

/* runtime/waits.py follows the same rule. */
static size_t main_stack_size(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    return limit.rlim_cur == RLIM_INFINITY ? UNLIMITED_STACK_BYTES : limit.rlim_cur;
}

Thread *start_thread(void (*body)(void *), void *data, bool needs_main_stack_size) {
    Thread *thread = malloc(sizeof(Thread));
    if (!thread)
        return NULL;
    *thread = (Thread){.body = body, .data = data, .core = -1};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (needs_main_stack_size)
        pthread_attr_setstacksize(&attributes, main_stack_size());
    int status = pthread_create(&thread->handle, &attributes, run_thread, thread);
    pthread_attr_destroy(&attributes);
    if (status) {
        free(thread);
        return NULL;
    }
    return thread;
}

void place_thread(Thread *thread, bool is_on_our_core) {
#ifdef __linux__
    int core = is_on_our_core ? sched_getcpu() : -1;
    if (core == thread->core)
        return;
    cpu_set_t cores;
    CPU_ZERO(&cores);
    if (core < 0)
        sched_getaffinity(0, sizeof cores, &cores);
    else
        CPU_SET(core, &cores);
    pthread_setaffinity_np(thread->handle, sizeof cores, &cores);
    thread->core = core;
#else
    (void)thread;
    (void)is_on_our_core;
#endif
}

bool after_fork(void (*forget_threads)(void)) {
    return !pthread_atfork(NULL, NULL, forget_threads);
}

void yield_core(void) { sched_yield(); }

int64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

void *allocate_aligned(size_t alignment, size_t nbytes) { return aligned_alloc(alignment, nbytes); }

void free_aligned(void *memory) { free(memory); }

static pthread_key_t block_key;

static void create_block_key(void) { pthread_key_create(&block_key, free); }

static pthread_key_t created_block_key(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_block_key);
    return block_key;
}

void *thread_block(void) { return pthread_getspecific(created_block_key()); }

void set_thread_block(void *block) { pthread_setspecific(created_block_key(), block); }
#endif
