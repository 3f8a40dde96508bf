/* Moves arrays through pinned memory in parts, so that the host copies some while the bus carries others.
   compute/stages.py makes that memory. Without it the driver gets the arrays themselves. */

#define SLOTS MOST_COPIES
/* So many parts may be in their first step. A write's is its copy, and a read's its transfer. */
#define LEAD 2
/* A smaller write is quicker from the array itself. */
#define LEAST_STAGED_BYTES (32 << 10)
/* For an array that fits half the stage. The bus rests during the first part and the last. */
#define SHORT_PART_BYTES (1 << 20)

enum { STAGE_QUEUE, STAGE_ADDRESS, STAGE_BYTES, STAGE_THREADS, STAGE_MOST_BYTES };

/* A part of an array, on its way through a slot. Its present step is `event` or `copy`, unless that has ended. */
typedef struct { char *slot, *host; void *memory; size_t offset, nbytes; char is_read, skips_caches; void *event; Copy *copy; } Part;

/* But for stage_open() and stage_close(), its functions run without the GIL. They return 0 if a command has
   failed, which `status` tells, or if a signal's handler has raised. */
typedef struct {
    Platform *platform;
    Light *awaited;
    PyThreadState *thread;
    int64_t patience;
    char *memory;
    size_t slot_bytes;
    size_t begun, advanced, ended; /* How many parts have taken their first step, their second, and are done. */
    int threads, has_team, status;
    Part parts[SLOTS];
} Stage;

/* `awaited` is a light with no event yet, of the queue to use. */
static void stage_open(Stage *stage, PyObject *given, Light *awaited) {
    *stage = (Stage){platform_of(awaited->lib), awaited, .patience = cl_patience(awaited->parent, 1),
                     .memory = PyLong_AsVoidPtr(PyTuple_GetItem(given, STAGE_ADDRESS)),
                     .slot_bytes = PyLong_AsSize_t(PyTuple_GetItem(given, STAGE_BYTES)) / SLOTS,
                     .threads = PyLong_AsLong(PyTuple_GetItem(given, STAGE_THREADS))};
    stage->thread = PyEval_SaveThread();
}

static void stage_close(Stage *stage) {
    for (; stage->ended < stage->begun; stage->ended++) {
        Part *part = &stage->parts[stage->ended % SLOTS];
        if (part->copy) end_copy(part->copy);
        if (part->event) stage->platform->release(part->event);
    }
    if (stage->has_team) dismiss_team();
    PyEval_RestoreThread(stage->thread);
}

/* Takes over `event`. A part's transfer is short, so it takes a kernel for this to wait in the driver. */
static int stage_await(Stage *stage, void *event) {
    Light *awaited = stage->awaited;
    awaited->address = event;
    if (!poll_event(awaited, stage->patience, 0) && hears_signals()) {
        PyEval_RestoreThread(stage->thread);
        int has_ended = wait_aside(awaited, cl_wait_job(awaited), 0);
        stage->thread = PyEval_SaveThread();
        if (!has_ended) return 0;
    }
    stage->status = cl_state_of(awaited) ? stage->platform->wait(1, &event) : 0;
    stage->platform->release(event);
    awaited->address = NULL;
    return !stage->status;
}

static int begin_copying(Stage *stage, Part *part) {
    char *target = part->is_read ? part->host : part->slot, *source = part->is_read ? part->slot : part->host;
    int is_shared = part->nbytes >= LEAST_SHARED_BYTES && (stage->has_team || (stage->has_team = hire_team(stage->threads)));
    if (is_shared) part->copy = begin_copy(target, source, part->nbytes, part->skips_caches);
    else memcpy(target, source, part->nbytes);
    return 1;
}

static int begin_transfer(Stage *stage, Part *part) {
    void *queue = stage->awaited->parent_address;
    stage->status = stage->platform->transfer[!!part->is_read](queue, part->memory, 0, part->offset, part->nbytes, part->slot, 0,
                                                             NULL, &part->event);
    return !stage->status && (stage->platform->flush(queue), 1);
}

static int end_step(Stage *stage, Part *part) {
    void *event = part->event;
    if (part->copy) end_copy(part->copy);
    part->event = part->copy = NULL;
    return !event || stage_await(stage, event);
}

/* Takes parts to their second step, until only `most` are left in their first. */
static int stage_advance(Stage *stage, size_t most) {
    while (stage->begun - stage->advanced > most) {
        Part *part = &stage->parts[stage->advanced++ % SLOTS];
        if (!end_step(stage, part) || !(part->is_read ? begin_copying : begin_transfer)(stage, part)) return 0;
    }
    return 1;
}

/* Ends parts, until only `most` slots are in use. */
static int stage_free(Stage *stage, size_t most) {
    while (stage->begun - stage->ended > most)
        if (!end_step(stage, &stage->parts[stage->ended++ % SLOTS])) return 0;
    return 1;
}

/* The last parts of a write are in the queue only after stage_advance(). */
static int stage_move(Stage *stage, int is_read, void *memory, Thing *host) {
    if (!is_read && host->nbytes < LEAST_STAGED_BYTES)
        return !(stage->status = stage->platform->transfer[0](stage->awaited->parent_address, memory, 0, 0, host->nbytes,
                                                              host->address, 0, NULL, NULL));
    size_t room = SLOTS * stage->slot_bytes;
    size_t step = host->nbytes <= room / 2 ? Py_MIN(stage->slot_bytes, SHORT_PART_BYTES) : stage->slot_bytes;
    /* The device reads memory sooner than a core's own cache. A long copy leaves that cache anyway. */
    int skips_caches = !is_read && host->nbytes <= 2 * room;
    for (size_t start = 0; start < host->nbytes; start += step) {
        if (!stage_free(stage, SLOTS - 1)) return 0;
        size_t index = stage->begun++ % SLOTS;
        Part *part = &stage->parts[index];
        *part = (Part){stage->memory + index * stage->slot_bytes, (char *)host->address + start, memory, start,
                       Py_MIN(host->nbytes - start, step), is_read, skips_caches};
        if (!(is_read ? begin_transfer : begin_copying)(stage, part)) return 0;
        if (!stage_advance(stage, is_read || part->copy ? LEAD : 0)) return 0;
    }
    return 1;
}

/* Waits for all that the queue was given. The last command is a read, or else it takes a marker. */
static int stage_drain(Stage *stage) {
    void *queue = stage->awaited->parent_address, *marker;
    if (!stage_advance(stage, 0)) return 0;
    if (!stage->parts[(stage->begun - 1) % SLOTS].is_read) {
        if ((stage->status = stage->platform->mark(queue, &marker))) return 0;
        stage->platform->flush(queue);
        if (!stage_await(stage, marker)) return 0;
    }
    return stage_free(stage, 0);
}
