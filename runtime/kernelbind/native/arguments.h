/* Reads the plainest form of each kind of argument. A reader returns 0 for any other. */

#define MOST_ITEMS 64

/* What a call holds while it lasts. Reading may run Python, which may close any handle. */
typedef struct { int count; PyObject *held[MOST_ITEMS + 8]; } Frame;

/* A handle, or memory. Its `resource` is NULL if it is absent, and for host memory a Lease. */
typedef struct { PyObject *given, *resource; void *address; size_t nbytes, turns; } Thing;

typedef struct { uint32_t count; PyObject *given, **resources; void *addresses[MOST_ITEMS]; } Things;

/* Takes over `thing`, which may be NULL. */
static inline void *hold(Frame *frame, void *thing) {
    return thing ? frame->held[frame->count++] = thing : NULL;
}

IN_PLACE PyObject *leave(Frame *frame, PyObject *result) {
    while (frame->count) Py_DECREF(frame->held[--frame->count]);
    return result;
}

/* A parameter's name, and the string that it came as last. A program gives the same one each time. */
typedef struct { const char *text; PyObject *last; } Name;

static int find_name(Name *names, int first, int total, PyObject *keyword) {
    for (int i = first; i < total; i++)
        if (names[i].last == keyword) return i;
    for (int i = first; i < total && PyUnicode_CheckExact(keyword); i++)
        if (!PyUnicode_CompareWithASCIIString(keyword, names[i].text)) return replace(&names[i].last, Py_NewRef(keyword)), i;
    return total;
}

/* Sorts positional and keyword arguments into `given`. */
IN_PLACE int gather(PyObject *const *arguments, Py_ssize_t count, PyObject *keywords,
                    Name *names, int positional, int total, PyObject **given) {
    if (count > positional) return 0;
    for (int i = 0; i < total; i++) given[i] = i < count ? arguments[i] : NULL;
    for (Py_ssize_t k = 0, end = keywords ? Py_SIZE(keywords) : 0; k < end; k++) {
        int i = find_name(names, count, total, PyTuple_GetItem(keywords, k));
        if (i == total) return 0;
        given[i] = arguments[count + k];
    }
    return 1;
}

static inline int is_absent(PyObject *given) { return !given || given == Py_None; }

/* Takes an int, or a member of `cls`. */
IN_PLACE int read_unsigned(PyObject *number, PyObject *cls, uint64_t most, uint64_t *value) {
    if (!number || !(PyLong_CheckExact(number) || (PyObject *)Py_TYPE(number) == cls)) return 0;
    *value = PyLong_AsSize_t(number);
    return *value == UINT64_MAX && PyErr_Occurred() ? declined() : *value <= most;
}

static inline int read_boolean(PyObject *given, uint64_t *value) {
    return (*value = given == Py_True) || given == Py_False;
}

/* Reads a positive integer or a tuple of up to three, with a product of at most `most`, and returns how many. */
IN_PLACE int read_extent(PyObject *tuple, uint64_t most, uint64_t *values) {
    if (tuple && PyLong_CheckExact(tuple)) return read_unsigned(tuple, NULL, most, values) && values[0];
    Py_ssize_t count = tuple && PyTuple_CheckExact(tuple) ? Py_SIZE(tuple) : 0;
    uint64_t product = 1;
    for (Py_ssize_t i = 0; i < count; i++)
        if (i > 2 || !read_unsigned(PyTuple_GetItem(tuple, i), NULL, most, &values[i]) || !values[i] ||
            __builtin_mul_overflow(product, values[i], &product) || product > most)
            return 0;
    return count;
}

/* `lib` is that of the call's first handle, if there is an earlier one. */
IN_PLACE int read_handle(Frame *frame, PyObject *given, PyObject *cls, PyObject *lib, Thing *thing) {
    PyObject *resource = given && (!cls || (PyObject *)Py_TYPE(given) == cls) ? open_resource(given) : NULL;
    if (!resource || (lib && lib_of(resource) != lib)) return 0;
    *thing = (Thing){given, hold(frame, Py_NewRef(resource)), address_in(given)};
    return 1;
}

