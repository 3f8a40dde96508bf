/* compute's dispatch() and launch(), whose twins are in compute/kernel.py. */

static struct { Py_ssize_t launchers, backend, handle; PyTypeObject *event_type; } launch_at;

static PyObject *add_launches(PyObject *module, PyObject *arguments) {
    PyObject *kernel, *event;
    if (!PyArg_ParseTuple(arguments, "OO", &kernel, &event) || !find_slot(kernel, "_launchers", &launch_at.launchers) ||
        !find_slot(event, "_backend", &launch_at.backend) || !find_slot(event, "handle", &launch_at.handle))
        return NULL;
    launch_at.event_type = (PyTypeObject *)Py_NewRef(event);
    Py_RETURN_NONE;
}

static inline PyObject *launchers_of(PyObject *kernel) {
    PyObject *launchers = MEMBER(kernel, launch_at.launchers);
    return is_absent(launchers) ? NULL : Py_NewRef(launchers);
}

static PyObject *dispatch(PyObject *self, PyObject *unused) {
    PyObject *launchers = launchers_of(self);
    if (!launchers) return call_twin(self, "_twin_dispatch", NULL, 0, NULL);
    int is_done = has_succeeded(PyObject_CallNoArgs(PyTuple_GetItem(launchers, 0)));
    Py_DECREF(launchers);
    return is_done ? Py_NewRef(self) : NULL;
}

static PyObject *launch(PyObject *self, PyObject *unused) {
    PyObject *launchers = launchers_of(self);
    if (!launchers) return call_twin(self, "_twin_launch", NULL, 0, NULL);
    PyObject *event = PyType_GenericAlloc(launch_at.event_type, 0);
    if (event) MEMBER(event, launch_at.backend) = Py_NewRef(PyTuple_GetItem(launchers, 2));
    if (event && !(MEMBER(event, launch_at.handle) = PyObject_CallNoArgs(PyTuple_GetItem(launchers, 1)))) Py_CLEAR(event);
    Py_DECREF(launchers);
    return event;
}
