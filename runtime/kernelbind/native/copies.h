/* Copies host memory on several cores, since one can't keep up with a GPU's bus. Nothing here needs the GIL. */
#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Beside the thread that hires them. */
#define MOST_COPIERS 11
#define MOST_COPIES 8
#define PIECE_BYTES (128 << 10)
/* Less is copied before a thread is awake. */
#define LEAST_SHARED_BYTES (4 * PIECE_BYTES)

typedef struct { PyThread_type_lock bell; atomic_int is_asleep; } Copier;

/* It is counted in pieces. A thread reads the rest only once it has claimed one. */
typedef struct {
    _Alignas(CACHE_LINE) atomic_size_t unclaimed;
    char *target;
    const char *source;
    size_t nbytes;
    int skips_caches;
    _Alignas(CACHE_LINE) atomic_size_t undone;
} Copy;

/* One thread at a time hires it, and may have it work on several copies. */
static struct {
    atomic_int is_hired;
    int started, size;
    Copier copiers[MOST_COPIERS];
    _Alignas(CACHE_LINE) atomic_uint turn;
    Copy copies[MOST_COPIES];
} team;

static void forget_team(void) { memset(&team, 0, sizeof team); }

/* `target` is aligned. */
static void copy_past_caches(char *target, const char *source, size_t nbytes) {
    size_t done = 0;
#ifdef __SSE2__
    for (; done + 16 <= nbytes; done += 16) _mm_stream_si128((void *)(target + done), _mm_loadu_si128((void *)(source + done)));
    _mm_sfence();
#endif
    memcpy(target + done, source + done, nbytes - done);
}

static int copy_a_piece(Copy *copy) {
    size_t left = copy->unclaimed;
    while (left && !atomic_compare_exchange_weak(&copy->unclaimed, &left, left - 1)) {}
    if (!left) return 0;
    size_t start = (left - 1) * PIECE_BYTES, nbytes = Py_MIN(copy->nbytes - start, PIECE_BYTES);
    if (copy->skips_caches) copy_past_caches(copy->target + start, copy->source + start, nbytes);
    else memcpy(copy->target + start, copy->source + start, nbytes);
    copy->undone--;
    return 1;
}

static int copy_of_the_oldest(void) {
    for (unsigned oldest = team.turn, i = 0; i < MOST_COPIES; i++)
        if (copy_a_piece(&team.copies[(oldest + i) % MOST_COPIES])) return 1;
    return 0;
}

static void *keep_copying(void *given) {
    for (Copier *copier = given;; PyThread_acquire_lock(copier->bell, WAIT_LOCK)) {
        for (int64_t start = nanoseconds(); may_spin(start, LINGER_NANOSECONDS);)
            while (copy_of_the_oldest()) start = nanoseconds();
        copier->is_asleep = 1;
    }
    return NULL;
}

static int start_copier(Copier *copier) {
    pthread_t thread;
    if (!copier->bell && !(copier->bell = new_held_lock())) return 0;
    return !pthread_create(&thread, NULL, keep_copying, copier);
}

/* The caller is one of the `threads`. */
static int hire_team(int threads) {
    if (threads < 2 || atomic_exchange(&team.is_hired, 1)) return 0;
    team.size = Py_MIN(threads - 1, MOST_COPIERS);
    while (team.started < team.size && start_copier(&team.copiers[team.started])) team.started++;
    return 1;
}

static inline void dismiss_team(void) { team.is_hired = 0; }

/* The copy that began MOST_COPIES earlier must have ended. */
static Copy *begin_copy(char *target, const char *source, size_t nbytes, int skips_caches) {
    Copy *copy = &team.copies[team.turn % MOST_COPIES];
    size_t pieces = (nbytes + PIECE_BYTES - 1) / PIECE_BYTES;
    copy->target = target, copy->source = source, copy->nbytes = nbytes, copy->skips_caches = skips_caches;
    copy->undone = pieces;
    copy->unclaimed = pieces;
    team.turn++;
    for (Copier *copier = team.copiers; copier < team.copiers + team.size; copier++)
        if (copier->is_asleep && atomic_exchange(&copier->is_asleep, 0)) PyThread_release_lock(copier->bell);
    return copy;
}

/* The caller copies whatever the others are too late for. */
static void end_copy(Copy *copy) {
    while (copy_a_piece(copy)) {}
    for (int64_t start = nanoseconds(); copy->undone;) may_spin(start, INT64_MAX);
}
