/* compute's kernel(...) on OpenCL. Its twin is run() in compute/calls.py, which explains the route. */

#define MOST_ARRAYS 24
#define LEAST_BLOCK 4096

static struct { Py_ssize_t route, sizes[3]; } call_at;
enum { IDLE, QUEUE, STAGES, POOL, ALIGNMENT, SET_POINTER, MOST_BYTES, IS_LOCAL_REQUIRED, LOCAL, ACCEPTED };

typedef struct { Thing host; Py_ssize_t position; int is_written; PyObject *blocks, *block; void *memory; } Array;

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
    int count, has_buffers;
    PyObject *kept; /* The arrays' leases, and the stage. */
    Frame frame;
    Array arrays[MOST_ARRAYS];
} Call;

static PyObject *cl_add_calls(PyObject *module, PyObject *cls) {
    int is_found = find_slot(cls, "_route", &call_at.route) && find_slot(cls, "_global", &call_at.sizes[0]) &&
                   find_slot(cls, "_local", &call_at.sizes[1]) && find_slot(cls, "_offset", &call_at.sizes[2]);
    return is_found ? Py_NewRef(Py_None) : NULL;
}

/* It takes only the local size that Python has checked last. */
static int read_geometry(Call *call, PyObject *route, PyObject **given) {
    uint64_t local[3];
    if (!(call->rank = read_extent(given[0], INT32_MAX, call->size))) return 0;
    call->has_offset = !is_absent(given[2]);
    if (call->has_offset && read_extent(given[2], INT32_MAX, call->offset) != call->rank) return 0;
    call->has_local = !is_absent(given[1]) || PyTuple_GetItem(route, IS_LOCAL_REQUIRED) == Py_True;
    if (!call->has_local) return 1;
    if (read_extent(PyTuple_GetItem(route, LOCAL), INT32_MAX, call->local) != call->rank) return 0;
    if (is_absent(given[1])) memcpy(local, call->local, sizeof local);
    else if (read_extent(given[1], INT32_MAX, local) != call->rank) return 0;
    for (int i = 0; i < call->rank; i++)
        if (local[i] != call->local[i] || call->size[i] % local[i]) return 0;
    return 1;
}

/* `accepted` is an array's class, its format, the bytes of what is pointed to, and whether it is written. */
static int read_array(Call *call, PyObject *accepted, Py_ssize_t position, PyObject *value) {
    if (call->count == MOST_ARRAYS || (PyObject *)Py_TYPE(value) != PyTuple_GetItem(accepted, 0)) return 0;
    Array *array = &call->arrays[call->count];
    *array = (Array){.position = position, .is_written = PyTuple_GetItem(accepted, 3) == Py_True};
    if (!read_host(&call->frame, value, array->is_written, &array->host) ||
        PyUnicode_CompareWithASCIIString(PyTuple_GetItem(accepted, 1), ((Lease *)array->host.resource)->view.format) ||
        array->host.nbytes % PyLong_AsSize_t(PyTuple_GetItem(accepted, 2)))
        return 0;
    for (Array *other = call->arrays; other < array; other++)
        if (overlap(array->host.address, array->host.nbytes, other->host.address, other->host.nbytes)) return 0;
    return ++call->count;
}

static int read_arguments(Call *call, PyObject *route, Plan *plan, PyObject *const *values) {
    for (Py_ssize_t i = 0; i < Py_SIZE((PyObject *)plan); i++) {
        PyObject *accepted = PyTuple_GetItem(PyTuple_GetItem(route, ACCEPTED), i);
        Packed packed;
        if (pack(&plan->positions[i], values[i], &packed)) {
            if (packed.bound != Py_None) hold(&call->frame, Py_NewRef(packed.bound)), call->has_buffers = 1;
            call->arguments[i] = (Argument){packed.data.bits, packed.size, BY_VALUE};
        } else if (PyTuple_CheckExact(accepted)) {
            if (!read_array(call, accepted, i, values[i])) return 0;
        } else {
            /* Local memory, which the kernel has still. */
            int is_local = accepted != Py_None && Py_TYPE(accepted) == Py_TYPE(values[i]);
            PyObject *given = is_local ? hold(&call->frame, PyObject_GetAttrString(values[i], "_nbytes")) : NULL;
            PyObject *known = given ? PyObject_GetAttrString(accepted, "_nbytes") : NULL;
            size_t nbytes = known ? PyLong_AsSize_t(known) : 0;
            Py_XDECREF(known);
            if (!nbytes || PyLong_AsSize_t(given) != nbytes) return declined();
            call->arguments[i] = (Argument){nbytes, 0, BY_SIZE};
        }
    }
    return 1;
}

