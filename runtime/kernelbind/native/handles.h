/* How C reaches a handle: the slots of the Python base classes, a lock, and a light resource.

   A generated method takes only the plainest valid call. It hands any other to its Python twin,
   as it does a call that the driver refuses, so both paths raise the same exceptions. */

static PyTypeObject *resource_type, *lock_type, *light_type;
static PyObject *address_of;
static struct { Py_ssize_t address, resource, inner, token, plan, lib, process, lock, slots, kept, cleared, has_unseen, is_current; } at;

#define SLOT(object, name) (*(PyObject **)((char *)(object) + at.name))

/* A lock that costs nothing until threads meet. The GIL guards its fields. */
typedef struct {
    PyObject_HEAD
    unsigned long owner;
    int depth, waiters;
    PyThread_type_lock gate;
} Lock;

static inline void lock_take(Lock *lock) { lock->depth = 1, lock->owner = PyThread_get_thread_ident(); }

static inline void lock_leave(Lock *lock) {
    if (--lock->depth || !lock->waiters) return;
    /* It passes straight to a waiter, so that a busy thread can't take it back for ever. */
    lock->depth = 1, lock->owner = 0;
    PyThread_release_lock(lock->gate);
}

static int lock_wait(Lock *lock) {
    if (lock->depth && lock->owner == PyThread_get_thread_ident()) return lock->depth++, 1;
    if (lock->depth) {
        if (!lock->gate) {
            if (!(lock->gate = PyThread_allocate_lock())) return PyErr_NoMemory(), 0;
            PyThread_acquire_lock(lock->gate, WAIT_LOCK);
        }
        lock->waiters++;
        Py_BEGIN_ALLOW_THREADS
        PyThread_acquire_lock(lock->gate, WAIT_LOCK);
        Py_END_ALLOW_THREADS
        lock->waiters--;
    }
    return lock_take(lock), 1;
}

static PyObject *lock_enter(PyObject *self, PyObject *unused) {
    return lock_wait((Lock *)self) ? Py_NewRef(Py_True) : NULL;
}

static PyObject *lock_acquire(PyObject *self, PyObject *blocking) {
    Lock *lock = (Lock *)self;
    if (blocking == Py_False && lock->depth && lock->owner != PyThread_get_thread_ident())
        Py_RETURN_FALSE;
    return lock_enter(self, NULL);
}

static PyObject *lock_exit(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    Lock *lock = (Lock *)self;
    if (!lock->depth || lock->owner != PyThread_get_thread_ident())
        return PyErr_Format(PyExc_RuntimeError, "cannot release un-acquired lock");
    lock_leave(lock);
    Py_RETURN_NONE;
}

static PyObject *lock_is_owned(PyObject *self, PyObject *unused) {
    return PyBool_FromLong(((Lock *)self)->depth && ((Lock *)self)->owner == PyThread_get_thread_ident());
}

static void free_object(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    PyObject_Free(self);
    Py_DECREF(type);
}

static void lock_dealloc(PyObject *self) {
    if (((Lock *)self)->gate) PyThread_free_lock(((Lock *)self)->gate);
    free_object(self);
}

static PyType_Spec lock_spec = {"kernelbind.native.Lock", sizeof(Lock), 0, Py_TPFLAGS_DEFAULT, (PyType_Slot[]){
    {Py_tp_dealloc, lock_dealloc},
    {Py_tp_methods, (PyMethodDef[]){
        {"__enter__", lock_enter, METH_NOARGS}, {"acquire", lock_acquire, METH_O},
        {"_is_owned", lock_is_owned, METH_NOARGS},
        {"__exit__", (PyCFunction)(void *)lock_exit, METH_FASTCALL},
        {"release", (PyCFunction)(void *)lock_exit, METH_FASTCALL}, {0}}},
    {0}}};

/* What a new handle has in place of a Resource, until Python first uses it. Most events never are. */
typedef struct {
    PyObject_HEAD
    void *address;
    int (*destroy)(void *);
    PyObject *lib, *process, *parent;
} Light;

static void light_dealloc(PyObject *self) {
    Light *light = (Light *)self;
    if (SLOT(light->process, is_current) == Py_True) light->destroy(light->address);
    Py_DECREF(light->lib);
    Py_DECREF(light->process);
    Py_DECREF(light->parent);
    free_object(self);
}

static PyType_Spec light_spec = {"kernelbind.native.Light", sizeof(Light), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, (PyType_Slot[]){
    {Py_tp_dealloc, light_dealloc},
    {Py_tp_members, (PyMemberDef[]){
        {"lib", T_OBJECT, offsetof(Light, lib), READONLY},
        {"parent", T_OBJECT, offsetof(Light, parent), READONLY},
        {"process", T_OBJECT, offsetof(Light, process), READONLY}, {0}}},
    {0}}};

static PyObject *new_handle(PyObject *cls, void *address, void *destroy, PyObject *origin) {
    Light *light = PyObject_New(Light, light_type);
    if (!light) return ((int (*)(void *))destroy)(address), NULL;
    light->address = address, light->destroy = destroy, light->parent = Py_NewRef(origin);
    light->lib = Py_NewRef(SLOT(origin, lib)), light->process = Py_NewRef(SLOT(origin, process));
    PyObject *handle = PyType_GenericAlloc((PyTypeObject *)cls, 0);
    if (!handle) { Py_DECREF(light); return NULL; }
    SLOT(handle, resource) = (PyObject *)light;
    SLOT(handle, token) = Py_NewRef(Py_None), SLOT(handle, plan) = Py_NewRef(Py_None);
    SLOT(handle, inner) = Py_NewRef(Py_None);
    if (!(SLOT(handle, address) = PyLong_FromVoidPtr(address))) Py_CLEAR(handle);
    return handle;
}

