/* The C twins of OpenCL's hooks, named after them. One that comes before the call returns 0 to
   decline it. One that comes afterwards returns 0 if it has raised. */

#define CL_EXECUTION_STATUS 0x11D3
#define CL_COMMAND_TYPE 0x11D1
#define CL_LAUNCH 0x11F0
#define CL_USE_HOST_PTR 8
#define CL_CORE_FLAGS ((1 << 13) - 1)
/* More commands than this, with no wait between them, are a long run. */
#define SHORT_RUN 8
/* Each takes 2 kB on Intel's runtime. */
#define MOST_KEPT_LAUNCHES 1024
/* A device that is so many launches behind has failed to keep up. */
#define LONG_LAG 32
/* PoCL's thread has a little left to do after it completes an event. A call in between would sleep. */
#define SETTLING_NANOSECONDS 1000

typedef struct Platform {
    int (*info)(void *, uint32_t, size_t, void *, size_t *);
    int (*wait)(uint32_t, void **);
    int (*flush)(void *), (*finish)(void *), (*retain)(void *), (*release)(void *);
    int (*mark)(void *, void **), (*wait_in_queue)(void *, uint32_t, void **, void **);
    int (*unmap)(void *, void *, void *, uint32_t, void **, void **);
    int (*set)(void *, uint32_t, size_t, const void *);
    int (*launch)(void *, void *, uint32_t, const uint64_t *, const uint64_t *, const uint64_t *, uint32_t, void **, void **);
    int (*transfer[2])(void *, void *, uint32_t, size_t, size_t, void *, uint32_t, void **, void **);
    void *(*create)(void *, uint64_t, size_t, void *, int *);
    void *(*map)(void *, void *, uint32_t, uint64_t, size_t, size_t, uint32_t, void **, void **, int *);
    int (*release_memory)(void *);
    PyObject *lib;
    struct Platform *next;
} Platform;

static Platform *_Atomic platforms;
/* Whether a command has come since the last wait. */
static int is_in_run;

/* It needs no GIL. */
static inline Platform *platform_of(PyObject *lib) {
    Platform *platform = platforms;
    while (platform && platform->lib != lib) platform = platform->next;
    return platform;
}

/* Python calls this before it clears a platform's first queue. */
static PyObject *cl_add_platform(PyObject *module, PyObject *lib) {
    static const char *const names[] = {"clGetEventInfo", "clWaitForEvents", "clFlush", "clFinish", "clRetainEvent", "clReleaseEvent",
        "clEnqueueMarker", "clEnqueueBarrierWithWaitList", "clEnqueueUnmapMemObject", "clSetKernelArg", "clEnqueueNDRangeKernel",
        "clEnqueueWriteBuffer", "clEnqueueReadBuffer", "clCreateBuffer", "clEnqueueMapBuffer", "clReleaseMemObject"};
    void *found[sizeof names / sizeof *names];
    if (platform_of(lib)) Py_RETURN_TRUE;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!(found[i] = ask_for_function(names[i], lib))) return PyErr_Occurred() ? NULL : Py_NewRef(Py_False);
    Platform *platform = malloc(sizeof *platform);
    if (!platform) return PyErr_NoMemory();
    memcpy(platform, found, sizeof found);
    platform->lib = Py_NewRef(lib), platform->next = platforms, platforms = platform;
    Py_RETURN_TRUE;
}

/* It is 0 for a command that has completed, and negative for one that has failed. */
static int cl_state_of(Light *event) {
    int32_t state;
    return platform_of(event->lib)->info(event->address, CL_EXECUTION_STATUS, sizeof state, &state, NULL) ? 1 : state;
}

static int cl_events_is_done(Light *event) { return cl_state_of(event) <= 0; }

static int cl_run_wait(void *wait, void *event) { return ((int (*)(uint32_t, void **))wait)(1, &event); }

static int cl_run_finish(void *finish, void *queue) { return ((int (*)(void *))finish)(queue); }

static inline Wait cl_wait_job(Light *event) { return (Wait){cl_run_wait, platform_of(event->lib)->wait, event->address}; }

static inline int cl_polls(PyObject *queue) { return fact_of(queue, SHARED("cl.polls")) == Py_True; }

