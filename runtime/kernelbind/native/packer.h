/* Packs a kernel argument. Its twin is pack_value() in runtime/kernel_args.py, with each API's
   checks of memory. What those have accepted once, they note in the kernel's Plan. */

typedef struct {
    union { void *pointer; uint64_t bits; double wide; float narrow; } data;
    size_t size;
    PyObject *bound; /* What the kernel must keep alive, borrowed. */
} Packed;

/* `type` is the class of memory that may be bound if it has `token`. Or it is that of a NumPy scalar,
   which is copied as it is, or if `token` is True taken by its value. */
typedef struct { char kind, size; PyObject *key, *type, *token; } Position;

/* `latest` is None, or for a kernel that nobody else sets, the list of its present values. */
typedef struct {
    PyObject_VAR_HEAD
    PyObject *latest;
    void *kernel;
    Position positions[];
} Plan;

static PyTypeObject *plan_type;

static PyObject *plan_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    PyObject *codes, *latest;
    unsigned long long kernel;
    if (!PyArg_ParseTuple(arguments, "KSO", &kernel, &codes, &latest)) return NULL;
    Plan *plan = (Plan *)PyType_GenericAlloc(type, PyBytes_Size(codes) / 2);
    if (!plan) return NULL;
    plan->latest = Py_NewRef(latest), plan->kernel = (void *)(uintptr_t)kernel;
    const char *code = PyBytes_AsString(codes);
    for (Py_ssize_t i = 0; i < Py_SIZE((PyObject *)plan); i++)
        if (!(plan->positions[i] = (Position){code[2 * i], code[2 * i + 1], PyLong_FromSsize_t(i)}).key) {
            Py_DECREF(plan);
            return NULL;
        }
    return (PyObject *)plan;
}

static PyObject *plan_allow(PyObject *self, PyObject *arguments) {
    Py_ssize_t index;
    PyObject *type, *token;
    if (!PyArg_ParseTuple(arguments, "nOO", &index, &type, &token)) return NULL;
    if (index < 0 || index >= Py_SIZE(self)) return PyErr_Format(PyExc_IndexError, "no such argument");
    Position *position = &((Plan *)self)->positions[index], old = *position;
    position->type = Py_NewRef(type), position->token = Py_NewRef(token);
    Py_XDECREF(old.type);
    Py_XDECREF(old.token);
    Py_RETURN_NONE;
}

static void plan_dealloc(PyObject *self) {
    Plan *plan = (Plan *)self;
    for (Position *position = plan->positions; position < plan->positions + Py_SIZE(self); position++) {
        Py_XDECREF(position->key);
        Py_XDECREF(position->type);
        Py_XDECREF(position->token);
    }
    Py_DECREF(plan->latest);
    free_object(self);
}

static PyType_Spec plan_spec = {"kernelbind.native.Plan", sizeof(Plan), sizeof(Position), Py_TPFLAGS_DEFAULT,
    (PyType_Slot[]){{Py_tp_new, plan_new}, {Py_tp_dealloc, plan_dealloc},
                    {Py_tp_methods, (PyMethodDef[]){{"allow", plan_allow, METH_VARARGS}, {0}}}, {0}}};

static inline Plan *plan_of(PyObject *kernel) {
    PyObject *plan = SLOT(kernel, plan);
    return plan && Py_TYPE(plan) == plan_type ? (Plan *)plan : NULL;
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
    if (packed->size != 4 || !(number >= -FLT_MAX && number <= FLT_MAX)) return 0;
    return packed->data.narrow = number, 1;
}

IN_PLACE int pack(const Position *position, PyObject *value, Packed *packed) {
    char kind = position->kind;
    int is_allowed = (PyObject *)Py_TYPE(value) == position->type;
    packed->size = position->size, packed->bound = Py_None;
    if (kind == 'm') {
        if (!is_allowed || SLOT(value, token) != position->token) return 0;
        if (SLOT(value, inner) != Py_None) value = SLOT(value, inner);
        if (!(packed->bound = open_resource(value))) return 0;
        return packed->data.pointer = address_in(value), 1;
    }
    if (kind == '-') return 0;
    if (PyFloat_CheckExact(value)) return kind == 'f' && pack_real(PyFloat_AsDouble(value), packed);
    if (PyLong_CheckExact(value) && kind != 'f') return pack_integer(kind, value, packed);
    /* A float holds each of these exactly. */
    if (PyLong_CheckExact(value)) return pack_integer('s', value, packed) && llabs((int64_t)packed->data.bits) < 1 << 24 &&
                                         pack_real((int64_t)packed->data.bits, packed);
    Py_buffer view;
    if (!is_allowed) return 0;
    if (position->token == Py_True)
        return kind == 'f' ? pack_real(PyFloat_AsDouble(value), packed) : pack_integer(kind, value, packed);
    if (PyObject_GetBuffer(value, &view, PyBUF_SIMPLE)) return declined();
    int fits = (size_t)view.len == packed->size;
    if (fits) memcpy(&packed->data, view.buf, packed->size);
    PyBuffer_Release(&view);
    return fits;
}

/* A kernel keeps its arguments, and all that can be packed is immutable. So the driver need not
   hear of the same object twice. */
static inline int is_set_already(const Plan *plan, Py_ssize_t index, PyObject *value) {
    return plan->latest != Py_None && PyList_GetItem(plan->latest, index) == value;
}

/* Notes what the driver has taken. */
IN_PLACE int bind(const Plan *plan, PyObject *kernel, Py_ssize_t index, PyObject *value,
                  const Packed *packed) {
    PyObject *before = plan->latest == Py_None ? NULL : PyList_GetItem(plan->latest, index);
    /* A number in place of a number changes nothing that the kernel holds. */
    int holds_the_same = before && packed->bound == Py_None && Py_TYPE(before) == Py_TYPE(value);
    if (!holds_the_same && PyDict_SetItem(SLOT(kernel, slots), plan->positions[index].key, packed->bound)) return 0;
    return plan->latest == Py_None || !PyList_SetItem(plan->latest, index, Py_NewRef(value));
}
