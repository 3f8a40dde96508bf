/* A mapping that C has made, until Python first uses it. Its twin is _Mapped in hooks/cl/mappings.py. */

#define CL_MAP_WRITES 6
#define COPY_ALIGNMENT 4096
/* To unmap no more than this takes too little time for Ctrl-C to matter. */
#define BRIEF_BYTES (16 << 20)

typedef struct {
    PyObject_HEAD
    PyObject *process, *source, *successor;
    PyObject *copy; /* The bytearray that views see, unless the driver's memory lasts. */
    Light *event;
    void *address, *source_address;
    Py_ssize_t nbytes;
    char is_written, is_mapped, lasts;
} Mapped;

static PyTypeObject *mapped_type, *exporter_type;

static inline char *copy_of(Mapped *mapped) {
    char *start = PyByteArray_AsString(mapped->copy);
    return start + ((uintptr_t)mapped->address - (uintptr_t)start) % COPY_ALIGNMENT;
}

/* Returns the driver's status. */
static int cl_unmap(Mapped *mapped) {
    Lock *lock = (Lock *)SHARED("cl.lock");
    Light *event = mapped->event;
    Platform *platform = platform_of(event->lib);
    int status = 0;
    if (!lock_wait(lock)) return PyErr_Clear(), -1;
    if (mapped->is_mapped && !mapped->successor) {
        if (!event->has_ended || mapped->nbytes > BRIEF_BYTES) note_unseen(event->parent);
        /* Intel's runtime takes a tenth longer over a loop of maps if this comes after the unmap. */
        if (mapped->lasts && event->has_ended && event->address && !event->is_settled && Py_REFCNT((PyObject *)event) == 1)
            platform->release(event->address), event->address = NULL;
        char *written = mapped->copy && mapped->is_written ? copy_of(mapped) : NULL;
        Py_BEGIN_ALLOW_THREADS
        if (written) memcpy(mapped->address, written, mapped->nbytes);
        status = platform->unmap(event->parent_address, mapped->source_address, mapped->address,
                                 !event->has_ended, event->has_ended ? NULL : &event->address, NULL);
        Py_END_ALLOW_THREADS
        mapped->is_mapped = status != 0;
    }
    return lock_leave(lock), status;
}

static void mapped_dealloc(PyObject *self) {
    Mapped *mapped = (Mapped *)self;
    if (mapped->is_mapped && is_current(mapped->process)) cl_unmap(mapped);
    Py_XDECREF(mapped->successor);
    Py_XDECREF(mapped->copy);
    Py_DECREF(mapped->event);
    Py_DECREF(mapped->source);
    Py_DECREF(mapped->process);
    free_object(self);
}

/* Once Python has given it a `successor`, that one unmaps, and views of this keep it alive. */
static PyType_Spec mapped_spec = {"kernelbind.native.Mapped", sizeof(Mapped), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, (PyType_Slot[]){
    {Py_tp_dealloc, mapped_dealloc},
    {Py_tp_members, (PyMemberDef[]){
        {"process", T_OBJECT, offsetof(Mapped, process), READONLY},
        {"source", T_OBJECT, offsetof(Mapped, source), READONLY},
        {"event", T_OBJECT, offsetof(Mapped, event), READONLY},
        {"copy", T_OBJECT, offsetof(Mapped, copy), READONLY},
        {"is_written", T_BOOL, offsetof(Mapped, is_written), READONLY},
        {"is_mapped", T_BOOL, offsetof(Mapped, is_mapped), READONLY},
        {"lasts", T_BOOL, offsetof(Mapped, lasts), READONLY},
        {"successor", T_OBJECT, offsetof(Mapped, successor)}, {0}}},
    {0}}};

static inline PyObject *cl_mappings_of_buffer(void *address, Thing *queue, Thing *buffer, uint64_t flags,
                                              uint64_t size, Light *event) {
    Mapped *mapped = (Mapped *)PyType_GenericAlloc(mapped_type, 0);
    if (!mapped) return NULL;
    mapped->process = Py_NewRef(event->process), mapped->source = Py_NewRef(buffer->resource);
    mapped->event = (Light *)Py_NewRef((PyObject *)event);
    mapped->address = address, mapped->source_address = buffer->address, mapped->nbytes = size;
    mapped->is_written = (flags & CL_MAP_WRITES) != 0, mapped->is_mapped = 1;
    mapped->lasts = fact_of(queue->resource, SHARED("cl.maps_in_place")) == Py_True;
    /* The device has just written it, so no cache has what the copy will read. */
    for (size_t i = 0; !mapped->lasts && i < Py_MIN(size, COPY_ALIGNMENT); i += CACHE_LINE) __builtin_prefetch((char *)address + i);
    PyObject *mapping = new_reference(SHARED("cl.Mapping"), (PyObject *)mapped, address);
    Py_DECREF(mapped);
    static Numbered last;
    if (mapping && !(SLOT(mapping, nbytes) = Py_XNewRef(number_of(&last, (void *)size)))) Py_CLEAR(mapping);
    return mapping;
}