/* Notes how often its lock was taken, so that a hook can tell that no call came during a wait. */
static inline void note_turns(Thing *thing) {
    Lock *lock = free_lock(lock_of(thing->resource));
    thing->turns = lock ? lock->turns : SIZE_MAX;
}

/* An allocation has a size. A handle has one if a hook has vouched for it. */
IN_PLACE int read_size(Thing *thing) {
    return read_unsigned(SLOT(thing->given, nbytes), NULL, INT64_MAX, (uint64_t *)&thing->nbytes);
}

/* With `is_one`, `given` is the only item. */
IN_PLACE int read_handles(Frame *frame, PyObject *given, int is_one, PyObject *cls, PyObject *lib, Things *things) {
    int is_list = given && PyList_CheckExact(given);
    if (!given || !(is_one || is_list || PyTuple_CheckExact(given))) return 0;
    Py_ssize_t count = is_one ? 1 : Py_SIZE(given);
    if (frame->count + count > MOST_ITEMS) return 0;
    things->given = given, things->count = count, things->resources = frame->held + frame->count;
    for (Py_ssize_t i = 0; i < count; i++) {
        Thing item;
        if (!read_handle(frame, is_one ? given : (is_list ? PyList_GetItem : PyTuple_GetItem)(given, i), cls, lib, &item))
            return 0;
        things->addresses[i] = item.address, lib = lib_of(item.resource);
    }
    return 1;
}

static inline void *addresses_of(Things *things) { return things->count ? things->addresses : NULL; }

IN_PLACE int read_host(Frame *frame, PyObject *given, int is_written, Thing *thing) {
    Lease *lease = given ? hold(frame, new_lease()) : NULL;
    int flags = PyBUF_C_CONTIGUOUS | PyBUF_FORMAT | (is_written ? PyBUF_WRITABLE : 0);
    if (!lease || PyObject_GetBuffer(given, &lease->view, flags)) return declined();
    *thing = (Thing){given, (PyObject *)lease, lease->view.buf, lease->view.len};
    /* Python objects, and the other byte order. */
    return lease->view.len && !(lease->view.format && strpbrk(lease->view.format, PY_LITTLE_ENDIAN ? "O>!" : "O<"));
}

static inline int is_allocation(PyObject *given) { return given && PyObject_TypeCheck(given, allocation_type); }

IN_PLACE int read_allocation(Frame *frame, PyObject *given, PyObject *lib, Thing *thing) {
    return is_allocation(given) && read_handle(frame, given, NULL, lib, thing) && read_size(thing);
}

static inline int is_within(size_t available, uint64_t offset, uint64_t size) {
    return offset <= available && size <= available - offset;
}

static inline int overlap(const void *first, size_t first_size, const void *second, size_t second_size) {
    return (uintptr_t)first < (uintptr_t)second + second_size && (uintptr_t)second < (uintptr_t)first + first_size;
}

/* What a tracker answers, in place of 1, for a command that will not run yet. */
#define ONLY_RECORDED 2

/* Whether `keeper` keeps all of a call's other things already, and those that are bound to them. */
static inline int keeps_all(PyObject *keeper, Frame *frame) {
    PyObject *kept = SLOT(keeper, kept), *bound;
    for (int i = 0; i < frame->count; i++) {
        PyObject *thing = frame->held[i];
        if (thing == keeper) continue;
        if (Py_TYPE(thing) != resource_type || PyDict_Contains(kept, thing) != 1) return 0;
        for (Py_ssize_t position = 0; PyDict_Next(SLOT(thing, slots), &position, NULL, &bound);)
            if (Py_TYPE(bound) == resource_type && PyDict_Contains(kept, bound) != 1) return 0;
    }
    return 1;
}