static inline int64_t cl_patience(PyObject *queue, int may_run_kernels) {
    PyObject *patience = fact_of(queue, SHARED("cl.patience"));
    return patience ? PyLong_AsLongLong(PyTuple_GetItem(patience, may_run_kernels)) : 0;
}

/* Whether to wait for a queue with cl_conclude(), which needs no event. One costs a GPU microseconds,
   and there the host has a core to spare for the wait. */
static inline int cl_hands_over(PyObject *queue) {
    return fact_of(queue, SHARED("cl.maps_in_place")) == Py_False && (!hears_signals() || is_helper_ready());
}

static int is_left_by_helper(Light *stand) { return helper.held != stand; }

static inline int may_be_busy(PyObject *queue) { return SLOT(queue, has_unseen) != Py_False || is_busy(SHARED("cl.busy")); }

/* For a ready helper, and a job that finishes the queue. What other threads add meanwhile counts as unseen again. */
static int cl_hand_over(Light *stand, Wait job) {
    replace(&SLOT(stand->parent, has_unseen), Py_NewRef(Py_False));
    stand->is_done = is_left_by_helper;
    int has_ended = wait_aside(stand, job, cl_patience(stand->parent, 1));
    if (!has_ended || stand->status) note_unseen(stand->parent);
    return has_ended;
}

/* Finishes the queue of `stand`, a light with no event, which gets the status. Returns 0 if a signal's handler
   has raised. */
static int cl_conclude(Light *stand) {
    Platform *platform = platform_of(stand->lib);
    if (hears_signals() && is_helper_ready()) return cl_hand_over(stand, (Wait){cl_run_finish, platform->finish, stand->parent_address});
    Py_BEGIN_ALLOW_THREADS
    stand->status = platform->finish(stand->parent_address);
    Py_END_ALLOW_THREADS
    return 1;
}

/* In a long run a CPU's threads fall behind, and would have to free each command too. So we keep the events in the first
   of two lists, and free those of the run before, in the second. On Intel's runtime only a launch holds no buffer. */
static inline void cl_keep_launch(Platform *platform, PyObject *queue, Light *event) {
    PyObject *runs = fact_of(queue, SHARED("cl.runs")), *run = PyList_GetItem(runs, 0), *earlier = PyList_GetItem(runs, 1);
    uint32_t type;
    if (Py_SIZE(run) == MOST_KEPT_LAUNCHES || event->is_settled) return;
    /* While they keep up, to free each at once is quicker. Then only one is kept now and then, to tell that by. */
    static unsigned turn;
    if (Py_SIZE(run) < 2 && ++turn % LONG_LAG) return;
    if (Py_SIZE(run) == 1 && cl_events_is_done((Light *)PyList_GetItem(run, 0))) PyList_SetSlice(run, 0, 1, NULL);
    if (platform->info(event->address, CL_COMMAND_TYPE, sizeof type, &type, NULL) || type != CL_LAUNCH) return;
    if (PyList_Append(run, (PyObject *)event)) PyErr_Clear();
    if (Py_SIZE(earlier) && PyList_SetSlice(earlier, Py_SIZE(earlier) - 1, Py_SIZE(earlier), NULL)) PyErr_Clear();
}

/* Comes with a wait. It frees what is left of the run before. */
static inline void cl_end_run(PyObject *queue) {
    PyObject *runs = fact_of(queue, SHARED("cl.runs"));
    if (!runs || !Py_SIZE(PyList_GetItem(runs, 0))) return;
    PyList_Reverse(runs);
    PyList_SetSlice(PyList_GetItem(runs, 0), 0, PY_SSIZE_T_MAX, NULL);
}

/* Returns 0 if a signal's handler has raised. Afterwards the driver's own wait returns at once. On a CPU it
   would have no memory to bring up to date, so there `has_ended` spares it, unless a callback may be due. */
