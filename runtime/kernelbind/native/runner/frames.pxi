# The variables of one call, and the steps that work on them.

cdef extern from "library_lock.h":
    enum: IS_FREE_THREADED

cdef enum:
    VARIABLES = 80
    SCRATCH_BYTES = 1024
    # Two variables are in every frame: the anchor's functions, and what must last for the call.
    LIB = 0
    HELD = 1

MOST_VARIABLES = VARIABLES


# A variable has a Python object, the word that C gets for it, and a size in items or in bytes.
# Without an object it is a number or a pointer, which its codec turns into one on demand.
cdef struct Frame:
    PyObject *objects[VARIABLES]
    uint64_t words[VARIABLES]
    size_t sizes[VARIABLES]
    PyObject *codecs
    size_t used
    char scratch[SCRATCH_BYTES]


cdef inline object get(Frame *f, int variable):
    if not f.objects[variable]:
        put(f, variable, (<Codec>(<list>f.codecs)[variable]).load(<char *>&f.words[variable], f))
    return <object>f.objects[variable]


cdef inline void put(Frame *f, int variable, value) noexcept:
    cdef PyObject *old = f.objects[variable]
    Py_INCREF(value)
    f.objects[variable] = <PyObject *>value
    Py_XDECREF(old)


cdef inline void put_word(Frame *f, int variable, uint64_t word) noexcept:
    cdef PyObject *old = f.objects[variable]
    f.words[variable], f.objects[variable] = word, NULL
    Py_XDECREF(old)


cdef inline void put_memory(Frame *f, int variable, value, size_t address, size_t size) noexcept:
    put(f, variable, value)
    f.words[variable], f.sizes[variable] = address, size


cdef inline void put_span(Frame *f, int variable, Span span) noexcept:
    if span is None:
        put_memory(f, variable, None, 0, 0)
    else:
        put_memory(f, variable, span, span.address, span.nbytes)


cdef inline bint is_none(Frame *f, int variable) noexcept:
    return f.objects[variable] == <PyObject *>None


cdef inline object lib_of(Frame *f):
    return <object>f.objects[LIB]


cdef list held_by(Frame *f):
    if not f.objects[HELD]:
        put(f, HELD, [])
    return <list>f.objects[HELD]


cdef char *allocate(Frame *f, size_t count, size_t size) except NULL:
    """Returns zeroed memory that lasts for the call, with a spare byte for a terminator."""
    cdef char *start = <char *>((<size_t>f.scratch + f.used + 15) & ~<size_t>15)
    if size and count >= (<size_t>1 << 62) // size:
        # No machine has so much, and cffi says so as it would to the wrapper.
        ffi.new("char[]", <object>count * size)
    cdef size_t nbytes = count * size + 1
    if nbytes + f.used + 16 > SCRATCH_BYTES:
        block = new_block(nbytes)
        held_by(f).append(block)
        return <char *>block.address
    f.used = start + nbytes - f.scratch
    return <char *>memset(start, 0, nbytes)


cdef class Step:
    """Its constructor takes the plan's loader, which is in plans.py, and the step's operands."""

    cdef int run(self, Frame *f) except -1:
        raise NotImplementedError


cdef inline int run_all(tuple steps, Frame *f) except -1:
    cdef Py_ssize_t index
    for index in range(PyTuple_GET_SIZE(steps)):
        (<Step>PyTuple_GET_ITEM(steps, index)).run(f)
    return 0


cdef class Set(Step):
    cdef int variable
    cdef object value
    cdef uint64_t word

    def __init__(self, loader, variable, value):
        self.variable, self.value = loader.variable(variable), loader.constant(value)
        self.word = int(self.value) % 2**64 if isinstance(self.value, int) else 0

    cdef int run(self, Frame *f) except -1:
        put_memory(f, self.variable, self.value, self.word, 0)


cdef class IfNone(Step):
    cdef int variable
    cdef tuple then, otherwise

    def __init__(self, loader, variable, then, otherwise):
        self.variable = loader.variable(variable)
        self.then, self.otherwise = loader.steps(then), loader.steps(otherwise)

    cdef int run(self, Frame *f) except -1:
        run_all(self.then if is_none(f, self.variable) else self.otherwise, f)


cdef class Apply(Step):
    """Calls a hook, a function of the runtime or a variable's method."""

    cdef int target, count, positional
    cdef int variables[16]
    cdef tuple constants, keywords
    cdef object name, function
    cdef dict namespace
    # Where the function lay in its namespace last time, or else the class of which it is a method.
    cdef Py_ssize_t place
    cdef PyTypeObject *cls
    cdef bint is_method

    def __init__(self, loader, target, function, *operands):
        self.target = loader.variable(target) if target else -1
        home, _, self.name = function.rpartition(".")
        self.name = loader.interned(self.name)
        if loader.is_variable(home):
            operands, self.is_method = (home, *operands), True
        else:
            self.function = loader.resolve(function)
            self.namespace = loader.namespace_with(loader.resolve(home), self.name)
        self.keywords, operands = loader.split_keywords(operands)
        self.count, self.positional = len(operands), len(operands) - len(self.keywords or ())
        loader.require(self.count <= 16)
        self.constants = tuple([loader.constant(each) for each in operands])
        for index, each in enumerate(operands):
            self.variables[index] = loader.variable(each) if loader.is_variable(each) else -1

    cdef int run(self, Frame *f) except -1:
        cdef PyObject *given[16]
        cdef PyObject *keywords = NULL if self.keywords is None else <PyObject *>self.keywords
        cdef int index, variable
        for index in range(self.count):
            variable = self.variables[index]
            if variable >= 0 and not f.objects[variable]:
                get(f, variable)
            given[index] = f.objects[variable] if variable >= 0 else PyTuple_GET_ITEM(self.constants, index)
        if self.namespace is not None:
            self.find_in_namespace()
        elif self.is_method and Py_TYPE(<object>given[0]) != self.cls:
            self.find_in_class(type(<object>given[0]))
        function = self.function
        result = PyObject_Vectorcall(function, given, self.positional, keywords)
        if self.target >= 0:
            put(f, self.target, result)

    cdef inline int find_in_namespace(self) except -1:
        """A module's function is looked up for each call, as the wrapper does."""
        cdef PyObject *name
        cdef PyObject *function
        cdef Py_ssize_t place = self.place
        if IS_FREE_THREADED:
            # A thread without the library lock may change the module during a walk through it.
            self.function = self.namespace[self.name]
            return 0
        if PyDict_Next(self.namespace, &place, &name, &function) and <object>function is self.function:
            if <object>name is self.name:
                return 0
        self.function, place = self.namespace[self.name], 0
        while PyDict_Next(self.namespace, &place, &name, NULL) and <object>name is not self.name:
            self.place = place

    cdef int find_in_class(self, type cls) except -1:
        """Only a class that Python has made can change."""
        self.function = getattr(cls, self.name)
        self.cls = NULL if (<PyTypeObject *>cls).tp_flags & Py_TPFLAGS_HEAPTYPE else <PyTypeObject *>cls


cdef class Raise(Step):
    cdef int variable

    def __init__(self, loader, variable):
        self.variable = loader.variable(variable)

    cdef int run(self, Frame *f) except -1:
        raise get(f, self.variable)
