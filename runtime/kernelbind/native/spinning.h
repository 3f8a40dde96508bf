/* What the threads that run without Python share: the way in which they spin and sleep. */

#pragma once

#include <Python.h>

#include "system.h"

enum {
    CACHE_LINE = 64,
    /* A thread that was given work in a hurry expects more for this long. */
    LINGER_NS = 300000,
    /* A thread that has spun for this long gives way to others in each round. */
    UNYIELDING_NS = 40000,
};

/* This is the condition of a loop that began at `start`. */
static inline bool may_spin(int64_t start, int64_t spin_ns) {
    int64_t spent = now_ns() - start;
    if (spent > UNYIELDING_NS)
        yield_core();
    return spent < spin_ns;
}

/* Returns a lock on which one thread sleeps until another releases it. */
static inline PyThread_type_lock new_wakeup(void) {
    PyThread_type_lock lock = PyThread_allocate_lock();
    if (lock)
        PyThread_acquire_lock(lock, WAIT_LOCK);
    return lock;
}
