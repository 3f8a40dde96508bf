cimport cython

from kernelbind.compute.devices.opencl.stages cimport Stage, Stages
from kernelbind.compute.devices.timelines cimport Timeline
from kernelbind.runtime.allocations cimport lent
from kernelbind.runtime.queue_trackers cimport QueueTracker
from kernelbind.runtime.references cimport resource
from kernelbind.runtime.spans cimport Span


cdef class Transfers(Timeline):
    cdef public object context, _origin, _busy, _most_staged, _wait_for_last
    cdef public bint _wraps, _reads_arrays_early, _has_copiers, _events_are_slow
    cdef public Stages _stages
    cdef QueueTracker _tracker
    cpdef lend(self, array, Span span, bint is_written)
    @cython.locals(span=Span, largest=size_t, stage=Stage)
    cpdef mover(self, list spans, bint uses_device_memory)
    cdef _await_users(self, list spans)
    cpdef bint _may_be_in_use(self, list spans) except -1