/* Returns the resource of an open reference of this process, borrowed, or else NULL. */
static inline PyObject *open_resource(PyObject *reference) {
    PyObject *resource = SLOT(reference, resource);
    int is_open = resource && Py_TYPE(resource) == resource_type;
    return is_open && SLOT(SLOT(resource, process), is_current) == Py_True ? resource : NULL;
}

static inline void *address_in(PyObject *reference) {
    return (void *)PyLong_AsSize_t(SLOT(reference, address));
}

static inline Lock *free_lock(PyObject *resource) {
    Lock *lock = (Lock *)SLOT(resource, lock);
    return Py_TYPE((PyObject *)lock) == lock_type && !lock->depth ? lock : NULL;
}

static inline void note_unseen(PyObject *queue) {
    if (SLOT(queue, has_unseen) != Py_False) return;
    SLOT(queue, has_unseen) = Py_NewRef(Py_True);
    Py_DECREF(Py_False);
}

static inline int keeps_one(PyObject *keeper, PyObject *resource) {
    return PyDict_Contains(SLOT(keeper, kept), resource) == 1;
}

/* Whether `keeper` keeps a resource already, and those that are bound to it. */
static inline int keeps(PyObject *keeper, PyObject *resource) {
    PyObject *bound;
    if (!keeps_one(keeper, resource)) return 0;
    for (Py_ssize_t position = 0; PyDict_Next(SLOT(resource, slots), &position, NULL, &bound);)
        if (Py_TYPE(bound) == resource_type && !keeps_one(keeper, bound)) return 0;
    return 1;
}

/* A C function's address, for the few sets of functions that were used last. */
typedef struct { const char *name; PyObject *libs[4]; void *addresses[4]; unsigned next; } Function;

static void *find_function(Function *function, PyObject *lib) {
    for (int i = 0; i < 4; i++)
        if (function->libs[i] == lib) return function->addresses[i];
    /* Asking runs Python, which may change anything. So this call goes the slow way. */
    Py_INCREF(lib);
    PyObject *found = PyObject_CallFunction(address_of, "Os", lib, function->name);
    if (found) {
        unsigned i = function->next++ % 4;
        PyObject *replaced = function->libs[i];
        function->libs[i] = Py_NewRef(lib), function->addresses[i] = PyLong_AsVoidPtr(found);
        Py_XDECREF(replaced);
        Py_DECREF(found);
    }
    PyErr_Clear();
    Py_DECREF(lib);
    return NULL;
}

static PyObject *find_class(PyObject **found, const char *module, const char *name) {
    if (*found) return *found;
    PyObject *imported = PyImport_ImportModule(module);
    *found = imported ? PyObject_GetAttrString(imported, name) : NULL;
    Py_XDECREF(imported);
    PyErr_Clear();
    return NULL;
}

/* Sorts positional and keyword arguments into `given`. Returns 0 for anything unexpected. */
static inline int gather(PyObject *const *arguments, Py_ssize_t count, PyObject *keywords,
                         const char *const *names, int positional, int total, PyObject **given) {
    if (count > positional) return 0;
    for (int i = 0; i < total; i++) given[i] = i < count ? arguments[i] : NULL;
    for (Py_ssize_t k = 0, end = keywords ? PyTuple_Size(keywords) : 0; k < end; k++) {
        int i = count;
        while (i < total && PyUnicode_CompareWithASCIIString(PyTuple_GetItem(keywords, k), names[i])) i++;
        if (i == total) return 0;
        given[i] = arguments[count + k];
    }
    return 1;
}

static inline int read_unsigned(PyObject *number, unsigned long long most, unsigned long long *value) {
    int overflow;
    if (!number || !PyLong_CheckExact(number)) return 0;
    long long found = PyLong_AsLongLongAndOverflow(number, &overflow);
    *value = found;
    return found >= 0 && *value <= most;
}

/* Reads a positive integer or a tuple of up to three, with a product of at most `most`, and returns how many. */
static inline int read_extent(PyObject *tuple, unsigned long long most, unsigned long long *values) {
    if (tuple && PyLong_CheckExact(tuple)) return read_unsigned(tuple, most, values) && values[0];
    Py_ssize_t count = tuple && PyTuple_CheckExact(tuple) ? PyTuple_Size(tuple) : 0;
    unsigned long long product = 1;
    for (Py_ssize_t i = 0; i < count; i++)
        if (i > 2 || !read_unsigned(PyTuple_GetItem(tuple, i), most, &values[i]) || !values[i] ||
            __builtin_mul_overflow(product, values[i], &product) || product > most)
            return 0;
    return count;
}

static PyObject *call_twin(PyObject *self, const char *name, PyObject *const *arguments,
                           Py_ssize_t count, PyObject *keywords) {
    PyObject *twin = PyObject_GetAttrString(self, name), *result = NULL;
    PyObject *positional = twin ? PyTuple_New(count) : NULL, *named = positional ? PyDict_New() : NULL;
    int failed = !named;
    for (Py_ssize_t i = 0; !failed && i < count; i++) PyTuple_SetItem(positional, i, Py_NewRef(arguments[i]));
    for (Py_ssize_t k = 0; !failed && keywords && k < PyTuple_Size(keywords); k++)
        failed = PyDict_SetItem(named, PyTuple_GetItem(keywords, k), arguments[count + k]);
    if (!failed) result = PyObject_Call(twin, positional, named);
    Py_XDECREF(twin);
    Py_XDECREF(positional);
    Py_XDECREF(named);
    return result;
}
