# The steps that lock, call C and read its status.

ctypedef uint64_t W
ctypedef double D
ctypedef W (*Narrow)(W, W, W, W, W, W) noexcept nogil
ctypedef W (*Wide)(W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W) noexcept nogil
ctypedef W (*WithReals)(D, D, D, D, D, D, D, D, W, W, W, W, W, W, W, W, W, W, W, W) noexcept nogil
ctypedef D (*GivingReal)(D, D, D, D, D, D, D, D, W, W, W, W, W, W, W, W, W, W, W, W) noexcept nogil

cdef enum:
    # calling_convention.py numbers the words of a call from 0, and its floating registers from here.
    FIRST_REAL = 24
    PLACES = 32

cdef enum Shape:
    NARROW, WIDE, WITH_REALS, GIVING_REAL

# cffi keeps errno for each thread, where a hook may read it. These are its functions for that.
cdef void **cffi_exports = <void **>PyCapsule_GetPointer(_cffi_backend._C_API, "cffi")
cdef void (*restore_errno)() noexcept nogil
cdef void (*save_errno)() noexcept nogil
restore_errno = <void (*)() noexcept nogil>cffi_exports[13]
save_errno = <void (*)() noexcept nogil>cffi_exports[14]


cdef inline W invoke(size_t function, Shape shape, W *w) noexcept nogil:
    """A callee ignores the registers and the stack that lie past its own parameters."""
    cdef D *d = <D *>(w + FIRST_REAL)
    cdef D real
    cdef W result
    restore_errno()
    if shape == NARROW:
        result = (<Narrow>function)(w[0], w[1], w[2], w[3], w[4], w[5])
    elif shape == WIDE:
        result = (<Wide>function)(
            w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11],
            w[12], w[13], w[14], w[15], w[16], w[17], w[18], w[19], w[20], w[21], w[22], w[23],
        )
    elif shape == WITH_REALS:
        result = (<WithReals>function)(
            d[0], d[1], d[2], d[3], d[4], d[5], d[6], d[7],
            w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11],
        )
    else:
        real = (<GivingReal>function)(
            d[0], d[1], d[2], d[3], d[4], d[5], d[6], d[7],
            w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11],
        )
        memcpy(&result, &real, sizeof(W))
    save_errno()
    return result


cdef class Call(Step):
    """With ``route``, that variable names the function to call in place of ``name``."""

    cdef int target, route, count
    cdef int variables[PLACES]
    cdef int places[PLACES]
    # For a part of a struct that is passed by value: where it lies in the struct, and its bytes.
    cdef int offsets[PLACES]
    cdef int lengths[PLACES]
    cdef Shape shape
    cdef bint keeps_gil, has_anchor
    cdef Codec result
    cdef object api, name, last_lib, only_lib
    cdef size_t function
    cdef Process process

    def __init__(self, loader, target, name, arguments, has_anchor, keeps_gil, route=None):
        self.api, self.name, self.has_anchor, self.keeps_gil = loader.api, name, has_anchor, keeps_gil
        self.route = loader.variable(route) if route else -1
        parts, self.shape, self.result = loader.signature(name)
        self.target, self.count = loader.variable(target, self.result), len(parts)
        for index, (position, place, offset, length) in enumerate(parts):
            self.variables[index], self.places[index] = loader.variable(arguments[position]), place
            self.offsets[index], self.lengths[index] = offset, length

    cdef int run(self, Frame *f) except -1:
        cdef W w[PLACES]
        cdef W result
        cdef int index
        cdef size_t function = self.function
        if self.route >= 0 or self.process is None or not self.process.is_current or (
            self.has_anchor and lib_of(f) is not self.last_lib
        ):
            function = self.find(f)
        for index in range(self.count):
            result = f.words[self.variables[index]]
            if self.lengths[index]:
                memcpy(&w[self.places[index]], <char *>result + self.offsets[index], self.lengths[index])
            else:
                w[self.places[index]] = result
        if self.keeps_gil:
            result = invoke(function, self.shape, w)
        else:
            with nogil:
                result = invoke(function, self.shape, w)
        if self.only_lib is not None:
            put(f, LIB, self.only_lib)
        put_word(f, self.target, 0 if self.result is None else self.result.word_at(<char *>&result))

    cdef size_t find(self, Frame *f) except 0:
        lib = lib_of(f) if self.has_anchor else self.api.unscoped()
        name = get(f, self.route) if self.route >= 0 else self.name
        cdef Function function = self.api.library.function(lib, name)
        self.function, self.process = function.address, current()
        self.last_lib = lib
        # Where an API has one set of functions, a new handle need not ask for it.
        self.only_lib = None if self.has_anchor or self.api._dispatch else lib
        return function.address


