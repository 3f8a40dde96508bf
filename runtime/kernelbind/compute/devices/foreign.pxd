cimport cython

cdef dict _known


@cython.final
cdef class _Known:
    cdef object backend, buffer, data, dtype, events, offset, queue, shape, strides, watcher
    cdef bint describes(self, backend, array) except -1


@cython.locals(known=_Known)
cpdef as_argument(backend, value, name)
