/* The ways to run a call whose arguments have been read: see cl_calls.h and cl_moves.h. */

#define MOST_ARRAYS 24
#define CL_READ_ONLY 4
#define CL_FOR_READING 1

/* Its `memory` is a block from the pool, a buffer that wraps it for this call, or none. */
typedef struct { Thing host; Py_ssize_t position; int is_written; PyObject *blocks, *block; Light *wrapper; void *memory; } Array;

/* What the driver is told of an argument. */
typedef struct { uint64_t bits; uint32_t size; enum { BY_VALUE, BY_SIZE, LENT } way; } Argument;

typedef struct {
    /* All that a launch reads comes first, since it may be made on another core. */
    _Alignas(CACHE_LINE) Platform *platform;
    void *kernel;
    int (*set_pointer)(void *, uint32_t, void *);
    char rank, has_local, has_offset, argument_count, is_launched;
    atomic_char is_wanted; /* By the helper. */
    uint64_t size[3], local[3], offset[3];
    Argument arguments[MOST_ITEMS];
    int count, has_buffers, may_copy_at_once;
    void *wrapping_context;
    PyObject *kept; /* The arrays' leases and wrappers, and the stage. */
    Frame frame;
    Array arrays[MOST_ARRAYS];
} Call;

static inline Argument by_handle(void *memory) {
    Argument argument = {0, sizeof memory, BY_VALUE};
    return memcpy(&argument.bits, &memory, sizeof memory), argument;
}

static int set_argument(Call *call, uint32_t position) {
    Argument *argument = &call->arguments[position];
    if (argument->way == LENT) return call->set_pointer(call->kernel, position, (void *)(uintptr_t)argument->bits);
    if (argument->way == BY_SIZE) return call->platform->set(call->kernel, position, argument->bits, NULL);
    return call->platform->set(call->kernel, position, argument->size, &argument->bits);
}

static int launch_call(Call *call, void *queue, void **event) {
    int status = 0;
    for (int i = 0; i < call->argument_count && !status; i++) status = set_argument(call, i);
    if (!status)
        status = call->platform->launch(queue, call->kernel, call->rank, call->has_offset ? call->offset : NULL, call->size,
                                        call->has_local ? call->local : NULL, 0, NULL, event);
    return call->is_launched = !status, status;
}

static int send_array(Call *call, Array *array, void *queue) {
    Thing *host = &array->host;
    if (!array->wrapper) return call->platform->transfer[0](queue, array->memory, 0, 0, host->nbytes, host->address, 0, NULL, NULL);
    int status, flags = CL_USE_HOST_PTR | (array->is_written ? 0 : CL_READ_ONLY);
    array->wrapper->address = array->memory = call->platform->create(call->wrapping_context, flags, host->nbytes, host->address, &status);
    call->arguments[array->position] = by_handle(array->memory);
    return status;
}

static int fetch_array(Call *call, Array *array, void *queue, void **event) {
    Thing *host = &array->host;
    if (!array->wrapper) return call->platform->transfer[1](queue, array->memory, 0, 0, host->nbytes, host->address, 0, NULL, event);
    int status;
    void *mapped = call->platform->map(queue, array->memory, 0, CL_FOR_READING, 0, host->nbytes, 0, NULL, NULL, &status);
    return status ? status : call->platform->unmap(queue, array->memory, mapped, 0, NULL, event);
}

/* Only the last command has an event, if `event` asks for one. Returns the status. */
static int submit(Call *call, void *queue, void **event) {
    Platform *platform = call->platform;
    Array *end = call->arrays + call->count, *last = NULL;
    int status = 0;
    for (Array *array = call->arrays; array < end && !status; array++) {
        if (!array->memory && !array->wrapper) continue;
        status = send_array(call, array, queue);
        if (array->is_written) last = array;
    }
    if (!status) status = launch_call(call, queue, last ? NULL : event);
    for (Array *array = call->arrays; array < end && !status; array++)
        if (array->memory && array->is_written) status = fetch_array(call, array, queue, array == last ? event : NULL);
    /* The commands before the one that failed still use their arrays. */
    if (status && event && platform->mark(queue, event)) *event = NULL, platform->finish(queue);
    return status;
}

static int launch_and_finish(void *given, void *queue) {
    Call *call = given;
    int (*finish)(void *) = call->platform->finish, status = launch_call(call, queue, NULL);
    call->is_wanted = 0;
    return status ? status : finish(queue);
}

/* A helper that is awake sets the arguments and launches too, which keeps the driver's data in one core's cache.
   This and the next ways to run a call return the status. The caller must also look for an exception. */
static int run_aside(Call *call, Light *stand) {
    call->is_wanted = 1;
    int has_ended = cl_hand_over(stand, (Wait){launch_and_finish, call, stand->parent_address});
    while (call->is_wanted) sched_yield();
    return has_ended ? stand->status : 0;
}

/* Only the main thread can tell, and not while one of its waits is under way. */
static int is_surely_idle(PyObject *queue) {
    return hears_signals() && !helper.held && !may_be_busy(queue) && !PyDict_GetItem(lanes, queue) &&
           !fact_of(queue, SHARED("compute.is_shared"));
}

