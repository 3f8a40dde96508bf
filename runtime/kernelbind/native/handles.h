/* Handles that C makes, and host memory that C holds. Their twins are Resource and Span. */

/* What a new handle has in place of a Resource, until Python first uses it. Most never are used so.
   It is for APIs that count references, whose drivers hold what a command uses of theirs. */
typedef struct Light {
    PyObject_HEAD
    PyObject *lib, *process, *parent;
    void *address, *parent_address;
    int (*destroy)(void *);
    /* For an event: the host memory that its command uses, and how to tell that it is done. */
    PyObject *kept;
    int (*is_done)(struct Light *);
    /* Python has used it. So it may have a callback, which a driver may run under a lock. */
    char is_settled;
    char has_ended;
    char is_outdated, run_length; /* For a queue's last command: see note_unseen(). */
    int status;            /* That of a wait which the helper has made. */
} Light;

typedef struct { PyObject_HEAD Py_buffer view; } Lease;

static PyTypeObject *light_type, *lease_type;

/* The last one that ended. Allocating takes a tenth of the time that a buffer is made in. The light is kept
   alive and empty, which spares it the collector's books too. */
static PyObject *spare_light, *spare_lease;

static int light_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((Light *)self)->parent);
    return 0;
}

static void light_dealloc(PyObject *self) {
    Light *light = (Light *)self, old = *light;
    if (spare_light) {
        PyObject_GC_UnTrack(self);
        PyObject_GC_Del(self);
        Py_DECREF(light_type);
    } else {
        light->lib = light->process = light->parent = light->kept = light->address = NULL;
        Py_SET_REFCNT(spare_light = self, 1);
    }
    if (old.address && is_current(old.process)) {
        PyThreadState *thread = old.is_settled ? PyEval_SaveThread() : NULL;
        old.destroy(old.address);
        if (thread) PyEval_RestoreThread(thread);
    }
    Py_DECREF(old.lib);
    Py_DECREF(old.process);
    Py_DECREF(old.parent);
    Py_XDECREF(old.kept);
}

static PyType_Spec light_spec = {"kernelbind.native.Light", sizeof(Light), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_HAVE_GC, (PyType_Slot[]){
    {Py_tp_dealloc, light_dealloc},
    {Py_tp_traverse, light_traverse},
    {Py_tp_members, (PyMemberDef[]){
        {"lib", T_OBJECT, offsetof(Light, lib), READONLY},
        {"parent", T_OBJECT, offsetof(Light, parent), READONLY},
        {"process", T_OBJECT, offsetof(Light, process), READONLY},
        {"kept", T_OBJECT, offsetof(Light, kept), READONLY},
        {"address", T_ULONGLONG, offsetof(Light, address), READONLY},
        {"is_settled", T_BOOL, offsetof(Light, is_settled)}, {0}}},
    {0}}};

static void lease_dealloc(PyObject *self) {
    PyBuffer_Release(&((Lease *)self)->view);
    if (spare_lease) PyObject_Free(self);
    else spare_lease = self;
    Py_DECREF(lease_type);
}

static inline Lease *new_lease(void) {
    Lease *lease = spare_lease ? (Lease *)PyObject_Init(spare_lease, lease_type) : PyObject_New(Lease, lease_type);
    if (lease) spare_lease = NULL, lease->view.obj = NULL;
    return lease;
}

static PyType_Spec lease_spec = {"kernelbind.native.Lease", sizeof(Lease), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, (PyType_Slot[]){
    {Py_tp_dealloc, lease_dealloc},
    {Py_tp_members, (PyMemberDef[]){{"address", T_ULONGLONG, offsetof(Lease, view.buf), READONLY}, {0}}},
    {0}}};

/* It is made before the call that gives it an address, so that nothing can fail afterwards. */
IN_PLACE Light *new_light(PyObject *parent, void *parent_address, void *destroy) {
    Light *light = (Light *)spare_light;
    if (light && Py_REFCNT(spare_light) == 1) spare_light = NULL;
    else if (!(light = (Light *)PyType_GenericAlloc(light_type, 0))) return NULL;
    light->is_done = NULL, light->status = light->is_settled = light->has_ended = light->is_outdated = 0;
    light->destroy = destroy, light->parent = Py_NewRef(parent), light->parent_address = parent_address;
    light->lib = Py_NewRef(SLOT(parent, lib)), light->process = Py_NewRef(SLOT(parent, process));
    return light;
}

/* The last light handle that was closed. Once the program has dropped it, it becomes the next new one. */
static PyObject *closed_handle;

static inline int is_watched(PyObject *handle) {
    PyObject *watcher = weak_references.get(weak_references.descriptor, handle, NULL);
    Py_XDECREF(watcher);
    return watcher != Py_None;
}

IN_PLACE PyObject *new_reference(PyObject *cls, PyObject *resource, void *address) {
    PyObject *reference = closed_handle;
    if (reference && (PyObject *)Py_TYPE(reference) == cls && Py_REFCNT(reference) == 1 && !is_watched(reference)) closed_handle = NULL;
    else if (!(reference = PyType_GenericAlloc((PyTypeObject *)cls, 0))) return NULL;
    replace(&SLOT(reference, resource), Py_NewRef(resource));
    replace(&SLOT(reference, token), Py_NewRef(Py_None));
    replace(&SLOT(reference, plan), Py_NewRef(Py_None));
    replace(&SLOT(reference, inner), Py_NewRef(Py_None));
    replace(&SLOT(reference, nbytes), NULL);
    /* A driver tends to give a new object the address of the last that it has freed. */
    static Numbered last;
    replace(&SLOT(reference, address), Py_XNewRef(number_of(&last, address)));
    if (!SLOT(reference, address)) Py_CLEAR(reference);
    return reference;
}

static inline int is_light(PyObject *resource) { return Py_TYPE(resource) == light_type; }

IN_PLACE PyObject *lib_of(PyObject *resource) {
    return is_light(resource) ? ((Light *)resource)->lib : SLOT(resource, lib);
}

static inline PyObject *lock_of(PyObject *resource) { return is_light(resource) ? NULL : SLOT(resource, lock); }

/* Returns the resource of an open reference of this process, light or not, borrowed, or else NULL. */
IN_PLACE PyObject *open_resource(PyObject *reference) {
    PyObject *resource = SLOT(reference, resource);
    if (resource && Py_TYPE(resource) == resource_type) return is_current(SLOT(resource, process)) ? resource : NULL;
    return resource && is_light(resource) && is_current(((Light *)resource)->process) ? resource : NULL;
}

static inline void *address_in(PyObject *reference) {
    return (void *)PyLong_AsSize_t(SLOT(reference, address));
}

static inline int is_cleared(PyObject *resource) { return !is_light(resource) && SLOT(resource, cleared) == Py_True; }

/* One that another library made has none. */
static inline int has_state(PyObject *resource) { return !is_light(resource) && SLOT(resource, state) != Py_None; }

/* Python interns each state. */
#define is_in_state(resource, name) ({ \
    static PyObject *wanted; \
    has_state(resource) && SLOT(resource, state) == (wanted ? wanted : (wanted = PyUnicode_InternFromString(name))); })
