"""The compiled form of runtime/primitives.py, which says what each of these is for."""

cimport cython
from cpython.buffer cimport (
    PyBUF_C_CONTIGUOUS, PyBUF_FORMAT, PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_FillInfo,
    PyBuffer_Release, PyObject_GetBuffer,
)
from cpython.dict cimport PyDict_Values
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.object cimport PyObject, PyTypeObject
from cpython.pycapsule cimport PyCapsule_GetPointer
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
    PyThread_get_thread_ident, PyThread_release_lock,
)
from cpython.time cimport perf_counter_ns
from libc.string cimport memcmp, memcpy, strpbrk

import _cffi_backend

from kernelbind.runtime.cdata import ffi

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void *)
    int PyFloat_Pack2(double, char *, int is_little_endian)
    void *PyThreadState_Get()
    uint64_t PyThreadState_GetID(void *)

cdef extern from "library_lock.h":
    int c_renew_library_lock() except -1
    void c_unbias(object thing)
    object reference_if_alive(PyObject *thing)

cdef extern from "waiter.h" nogil:
    bint waiter_is_free()
    void waiter_start(size_t function, size_t first, size_t second, bint lingers)
    bint waiter_await(int64_t spin_ns, int64_t sleep_ns)

ctypedef size_t W
ctypedef size_t (*ToAddress)(object, object) except? 0
ctypedef object (*ToPointer)(size_t, object)

cdef tuple NO_ARGUMENTS = ()
cdef object CData = ffi.CData, VOID_POINTER = ffi.typeof("void *")
# These are the functions that cffi's own compiled modules use, at the places that its ABI fixes.
cdef void **cffi_exports = <void **>PyCapsule_GetPointer(_cffi_backend._C_API, "cffi")


cpdef size_t address_of(pointer) except? 0:
    try:
        return (<ToAddress>cffi_exports[11])(pointer, VOID_POINTER)
    except TypeError:
        return int(ffi.cast("uintptr_t", pointer))


cpdef pointer_to(c_type, size_t start):
    pointer = (<ToPointer>cffi_exports[10])(start, c_type)
    return pointer if isinstance(pointer, CData) else ffi.cast(c_type, start)


def call_with_library_lock(function, tuple values, dict named):
    # Every compiled function takes that lock.
    return function(*values, **named)


def renew_library_lock():
    c_renew_library_lock()


def unbias(thing):
    c_unbias(thing)


cpdef hidden(thing):
    PyObject_GC_UnTrack(<void *>thing)
    return thing


cpdef list values_of(dict mapping):
    return PyDict_Values(mapping)


cpdef instance_of(type cls):
    return (<PyTypeObject *>cls).tp_new(cls, <PyObject *>NO_ARGUMENTS, NULL)


cpdef int64_t now_ns() noexcept:
    # Before Python 3.13, the monotonic clock of Windows ticks only every 16 ms.
    return perf_counter_ns()


cpdef size_t thread_id() noexcept:
    return PyThread_get_thread_ident()


cpdef uint64_t thread_serial() noexcept:
    return PyThreadState_GetID(PyThreadState_Get())


cdef class Initialised:
    pass


cdef class Lock:
    """A reentrant lock that costs nothing until threads meet.

    The GIL guards its fields, or else the library lock.
    """

    cdef int enter(self) except -1:
        cdef size_t thread = thread_id()
        if self.depth and self.owner == thread:
            self.depth += 1
            return 0
        if self.depth:
            if not self.gate:
                self.gate = PyThread_allocate_lock()
                if not self.gate:
                    raise MemoryError
                PyThread_acquire_lock(self.gate, WAIT_LOCK)
            self.waiters += 1
            with nogil:
                PyThread_acquire_lock(self.gate, WAIT_LOCK)
            self.waiters -= 1
        self.depth, self.owner = 1, thread
        return 0

    cdef void leave(self) noexcept:
        self.depth -= 1
        if not self.depth and self.waiters:
            # The lock passes straight to a waiter, so that a busy thread can't keep taking it.
            self.depth, self.owner = 1, 0
            PyThread_release_lock(self.gate)

    cpdef bint acquire(self, bint blocking=True) except -1:
        if not blocking and self.depth and not self._is_owned():
            return False
        self.enter()
        return True

    cpdef release(self):
        if not self._is_owned():
            raise RuntimeError("cannot release un-acquired lock")
        self.leave()

    cpdef bint _is_owned(self) noexcept:
        return self.depth and self.owner == thread_id()

    def __enter__(self):
        self.enter()

    @property
    def __exit__(self):
        cdef Exit made = Exit.__new__(Exit)
        made.lock, made.depth = self, self.depth if self._is_owned() else 0
        return made

    def __dealloc__(self):
        if self.gate:
            PyThread_free_lock(self.gate)