/* Of what a command keeps. A stage is a named tuple, and is foreign to no call. */
static int is_foreign_to(Call *call, PyObject *kept) {
    if (kept && PyTuple_CheckExact(kept)) {
        for (Py_ssize_t i = 0; i < Py_SIZE(kept); i++)
            if (!is_foreign_to(call, PyTuple_GetItem(kept, i))) return 0;
        return 1;
    }
    if (!kept || Py_TYPE(kept) != lease_type) return kept && is_light(kept);
    Py_buffer *view = &((Lease *)kept)->view;
    for (Array *array = call->arrays; array < call->arrays + call->count; array++)
        if (overlap(array->host.address, array->host.nbytes, view->buf, view->len)) return 0;
    return 1;
}

/* Whether an earlier command may use the arrays or the stage. Our copy would not wait for it, nor does NVIDIA's of a
   small array, nor any driver's for a new buffer. */
static int may_copy_too_soon(Call *call, PyObject *queue) {
    PyObject *lane;
    for (Py_ssize_t position = 0; PyDict_Next(lanes, &position, NULL, &lane);)
        for (Py_ssize_t i = 0; i < Py_SIZE(lane); i++)
            if (!is_foreign_to(call, ((Light *)PyList_GetItem(lane, i))->kept)) return 1;
    return is_busy(SHARED("cl.busy")) || fact_of(queue, SHARED("compute.is_shared"));
}

static int has_finished(Call *call, Thing *queue) {
    int verdict = cl_events_await_queue(queue), status = 0;
    if (verdict && verdict != CALL_IS_NEEDLESS) {
        Py_BEGIN_ALLOW_THREADS
        status = call->platform->finish(queue->address);
        Py_END_ALLOW_THREADS
    }
    return verdict && !status;
}

static int run_directly(Call *call, Thing *queue) {
    Light *event = cl_new_event(&call->frame, queue);
    if (!event || (call->may_copy_at_once && may_copy_too_soon(call, queue->resource) && !has_finished(call, queue))) return 0;
    int status, is_handed_over = !call->count && cl_hands_over(queue->resource);
    if (is_handed_over && hears_signals() && helper.state == SPINNING) return run_aside(call, event);
    void *written = NULL;
    note_unseen(queue->resource);
    Py_BEGIN_ALLOW_THREADS
    status = submit(call, queue->address, is_handed_over ? NULL : &written);
    Py_END_ALLOW_THREADS
    if ((event->address = written) && call->kept) record(event, call->kept);
    if (status) return status;
    return !is_handed_over ? cl_wait_for(event, 1) : cl_conclude(event) ? event->status : 0;
}

/* The commands of a staged call that has not ended go on, and those of the device's queue come after them. */
static void abandon(Call *call, Thing *used, Thing *queue) {
    Light *marker = cl_new_event(&call->frame, used);
    int is_marked = marker && cl_mark(marker);
    if (is_marked) record(marker, call->kept);
    note_unseen(queue->resource);
    Py_BEGIN_ALLOW_THREADS
    call->platform->flush(used->address);
    if (!is_marked || call->platform->wait_in_queue(queue->address, 1, &marker->address, NULL)) call->platform->finish(used->address);
    Py_END_ALLOW_THREADS
}

/* The stage's own queue is the quicker one, but is only for when the device's is idle. And other threads'
   commands must not meet a kernel on a buffer. */
static int run_staged(Call *call, Thing *queue, PyObject *given) {
    int is_idle = is_surely_idle(queue->resource), is_main = hears_signals();
    int must_wait = may_copy_too_soon(call, queue->resource) || (!call->kernel && !is_idle);
    int is_in_line = call->has_buffers || !(must_wait || is_idle);
    Thing used = *queue;
    if (!is_in_line && !read_handle(&call->frame, PyTuple_GetItem(given, STAGE_QUEUE), NULL, NULL, &used)) return 0;
    Light *awaited = cl_new_event(&call->frame, &used);
    if (!awaited || (must_wait && !is_idle && !has_finished(call, queue))) return 0;
    if (is_in_line && is_main) replace(&SLOT(queue->resource, has_unseen), Py_NewRef(Py_False));
    else if (is_in_line) note_unseen(queue->resource);
    Stage stage;
    stage_open(&stage, given, awaited);
    int is_fine = 1;
    for (Array *array = call->arrays; is_fine && array < call->arrays + call->count; array++)
        is_fine = (!call->kernel && array->is_written) || stage_move(&stage, 0, array->memory, &array->host);
    is_fine = is_fine && stage_advance(&stage, 0) && !(call->kernel && (stage.status = launch_call(call, used.address, NULL)));
    for (Array *array = call->arrays; is_fine && array < call->arrays + call->count; array++)
        is_fine = !array->is_written || stage_move(&stage, 1, array->memory, &array->host);
    is_fine = is_fine && stage_drain(&stage);
    if (!call->kernel) call->is_launched = is_fine;
    stage_close(&stage);
    if (!is_fine) abandon(call, &used, queue);
    return stage.status;
}

/* A device that has a stage lists it, or None while a call has it. Returns 0 if Python has yet to make it. */
static int take_stage(Call *call, PyObject *stages, PyObject **stage) {
    if (!call->count || stages == Py_None) return 1;
    if (!Py_SIZE(stages)) return 0;
    if (PyList_GetItem(stages, 0) == Py_None) return 1;
    *stage = Py_NewRef(PyList_GetItem(stages, 0));
    return !PyList_SetItem(stages, 0, Py_NewRef(Py_None));
}
