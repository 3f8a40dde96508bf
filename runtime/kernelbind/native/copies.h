/* Copies host memory on several cores, since one can't keep up with a GPU's bus. Nothing here needs the GIL. */
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define MOST_COPIERS 8
#define PIECE_BYTES (128 << 10)
/* Less is copied before a thread is awake. */
#define LEAST_SHARED_BYTES (4 * PIECE_BYTES)

typedef struct { PyThread_type_lock bell; atomic_int is_asleep; } Copier;

static struct {
    atomic_int is_taken;
    int started;
    Copier copiers[MOST_COPIERS - 1];
    struct { char *target; const char *source; size_t nbytes; int is_for_device; } job;
    /* In pieces. A thread reads the job only once it has claimed one. */
    _Alignas(CACHE_LINE) atomic_size_t unclaimed;
    _Alignas(CACHE_LINE) atomic_size_t undone;
} team;

static void forget_team(void) { memset(&team, 0, sizeof team); }

/* For what a device reads next, which it gets sooner from memory than from the cores' caches. `target` is aligned. */
static void copy_past_caches(char *target, const char *source, size_t nbytes) {
    size_t done = 0;
#ifdef __SSE2__
    for (; done + 16 <= nbytes; done += 16) _mm_stream_si128((void *)(target + done), _mm_loadu_si128((void *)(source + done)));
    _mm_sfence();
#endif
    memcpy(target + done, source + done, nbytes - done);
}

static int copy_a_piece(void) {
    size_t left = team.unclaimed;
    while (left && !atomic_compare_exchange_weak(&team.unclaimed, &left, left - 1)) {}
    if (!left) return 0;
    size_t start = (left - 1) * PIECE_BYTES, nbytes = Py_MIN(team.job.nbytes - start, PIECE_BYTES);
    if (team.job.is_for_device) copy_past_caches(team.job.target + start, team.job.source + start, nbytes);
    else memcpy(team.job.target + start, team.job.source + start, nbytes);
    team.undone--;
    return 1;
}

static void *keep_copying(void *given) {
    for (Copier *copier = given;; PyThread_acquire_lock(copier->bell, WAIT_LOCK)) {
        for (int64_t start = nanoseconds(); may_spin(start, LINGER_NANOSECONDS);)
            while (copy_a_piece()) start = nanoseconds();
        copier->is_asleep = 1;
    }
    return NULL;
}

static int start_copier(Copier *copier) {
    pthread_t thread;
    if (!copier->bell && !(copier->bell = new_held_lock())) return 0;
    return !pthread_create(&thread, NULL, keep_copying, copier);
}

/* The caller is one of the `threads`, and copies whatever the others are too late for. */
static void copy_together(char *target, const char *source, size_t nbytes, int threads, int is_for_device) {
    int pieces = (nbytes + PIECE_BYTES - 1) / PIECE_BYTES, others = Py_MIN(Py_MIN(threads, MOST_COPIERS), pieces) - 1;
    if (!others || nbytes < LEAST_SHARED_BYTES || atomic_exchange(&team.is_taken, 1)) return (void)memcpy(target, source, nbytes);
    while (team.started < others && start_copier(&team.copiers[team.started])) team.started++;
    team.job.target = target, team.job.source = source, team.job.nbytes = nbytes, team.job.is_for_device = is_for_device;
    team.undone = pieces;
    team.unclaimed = pieces;
    for (Copier *copier = team.copiers; copier < team.copiers + others; copier++)
        if (atomic_exchange(&copier->is_asleep, 0)) PyThread_release_lock(copier->bell);
    while (copy_a_piece()) {}
    for (int64_t start = nanoseconds(); team.undone;) may_spin(start, INT64_MAX);
    team.is_taken = 0;
}
