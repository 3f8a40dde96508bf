# What takes a Python wrapper's place in its class or its module.

cdef extern from *:
    """
    static void make_method_type(PyObject *type, Py_ssize_t offset) {
        ((PyTypeObject *)type)->tp_vectorcall_offset = offset;
        ((PyTypeObject *)type)->tp_call = PyVectorcall_Call;
        ((PyTypeObject *)type)->tp_flags |= Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR;
    }
    static void set_call(PyObject *type, void *call) {
        ((PyTypeObject *)type)->tp_vectorcall = (vectorcallfunc)call;
    }
    """
    void make_method_type(object type, Py_ssize_t offset)
    void set_call(object type, void *call)

cdef enum:
    FIRST_PARAMETER = 2

cdef object REQUIRED = object()


@cython.final
cdef class Plan:
    cdef tuple names, defaults, steps, results, untouched
    cdef list codecs
    cdef public frozenset hooks
    cdef Py_ssize_t positional, count, variables
    cdef bint is_constant, is_constructor

    def __init__(self, names, positional, defaults, codecs, steps, results, untouched, kind):
        """The parameters in ``untouched`` must have their defaults, or the wrapper serves."""
        self.names, self.count, self.positional = names, len(names), positional
        self.defaults = tuple([defaults.get(name, REQUIRED) for name in names])
        self.codecs, self.variables, self.steps, self.results = codecs, len(codecs), steps, results
        self.untouched = tuple([names.index(name) for name in untouched])
        self.is_constant, self.is_constructor = kind == "constant", kind == "constructor"

    cdef bint gather(self, PyObject **given, Py_ssize_t count, tuple keywords, PyObject **found):
        """Sorts the arguments, and tells whether they suit the signature."""
        cdef Py_ssize_t index, at
        if count > self.positional:
            return False
        for index in range(self.count):
            found[index] = given[index] if index < count else NULL
        for at in range(0 if keywords is None else len(keywords)):
            index = count
            while index < self.count and <PyObject *>self.names[index] != <PyObject *>keywords[at]:
                index += 1
            if index == self.count and keywords[at] in self.names[count:]:
                index = self.names.index(keywords[at])
            if index == self.count:
                return False
            found[index] = given[count + at]
        for index in range(count, self.count):
            if not found[index]:
                found[index] = <PyObject *>self.defaults[index]
                if found[index] == <PyObject *>REQUIRED:
                    return False
        for at in range(len(self.untouched)):
            index = self.untouched[at]
            if found[index] != <PyObject *>self.defaults[index]:
                return False
        return not (self.is_constructor and (<Reference>found[0])._address)

    cdef object run(self, Frame *f):
        cdef Py_ssize_t index
        for index in range(FIRST_PARAMETER, FIRST_PARAMETER + self.count):
            Py_INCREF(<object>f.objects[index])
        for index in range(FIRST_PARAMETER + self.count, self.variables):
            f.objects[index] = NULL
        f.objects[LIB], f.objects[HELD], f.codecs, f.used = NULL, NULL, <PyObject *>self.codecs, 0
        put(f, LIB, None)
        try:
            run_all(self.steps, f)
            if len(self.results) == 1:
                return get(f, self.results[0])
            return gathered(f, self.results) if self.results else None
        finally:
            for index in range(self.variables - 1, -1, -1):
                Py_XDECREF(f.objects[index])


@cython.final
cdef class Method:
    """Runs a wrapper's plan, which ``load`` makes ready on the first call."""

    cdef void *vectorcall
    cdef readonly object __wrapped__
    cdef type owner
    cdef object load, target
    cdef tuple options
    cdef Plan plan
    cdef object __weakref__

    def __init__(self, wrapper, owner, load):
        self.vectorcall = <void *>call_method
        self.__wrapped__, self.owner, self.load = wrapper, owner, load

    cpdef bint is_planned(self):
        """Whether the runner serves it on this machine."""
        if self.load is not None:
            self.plan = self.load()
            self.load = None
        return self.plan is not None

    @property
    def hooks(self):
        return self.plan.hooks if self.is_planned() else None

    def __get__(self, instance, owner):
        return self if instance is None else MethodType(self, instance)

    def __getattr__(self, name):
        return getattr(self.__wrapped__, name)

    @property
    def __doc__(self):
        return self.__wrapped__.__doc__

    @property
    def __module__(self):
        return self.__wrapped__.__module__

    @__module__.setter
    def __module__(self, name):
        self.__wrapped__.__module__ = name

    def __reduce__(self):
        return self.__wrapped__.__qualname__

    def __repr__(self):
        return repr(self.__wrapped__)