@cython.final
@cython.no_gc
@cython.freelist(4)
cdef class Exit:
    """Ends one ``with`` statement on a lock. Only that statement holds it.

    On Python 3.14 an interrupt can come between ``__enter__`` and the block. The statement then
    drops this without calling it.
    """

    cdef Lock lock
    cdef int depth

    def __call__(self, kind, exception, traceback):
        lock, self.lock = self.lock, None
        if lock is not None:
            lock.release()

    def __dealloc__(self):
        if self.lock is not None and self.lock._is_owned() and self.lock.depth > self.depth:
            self.lock.leave()


cpdef locked(Lock lock, function, first, second):
    lock.enter()
    try:
        return function(first, second)
    finally:
        lock.leave()


cdef class Block:
    def __dealloc__(self):
        if self.address != <size_t>self.room:
            PyMem_Free(<void *>self.address)

    def __getbuffer__(self, Py_buffer *view, int flags):
        PyBuffer_FillInfo(view, self, <void *>self.address, self.nbytes, False, flags)

    cpdef uint64_t word(self, size_t index=0) noexcept:
        return (<uint64_t *>self.address)[index]

    cpdef void store_word(self, uint64_t word) noexcept:
        (<uint64_t *>self.address)[0] = word

    cpdef void store_integer(self, size_t offset, size_t width, int64_t number) noexcept:
        if width == 8:
            (<int64_t *>(self.address + offset))[0] = number
        else:
            memcpy(<char *>self.address + offset, &number, width)

    cpdef void store_real(self, size_t offset, size_t width, double number) noexcept:
        if width == 4:
            (<float *>(self.address + offset))[0] = <float>number
        elif width == 2:
            PyFloat_Pack2(number, <char *>self.address + offset, True)
        else:
            (<double *>(self.address + offset))[0] = number

    cpdef store_bytes(self, bytes data):
        if len(data) > self.nbytes:
            raise ValueError("the block is too small")
        memcpy(<char *>self.address, <char *>data, len(data))

    cpdef bint store_buffer(self, value, Py_ssize_t nbytes) except -1:
        cdef Py_buffer view
        try:
            PyObject_GetBuffer(value, &view, PyBUF_SIMPLE)
        except (BufferError, TypeError, ValueError):
            return False
        cdef bint fits = view.len == nbytes <= self.nbytes
        if fits:
            memcpy(<char *>self.address, view.buf, nbytes)
        PyBuffer_Release(&view)
        return fits

    cpdef bint starts_with(self, bytes data) noexcept:
        return len(data) <= self.nbytes and not memcmp(<char *>self.address, <char *>data, len(data))

    cpdef bytes load_bytes(self, Py_ssize_t nbytes):
        return (<char *>self.address)[: min(nbytes, self.nbytes)]


cpdef Block new_block(Py_ssize_t nbytes):
    cdef Block block = Block.__new__(Block)
    block.address, block.nbytes = <size_t>block.room, nbytes
    if <size_t>nbytes > sizeof(block.room):
        block.address = <size_t>PyMem_Calloc(nbytes, 1)
        if not block.address:
            raise MemoryError
    return block


