/* A lock that costs nothing until threads meet. The GIL guards its fields. */
typedef struct {
    PyObject_HEAD
    unsigned long owner;
    size_t turns; /* How often it was taken. */
    int depth, waiters;
    PyThread_type_lock gate;
} Lock;

static PyTypeObject *lock_type;

static inline void lock_take(Lock *lock) { lock->depth = 1, lock->turns++, lock->owner = PyThread_get_thread_ident(); }

IN_PLACE void lock_leave(Lock *lock) {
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

static inline Lock *free_lock(PyObject *lock) {
    return lock && Py_TYPE(lock) == lock_type && !((Lock *)lock)->depth ? (Lock *)lock : NULL;
}

/* The locks of one call. It takes all or none, so their order doesn't matter. */
typedef struct { int count; Lock *each[16]; } Locks;

IN_PLACE int add_lock(Locks *locks, PyObject *given) {
    Lock *lock = free_lock(given);
    for (int i = 0; i < locks->count; i++)
        if (locks->each[i] == lock) return 1;
    return lock && locks->count < 16 && (locks->each[locks->count++] = lock);
}

IN_PLACE void take_all(Locks *locks) {
    for (int i = 0; i < locks->count; i++) lock_take(locks->each[i]);
}

IN_PLACE void leave_all(Locks *locks) {
    for (int i = 0; i < locks->count; i++) lock_leave(locks->each[i]);
}
