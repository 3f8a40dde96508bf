cimport cython

from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource


@cython.final
@cython.no_gc
cdef class Facts:
    cdef readonly object type, size
    cdef readonly size_t host_address, context
    cdef readonly bint is_buffer


@cython.locals(known=Facts)
cpdef Facts facts(memory)
cpdef Facts require_buffer(memory, name=*)
cdef bint _uses_host_memory(flags) except -1