cdef class Registry:
    """A hash table with linear probing. A dict of weak references would double a create's cost."""

    cdef Entry *place(self, size_t address) noexcept:
        cdef size_t index = (address * 0x9E3779B97F4A7C15ULL) >> 32
        while self.entries[index & self.mask].address not in (0, address):
            index += 1
        return &self.entries[index & self.mask]

    cdef int add(self, size_t address, thing) except -1:
        cdef Entry *old = self.entries
        cdef size_t index, room = self.mask + 1 if old else 0
        if 2 * self.count >= room:
            self.entries = <Entry *>PyMem_Calloc(max(2 * room, 16), sizeof(Entry))
            if not self.entries:
                self.entries = old
                raise MemoryError
            self.mask = max(2 * room, 16) - 1
            for index in range(room):
                if old[index].address:
                    self.place(old[index].address)[0] = old[index]
            PyMem_Free(old)
        self.count += not self.place(address).address
        self.place(address)[0] = Entry(address, <void *>thing)

    cdef find(self, size_t address):
        cdef void *thing = self.place(address).thing if self.count else NULL
        return reference_if_alive(<PyObject *>thing) if thing else None

    cdef void remove(self, size_t address, thing) noexcept:
        cdef Entry *entry = self.place(address) if self.count else NULL
        cdef Entry moved
        if not entry or entry.thing != <void *>thing:
            return
        self.count -= 1
        entry[0] = Entry(0, NULL)
        # The entries behind the gap may have been pushed past it, so each is placed again.
        while True:
            entry = &self.entries[(entry - self.entries + 1) & self.mask]
            if not entry.address:
                return
            moved, entry[0] = entry[0], Entry(0, NULL)
            self.place(moved.address)[0] = moved

    def __dealloc__(self):
        PyMem_Free(self.entries)


cdef class Lease:
    def __dealloc__(self):
        PyBuffer_Release(&self.view)


cpdef Lease lease(value, bint will_write):
    cdef Lease found = Lease.__new__(Lease)
    cdef int flags = PyBUF_C_CONTIGUOUS | PyBUF_FORMAT | (PyBUF_WRITABLE if will_write else 0)
    try:
        PyObject_GetBuffer(value, &found.view, flags)
    except (BufferError, TypeError, ValueError):
        return None
    # These letters may stand for Python objects, or for the other byte order.
    if found.view.format and strpbrk(found.view.format, "O>!"):
        return None
    found.source, found.address, found.nbytes = value, <size_t>found.view.buf, found.view.len
    return found


@cython.final
@cython.no_gc
cdef class Window:
    cdef object __weakref__
    cdef object owner
    cdef size_t address
    cdef Py_ssize_t nbytes

    def __getbuffer__(self, Py_buffer *view, int flags):
        PyBuffer_FillInfo(view, self, <void *>self.address, self.nbytes, False, flags)


cpdef tuple window(size_t address, Py_ssize_t nbytes, owner):
    cdef Window holder = Window.__new__(Window)
    holder.address, holder.nbytes, holder.owner = address, nbytes, owner
    return memoryview(holder), holder


cdef class Exporter:
    def _export(self, is_viewable):
        pass

    def __getbuffer__(self, Py_buffer *view, int flags):
        inner = self.__buffer__(flags)
        view.obj = None
        PyObject_GetBuffer(inner, view, flags)

    def __releasebuffer__(self, Py_buffer *view):
        # Without this slot NumPy would drop the view, and trust the closable object instead.
        pass


cdef class Function:
    def __init__(self, function, never_waits=False):
        self.function, self.address = function, int(ffi.cast("uintptr_t", function))
        self.never_waits = never_waits

    cpdef int call(
        self, size_t a=0, size_t b=0, size_t c=0, size_t d=0, size_t e=0, size_t f=0
    ) noexcept:
        if self.never_waits:
            return (<int (*)(W, W, W, W, W, W) noexcept>self.address)(a, b, c, d, e, f)
        with nogil:
            return (<int (*)(W, W, W, W, W, W) noexcept nogil>self.address)(a, b, c, d, e, f)

    cpdef int call_with(self, Block words) except? -1:
        cdef W *w = <W *>words.address
        if <size_t>words.nbytes < 12 * sizeof(W):
            raise ValueError("the block is too small")
        with nogil:
            return (<int (*)(W, W, W, W, W, W, W, W, W, W, W, W) noexcept nogil>self.address)(
                w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11]
            )


# What the waiter's call uses. After an interrupt the call goes on, and so this stays.
cdef object waiters_things = None


cpdef bint start_waiter(Function wait, size_t first, size_t second, held, bint lingers) except -1:
    global waiters_things
    if not waiter_is_free():
        return False
    waiter_start(wait.address, first, second, lingers)
    waiters_things = held
    return True


cpdef bint await_waiter(int64_t spin_ns, int64_t sleep_ns) except -1:
    global waiters_things
    cdef bint has_ended
    with nogil:
        has_ended = waiter_await(spin_ns, sleep_ns)
    if has_ended:
        waiters_things = None
    return has_ended


cpdef handle_signals():
    PyErr_CheckSignals()