cdef object call_method(Method self, PyObject **given, size_t flags, PyObject *keywords):
    cdef Frame frame
    cdef Py_ssize_t count = PyVectorcall_NARGS(flags)
    cdef Resource held = None
    cdef Plan plan = self.plan if self.plan is not None or self.is_planned() else None
    if plan is None or (
        self.owner is not None
        and not (count and PyObject_TypeCheck(<object>given[0], <PyTypeObject *>self.owner))
    ):
        return PyObject_Vectorcall(self.__wrapped__, given, flags, keywords)
    if plan.is_constant and count == 1 and not keywords:
        # The spec declares that one object always gives the same answer.
        held = (<Reference>given[0])._resource
        answer = held.fact(plan) if held is not None and held.process.is_current else None
        if answer is not None:
            return answer
    if not plan.gather(
        given, count, <tuple>keywords if keywords else None, frame.objects + FIRST_PARAMETER
    ):
        return PyObject_Vectorcall(self.__wrapped__, given, flags, keywords)
    answer = plan.run(&frame)
    if held is not None:
        held.facts()[plan] = answer
    return answer


def sorting_options(method, target):
    """See the function of this name in options.py."""
    cdef Method sorter = Method(method, None, None)
    sorter.vectorcall, sorter.target = <void *>call_with_options, target
    sorter.options = tuple(map(sys.intern, method.__kwdefaults__))
    if len(sorter.options) > VARIABLES - 2 or any(method.__kwdefaults__.values()):
        raise TypeError("the options must be few, and None by default")
    return sorter


cdef object call_with_options(Method self, PyObject **given, size_t flags, PyObject *keywords):
    cdef PyObject *sorted[VARIABLES]
    cdef Py_ssize_t index, at, count = PyVectorcall_NARGS(flags), known = len(self.options)
    if not count:
        return PyObject_Vectorcall(self.__wrapped__, given, flags, keywords)
    for index in range(known):
        sorted[2 + index] = <PyObject *>None
    for at in range(PyTuple_GET_SIZE(<object>keywords) if keywords else 0):
        index = 0
        while index < known and PyTuple_GET_ITEM(self.options, index) != PyTuple_GET_ITEM(<object>keywords, at):
            index += 1
        if index == known:
            return PyObject_Vectorcall(self.__wrapped__, given, flags, keywords)
        sorted[2 + index] = given[count + at]
    values = PyTuple_New(count - 1)
    for index in range(1, count):
        Py_INCREF(<object>given[index])
        PyTuple_SET_ITEM(values, index - 1, <object>given[index])
    sorted[0], sorted[1] = given[0], <PyObject *>values
    return PyObject_Vectorcall(self.target, sorted, 2 + known, NULL)


cdef object call_class(type cls, PyObject **given, size_t flags, PyObject *keywords):
    """Python would put the arguments in a tuple and a dict first, which takes longer than the plan."""
    cdef PyObject *all[VARIABLES]
    cdef Py_ssize_t count = PyVectorcall_NARGS(flags)
    cdef tuple names = <tuple>keywords if keywords else ()
    cdef Struct codec = None if count or PyType_IsSubtype(cls, Reference) else struct_codec(cls)
    if codec is not None and codec.fields is not None:
        made = codec.construct(given, names)
        if made is not None:
            return made
    if count + len(names) >= VARIABLES:
        raise TypeError(f"{cls.__name__}() got more arguments than it takes")
    made, constructor = instance_of(cls), <object>_PyType_Lookup(<PyTypeObject *>cls, "__init__")
    all[0] = <PyObject *>made
    memcpy(all + 1, given, (count + len(names)) * sizeof(PyObject *))
    PyObject_Vectorcall(constructor, all, count + 1, keywords)
    return made


def accelerate_class(type cls):
    """A subclass doesn't inherit this."""
    set_call(cls, <void *>call_class)


cdef Method example = Method(None, None, None)
make_method_type(Method, <char *>&example.vectorcall - <char *><PyObject *>example)
