cimport cython

from kernelbind.runtime.handles cimport use
from kernelbind.runtime.primitives cimport instance_of, window
from kernelbind.runtime.references cimport Reference, resource
from kernelbind.runtime.resources cimport Resource, new_resource
from kernelbind.runtime.spans cimport Span, span_at


cdef class _Memory(Reference):
    cdef readonly size_t _nbytes
    cdef readonly bint _host_accessible, _readonly
    cdef _start(self, Resource held, size_t nbytes, bint host_accessible, bint readonly)


cpdef leased_view(size_t start, size_t nbytes, Resource owner)
cpdef allocation_of(Resource held, size_t nbytes, bint host_accessible=*)
cpdef mapping_of(Resource held, mapped, size_t nbytes, bint readonly, pitches)
@cython.locals(memory=_Memory)
cdef _new(type cls, Resource held, size_t nbytes, bint host_accessible, bint readonly)
@cython.locals(memory=_Memory)
cpdef Span device_span(value, name, lib, host=*)
