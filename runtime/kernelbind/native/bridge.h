/* How C reaches the Python half: the slots of its base classes, its objects and its functions.

   A generated method takes only the plainest valid call. It hands any other to its Python twin,
   so both paths raise the same exceptions. */

static PyTypeObject *resource_type, *allocation_type;
static PyObject *address_of, *shared;
/* The attribute __weakref__ of a Reference, and how to read it. */
static struct { PyObject *descriptor; descrgetfunc get; } weak_references;
static struct {
    Py_ssize_t address, resource, inner, token, plan, nbytes, presence;
    Py_ssize_t lib, process, lock, slots, kept, facts, state, cleared, has_unseen, last_lane, is_current;
} at;

/* For the steps of every call. Left to itself the compiler calls them, which costs a twentieth more. */
#define IN_PLACE static inline __attribute__((always_inline))

#define MEMBER(object, offset) (*(PyObject **)((char *)(object) + (offset)))
#define SLOT(object, name) MEMBER(object, at.name)

/* What Python has given to share() under a name, borrowed, or NULL. */
#define SHARED(name) ({ static PyObject *found; found ? found : (found = Py_XNewRef(PyDict_GetItemString(shared, name))); })

static int find_slot(PyObject *cls, const char *name, Py_ssize_t *offset) {
    PyMemberDef *member = PyType_GetSlot((PyTypeObject *)cls, Py_tp_members);
    for (; member && member->name; member++)
        if (!strcmp(member->name, name)) return *offset = member->offset, 1;
    return PyErr_Format(PyExc_ImportError, "%R has no slot %s", cls, name), 0;
}

/* Takes over `value`. Letting go of the old one may run any Python. */
static inline void replace(PyObject **slot, PyObject *value) {
    PyObject *old = *slot;
    *slot = value;
    Py_XDECREF(old);
}

static void free_object(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    PyObject_Free(self);
    Py_DECREF(type);
}

/* Drops an error that the twin will meet too. A KeyboardInterrupt stays. */
static inline int declined(void) {
    if (PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_Exception)) PyErr_Clear();
    return 0;
}

IN_PLACE int is_current(PyObject *process) { return process && SLOT(process, is_current) == Py_True; }

static inline PyObject *fact_of(PyObject *resource, PyObject *fact) {
    return fact ? PyDict_GetItemWithError(SLOT(resource, facts), fact) : NULL;
}

/* A C function's address, for the few sets of functions that were used last. */
typedef struct { const char *name; PyObject *libs[4]; void *addresses[4]; unsigned next; } Function;

static void *ask_for_function(const char *name, PyObject *lib) {
    PyObject *found = PyObject_CallFunction(address_of, "Os", lib, name);
    void *address = found ? PyLong_AsVoidPtr(found) : NULL;
    Py_XDECREF(found);
    declined();
    return address;
}

/* The first time it runs Python. */
IN_PLACE void *find_function(Function *function, PyObject *lib) {
    for (int i = 0; i < 4; i++)
        if (function->libs[i] == lib) return function->addresses[i];
    void *address = ask_for_function(function->name, lib);
    if (address) {
        unsigned i = function->next++ % 4;
        function->addresses[i] = address;
        replace(&function->libs[i], Py_NewRef(lib));
    }
    return address;
}

static PyObject *find_in(const char *module, const char *name) {
    PyObject *imported = PyImport_ImportModule(module);
    PyObject *found = imported ? PyObject_GetAttrString(imported, name) : NULL;
    Py_XDECREF(imported);
    return found;
}

IN_PLACE PyObject *find_class(PyObject **found, const char *module, const char *name) {
    if (!*found && !(*found = find_in(module, name))) declined();
    return *found;
}

/* The last address or size that became an int. A program tends to give the same one again. */
typedef struct { void *address; PyObject *number; } Numbered;

/* The result is borrowed. */
IN_PLACE PyObject *number_of(Numbered *last, void *address) {
    if (!last->number || last->address != address) replace(&last->number, PyLong_FromVoidPtr(last->address = address));
    return last->number;
}

/* An enum, its members by their values, and the one for 0. */
typedef struct { const char *module, *name; PyObject *cls, *members, *zero; } Enum;

static PyObject *member_of(Enum *of, PyObject *number) {
    if (!of->cls && number) of->cls = find_in(of->module, of->name);
    if (!of->members && of->cls && number) of->members = PyObject_GetAttrString(of->cls, "_value2member_map_");
    PyObject *found = number && of->members ? Py_XNewRef(PyDict_GetItem(of->members, number)) : NULL;
    if (number && of->members && !found) found = PyObject_CallFunctionObjArgs(of->cls, number, NULL);
    Py_XDECREF(number);
    return found;
}

IN_PLACE PyObject *outcome_of(Enum *of, int status) {
    if (!status && !of->zero) of->zero = member_of(of, PyLong_FromLong(0));
    return status ? member_of(of, PyLong_FromLong(status)) : Py_XNewRef(of->zero);
}

static inline int has_succeeded(PyObject *result) {
    Py_XDECREF(result);
    return result != NULL;
}

/* For a hook's C twin, where the case is not a plain one. It takes over `arguments`. */
static int call_hook(const char *name, PyObject *arguments) {
    PyObject *hook = arguments ? PyDict_GetItemString(shared, name) : NULL;
    int is_done = hook ? has_succeeded(PyObject_CallObject(hook, arguments)) : arguments != NULL;
    Py_XDECREF(arguments);
    return is_done;
}

static inline PyObject *raise_status(PyObject *handle, int status, const char *function) {
    PyObject *api = PyObject_GetAttrString(handle, "_api");
    if (api) Py_XDECREF(PyObject_CallMethod(api, "check", "is", status, function));
    Py_XDECREF(api);
    return NULL;
}

/* Without `name`, `self` is the twin. */
static PyObject *call_twin(PyObject *self, const char *name, PyObject *const *arguments,
                           Py_ssize_t count, PyObject *keywords) {
    if (PyErr_Occurred()) return NULL;
    PyObject *twin = name ? PyObject_GetAttrString(self, name) : Py_NewRef(self), *result = NULL;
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
