/* Lets Ctrl-C end a wait for a light event. Its twin is wait_aside() in runtime/waits.py. */

#define LOOK_MICROSECONDS 20000
/* A thread that was given work in a hurry expects more for so long. */
#define LINGER_NANOSECONDS 300000
#define UNYIELDING_NANOSECONDS 40000
#define CACHE_LINE 64

static unsigned long main_thread;

/* A wait of the driver's, which returns its status. */
typedef struct { int (*run)(void *how, void *address); void *how, *address; } Wait;

/* The helper spins or sleeps, or has a job. Once that is AWAITED, it releases `ended` when it is done. */
enum { SPINNING, ASLEEP, ASKED, AWAITED };

/* A thread that makes the driver's own wait. After an interrupt it waits on, and `held` stays. */
static struct {
    /* All that the two threads exchange, since each cache line that changes cores adds to a wait. */
    _Alignas(CACHE_LINE) atomic_int state;
    int status;
    Wait job;
    int64_t linger;
    _Alignas(CACHE_LINE) PyThread_type_lock asked;
    PyThread_type_lock ended;
    Light *held;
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

/* For the condition of a loop that began at `start`, and may last for `patience`, in nanoseconds. */
static inline int may_spin(int64_t start, int64_t patience) {
    int64_t spent = nanoseconds() - start;
    if (spent > UNYIELDING_NANOSECONDS) sched_yield();
    return spent < patience;
}

static PyThread_type_lock new_held_lock(void) {
    PyThread_type_lock lock = PyThread_allocate_lock();
    if (lock) PyThread_acquire_lock(lock, WAIT_LOCK);
    return lock;
}

static inline int change_state(int from, int to) { return atomic_compare_exchange_strong(&helper.state, &from, to); }

static void *help(void *unused) {
    for (int64_t linger = 0;;) {
        for (int64_t start = linger ? nanoseconds() : 0; linger && helper.state == SPINNING && may_spin(start, linger);) {}
        if (helper.state == SPINNING && change_state(SPINNING, ASLEEP)) PyThread_acquire_lock(helper.asked, WAIT_LOCK);
        linger = helper.linger;
        helper.status = helper.job.run(helper.job.how, helper.job.address);
        if (atomic_exchange(&helper.state, SPINNING) == AWAITED) PyThread_release_lock(helper.ended);
    }
    return NULL;
}

static int start_helper(void) {
    if (helper.asked) return 1;
    if (!(helper.ended || (helper.ended = new_held_lock())) || !(helper.asked = new_held_lock())) return 0;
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

static inline void end_job(void) {
    helper.held->status = helper.status;
    replace((PyObject **)&helper.held, NULL);
}

static inline void free_helper(void) {
    if (helper.held && hears_signals() && PyThread_acquire_lock(helper.ended, NOWAIT_LOCK)) end_job();
}

static inline int is_helper_ready(void) { return free_helper(), !helper.held && start_helper(); }

static inline void give_way_for(int64_t length) {
    for (int64_t end = nanoseconds() + length; nanoseconds() < end;) sched_yield();
}

/* The caller has given up the GIL. With `yields` it never keeps a core from the driver's threads. */
static inline int poll_event(Light *event, int64_t patience, int yields) {
    for (int64_t start = nanoseconds(); !event->is_done(event);) {
        if (!may_spin(start, patience)) return 0;
        if (yields) sched_yield();
    }
    return 1;
}

/* Returns 0 if a signal's handler has raised. With some `patience` neither thread sleeps in a short wait. */
static int wait_aside(Light *event, Wait job, int64_t patience) {
    int is_done = 0;
    if (is_helper_ready()) {
        place_helper(!patience);
        helper.held = (Light *)Py_NewRef((PyObject *)event);
        Py_BEGIN_ALLOW_THREADS
        helper.job = job, helper.linger = patience ? LINGER_NANOSECONDS : 0;
        if (atomic_exchange(&helper.state, ASKED) == ASLEEP) PyThread_release_lock(helper.asked);
        for (int64_t start = nanoseconds(); patience && helper.state == ASKED && may_spin(start, patience);) {}
        is_done = helper.state != ASKED || !change_state(ASKED, AWAITED);
        Py_END_ALLOW_THREADS
        if (is_done) end_job();
    }
    while (!is_done) {
        /* The helper may be stuck in a wait that was interrupted, and a handler may wait too. */
        int is_helped = helper.held == event;
        Py_BEGIN_ALLOW_THREADS
        if (is_helped) is_done = PyThread_acquire_lock_timed(helper.ended, LOOK_MICROSECONDS, 1) == PY_LOCK_ACQUIRED;
        else if (!(is_done = event->is_done(event))) nanosleep(&(struct timespec){0, 200000}, NULL);
        Py_END_ALLOW_THREADS
        if (is_helped && is_done) end_job();
        if (is_helped && !is_done) place_helper(0);
        if (!is_done && PyErr_CheckSignals()) return 0;
    }
    return 1;
}
