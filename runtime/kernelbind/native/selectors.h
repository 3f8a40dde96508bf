/* The properties of an info query. Their twins are generated, around scalar() in runtime/queries.py. */

typedef struct {
    const char *key;
    Function function;
    uint32_t value;
    /* How many bytes the answer has, or 0 if it takes Python to ask. */
    unsigned char size, is_signed, is_boolean, is_constant;
    Enum decoder;
} Selector;

/* What a property of ours has behind the fields of Python's own. `answer` is the last constant one,
   borrowed from the facts of a resource. `last` is that one's lock, which tells it apart without holding it. */
typedef struct { Selector *selector; PyObject *cls, *twin, *doc, *last, *answer; } Getter;

static PyTypeObject *property_type;
static Py_ssize_t getter_offset;

static inline Getter *getter_of(PyObject *property) { return (Getter *)((char *)property + getter_offset); }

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

static PyObject *find_answer(PyObject *self, Getter *getter, PyObject *handle, PyObject *resource) {
    int is_remembered = resource && getter->selector->is_constant && !is_light(resource);
    PyObject *answer = is_remembered ? Py_XNewRef(fact_of(resource, self)) : NULL;
    if (!answer && resource && getter->selector->size) answer = ask_driver(getter->selector, handle, resource);
    if (!answer) answer = call_twin(getter->twin, NULL, &handle, 1, NULL);
    if (!answer || !is_remembered) return answer;
    /* Another thread may have been quicker. */
    PyObject *known = fact_of(resource, self);
    if (!known && PyDict_SetItem(SLOT(resource, facts), self, known = answer)) return Py_DECREF(answer), NULL;
    getter->answer = known;
    replace(&getter->last, Py_NewRef(lock_of(resource)));
    return answer;
}

static PyObject *get_selected(PyObject *self, PyObject *handle, PyObject *cls) {
    Getter *getter = getter_of(self);
    /* Python's own methods make a copy that has none. */
    if (!handle || !getter->cls) return ((descrgetfunc)PyType_GetSlot(&PyProperty_Type, Py_tp_descr_get))(self, handle, cls);
    PyObject *resource = PyObject_TypeCheck(handle, (PyTypeObject *)getter->cls) ? open_resource(handle) : NULL;
    if (resource && getter->last && getter->last == lock_of(resource)) return Py_NewRef(getter->answer);
    Py_XINCREF(resource);
    PyObject *answer = find_answer(self, getter, handle, resource);
    Py_XDECREF(resource);
    return answer;
}

static PyObject *get_doc(PyObject *self, void *unused) { return Py_NewRef(getter_of(self)->doc ? getter_of(self)->doc : Py_None); }

static int set_doc(PyObject *self, PyObject *doc, void *unused) { return replace(&getter_of(self)->doc, Py_XNewRef(doc)), 0; }

/* Each lives as long as its class, which is for good. */
static PyTypeObject *new_property_type(void) {
    static PyGetSetDef attributes[] = {{"__doc__", get_doc, set_doc}, {0}};
    PyObject *size = PyObject_GetAttrString((PyObject *)&PyProperty_Type, "__basicsize__");
    if (!size) return NULL;
    getter_offset = PyLong_AsSsize_t(size);
    Py_DECREF(size);
    PyType_Spec spec = {"kernelbind.native.property", getter_offset + sizeof(Getter), 0, Py_TPFLAGS_DEFAULT,
        (PyType_Slot[]){{Py_tp_base, &PyProperty_Type}, {Py_tp_descr_get, get_selected}, {Py_tp_getset, attributes}, {0}}};
    return (PyTypeObject *)PyType_FromSpec(&spec);
}

static PyObject *new_property(Selector *selector, PyObject *cls, PyObject *twin) {
    PyObject *property = PyObject_CallFunctionObjArgs((PyObject *)property_type, twin, NULL);
    Getter *getter = property ? getter_of(property) : NULL;
    if (getter) getter->selector = selector, getter->cls = Py_NewRef(cls), getter->twin = Py_NewRef(twin);
    return property;
}
