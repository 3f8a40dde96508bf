/* Packs a kernel argument. Its twin is pack_value() in runtime/kernel_args.py, with each API's
   checks of memory. What those have accepted once, they note in the kernel's Plan. */

typedef struct {
    union { void *pointer; uint64_t bits; double wide; float narrow; } data;
    size_t size;
    PyObject *bound; /* What the kernel must keep alive, borrowed. */
} Packed;

typedef struct { const char *codes; Py_ssize_t count; PyObject *tokens, *latest; } Plan;

static inline int read_plan(PyObject *kernel, Plan *plan) {
    PyObject *tuple = SLOT(kernel, plan);
    if (!tuple || tuple == Py_None) return 0;
    PyBytes_AsStringAndSize(PyTuple_GetItem(tuple, 0), (char **)&plan->codes, &plan->count);
    plan->count /= 2;
    plan->tokens = PyTuple_GetItem(tuple, 1), plan->latest = PyTuple_GetItem(tuple, 2);
    return 1;
}

static inline int pack_integer(char kind, PyObject *value, Packed *packed) {
    int overflow, bits = 8 * packed->size;
    long long number = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (overflow || (number < 0 && kind == 'u')) return 0;
    if (bits < 64 && (number < -(1ll << (bits - 1)) || number >= 1ll << (bits - (kind == 's')))) return 0;
    packed->data.bits = number;
    return PY_LITTLE_ENDIAN || bits == 64;
}

static inline int pack_real(double number, Packed *packed) {
    if (packed->size == 8) return packed->data.wide = number, 1;
    packed->data.narrow = number;
    return packed->size == 4 && number >= -FLT_MAX && number <= FLT_MAX;
}

/* Each position has a kind and a size. Its token is the class of NumPy scalar that may be copied
   as it is, or what the memory that may be bound has as its own token. */
static inline int pack(const Plan *plan, Py_ssize_t position, PyObject *value, Packed *packed) {
    char kind = plan->codes[2 * position];
    packed->size = plan->codes[2 * position + 1], packed->bound = Py_None;
    if (kind == 'm') {
        PyObject *token = PyList_GetItem(plan->tokens, position);
        if (token == Py_None || !PyType_IsSubtype(Py_TYPE(value), reference_type) ||
            SLOT(value, token) != token || !(packed->bound = open_resource(value)))
            return 0;
        return packed->data.pointer = address_in(value), 1;
    }
    if (kind == '-') return 0;
    if (PyFloat_CheckExact(value)) return kind == 'f' && pack_real(PyFloat_AsDouble(value), packed);
    if (PyLong_CheckExact(value)) return kind != 'f' && pack_integer(kind, value, packed);
    Py_buffer view;
    if ((PyObject *)Py_TYPE(value) != PyList_GetItem(plan->tokens, position)) return 0;
    if (PyObject_GetBuffer(value, &view, PyBUF_SIMPLE)) return PyErr_Clear(), 0;
    int fits = (size_t)view.len == packed->size;
    if (fits) memcpy(&packed->data, view.buf, packed->size);
    PyBuffer_Release(&view);
    return fits;
}

/* Notes what the driver has taken. A position of a number is bound once, and stays so. */
static inline int bind(const Plan *plan, PyObject *kernel, Py_ssize_t position, PyObject *value,
                       const Packed *packed) {
    PyObject *key = PyLong_FromSsize_t(position);
    int failed = !key || PyDict_SetItem(SLOT(kernel, slots), key, packed->bound);
    Py_XDECREF(key);
    if (!failed && plan->latest != Py_None) PyList_SetItem(plan->latest, position, Py_NewRef(value));
    return !failed;
}
