cimport cython

from kernelbind.runtime.buffers cimport word_of
from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource
from kernelbind.runtime.spans cimport Span

cdef dict _amended_flags
cdef object _BUFFER


@cython.final
@cython.no_gc
cdef class Facts:
    cdef readonly object type, size
    cdef readonly size_t host_address, start_in_svm, context
    cdef readonly bint is_buffer, is_hosts
    cdef bint is_split
    cdef object flags, parent_address, part_releaser
    cdef ask(self, memory)
    cdef _start(self, kind, size, size_t context)


@cython.locals(known=Facts)
cpdef Facts facts(memory)
cpdef Facts require_buffer(memory, name=*)
@cython.locals(parent=Resource)
cdef Facts _whole_of(Resource sub_buffer)
@cython.locals(origin=size_t, size=size_t, room=size_t, known=Facts)
cpdef check_sub_buffer(buffer, Span region)
@cython.locals(held=Resource, whole=Facts)
cpdef note_sub_buffer(created, region)
cdef bint _inherits(Resource held, key) except -1
cdef _require_core_flags(flags)
cdef bint _uses_host_memory(flags) except -1
