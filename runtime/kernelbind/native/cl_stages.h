/* Moves a call's arrays through pinned memory in parts, so that the host copies one while the bus carries
   another. compute/stages.py makes that memory. Without it the driver gets the arrays themselves. */

#define SLOTS 4
/* A smaller write is quicker from the array itself. */
#define LEAST_STAGED_BYTES (32 << 10)
/* For an array that fits the stage. The bus rests during the first part and the last. */
#define SHORT_PART_BYTES (1 << 20)

enum { STAGE_QUEUE, STAGE_ADDRESS, STAGE_BYTES, STAGE_THREADS, STAGE_MOST_BYTES };

/* `target` is where a part that is being read belongs. */
typedef struct { void *event; char *memory, *target; size_t nbytes; } Slot;

/* But for stage_open() and stage_close(), its functions run without the GIL. They return 0 if a command has
   failed, which `status` tells, or if a signal's handler has raised. */
typedef struct {
    Platform *platform;
    Light *awaited;
    PyThreadState *thread;
    int64_t patience;
    size_t slot_bytes, turn;
    int threads, status;
    Slot slots[SLOTS];
} Stage;

/* `awaited` is a light with no event yet, of the queue to use. */
static void stage_open(Stage *stage, PyObject *given, Light *awaited) {
    *stage = (Stage){platform_of(awaited->lib), awaited, .patience = cl_patience(awaited->parent, 1),
                     .slot_bytes = PyLong_AsSize_t(PyTuple_GetItem(given, STAGE_BYTES)) / SLOTS,
                     .threads = PyLong_AsLong(PyTuple_GetItem(given, STAGE_THREADS))};
    char *memory = PyLong_AsVoidPtr(PyTuple_GetItem(given, STAGE_ADDRESS));
    for (int i = 0; i < SLOTS; i++) stage->slots[i].memory = memory + i * stage->slot_bytes;
    stage->thread = PyEval_SaveThread();
}

static void stage_close(Stage *stage) {
    for (Slot *slot = stage->slots; slot < stage->slots + SLOTS; slot++)
        if (slot->event) stage->platform->release(slot->event);
    PyEval_RestoreThread(stage->thread);
}

/* Takes over `event`. */
static int stage_await(Stage *stage, void *event) {
    Light *awaited = stage->awaited;
    awaited->address = event;
    if (hears_signals() && !poll_event(awaited, stage->patience, 0)) {
        PyEval_RestoreThread(stage->thread);
        int has_ended = wait_aside(awaited, cl_wait_job(awaited), 0);
        stage->thread = PyEval_SaveThread();
        if (!has_ended) return 0;
    }
    stage->status = stage->platform->wait(1, &event);
    stage->platform->release(event);
    awaited->address = NULL;
    return !stage->status;
}

/* Frees the slot that was used longest ago. */
static Slot *stage_next(Stage *stage) {
    Slot *slot = &stage->slots[stage->turn++ % SLOTS];
    void *event = slot->event;
    slot->event = NULL;
    if (event && !stage_await(stage, event)) return NULL;
    if (event && slot->target) copy_together(slot->target, slot->memory, slot->nbytes, stage->threads, 0);
    slot->target = NULL;
    return slot;
}

static int stage_move(Stage *stage, int is_read, void *memory, Thing *host) {
    Platform *platform = stage->platform;
    void *queue = stage->awaited->parent_address;
    if (!is_read && host->nbytes < LEAST_STAGED_BYTES)
        return !(stage->status = platform->transfer[0](queue, memory, 0, 0, host->nbytes, host->address, 0, NULL, NULL));
    size_t step = host->nbytes > SLOTS * stage->slot_bytes ? stage->slot_bytes : Py_MIN(stage->slot_bytes, SHORT_PART_BYTES);
    for (size_t start = 0; start < host->nbytes; start += step) {
        Slot *slot = stage_next(stage);
        if (!slot) return 0;
        slot->nbytes = Py_MIN(host->nbytes - start, step);
        if (is_read) slot->target = (char *)host->address + start;
        else copy_together(slot->memory, (char *)host->address + start, slot->nbytes, stage->threads, 1);
        stage->status = platform->transfer[is_read](queue, memory, 0, start, slot->nbytes, slot->memory, 0, NULL, &slot->event);
        if (stage->status) return 0;
        platform->flush(queue);
    }
    return 1;
}

/* Waits for all that the queue was given. The last command is a read, or else it takes a marker. */
static int stage_drain(Stage *stage) {
    void *queue = stage->awaited->parent_address, *marker;
    if (!stage->slots[(stage->turn - 1) % SLOTS].target) {
        if ((stage->status = stage->platform->mark(queue, &marker))) return 0;
        stage->platform->flush(queue);
        return stage_await(stage, marker);
    }
    for (int i = 0; i < SLOTS; i++)
        if (!stage_next(stage)) return 0;
    return 1;
}