static int cl_await(Light *event, int may_run_kernels) {
    /* The queue whose last wait was a long one. There polling would only delay the helper. */
    static void *slow_queue;
    if (!hears_signals()) return 1;
    is_in_run = 0;
    cl_end_run(event->parent);
    int64_t limit = cl_patience(event->parent, may_run_kernels), start = 0;
    int is_slow = may_run_kernels && slow_queue == event->parent_address;
    int is_done, settles = cl_polls(event->parent);
    int is_cpu = fact_of(event->parent, SHARED("cl.maps_in_place")) == Py_True;
    Py_BEGIN_ALLOW_THREADS
    /* A GPU starts only when it is told to, so that comes first. */
    if (!(is_done = (is_cpu || is_slow) && cl_events_is_done(event))) {
        start = nanoseconds();
        platform_of(event->lib)->flush(event->parent_address);
        is_done = !is_slow && poll_event(event, limit, is_cpu);
        if (is_done && settles) give_way_for(SETTLING_NANOSECONDS);
    }
    Py_END_ALLOW_THREADS
    if (!is_done) {
        is_done = wait_aside(event, cl_wait_job(event), 0);
        if (may_run_kernels) slow_queue = nanoseconds() - start > limit ? event->parent_address : NULL;
    }
    event->has_ended |= is_done && is_cpu && !event->is_settled && !cl_state_of(event);
    return is_done;
}

/* Returns the wait's status. The caller must also look for an exception. */
static inline int cl_wait_for(Light *event, int may_run_kernels) {
    int status = 0;
    if (event->has_ended || !cl_await(event, may_run_kernels)) return 0;
    if (!event->has_ended) {
        Py_BEGIN_ALLOW_THREADS
        status = platform_of(event->lib)->wait(1, &event->address);
        Py_END_ALLOW_THREADS
    }
    event->has_ended = !status;
    sweep(event->parent);
    return status;
}

static inline int cl_events_wait(Light *event) { return cl_wait_for(event, 0); }

/* How many commands have followed each other since the queue was waited for. */
static inline int cl_run_length(Thing *queue) {
    PyObject *last = SLOT(queue->resource, has_unseen);
    return is_light(last) ? ((Light *)last)->run_length : 0;
}

/* To poll behind a long run takes more time from the driver's threads than it saves. */
static inline int cl_ends_long_run(Thing *queue) {
    int length = cl_run_length(queue);
    if (length) ((Light *)SLOT(queue->resource, has_unseen))->run_length = 0;
    return length >= SHORT_RUN;
}

/* Whether to have the driver block. A call that holds the API's lock does so only with nothing ahead of it,
   which only the main thread can tell: its finish() clears has_unseen before it waits. */
static inline int cl_events_wait_blocks(Thing *queue, int is_serial, int has_wait_list) {
    if (cl_polls(queue->resource) && hears_signals() && !cl_ends_long_run(queue)) return 0;
    return !is_serial || (hears_signals() && !has_wait_list && !may_be_busy(queue->resource));
}

static inline int cl_events_wait_wants_event(Thing *queue) {
    if (!fact_of(queue->resource, SHARED("cl.runs")) || !hears_signals()) return 0;
    return is_in_run || cl_polls(queue->resource);
}

/* Where finish() polls, the last command's event spares it a marker. On Intel's runtime it makes a run of launches a
   tenth quicker, since the thread that has allocated a command is then the one to free it. */
static inline void cl_events_wait_note_last(Thing *queue, void *event, int is_shared) {
    int is_wanted = event && (!is_shared || cl_events_wait_wants_event(queue));
    /* There a marker costs less than to share each event of a long run. */
    if (is_wanted && is_shared && cl_polls(queue->resource)) is_wanted = cl_run_length(queue) < SHORT_RUN;
    is_in_run = 1;
    if (!is_wanted) return;
    Platform *platform = platform_of(lib_of(queue->resource));
    Light *last = new_light(queue->resource, queue->address, platform->release);
    if (!last) {
        PyErr_Clear();
        if (!is_shared) platform->release(event);
        return;
    }
    if (is_shared) platform->retain(event);
    last->address = event, last->is_settled = is_shared, last->run_length = Py_MIN(cl_run_length(queue) + 1, SHORT_RUN);
    replace(&last->parent, Py_NewRef(Py_None));
    if (cl_run_length(queue) == SHORT_RUN) cl_keep_launch(platform, queue->resource, (Light *)SLOT(queue->resource, has_unseen));
    replace(&SLOT(queue->resource, has_unseen), (PyObject *)last);
}

