cimport cython

from kernelbind.runtime.primitives cimport Lease, lease
from kernelbind.runtime.references cimport Reference
from kernelbind.runtime.spans cimport Span, overlap, span_in


@cython.final
cdef class ArrayCheck:
    cdef readonly object argument, name
    cdef readonly bint is_pointer, is_written, is_unknown, is_local, is_value
    cdef object _dtypes, _last_dtype
    cdef size_t _size
    cdef bint _has_3_lanes
    cpdef require_suits(self, dtype, size_t nbytes, shaped)


@cython.final
cdef class Passed:
    cdef object array, host, name, writer, block, pin
    cdef list positions
    cdef tuple outputs
    cdef Span span
    cdef bint may_be_lent
    cdef start(self, ArrayCheck check, Py_ssize_t position, value)
    @cython.locals(leased=Lease)
    cdef _lease(self, ArrayCheck check, value)
    cdef Span bounds(self)
    cdef mark_written(self)
    cdef make_plain(self)


cdef object _NDARRAY

@cython.locals(check=ArrayCheck, new=Passed, position=Py_ssize_t, later=Py_ssize_t, earlier=Py_ssize_t)
cpdef list arrays_among(list checks, list values)
@cython.locals(known=Passed)
cdef _add(list found, Passed new)
cdef bint _may_overlap(Passed first, Passed second) except -1
cdef _check_apart(Passed first, Passed second)
