cimport cython

from kernelbind.runtime.primitives cimport Lease, address_of, pointer_to


@cython.freelist(16)
cdef class Span:
    cdef readonly size_t address, nbytes
    cdef readonly object owner
    cdef object _pointer, _memory, _c_type


@cython.locals(span=Span)
cpdef Span span_in(memory, size_t start, size_t nbytes, owner)
cpdef Span span_at(size_t start, size_t nbytes, owner=*)
cpdef bint overlap(Span first, Span second) except -1
