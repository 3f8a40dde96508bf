/* A mapping that C has made, until Python first uses it. Its twin is _Mapped in hooks/cl/mappings.py. */

#define CL_MAP_WRITES 6

typedef struct {
    PyObject_HEAD
    PyObject *process, *source, *successor;
    Light *event;
    void *address, *source_address;
    Py_ssize_t nbytes;
    char is_written, is_mapped, lasts;
} Mapped;

static PyTypeObject *mapped_type, *exporter_type;

/* Returns the driver's status. */
static int cl_unmap(Mapped *mapped) {
    Lock *lock = (Lock *)SHARED("cl.lock");
    Light *event = mapped->event;
    Platform *platform = platform_of(event->lib);
    int status = 0;
    if (!lock_wait(lock)) return PyErr_Clear(), -1;
    if (mapped->is_mapped && !mapped->successor) {
        note_unseen(event->parent);
        Py_BEGIN_ALLOW_THREADS
        status = platform->unmap(event->parent_address, mapped->source_address, mapped->address,
                                 !event->has_ended, event->has_ended ? NULL : &event->address, NULL);
        platform->flush(event->parent_address);
        Py_END_ALLOW_THREADS
        mapped->is_mapped = status != 0;
    }
    return lock_leave(lock), status;
}

static void mapped_dealloc(PyObject *self) {
    Mapped *mapped = (Mapped *)self;
    if (mapped->is_mapped && is_current(mapped->process)) cl_unmap(mapped);
    Py_XDECREF(mapped->successor);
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
    PyObject *mapping = new_reference(SHARED("cl.Mapping"), (PyObject *)mapped, address);
    Py_DECREF(mapped);
    if (mapping && !(SLOT(mapping, nbytes) = PyLong_FromSize_t(size))) Py_CLEAR(mapping);
    return mapping;
}

static inline Mapped *light_mapping(PyObject *self) {
    Mapped *mapped = PyObject_TypeCheck(self, (PyTypeObject *)SHARED("cl.Mapping")) ? (Mapped *)SLOT(self, resource) : NULL;
    int is_ours = mapped && Py_TYPE((PyObject *)mapped) == mapped_type && is_current(mapped->process);
    return is_ours ? (Mapped *)Py_NewRef((PyObject *)mapped) : NULL;
}

static int export_mapping(PyObject *self, Py_buffer *view, int flags) {
    Mapped *mapped = light_mapping(self);
    int is_plain = mapped && mapped->lasts && !cl_events_wait(mapped->event), status = -1;
    PyObject *other = is_plain || PyErr_Occurred() ? NULL : PyObject_CallMethod(self, "view", NULL);
    view->obj = NULL;
    if (other) status = PyObject_GetBuffer(other, view, flags);
    else if (!PyErr_Occurred())
        status = PyBuffer_FillInfo(view, (PyObject *)mapped, mapped->address, mapped->nbytes, !mapped->is_written, flags);
    Py_XDECREF(other);
    Py_XDECREF((PyObject *)mapped);
    return status;
}

/* Without this slot NumPy would drop the view, and trust the closable object instead. */
static void never_called(PyObject *self, Py_buffer *view) {}

static PyObject *close_mapping(PyObject *self, PyObject *unused) {
    Mapped *mapped = light_mapping(self);
    int is_closed = mapped && !cl_unmap(mapped) && !mapped->successor;
    if (is_closed) replace(&SLOT(self, resource), Py_NewRef(Py_None));
    Py_XDECREF((PyObject *)mapped);
    return is_closed ? Py_NewRef(Py_None) : call_twin(self, "_twin_close", NULL, 0, NULL);
}

static PyType_Spec exporter_spec = {"kernelbind.native.MappingBase", 0, 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    (PyType_Slot[]){{Py_bf_getbuffer, export_mapping}, {Py_bf_releasebuffer, never_called},
                    {Py_tp_methods, (PyMethodDef[]){{"close", close_mapping, METH_NOARGS}, {0}}}, {0}}};
