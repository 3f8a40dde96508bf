/* compute's transfers that wait, on OpenCL. Their twin is move() in compute/opencl_transfers.py. */

/* A call without a kernel, which only moves an array. Returns whether it did. */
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
