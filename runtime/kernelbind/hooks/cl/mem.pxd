cimport cython

from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource

cdef dict _amended_flags


@cython.final
@cython.no_gc
cdef class Facts:
    cdef readonly object type, size
    cdef readonly size_t host_address, start_in_svm, context
    cdef readonly bint is_buffer, is_hosts
    cdef bint is_split
    cdef object flags, parent_address


@cython.locals(known=Facts)
cpdef Facts facts(memory)
cpdef Facts require_buffer(memory, name=*)
cdef bint _inherits(Resource held, key) except -1
cdef _require_core_flags(flags)
cdef bint _uses_host_memory(flags) except -1
