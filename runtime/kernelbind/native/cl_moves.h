/* compute's transfers that wait, on OpenCL. Their twin is move() in compute/opencl_transfers.py. Each returns
   whether it could. */

/* The last of the arguments differs from way to way. */
static int read_move(Call *call, PyObject *arguments, Thing *queue, PyObject **last) {
    PyObject *handle, *buffer, *data;
    Array *array = call->arrays;
    Thing memory;
    call->frame.count = call->has_buffers = call->is_launched = 0, call->count = 1, call->kernel = NULL;
    if (!PyArg_ParseTuple(arguments, "OOOpO", &handle, &buffer, &data, &array->is_written, last) ||
        !read_handle(&call->frame, handle, NULL, NULL, queue) || !is_cleared(queue->resource) ||
        !read_handle(&call->frame, buffer, NULL, NULL, &memory) || !read_host(&call->frame, data, array->is_written, &array->host))
        return 0;
    call->platform = platform_of(lib_of(queue->resource)), array->memory = memory.address;
    return 1;
}

static PyObject *end_move(Call *call) { return leave(&call->frame, PyErr_Occurred() ? NULL : PyBool_FromLong(call->is_launched)); }

/* With nothing ahead of it, the driver's deaf wait for a small array is short, and it needs no event. */
static PyObject *cl_move_at_once(PyObject *module, PyObject *arguments) {
    PyObject *given;
    uint64_t offset;
    Call call;
    Thing queue, *host = &call.arrays->host;
    if (read_move(&call, arguments, &queue, &given) && read_unsigned(given, NULL, INT64_MAX, &offset) && is_surely_idle(queue.resource)) {
        Py_BEGIN_ALLOW_THREADS
        call.is_launched = !call.platform->transfer[call.arrays->is_written](queue.address, call.arrays->memory, 1, offset, host->nbytes,
                                                                             host->address, 0, NULL, NULL);
        Py_END_ALLOW_THREADS
    }
    return end_move(&call);
}

/* It is a call without a kernel. */
static PyObject *cl_move_staged(PyObject *module, PyObject *arguments) {
    PyObject *stages, *stage = NULL;
    Call call;
    Thing queue;
    if (read_move(&call, arguments, &queue, &stages) && take_stage(&call, stages, &stage) && stage &&
        (call.kept = hold(&call.frame, PyTuple_Pack(2, call.arrays->host.resource, stage))))
        run_staged(&call, &queue, stage);
    if (stage) PyList_SetItem(stages, 0, stage);
    if (call.is_launched && !PyErr_Occurred()) cl_events_note_finished(&queue);
    return end_move(&call);
}
