#include "spinning.h"

#include "waiter.h"
#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>

/* The waiter spins or sleeps while it has no call. Once the main thread sleeps on a call, that call
   is AWAITED, and the waiter releases `ended` after it. */
enum { SPINNING, ASLEEP, ASKED, AWAITED };

/* Only the pages that a kernel touches take memory. */
enum { UNLIMITED_STACK_BYTES = 256 << 20 };

static struct {
    /* All that the two threads exchange lies in one cache line, since each adds to a wait. */
    _Alignas(CACHE_LINE) atomic_int state;
    int (*function)(size_t, size_t);
    size_t first, second;
    bool lingers;

    _Alignas(CACHE_LINE) PyThread_type_lock asked;
    PyThread_type_lock ended;
    pthread_t thread;
    bool is_started, is_awaited;
    int core; /* The one to which the thread is tied, or -1. */
} waiter;

static bool change_state(int from, int to) {
    return atomic_compare_exchange_strong(&waiter.state, &from, to);
}

static void *keep_waiting(void *unused) {
    for (bool lingers = false;;) {
        int64_t start = now_ns();
        while (lingers && waiter.state == SPINNING && may_spin(start, LINGER_NS)) {
        }
        if (change_state(SPINNING, ASLEEP))
            PyThread_acquire_lock(waiter.asked, WAIT_LOCK);
        lingers = waiter.lingers;
        waiter.function(waiter.first, waiter.second);
        if (atomic_exchange(&waiter.state, SPINNING) == AWAITED)
            PyThread_release_lock(waiter.ended);
    }
    return unused;
}

static void forget_thread(void) { memset(&waiter, 0, sizeof waiter); }

/* A driver may run kernels on the thread that waits. runtime/waits.py follows the same rule. */
static size_t main_stack_size(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    return limit.rlim_cur == RLIM_INFINITY ? UNLIMITED_STACK_BYTES : limit.rlim_cur;
}

static bool start_thread(void) {
    waiter.asked = waiter.asked ? waiter.asked : new_wakeup();
    waiter.ended = waiter.ended ? waiter.ended : new_wakeup();
    waiter.core = -1;
    if (!waiter.asked || !waiter.ended || pthread_atfork(NULL, NULL, forget_thread))
        return false;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, main_stack_size());
    int status = pthread_create(&waiter.thread, &attributes, keep_waiting, NULL);
    pthread_attr_destroy(&attributes);
    return !status;
}

/* While the main thread sleeps, the waiter takes its core: to wake an idle core takes ten times as
   long, and a busy one is running the kernel. */
static void place_thread(bool is_on_our_core) {
#ifdef __linux__
    int core = is_on_our_core ? sched_getcpu() : -1;
    if (core == waiter.core)
        return;
    cpu_set_t cores;
    CPU_ZERO(&cores);
    if (core < 0)
        sched_getaffinity(0, sizeof cores, &cores);
    else
        CPU_SET(core, &cores);
    pthread_setaffinity_np(waiter.thread, sizeof cores, &cores);
    waiter.core = core;
#else
    (void)is_on_our_core;
#endif
}

bool waiter_is_free(void) {
    if (!waiter.is_started)
        waiter.is_started = start_thread();
    if (waiter.is_awaited && PyThread_acquire_lock(waiter.ended, NOWAIT_LOCK))
        waiter.is_awaited = false;
    return waiter.is_started && !waiter.is_awaited;
}

void waiter_start(size_t function, size_t first, size_t second, bool lingers) {
    place_thread(!lingers);
    waiter.function = (int (*)(size_t, size_t))function;
    waiter.first = first;
    waiter.second = second;
    waiter.lingers = lingers;
    if (atomic_exchange(&waiter.state, ASKED) == ASLEEP)
        PyThread_release_lock(waiter.asked);
}

bool waiter_await(int64_t spin_ns, int64_t sleep_ns) {
    if (!waiter.is_awaited) {
        int64_t start = now_ns();
        while (waiter.state == ASKED && may_spin(start, spin_ns)) {
        }
        waiter.is_awaited = change_state(ASKED, AWAITED);
    }
    if (waiter.is_awaited) {
        if (PyThread_acquire_lock_timed(waiter.ended, sleep_ns / 1000, 1) != PY_LOCK_ACQUIRED) {
            place_thread(false);
            return false;
        }
        waiter.is_awaited = false;
    }
    return true;
}
