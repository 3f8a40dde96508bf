#include "spinning.h"

#include "copies.h"
#include <stdatomic.h>
#if defined(__SSE2__) || defined(_M_X64)
#define HAS_SSE2
#include <emmintrin.h>
#endif

enum { MOST_COPIERS = 11, PIECE_BYTES = 128 << 10 };

typedef struct {
    PyThread_type_lock wakeup;
    Thread *thread;
    atomic_bool is_asleep;
} Copier;

/* The two counts are of pieces. A thread reads the other fields only after it has claimed one. */
typedef struct {
    _Alignas(CACHE_LINE) atomic_size_t unclaimed;
    char *target;
    const char *source;
    size_t nbytes;
    bool skips_caches;
    _Alignas(CACHE_LINE) atomic_size_t unfinished;
} Copy;

static struct {
    atomic_bool is_acquired;
    int started, size;
    Copier copiers[MOST_COPIERS];
    _Alignas(CACHE_LINE) atomic_uint turn;
    Copy copies[MOST_COPIES];
} pool;

static void copy_bytes(char *target, const char *source, size_t nbytes, bool skips_caches) {
    size_t done = 0;
#ifdef HAS_SSE2
    for (; skips_caches && done + 16 <= nbytes; done += 16)
        _mm_stream_si128((void *)(target + done), _mm_loadu_si128((const void *)(source + done)));
    _mm_sfence();
#else
    (void)skips_caches;
#endif
    memcpy(target + done, source + done, nbytes - done);
}

static bool copy_a_piece(Copy *copy) {
    size_t left = copy->unclaimed;
    while (left && !atomic_compare_exchange_weak(&copy->unclaimed, &left, left - 1)) {
    }
    if (!left)
        return false;
    size_t start = (left - 1) * PIECE_BYTES;
    size_t nbytes = Py_MIN(copy->nbytes - start, (size_t)PIECE_BYTES);
    copy_bytes(copy->target + start, copy->source + start, nbytes, copy->skips_caches);
    copy->unfinished--;
    return true;
}

static bool copy_a_piece_of_the_oldest(void) {
    for (unsigned oldest = pool.turn, i = 0; i < MOST_COPIES; i++)
        if (copy_a_piece(&pool.copies[(oldest + i) % MOST_COPIES]))
            return true;
    return false;
}

static void keep_copying(void *given) {
    for (Copier *copier = given;;) {
        for (int64_t start = now_ns(); may_spin(start, LINGER_NS);)
            while (copy_a_piece_of_the_oldest())
                start = now_ns();
        copier->is_asleep = true;
        PyThread_acquire_lock(copier->wakeup, WAIT_LOCK);
    }
}

static void forget_threads(void) { memset(&pool, 0, sizeof pool); }

static bool start_copier(Copier *copier) {
    if (copier == pool.copiers && !after_fork(forget_threads))
        return false;
    copier->wakeup = copier->wakeup ? copier->wakeup : new_wakeup();
    copier->thread = copier->wakeup ? start_thread(keep_copying, copier, false) : NULL;
    return copier->thread != NULL;
}

bool acquire_copy_pool(int threads) {
    if (threads < 2 || atomic_exchange(&pool.is_acquired, true))
        return false;
    pool.size = Py_MIN(threads - 1, MOST_COPIERS);
    while (pool.started < pool.size && start_copier(&pool.copiers[pool.started]))
        pool.started++;
    return true;
}

void release_copy_pool(void) { pool.is_acquired = false; }

int begin_copy(char *target, const char *source, size_t nbytes, bool skips_caches) {
    int number = (int)(pool.turn % MOST_COPIES);
    Copy *copy = &pool.copies[number];
    copy->target = target;
    copy->source = source;
    copy->nbytes = nbytes;
    copy->skips_caches = skips_caches;
    copy->unfinished = (nbytes + PIECE_BYTES - 1) / PIECE_BYTES;
    copy->unclaimed = copy->unfinished;
    pool.turn++;
    for (Copier *copier = pool.copiers; copier < pool.copiers + pool.size; copier++)
        if (copier->is_asleep && atomic_exchange(&copier->is_asleep, false))
            PyThread_release_lock(copier->wakeup);
    return number;
}

void end_copy(int number) {
    Copy *copy = &pool.copies[number];
    while (copy_a_piece(copy)) {
    }
    for (int64_t start = now_ns(); copy->unfinished;)
        may_spin(start, INT64_MAX);
}