static inline Mapped *light_mapping(PyObject *self) {
    Mapped *mapped = PyObject_TypeCheck(self, (PyTypeObject *)SHARED("cl.Mapping")) ? (Mapped *)SLOT(self, resource) : NULL;
    int is_ours = mapped && Py_TYPE((PyObject *)mapped) == mapped_type && is_current(mapped->process);
    return is_ours ? (Mapped *)Py_NewRef((PyObject *)mapped) : NULL;
}

/* Returns what views see, or NULL if Python must find that. */
static void *visible(Mapped *mapped) {
    Lock *lock = (Lock *)SHARED("cl.lock");
    if (cl_events_wait(mapped->event) || PyErr_Occurred()) return NULL;
    if (mapped->lasts) return mapped->address;
    if (!lock_wait(lock)) return NULL;
    int is_ours = mapped->is_mapped && !mapped->successor;
    if (is_ours && !mapped->copy && (mapped->copy = PyByteArray_FromStringAndSize(NULL, mapped->nbytes + COPY_ALIGNMENT)))
        memcpy(copy_of(mapped), mapped->address, mapped->nbytes);
    return lock_leave(lock), is_ours && mapped->copy ? copy_of(mapped) : NULL;
}

static int export_mapping(PyObject *self, Py_buffer *view, int flags) {
    Mapped *mapped = light_mapping(self);
    void *address = mapped ? visible(mapped) : NULL;
    int status = -1;
    PyObject *other = address || PyErr_Occurred() ? NULL : PyObject_CallMethod(self, "view", NULL);
    view->obj = NULL;
    if (other) status = PyObject_GetBuffer(other, view, flags);
    else if (!PyErr_Occurred())
        status = PyBuffer_FillInfo(view, (PyObject *)mapped, address, mapped->nbytes, !mapped->is_written, flags);
    Py_XDECREF(other);
    Py_XDECREF((PyObject *)mapped);
    return status;
}

/* Without this slot NumPy would drop the view, and trust the closable object instead. */
static void never_called(PyObject *self, Py_buffer *view) {}

static PyObject *close_mapping(PyObject *self, PyObject *unused) {
    Mapped *mapped = light_mapping(self);
    /* A command may have been given the copy to read into. */
    int may_be_written = mapped && mapped->copy && mapped->is_written && (sweep(NULL), is_busy(lanes) || is_busy(SHARED("cl.busy")));
    int is_closed = mapped && !may_be_written && !cl_unmap(mapped) && !mapped->successor;
    if (is_closed) replace(&SLOT(self, resource), Py_NewRef(Py_None));
    Py_XDECREF((PyObject *)mapped);
    return is_closed ? Py_NewRef(Py_None) : call_twin(self, "_twin_close", NULL, 0, NULL);
}

static PyObject *enter_mapping(PyObject *self, PyObject *unused) {
    Mapped *mapped = light_mapping(self);
    Py_XDECREF((PyObject *)mapped);
    return mapped ? Py_NewRef(self) : call_twin(self, "_twin_enter", NULL, 0, NULL);
}

static PyObject *exit_mapping(PyObject *self, PyObject *const *exception, Py_ssize_t count) { return close_mapping(self, NULL); }

static PyType_Spec exporter_spec = {"kernelbind.native.MappingBase", 0, 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    (PyType_Slot[]){{Py_bf_getbuffer, export_mapping}, {Py_bf_releasebuffer, never_called},
                    {Py_tp_methods, (PyMethodDef[]){{"close", close_mapping, METH_NOARGS}, {"__enter__", enter_mapping, METH_NOARGS},
                                                    {"__exit__", (PyCFunction)(void *)exit_mapping, METH_FASTCALL}, {0}}}, {0}}};