cdef class Check(Step):
    """Runs ``failure``, which raises, unless the status is good. ``outcome`` gets any warning."""

    cdef int status, outcome, count
    cdef int64_t good[16]
    cdef object loader, failure

    def __init__(self, loader, good, failure, outcome=None):
        self.status, self.count = loader.variable("<status>"), len(good)
        self.outcome = loader.variable(outcome) if outcome else -1
        loader.require(self.count <= 16)
        for index, value in enumerate(good):
            self.good[index] = value
        self.failure = loader.steps(failure)

    cdef int run(self, Frame *f) except -1:
        cdef int index
        for index in range(self.count):
            if self.good[index] == <int64_t>f.words[self.status]:
                if self.outcome >= 0 and not f.words[self.outcome]:
                    put_word(f, self.outcome, f.words[self.status])
                return 0
        run_all(self.failure, f)


cdef class Locked(Step):
    """Runs its steps under the API's lock, if it is serial, and under those of some resources."""

    cdef Resource whole
    cdef tuple variables, steps
    cdef int only

    def __init__(self, loader, is_serial, variables, steps):
        self.whole = loader.api.whole if is_serial else None
        self.variables = tuple([loader.variable(each) for each in variables])
        self.steps = loader.steps(steps)
        self.only = self.variables[0] if len(variables) == 1 and not is_serial else -1

    cdef int run(self, Frame *f) except -1:
        cdef bint is_plain = self.only >= 0 and type(<object>f.objects[self.only]) is Resource
        if not is_plain and self.whole is None:
            return self.lock_from(f, 0)
        cdef Lock lock = (<Resource>f.objects[self.only] if is_plain else self.whole).own_lock()
        lock.enter()
        try:
            run_all(self.steps, f) if is_plain else self.lock_from(f, 0)
        finally:
            lock.leave()

    cdef int lock_from(self, Frame *f, Py_ssize_t index) except -1:
        if index == len(self.variables):
            return run_all(self.steps, f)
        held = get(f, self.variables[index])
        if type(held) is list:
            if len(<list>held) != 1:
                return self.lock_all(f, index, sorted(held, key=id))
            held = (<list>held)[0]
        cdef Lock lock = (<Resource?>held).own_lock()
        lock.enter()
        try:
            self.lock_from(f, index + 1)
        finally:
            lock.leave()

    cdef int lock_all(self, Frame *f, Py_ssize_t index, list resources) except -1:
        """A list may be of any length, so its locks must not each take a level of C's stack."""
        cdef list locks = [(<Resource?>each).own_lock() for each in resources]
        cdef Py_ssize_t taken = 0
        try:
            while taken < len(locks):
                (<Lock>locks[taken]).enter()
                taken += 1
            self.lock_from(f, index + 1)
        finally:
            while taken:
                taken -= 1
                (<Lock>locks[taken]).leave()


cdef class InState(Step):
    cdef int variable
    cdef object cls, name
    cdef tuple states

    def __init__(self, loader, variable, cls, name, states):
        self.variable, self.cls = loader.variable(variable), loader.resolve(cls)
        self.name, self.states = name, states

    cdef int run(self, Frame *f) except -1:
        require_state(get(f, self.variable), self.cls, self.name, self.states)


