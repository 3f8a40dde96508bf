cimport cython

from kernelbind.runtime.memory cimport allocation_of
from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource, flattened, new_resource
from kernelbind.runtime.spans cimport Span, span_at


@cython.final
@cython.no_gc
cdef class Origin:
    cdef readonly object free, nbytes
    cdef readonly size_t context
    cdef readonly bint viewable
    cdef _start(self, free, size_t context, nbytes, bint viewable)


@cython.locals(origin=Origin)
cdef Resource _allocated(api, size_t start, nbytes, Resource context, free, bint free_takes_size, viewable)
cpdef lent(Span span, Resource context, origin=*)
@cython.locals(held=Resource)
cpdef origin_of(memory)
