cimport cython

from kernelbind.runtime.primitives cimport thread_serial
from kernelbind.runtime.resources cimport Resource
from kernelbind.runtime.spans cimport Span

cdef size_t _BYTES_PER_WEIGHT


cdef class QueueTracker:
    cdef readonly object name, inflight_events
    cdef object _remove
    cdef public bint has_events, is_in_order, retains_handles, hides_failures, is_shared
    cdef public size_t submitted, completed, weight
    cpdef bint is_done(self, Resource event) except -1
    cpdef wait(self, Resource event)
    cpdef check(self, Resource event, function)
    cpdef check_wait_list(self, list handles)
    cpdef bint may_block(self, bint is_serial, bint has_wait_list) except -1
    cpdef bint may_ask(self) except -1
    cpdef bint is_idle(self, Resource queue) except -1
    cpdef Resource mark(self, Resource queue)
    cpdef note_released(self, Resource event, dict things)
    cpdef bint has_running_commands(self) except -1
    cpdef list keep(self, Resource queue, tuple things)
    @cython.locals(held=Resource)
    cdef size_t _weigh(self, thing) except? 0
    cpdef seal(self, Resource queue)
    @cython.locals(holder=Resource)
    cpdef list held(self, Resource queue)
    @cython.locals(event=Resource, probes=Py_ssize_t, is_idle=bint)
    cpdef bint release(self, Resource queue, bint is_thorough=*) except -1
    @cython.locals(earlier=Resource)
    cdef bint supersede(self, Resource event, dict new_things) except -1
    cdef bint _is_over(self, Resource event) except -1
    cdef _end(self, Resource event)
    @cython.locals(event=Resource)
    cpdef drain(self, uses)