cdef class Hold(Step):
    """Has the tracker hold what a command without an event uses."""

    cdef Tracker tracker
    cdef int target, holder
    cdef tuple things

    def __init__(self, loader, target, holder, things):
        self.tracker, self.target = loader.api.pending, loader.variable(target)
        self.holder = loader.variable(holder)
        self.things = tuple([loader.variable(each) for each in things])

    cdef int run(self, Frame *f) except -1:
        put(f, self.target, self.tracker.hold_all(get(f, self.holder), gathered(f, self.things)))


cdef class Begin(Step):
    """Has the tracker decide whether a command blocks in C, and whether it needs an event."""

    cdef Tracker tracker
    cdef HandleType kind
    cdef int target, queue, written, blocking
    cdef tuple things
    cdef bint wants_event, is_serial

    def __init__(self, loader, cls, queue, things, written, wants_event, blocking, is_serial):
        # The event's class may be another package's, whose tracker then follows the command.
        self.tracker, self.kind = loader.resolve(cls)._api.pending, loader.resolve(cls)._type
        self.target, self.queue = loader.variable("<command>"), loader.variable(queue)
        self.things = tuple([loader.variable(each) for each in things])
        self.written, self.wants_event = loader.variable(written), wants_event
        self.blocking, self.is_serial = loader.variable(blocking) if blocking else -1, is_serial

    cdef int run(self, Frame *f) except -1:
        cdef Submission command = self.tracker.submission(
            self.kind,
            get(f, self.queue),
            gathered(f, self.things),
            self.wants_event,
            self.blocking >= 0 and f.words[self.blocking],
            self.is_serial,
        )
        put(f, self.target, command)
        f.words[self.written] = command.event_address()
        if self.blocking >= 0:
            f.words[self.blocking] = command.blocks


cdef class Issue(Step):
    """Tells the tracker that the command of ``Begin`` was taken."""

    cdef int target, command

    def __init__(self, loader, target):
        self.target, self.command = loader.variable(target), loader.variable("<command>")

    cdef int run(self, Frame *f) except -1:
        put(f, self.target, (<Submission>f.objects[self.command]).issue())


cdef class Bind(Step):
    """Holds a thing in a slot of a resource."""

    cdef int holder, key, thing

    def __init__(self, loader, holder, key, thing):
        self.holder, self.key = loader.variable(holder), loader.variable(key)
        self.thing = loader.variable(thing)

    cdef int run(self, Frame *f) except -1:
        (<Resource?>get(f, self.holder)).bind(get(f, self.key), get(f, self.thing))


cdef tuple gathered(Frame *f, tuple variables):
    cdef Py_ssize_t index
    cdef tuple found = PyTuple_New(len(variables))
    for index in range(len(variables)):
        value = get(f, compact_value(<object>PyTuple_GET_ITEM(variables, index)))
        Py_INCREF(value)
        PyTuple_SET_ITEM(found, index, value)
    return found


@cython.final
cdef class Sliced(Step):
    """Makes a call that has a time limit in slices, between which Python hears signals."""

    cdef int timeout, status
    cdef uint64_t not_yet
    cdef tuple steps

    def __init__(self, loader, timeout, not_yet, steps):
        self.timeout, self.not_yet = loader.variable(timeout), not_yet
        self.steps, self.status = loader.steps(steps), loader.variable("<status>")

    cdef int run(self, Frame *f) except -1:
        cdef uint64_t timeout = f.words[self.timeout]
        cdef Slice again
        f.words[self.timeout] = first_slice(timeout)
        run_all(self.steps, f)
        if f.words[self.status] == self.not_yet and timeout > f.words[self.timeout]:
            again = Slice.__new__(Slice)
            again.step, again.frame = self, f
            try:
                waits.wait_on(again, timeout, self.not_yet)
            finally:
                again.frame = NULL


@cython.final
cdef class Slice:
    cdef Sliced step
    cdef Frame *frame

    def __call__(self, uint64_t nanoseconds):
        if not self.frame:
            raise RuntimeError("the call has ended")
        self.frame.words[self.step.timeout] = nanoseconds
        run_all(self.step.steps, self.frame)
        return self.frame.words[self.step.status]
