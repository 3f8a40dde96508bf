"""The compiled form of runtime/primitives.py, which says what each of these is for."""

cimport cython
from cpython.buffer cimport (
    PyBUF_C_CONTIGUOUS, PyBUF_FORMAT, PyBUF_WRITABLE, PyBuffer_FillInfo, PyBuffer_Release,
    PyObject_GetBuffer,
)
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
    PyThread_get_thread_ident, PyThread_release_lock,
)
from libc.string cimport memcpy, strpbrk

from kernelbind.runtime.cdata import ffi

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void *)

cdef extern from "waiter.h" nogil:
    bint waiter_is_free()
    void waiter_start(size_t function, size_t first, size_t second, bint lingers)
    bint waiter_await(int64_t spin_ns, int64_t sleep_ns)

ctypedef size_t W


cpdef hidden(thing):
    PyObject_GC_UnTrack(<void *>thing)
    return thing


cdef class Initialised:
    pass


cdef class Lock:
    """A reentrant lock that costs nothing until threads meet. The GIL guards its fields."""

    cdef int enter(self) except -1:
        cdef long thread = PyThread_get_thread_ident()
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
        return self.depth and self.owner == PyThread_get_thread_ident()

    def __enter__(self):
        self.enter()

    def __exit__(self, kind, exception, traceback):
        self.release()

    def __dealloc__(self):
        if self.gate:
            PyThread_free_lock(self.gate)


cdef class Block:
    def __cinit__(self, Py_ssize_t nbytes):
        self.address, self.nbytes = <size_t>self.room, nbytes
        if <size_t>nbytes > sizeof(self.room):
            self.address = <size_t>PyMem_Calloc(nbytes, 1)
            if not self.address:
                raise MemoryError

    def __dealloc__(self):
        if self.address != <size_t>self.room:
            PyMem_Free(<void *>self.address)

    def __getbuffer__(self, Py_buffer *view, int flags):
        PyBuffer_FillInfo(view, self, <void *>self.address, self.nbytes, False, flags)

    cpdef uint64_t word(self) noexcept:
        return (<uint64_t *>self.address)[0]

    cpdef void store_word(self, uint64_t word) noexcept:
        (<uint64_t *>self.address)[0] = word

    cpdef void store_integer(self, size_t offset, size_t width, int64_t number) noexcept:
        memcpy(<char *>self.address + offset, &number, width)

    cpdef void store_real(self, size_t offset, size_t width, double number) noexcept:
        if width == 4:
            (<float *>(self.address + offset))[0] = <float>number
        else:
            (<double *>(self.address + offset))[0] = number

    cpdef store_bytes(self, bytes data):
        if len(data) > self.nbytes:
            raise ValueError("the block is too small")
        memcpy(<char *>self.address, <char *>data, len(data))


cdef Block new_block(Py_ssize_t nbytes):
    return Block.__new__(Block, nbytes)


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
    def __init__(self, function):
        self.function, self.address = function, int(ffi.cast("uintptr_t", function))

    cpdef int call(
        self, size_t a=0, size_t b=0, size_t c=0, size_t d=0, size_t e=0, size_t f=0
    ) noexcept:
        with nogil:
            return (<int (*)(W, W, W, W, W, W) noexcept nogil>self.address)(a, b, c, d, e, f)

    cpdef int call_with(self, tuple words) except? -1:
        cdef W[12] w = [0] * 12
        cdef Py_ssize_t index
        if len(words) > 12:
            raise ValueError("a bound call takes at most 12 arguments")
        for index in range(len(words)):
            w[index] = words[index]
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
