/* compute's kernel(...) on OpenCL. Its twin is run() in compute/calls.py, which explains the route. */

#define MOST_ARRAYS 24
#define LEAST_BLOCK 4096
/* From here on a write that blocks is the quicker one. */
#define LEAST_BLOCKING_BYTES (256 << 10)

static struct { Py_ssize_t route, sizes[3]; } call_at;
enum { IDLE, QUEUE, SIDE_QUEUE, POOL, ALIGNMENT, SET_POINTER, MOST_BYTES, IS_LOCAL_REQUIRED, LOCAL, ACCEPTED };

typedef struct { Thing host; Py_ssize_t position; int is_written; PyObject *blocks, *block; } Array;

typedef struct {
    Frame frame;
    Array arrays[MOST_ARRAYS];
    int count, rank, has_local, has_offset, is_handed_over, is_aside;
    Array *last; /* The last that is read back. */
    uint64_t size[3], local[3], offset[3];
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

static int set_arguments(Call *call, PyObject *route, Platform *platform, Plan *plan, PyObject *const *values) {
    for (Py_ssize_t i = 0; i < Py_SIZE((PyObject *)plan); i++) {
        PyObject *accepted = PyTuple_GetItem(PyTuple_GetItem(route, ACCEPTED), i);
        Packed packed;
        if (pack(&plan->positions[i], values[i], &packed)) {
            if (packed.bound != Py_None) hold(&call->frame, Py_NewRef(packed.bound));
            if (platform->set(plan->kernel, i, packed.size, &packed.data)) return 0;
        } else if (PyTuple_CheckExact(accepted)) {
            if (!read_array(call, accepted, i, values[i])) return 0;
        } else {
            /* Local memory, which the kernel has still. */
            int is_local = accepted != Py_None && Py_TYPE(accepted) == Py_TYPE(values[i]);
            PyObject *given = is_local ? hold(&call->frame, PyObject_GetAttrString(values[i], "_nbytes")) : NULL;
            PyObject *known = given ? PyObject_GetAttrString(accepted, "_nbytes") : NULL;
            size_t nbytes = known ? PyLong_AsSize_t(known) : 0;
            Py_XDECREF(known);
            if (!nbytes || PyLong_AsSize_t(given) != nbytes || platform->set(plan->kernel, i, nbytes, NULL)) return declined();
        }
    }
    return 1;
}

/* Gives the kernel the array itself, or a block from the pool. */
static int place(Array *array, PyObject *route, Platform *platform, void *kernel) {
    size_t alignment = PyLong_AsSize_t(PyTuple_GetItem(route, ALIGNMENT)), nbytes = array->host.nbytes;
    int (*set_pointer)(void *, uint32_t, void *) = PyLong_AsVoidPtr(PyTuple_GetItem(route, SET_POINTER));
    if (alignment && !((uintptr_t)array->host.address % alignment) && !((Lease *)array->host.resource)->view.readonly)
        return !set_pointer(kernel, array->position, array->host.address);
    if (nbytes > PyLong_AsSize_t(PyTuple_GetItem(route, MOST_BYTES))) return 0;
    size_t step = nbytes <= 8 * LEAST_BLOCK ? LEAST_BLOCK : 1ull << (61 - __builtin_clzll(nbytes - 1));
    PyObject *size = PyLong_FromSize_t((nbytes + step - 1) / step * step);
    PyObject *blocks = size ? PyDict_GetItem(PyTuple_GetItem(route, POOL), size) : NULL;
    Py_XDECREF(size);
    if (!blocks || !Py_SIZE(blocks)) return declined();
    array->blocks = Py_NewRef(blocks), array->block = Py_NewRef(PyList_GetItem(blocks, Py_SIZE(blocks) - 1));
    PyList_SetSlice(blocks, Py_SIZE(blocks) - 1, Py_SIZE(blocks), NULL);
    void *memory = address_in(array->block);
    return !platform->set(kernel, array->position, sizeof memory, &memory);
}

/* Only the last command has an event, and a last read that is handed over is left out.
   Returns the status, and in `stage` how far it came. */
static int submit(Call *call, Platform *platform, void *queue, void *kernel, void **memories, void **event, int *stage) {
    int last = -1, status = 0;
    for (int i = 0; i < call->count && !status; i++) {
        Thing *host = &call->arrays[i].host;
        int blocks = call->is_aside && host->nbytes >= LEAST_BLOCKING_BYTES;
        if (memories[i]) status = platform->transfer[0](queue, memories[i], blocks, 0, host->nbytes, host->address, 0, NULL, NULL);
        if (memories[i] && call->arrays[i].is_written) call->last = &call->arrays[last = i];
    }
    if (!status)
        status = platform->launch(queue, kernel, call->rank, call->has_offset ? call->offset : NULL, call->size,
                                  call->has_local ? call->local : NULL, 0, NULL, last < 0 && !call->is_handed_over ? event : NULL);
    *stage = !status;
    for (int i = 0; i <= last - call->is_handed_over && !status; i++) {
        Thing *host = &call->arrays[i].host;
        if (memories[i] && call->arrays[i].is_written)
            status = platform->transfer[1](queue, memories[i], 0, 0, host->nbytes, host->address, 0, NULL, i == last ? event : NULL);
    }
    /* The commands before the one that failed still use their arrays. */
    if (status && (call->is_aside || platform->mark(queue, event))) *event = NULL, platform->finish(queue);
    return status;
}

/* Once the device's queue is finished, the main thread's transfers may go on the side queue. That has no
   profiling, and nothing on it can hold a blocking write up. Returns a light of the queue to use. */
static Light *step_aside(Call *call, Light *stand, PyObject *side_queue, Thing *used) {
    int has_transfers = 0, is_idle = !may_be_busy(stand->parent);
    for (int i = 0; i < call->count; i++) has_transfers |= call->arrays[i].block != NULL;
    if (!has_transfers || !hears_signals() || side_queue == Py_None || !cl_hands_over(stand->parent)) return stand;
    /* Even an idle one may have another library's commands. */
    if (is_idle) {
        Py_BEGIN_ALLOW_THREADS
        cl_read_or_finish(stand, (Read){0});
        Py_END_ALLOW_THREADS
    } else if (!cl_conclude_queue(stand)) return NULL;
    if (stand->status || !is_helper_ready()) return NULL;
    call->is_aside = read_handle(&call->frame, side_queue, NULL, NULL, used);
    return call->is_aside ? cl_new_event(&call->frame, used) : NULL;
}

/* Returns the status. The caller must also look for an exception. */
static int hand_over(Call *call, Light *stand, Thing *used, Thing *queue, PyObject *leases) {
    Array *last = call->last;
    Read read = last ? (Read){address_in(last->block), last->host.address, last->host.nbytes} : (Read){0};
    Light *marker = leases ? cl_new_event(&call->frame, used) : NULL;
    if (last) stand->kept = PyTuple_Pack(2, last->host.resource, last->block);
    /* A large read is quicker on the core that goes on with the array, and is brief once the kernel is done. */
    int is_own = call->is_aside && read.nbytes >= LEAST_BLOCKING_BYTES, has_no_room = PyErr_Occurred() != NULL;
    int has_ended = has_no_room || (is_own || !last ? cl_conclude_queue(stand) : cl_conclude(stand, read));
    if (has_no_room || (is_own && has_ended && !stand->status)) {
        Py_BEGIN_ALLOW_THREADS
        cl_read_or_finish(stand, read);
        Py_END_ALLOW_THREADS
        return has_no_room ? 0 : stand->status;
    }
    if (has_ended && !stand->status) return 0;
    note_unseen(queue->resource);
    /* The commands go on, and the helper may not even have made its read. */
    if (last) Py_CLEAR(last->block);
    if (marker && cl_mark(marker)) record(marker, leases);
    else Py_XINCREF(leases);
    if (call->is_aside && marker->address) {
        Platform *platform = platform_of(marker->lib);
        Py_BEGIN_ALLOW_THREADS
        platform->flush(used->address);
        platform->wait_in_queue(queue->address, 1, &marker->address, NULL);
        Py_END_ALLOW_THREADS
    }
    return has_ended ? stand->status : 0;
}

static PyObject *cl_call(PyObject *self, PyObject *const *arguments, Py_ssize_t count, PyObject *keywords) {
    static Name names[] = {{"global_size"}, {"local_size"}, {"global_offset"}};
    PyObject *given[3], *route = MEMBER(self, call_at.route), *idle = NULL, *once = NULL, *leases = NULL;
    Call call;
    Thing queue, used;
    Light *event = NULL;
    int status = 0, stage = 0;
    call.frame.count = call.count = call.is_handed_over = call.is_aside = 0, call.last = NULL;
    if (!route || !Py_SIZE(route) || !open_resource(self) || !gather(arguments + count, 0, keywords, names, 0, 3, given)) goto end;
    route = hold(&call.frame, Py_NewRef(PyList_GetItem(route, 0))), idle = PyTuple_GetItem(route, IDLE);
    for (int i = 0; i < 3; i++) given[i] = is_absent(given[i]) ? MEMBER(self, call_at.sizes[i]) : given[i];
    if (!read_geometry(&call, route, given) || !read_handle(&call.frame, PyTuple_GetItem(route, QUEUE), NULL, NULL, &queue) ||
        !is_cleared(queue.resource) || !(event = cl_new_event(&call.frame, &queue)) || !Py_SIZE(idle))
        goto end;
    once = hold(&call.frame, Py_NewRef(PyList_GetItem(idle, Py_SIZE(idle) - 1)));
    PyList_SetSlice(idle, Py_SIZE(idle) - 1, Py_SIZE(idle), NULL);
    Platform *platform = platform_of(event->lib);
    Plan *plan = plan_of(once);
    void *memories[MOST_ARRAYS], *written = NULL;
    if (!plan || count != Py_SIZE((PyObject *)plan) || count > MOST_ITEMS || !set_arguments(&call, route, platform, plan, arguments) ||
        (call.count && !(leases = hold(&call.frame, PyTuple_New(call.count)))))
        goto end;
    for (int i = 0; i < call.count; i++) {
        if (!place(&call.arrays[i], route, platform, plan->kernel)) goto end;
        memories[i] = call.arrays[i].block ? address_in(call.arrays[i].block) : NULL;
        PyTuple_SetItem(leases, i, Py_NewRef(call.arrays[i].host.resource));
    }
    used = queue;
    if (!(event = step_aside(&call, event, PyTuple_GetItem(route, SIDE_QUEUE), &used))) goto end;
    call.is_handed_over = call.is_aside || cl_hands_over(queue.resource);
    if (!call.is_aside) note_unseen(queue.resource);
    Py_BEGIN_ALLOW_THREADS
    status = submit(&call, platform, used.address, plan->kernel, memories, &written, &stage);
    Py_END_ALLOW_THREADS
    if ((event->address = written) && leases) record(event, leases);
    if (call.is_handed_over && !status) status = hand_over(&call, event, &used, &queue, leases);
end:
    /* The queue is in order, so the next call may have them at once. */
    for (Array *array = call.arrays; array < call.arrays + call.count; array++) {
        if (array->block && !PyErr_Occurred() && PyList_Append(array->blocks, array->block)) PyErr_Clear();
        Py_XDECREF(array->block);
        Py_XDECREF(array->blocks);
    }
    if (once && !PyErr_Occurred() && PyList_Append(idle, once)) PyErr_Clear();
    if (!stage) return leave(&call.frame, NULL), call_twin(self, "_twin_cl_call", arguments, count, keywords);
    if (status) return leave(&call.frame, raise_status(queue.given, status, call.last ? "clEnqueueReadBuffer" : "clFinish"));
    if (!call.is_handed_over && (status = cl_wait_for(event, 1)))
        return leave(&call.frame, raise_status(queue.given, status, "clWaitForEvents"));
    int is_done = !PyErr_Occurred() && cl_events_note_finished(&queue);
    return leave(&call.frame, is_done ? Py_NewRef(Py_None) : NULL);
}
