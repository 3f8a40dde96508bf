/* Lets Ctrl-C end a wait for a light event. Its twin is wait_aside() in runtime/waits.py. */

#define LOOK_MICROSECONDS 20000
/* After a wait that was handed over at once, the helper expects another for so long. */
#define LINGER_NANOSECONDS 300000
#define UNYIELDING_NANOSECONDS 40000

static unsigned long main_thread;

/* A thread that makes the driver's own wait. After an interrupt it waits on, and `held` stays. */
static struct {
    PyThread_type_lock asked, ended;
    void (*wait)(Light *);
    Light *held;
    int64_t linger;
    pthread_t thread;
    int core; /* The one that it is tied to, or -1. */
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

/* Tries for as long as `patience`, in nanoseconds, without sleeping. */
static int spin_for(PyThread_type_lock lock, int64_t patience) {
    for (int64_t start = nanoseconds(), spent; !PyThread_acquire_lock(lock, NOWAIT_LOCK);) {
        if ((spent = nanoseconds() - start) > patience) return 0;
        if (spent > UNYIELDING_NANOSECONDS) sched_yield();
    }
    return 1;
}

static void *help(void *unused) {
    for (int64_t linger = 0;; PyThread_release_lock(helper.ended)) {
        if (!linger || !spin_for(helper.asked, linger)) PyThread_acquire_lock(helper.asked, WAIT_LOCK);
        linger = helper.linger;
        helper.wait(helper.held);
    }
    return NULL;
}

static int start_helper(void) {
    if (helper.asked) return 1;
    if (!helper.ended && (helper.ended = PyThread_allocate_lock())) PyThread_acquire_lock(helper.ended, WAIT_LOCK);
    if (!helper.ended || !(helper.asked = PyThread_allocate_lock())) return 0;
    PyThread_acquire_lock(helper.asked, WAIT_LOCK);
    if (!pthread_create(&helper.thread, NULL, help, NULL)) return helper.core = -1, 1;
    PyThread_free_lock(helper.asked);
    return helper.asked = NULL, 0;
}

/* For a short wait it takes the place of the main thread on that one's core. Waking an idle core takes
   ten times as long, and a busy one is running the kernel. */
static void place_helper(int is_tied) {
#ifdef __linux__
    cpu_set_t cores = {0};
    int core = is_tied ? sched_getcpu() : -1;
    if (core == helper.core) return;
    if (core < 0) sched_getaffinity(0, sizeof cores, &cores);
    else CPU_SET(core, &cores);
    pthread_setaffinity_np(helper.thread, sizeof cores, &cores);
    helper.core = core;
#endif
}

static inline void free_helper(void) {
    if (helper.held && hears_signals() && PyThread_acquire_lock(helper.ended, NOWAIT_LOCK))
        replace((PyObject **)&helper.held, NULL);
}

static inline int is_helper_ready(void) { return free_helper(), !helper.held && start_helper(); }

static inline void give_way_for(int64_t length) {
    for (int64_t end = nanoseconds() + length; nanoseconds() < end;) sched_yield();
}

/* The caller has given up the GIL. */
static inline int poll_event(Light *event, int64_t deadline) {
    for (; !event->is_done(event); sched_yield())
        if (nanoseconds() > deadline) return 0;
    return 1;
}

/* Returns 0 if a signal's handler has raised. With some `patience` neither thread sleeps in a short wait. */
static int wait_aside(Light *event, void (*wait)(Light *), int64_t patience) {
    if (is_helper_ready()) {
        place_helper(!patience);
        helper.held = (Light *)Py_NewRef((PyObject *)event), helper.wait = wait, helper.linger = patience ? LINGER_NANOSECONDS : 0;
        PyThread_release_lock(helper.asked);
    }
    for (int is_done = 0; !is_done; patience = 0) {
        /* The helper may be stuck in a wait that was interrupted, and a handler may wait too. */
        int is_helped = helper.held == event;
        Py_BEGIN_ALLOW_THREADS
        if (is_helped && patience) is_done = spin_for(helper.ended, patience);
        else if (is_helped) is_done = PyThread_acquire_lock_timed(helper.ended, LOOK_MICROSECONDS, 1) == PY_LOCK_ACQUIRED;
        else if (!(is_done = event->is_done(event))) nanosleep(&(struct timespec){0, 200000}, NULL);
        Py_END_ALLOW_THREADS
        if (is_helped && is_done) replace((PyObject **)&helper.held, NULL);
        if (is_helped && !is_done) place_helper(0);
        if (!is_done && PyErr_CheckSignals()) return 0;
    }
    return 1;
}
