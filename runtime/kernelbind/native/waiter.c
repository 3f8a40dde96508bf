#include "spinning.h"

#include "waiter.h"
#include <stdatomic.h>

/* The waiter spins or sleeps while it has no call. Once the main thread sleeps on a call, that call
   is AWAITED, and the waiter releases `ended` after it. */
enum { SPINNING, ASLEEP, ASKED, AWAITED };

static struct {
    /* All that the two threads exchange lies in one cache line, since each adds to a wait. */
    _Alignas(CACHE_LINE) atomic_int state;
    int (*function)(size_t, size_t);
    size_t first, second;
    bool lingers;

    _Alignas(CACHE_LINE) PyThread_type_lock asked;
    PyThread_type_lock ended;
    Thread *thread;
    bool is_awaited;
} waiter;

static bool change_state(int from, int to) {
    return atomic_compare_exchange_strong(&waiter.state, &from, to);
}

static void keep_waiting(void *Py_UNUSED(data)) {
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
}

static void forget_thread(void) { memset(&waiter, 0, sizeof waiter); }

static Thread *start_waiter(void) {
    waiter.asked = waiter.asked ? waiter.asked : new_wakeup();
    waiter.ended = waiter.ended ? waiter.ended : new_wakeup();
    if (!waiter.asked || !waiter.ended || !after_fork(forget_thread))
        return NULL;
    /* A driver may run kernels on the thread that waits, and kernels may need a large stack. */
    return start_thread(keep_waiting, NULL, true);
}

bool waiter_is_free(void) {
    if (!waiter.thread)
        waiter.thread = start_waiter();
    if (waiter.is_awaited && PyThread_acquire_lock(waiter.ended, NOWAIT_LOCK))
        waiter.is_awaited = false;
    return waiter.thread && !waiter.is_awaited;
}

void waiter_start(size_t function, size_t first, size_t second, bool lingers) {
    /* While the main thread sleeps, the waiter takes its core: to wake an idle core takes ten times
       as long, and a busy one is running the kernel. */
    place_thread(waiter.thread, !lingers);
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
            place_thread(waiter.thread, false);
            return false;
        }
        waiter.is_awaited = false;
    }
    return true;
}