/* Gives the kernel the array itself, or a block from the pool. */
static int place(Array *array, PyObject *route, size_t most_bytes, Argument *argument) {
    size_t alignment = PyLong_AsSize_t(PyTuple_GetItem(route, ALIGNMENT)), nbytes = array->host.nbytes;
    if (alignment && !((uintptr_t)array->host.address % alignment) && !((Lease *)array->host.resource)->view.readonly)
        return *argument = (Argument){(uintptr_t)array->host.address, 0, LENT}, 1;
    if (nbytes > most_bytes) return 0;
    size_t step = nbytes <= 8 * LEAST_BLOCK ? LEAST_BLOCK : 1ull << (61 - __builtin_clzll(nbytes - 1));
    PyObject *size = PyLong_FromSize_t((nbytes + step - 1) / step * step);
    PyObject *blocks = size ? PyDict_GetItem(PyTuple_GetItem(route, POOL), size) : NULL;
    Py_XDECREF(size);
    if (!blocks || !Py_SIZE(blocks)) return declined();
    array->blocks = Py_NewRef(blocks), array->block = Py_NewRef(PyList_GetItem(blocks, Py_SIZE(blocks) - 1));
    PyList_SetSlice(blocks, Py_SIZE(blocks) - 1, Py_SIZE(blocks), NULL);
    array->memory = address_in(array->block);
    *argument = (Argument){0, sizeof array->memory, BY_VALUE};
    return memcpy(&argument->bits, &array->memory, sizeof array->memory), 1;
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

/* Only the last command has an event, if `event` asks for one. Returns the status. */
static int submit(Call *call, void *queue, void **event) {
    Platform *platform = call->platform;
    Array *end = call->arrays + call->count, *last = NULL;
    int status = 0;
    for (Array *array = call->arrays; array < end && !status; array++) {
        if (!array->memory) continue;
        status = platform->transfer[0](queue, array->memory, 0, 0, array->host.nbytes, array->host.address, 0, NULL, NULL);
        if (array->is_written) last = array;
    }
    if (!status) status = launch_call(call, queue, last ? NULL : event);
    for (Array *array = call->arrays; array < end && !status; array++)
        if (array->memory && array->is_written)
            status = platform->transfer[1](queue, array->memory, 0, 0, array->host.nbytes, array->host.address, 0, NULL,
                                           array == last ? event : NULL);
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

static int run_directly(Call *call, Thing *queue) {
    Light *event = cl_new_event(&call->frame, queue);
    if (!event) return 0;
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

/* Only the main thread can tell, and not while one of its waits is under way. */
static int is_surely_idle(PyObject *queue) {
    return hears_signals() && !helper.held && !may_be_busy(queue) && !PyDict_GetItem(lanes, queue) &&
           !fact_of(queue, SHARED("compute.is_shared"));
}

/* Whether an earlier command may use the arrays or the stage. Our copy would not wait for it, nor does
   NVIDIA's of a small array. */
static int may_copy_too_soon(PyObject *queue) {
    return is_busy(lanes) || is_busy(SHARED("cl.busy")) || fact_of(queue, SHARED("compute.is_shared"));
}

/* The stage's own queue is the quicker one, but it must wait until the device's is idle. And other threads'
   commands must not meet a kernel on a buffer. */
static int run_staged(Call *call, Thing *queue, PyObject *given) {
    int is_safe = !may_copy_too_soon(queue->resource), is_main = hears_signals();
    int is_in_line = call->has_buffers || (call->kernel && is_safe && is_main && may_be_busy(queue->resource));
    Thing used = *queue;
    if (!is_in_line && !read_handle(&call->frame, PyTuple_GetItem(given, STAGE_QUEUE), NULL, NULL, &used)) return 0;
    Light *awaited = cl_new_event(&call->frame, &used);
    if (!awaited) return 0;
    int verdict = (is_in_line && is_safe) || is_surely_idle(queue->resource) ? CALL_IS_NEEDLESS : cl_events_await_queue(queue);
    if (!verdict) return 0;
    if (is_in_line && is_main) replace(&SLOT(queue->resource, has_unseen), Py_NewRef(Py_False));
    else if (is_in_line) note_unseen(queue->resource);
    Stage stage;
    stage_open(&stage, given, awaited);
    int is_fine = verdict == CALL_IS_NEEDLESS || !(stage.status = call->platform->finish(queue->address));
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

static PyObject *cl_call(PyObject *self, PyObject *const *arguments, Py_ssize_t count, PyObject *keywords) {
    static Name names[] = {{"global_size"}, {"local_size"}, {"global_offset"}};
    PyObject *given[3], *raised[3], *route = MEMBER(self, call_at.route), *idle = NULL, *once = NULL, *stage = NULL;
    Call call;
    Thing queue;
    int status = 0;
    call.frame.count = call.count = call.has_buffers = call.is_launched = 0, call.kept = NULL;
    if (!route || !Py_SIZE(route) || !open_resource(self) || !gather(arguments + count, 0, keywords, names, 0, 3, given)) goto end;
    route = hold(&call.frame, Py_NewRef(PyList_GetItem(route, 0))), idle = PyTuple_GetItem(route, IDLE);
    for (int i = 0; i < 3; i++) given[i] = is_absent(given[i]) ? MEMBER(self, call_at.sizes[i]) : given[i];
    if (!read_geometry(&call, route, given) || !read_handle(&call.frame, PyTuple_GetItem(route, QUEUE), NULL, NULL, &queue) ||
        !is_cleared(queue.resource) || !Py_SIZE(idle))
        goto end;
    once = hold(&call.frame, Py_NewRef(PyList_GetItem(idle, Py_SIZE(idle) - 1)));
    PyList_SetSlice(idle, Py_SIZE(idle) - 1, Py_SIZE(idle), NULL);
    call.platform = platform_of(lib_of(queue.resource));
    Plan *plan = plan_of(once);
    if (!plan || count != Py_SIZE((PyObject *)plan) || count > MOST_ITEMS ||
        !read_arguments(&call, route, plan, arguments) || !take_stage(&call, PyTuple_GetItem(route, STAGES), &stage) ||
        (call.count && !(call.kept = hold(&call.frame, PyTuple_New(call.count + !!stage)))))
        goto end;
    if (stage) PyTuple_SetItem(call.kept, call.count, Py_NewRef(stage));
    size_t most_bytes = PyLong_AsSize_t(stage ? PyTuple_GetItem(stage, STAGE_MOST_BYTES) : PyTuple_GetItem(route, MOST_BYTES));
    call.kernel = plan->kernel, call.argument_count = count, call.set_pointer = PyLong_AsVoidPtr(PyTuple_GetItem(route, SET_POINTER));
    for (int i = 0; i < call.count; i++) {
        if (!place(&call.arrays[i], route, most_bytes, &call.arguments[call.arrays[i].position])) goto end;
        PyTuple_SetItem(call.kept, i, Py_NewRef(call.arrays[i].host.resource));
    }
    status = stage ? run_staged(&call, &queue, stage) : run_directly(&call, &queue);
end:
    /* The queue is in order, so the next call may have them at once. After Ctrl-C, to free them might wait for it. */
    PyErr_Fetch(&raised[0], &raised[1], &raised[2]);
    if (stage) PyList_SetItem(PyTuple_GetItem(route, STAGES), 0, stage);
    for (Array *array = call.arrays; array < call.arrays + call.count; array++) {
        if (array->block && PyList_Append(array->blocks, array->block)) PyErr_Clear();
        Py_XDECREF(array->block);
        Py_XDECREF(array->blocks);
    }
    if (once && PyList_Append(idle, once)) PyErr_Clear();
    PyErr_Restore(raised[0], raised[1], raised[2]);
    if (!call.is_launched) return leave(&call.frame, NULL), call_twin(self, "_twin_cl_call", arguments, count, keywords);
    if (status) return leave(&call.frame, raise_status(queue.given, status, "clWaitForEvents"));
    int is_done = !PyErr_Occurred() && cl_events_note_finished(&queue);
    return leave(&call.frame, is_done ? Py_NewRef(Py_None) : NULL);
}

/* A call without a kernel, which only moves an array: see move() in compute/stages.py. Returns whether it did. */
static PyObject *cl_move(PyObject *module, PyObject *arguments) {
    PyObject *handle, *stages, *block, *data, *stage = NULL;
    Call call = {.count = 1};
    Thing queue, memory;
    if (!PyArg_ParseTuple(arguments, "OO!OOp", &handle, &PyList_Type, &stages, &block, &data, &call.arrays->is_written)) return NULL;
    if (read_handle(&call.frame, handle, NULL, NULL, &queue) && is_cleared(queue.resource) &&
        read_handle(&call.frame, block, NULL, NULL, &memory) && read_host(&call.frame, data, call.arrays->is_written, &call.arrays->host) &&
        take_stage(&call, stages, &stage) && stage && (call.kept = hold(&call.frame, PyTuple_Pack(2, call.arrays->host.resource, stage)))) {
        call.platform = platform_of(lib_of(queue.resource)), call.arrays->memory = memory.address;
        run_staged(&call, &queue, stage);
    }
    if (stage) PyList_SetItem(stages, 0, stage);
    int has_raised = PyErr_Occurred() || (call.is_launched && !cl_events_note_finished(&queue));
    return leave(&call.frame, has_raised ? NULL : PyBool_FromLong(call.is_launched));
}
