/* compute's kernel(...) on OpenCL. Its twin is run() in compute/calls.py, which explains the route. */

#define LEAST_BLOCK 4096

static struct { Py_ssize_t route, sizes[3]; } call_at;
enum { IDLE, QUEUE, STAGES, POOL, ALIGNMENT, SET_POINTER, MOST_BYTES, WRAPPING_CONTEXT, IS_LOCAL_REQUIRED, LOCAL, ACCEPTED };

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

/* Intel's driver waits for the kernel when such a buffer is released, so it is kept for as long as the array is. */
static int add_wrapper(Call *call, Array *array, Thing *queue) {
    if (!(array->wrapper = new_light(queue->resource, queue->address, call->platform->release_memory))) return 0;
    return array->wrapper->is_settled = call->may_copy_at_once = 1;
}

/* Gives the kernel the array itself, or a block from the pool. */
static int place(Call *call, Array *array, Thing *queue, PyObject *route, size_t most_bytes) {
    size_t alignment = PyLong_AsSize_t(PyTuple_GetItem(route, ALIGNMENT)), nbytes = array->host.nbytes;
    Argument *argument = &call->arguments[array->position];
    if (alignment && !((uintptr_t)array->host.address % alignment) && !((Lease *)array->host.resource)->view.readonly &&
        !(call->wrapping_context && nbytes % CACHE_LINE)) {
        *argument = (Argument){(uintptr_t)array->host.address, 0, LENT};
        return !call->wrapping_context || add_wrapper(call, array, queue);
    }
    if (nbytes > most_bytes) return 0;
    size_t step = nbytes <= 8 * LEAST_BLOCK ? LEAST_BLOCK : 1ull << (61 - __builtin_clzll(nbytes - 1));
    PyObject *size = PyLong_FromSize_t((nbytes + step - 1) / step * step);
    PyObject *blocks = size ? PyDict_GetItem(PyTuple_GetItem(route, POOL), size) : NULL;
    Py_XDECREF(size);
    if (!blocks || !Py_SIZE(blocks)) return declined();
    array->blocks = Py_NewRef(blocks), array->block = Py_NewRef(PyList_GetItem(blocks, Py_SIZE(blocks) - 1));
    PyList_SetSlice(blocks, Py_SIZE(blocks) - 1, Py_SIZE(blocks), NULL);
    array->memory = address_in(array->block);
    return *argument = by_handle(array->memory), 1;
}

/* A tuple drops its last item first, so each wrapper goes before its array. */
static int keep_arrays(Call *call, PyObject *stage) {
    int total = call->count + !!stage, next = call->count;
    for (int i = 0; i < call->count; i++) total += !!call->arrays[i].wrapper;
    if (!(call->kept = hold(&call->frame, PyTuple_New(total)))) return 0;
    for (int i = 0; i < call->count; i++) {
        PyTuple_SetItem(call->kept, i, Py_NewRef(call->arrays[i].host.resource));
        if (call->arrays[i].wrapper) PyTuple_SetItem(call->kept, next++, Py_NewRef((PyObject *)call->arrays[i].wrapper));
    }
    return !stage || !PyTuple_SetItem(call->kept, next, Py_NewRef(stage));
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
        !read_arguments(&call, route, plan, arguments) || !take_stage(&call, PyTuple_GetItem(route, STAGES), &stage))
        goto end;
    size_t most_bytes = PyLong_AsSize_t(stage ? PyTuple_GetItem(stage, STAGE_MOST_BYTES) : PyTuple_GetItem(route, MOST_BYTES));
    call.kernel = plan->kernel, call.argument_count = count, call.set_pointer = PyLong_AsVoidPtr(PyTuple_GetItem(route, SET_POINTER));
    call.wrapping_context = PyLong_AsVoidPtr(PyTuple_GetItem(route, WRAPPING_CONTEXT));
    call.may_copy_at_once = call.count && PyTuple_GetItem(route, STAGES) != Py_None;
    for (int i = 0; i < call.count; i++)
        if (!place(&call, &call.arrays[i], &queue, route, most_bytes)) goto end;
    if (call.count && !keep_arrays(&call, stage)) goto end;
    status = stage ? run_staged(&call, &queue, stage) : run_directly(&call, &queue);
end:
    /* The queue is in order, so the next call may have them at once. After Ctrl-C, to free them might wait for it. */
    PyErr_Fetch(&raised[0], &raised[1], &raised[2]);
    if (stage) PyList_SetItem(PyTuple_GetItem(route, STAGES), 0, stage);
    for (Array *array = call.arrays; array < call.arrays + call.count; array++) {
        if (array->block && PyList_Append(array->blocks, array->block)) PyErr_Clear();
        Py_XDECREF(array->block);
        Py_XDECREF(array->blocks);
        Py_XDECREF((PyObject *)array->wrapper);
    }
    if (once && PyList_Append(idle, once)) PyErr_Clear();
    PyErr_Restore(raised[0], raised[1], raised[2]);
    if (!call.is_launched) return leave(&call.frame, NULL), call_twin(self, "_twin_cl_call", arguments, count, keywords);
    if (status) return leave(&call.frame, raise_status(queue.given, status, "clWaitForEvents"));
    int is_done = !PyErr_Occurred() && cl_events_note_finished(&queue);
    return leave(&call.frame, is_done ? Py_NewRef(Py_None) : NULL);
}