static inline int cl_events_await_all(Things *events) {
    for (uint32_t i = 0; i < events->count; i++) {
        PyObject *event = events->resources[i];
        if (is_light(event) ? !cl_await((Light *)event, 1) : !call_hook("cl.await_one", PyTuple_Pack(1, event))) return 0;
    }
    /* Of several, the driver must still say whether they share a context. */
    Light *first = (Light *)events->resources[0];
    return events->count == 1 && is_light((PyObject *)first) && first->has_ended ? CALL_IS_NEEDLESS : 1;
}

static inline int cl_events_sweep(Things *events) {
    int is_plain = !is_busy(SHARED("cl.busy"));
    for (uint32_t i = 0; i < events->count; i++) {
        if (is_light(events->resources[i])) sweep(((Light *)events->resources[i])->parent);
        else is_plain = 0;
    }
    if (is_plain) return 1;
    PyObject *others = PyList_New(0);
    for (uint32_t i = 0; others && i < events->count; i++)
        if (!is_light(events->resources[i]) && PyList_Append(others, events->resources[i])) Py_CLEAR(others);
    return call_hook("cl.note_completed", Py_BuildValue("(N)", others));
}

static inline Light *cl_new_event(Frame *frame, Thing *queue) {
    Light *event = hold(frame, new_light(queue->resource, queue->address, platform_of(lib_of(queue->resource))->release));
    if (event) event->is_done = cl_events_is_done;
    return event;
}

static inline int cl_mark(Light *marker) {
    void *written = NULL;
    int status;
    Py_BEGIN_ALLOW_THREADS
    status = platform_of(marker->lib)->mark(marker->parent_address, &written);
    Py_END_ALLOW_THREADS
    return !status && (marker->address = written);
}

static inline int cl_events_await_queue(Thing *queue) {
    if (!is_cleared(queue->resource)) return 0;
    if (!hears_signals() || !may_be_busy(queue->resource)) return 1;
    Frame frame;
    frame.count = 0;
    Light *marker = cl_new_event(&frame, queue);
    if (!marker) return 0;
    Light *last = hold(&frame, Py_NewRef(SLOT(queue->resource, has_unseen)));
    replace(&SLOT(queue->resource, has_unseen), Py_NewRef(Py_False));
    int is_done;
    if (is_light((PyObject *)last) && !last->is_outdated && cl_polls(queue->resource) && !is_busy(SHARED("cl.busy"))) {
        /* Another library may have added commands, so the driver's own finish must follow. */
        marker->address = last->address, marker->is_settled = last->is_settled, last->address = NULL;
        is_done = cl_await(marker, 1);
    } else if (cl_hands_over(queue->resource)) {
        is_done = !cl_conclude(marker) ? 0 : marker->status ? 1 : CALL_IS_NEEDLESS;
    } else {
        is_done = !(cl_mark(marker) && cl_await(marker, 1)) ? 0 : marker->has_ended ? CALL_IS_NEEDLESS : 1;
    }
    if (!is_done) note_unseen(queue->resource);
    return leave(&frame, NULL), is_done;
}

static inline int cl_events_note_finished(Thing *queue) {
    sweep(queue->resource);
    return !is_busy(SHARED("cl.busy")) || call_hook("cl.note_finished", PyTuple_Pack(1, queue->given));
}

static inline int cl_mem_check_pattern(Thing *pattern, uint64_t size) {
    return pattern->nbytes <= 128 && !(pattern->nbytes & (pattern->nbytes - 1)) && !(size % pattern->nbytes);
}

/* It declines memory that the driver goes on using, so nothing is ever to be kept. */
static inline int cl_mem_host_memory(Frame *frame, PyObject *given, uint64_t flags, Thing *host) {
    return !(flags & (~CL_CORE_FLAGS | CL_USE_HOST_PTR)) && read_host(frame, given, 0, host);
}

static inline int cl_mem_keep_host_memory(PyObject *created, uint64_t flags, Thing *host) { return 1; }

IN_PLACE int cl_mem_note_created(PyObject *created, Thing *context, uint64_t flags, uint64_t size) {
    PyObject *token = SLOT(context->given, token);
    if (token == Py_None || flags & ~CL_CORE_FLAGS)
        return call_hook("cl.note_created", Py_BuildValue("OOKK", created, context->given, flags, size));
    replace(&SLOT(created, token), Py_NewRef(token));
    static Numbered last;
    return (SLOT(created, nbytes) = Py_XNewRef(number_of(&last, (void *)size))) != NULL;
}
