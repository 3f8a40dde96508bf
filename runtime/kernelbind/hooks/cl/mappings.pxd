cimport cython

from kernelbind.hooks.cl.events cimport CommandQueueTracker, tracker_of
from kernelbind.hooks.cl.mem cimport Facts, facts
from kernelbind.runtime.memory cimport mapping_of
from kernelbind.runtime.primitives cimport Block, Function, new_block
from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource, new_resource
from kernelbind.runtime.spans cimport Span, span_at


@cython.final
@cython.no_gc_clear
cdef class _Mapped:
    cdef object __weakref__
    cdef size_t address, nbytes
    cdef Resource source, queue, event
    cdef CommandQueueTracker tracker
    cdef public bint is_mapped
    cdef bint is_written, lasts, is_svm, is_ready
    cdef Span copy
    cdef Function enqueue
    cdef object function, event_class, api
    cpdef bint release(self) except -1
    cpdef await_writers(self)
    cpdef end(self)


cdef _mapping(_Mapped mapped, pitches=*)
cdef _Mapped _state(mapping)
