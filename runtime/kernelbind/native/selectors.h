/* The properties of an info query. Their twins are generated, around scalar() in runtime/queries.py. */

typedef struct {
    const char *key;
    Function function;
    uint32_t value;
    /* How many bytes the answer has, or 0 if it takes Python to ask. */
    unsigned char size, is_signed, is_boolean, is_constant;
    Enum decoder;
} Selector;

typedef struct { PyObject_HEAD Selector *selector; PyObject *cls, *twin; } Getter;

static PyTypeObject *getter_type;

static PyObject *ask_driver(Selector *selector, PyObject *handle, PyObject *resource) {
    int (*ask)(void *, uint32_t, size_t, void *, size_t *) = find_function(&selector->function, lib_of(resource));
    if (!ask || !PY_LITTLE_ENDIAN) return NULL;
    void *address = address_in(handle);
    /* It starts as zero, so a shorter answer reads right. */
    uint64_t answer = 0;
    /* No callback can be waiting for the GIL under a lock of an object that Python has never used. */
    PyThreadState *thread = is_light(resource) && !((Light *)resource)->is_settled ? NULL : PyEval_SaveThread();
    int status = ask(address, selector->value, selector->size, &answer, NULL), unused = 64 - 8 * selector->size;
    if (thread) PyEval_RestoreThread(thread);
    if (status) return NULL;
    if (selector->is_boolean) return PyBool_FromLong(answer != 0);
    PyObject *number = selector->is_signed ? PyLong_FromLongLong((int64_t)(answer << unused) >> unused)
                                           : PyLong_FromUnsignedLongLong(answer);
    return selector->decoder.name ? member_of(&selector->decoder, number) : number;
}

static PyObject *get_selected(PyObject *self, PyObject *handle) {
    Getter *getter = (Getter *)self;
    PyObject *resource = PyObject_TypeCheck(handle, (PyTypeObject *)getter->cls) ? open_resource(handle) : NULL;
    int is_remembered = resource && getter->selector->is_constant && !is_light(resource);
    PyObject *answer = is_remembered ? fact_of(resource, self) : NULL;
    if (answer) return Py_NewRef(answer);
    Py_XINCREF(resource);
    if (resource && getter->selector->size) answer = ask_driver(getter->selector, handle, resource);
    if (!answer) answer = call_twin(getter->twin, NULL, &handle, 1, NULL);
    if (answer && is_remembered && PyDict_SetItem(SLOT(resource, facts), self, answer)) Py_CLEAR(answer);
    Py_XDECREF(resource);
    return answer;
}

/* It lives as long as its class, which is for good. */
static PyType_Spec getter_spec = {"kernelbind.native.Getter", sizeof(Getter), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, (PyType_Slot[]){{0}}};

static PyObject *new_getter(Selector *selector, PyObject *cls, PyObject *twin) {
    static PyMethodDef definition = {"get", get_selected, METH_O};
    Getter *getter = PyObject_New(Getter, getter_type);
    if (!getter) return NULL;
    getter->selector = selector, getter->cls = Py_NewRef(cls), getter->twin = Py_NewRef(twin);
    PyObject *function = PyCFunction_New(&definition, (PyObject *)getter);
    Py_DECREF(getter);
    return function;
}
