/* Lets Ctrl-C end a wait for a light event. Its twin is wait_aside() in runtime/waits.py. */

#define LOOK_MICROSECONDS 20000

static unsigned long main_thread;

/* A thread that makes the driver's own wait. After an interrupt it waits on, and `held` stays. */
static struct {
    PyThread_type_lock asked, ended;
    void (*wait)(Light *);
    Light *held;
} helper;

static void enter_child(void) {
    main_thread = PyThread_get_thread_ident();
    memset(&helper, 0, sizeof helper);
}

static inline int hears_signals(void) { return PyThread_get_thread_ident() == main_thread; }

static inline int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000ll + now.tv_nsec;
}

static void help(void *unused) {
    for (;;) {
        PyThread_acquire_lock(helper.asked, WAIT_LOCK);
        helper.wait(helper.held);
        PyThread_release_lock(helper.ended);
    }
}

static int start_helper(void) {
    if (helper.asked) return 1;
    if (!helper.ended && (helper.ended = PyThread_allocate_lock())) PyThread_acquire_lock(helper.ended, WAIT_LOCK);
    if (!helper.ended || !(helper.asked = PyThread_allocate_lock())) return 0;
    PyThread_acquire_lock(helper.asked, WAIT_LOCK);
    if (PyThread_start_new_thread(help, NULL) != (unsigned long)-1) return 1;
    PyThread_free_lock(helper.asked);
    return helper.asked = NULL, 0;
}

static inline void free_helper(void) {
    if (helper.held && hears_signals() && PyThread_acquire_lock(helper.ended, NOWAIT_LOCK))
        replace((PyObject **)&helper.held, NULL);
}

/* Asks for as long as `patience`, in nanoseconds. The caller has given up the GIL. */
static inline int poll_event(Light *event, int64_t patience) {
    for (int64_t deadline = 0; !event->is_done(event); sched_yield()) {
        if (!deadline) deadline = nanoseconds() + patience;
        else if (nanoseconds() > deadline) return 0;
    }
    return 1;
}

/* Returns 0 if a signal's handler has raised. */
static int wait_aside(Light *event, void (*wait)(Light *)) {
    free_helper();
    if (!helper.held && start_helper()) {
        helper.held = (Light *)Py_NewRef((PyObject *)event), helper.wait = wait;
        PyThread_release_lock(helper.asked);
    }
    for (int is_done = 0; !is_done;) {
        /* The helper may be stuck in a wait that was interrupted, and a handler may wait too. */
        int is_helped = helper.held == event;
        Py_BEGIN_ALLOW_THREADS
        if (is_helped) is_done = PyThread_acquire_lock_timed(helper.ended, LOOK_MICROSECONDS, 1) == PY_LOCK_ACQUIRED;
        else if (!(is_done = event->is_done(event))) nanosleep(&(struct timespec){0, 200000}, NULL);
        Py_END_ALLOW_THREADS
        if (is_helped && is_done) replace((PyObject **)&helper.held, NULL);
        if (!is_done && PyErr_CheckSignals()) return 0;
    }
    return 1;
}
