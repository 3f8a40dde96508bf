cimport cython

from kernelbind.runtime.queue_trackers cimport QueueTracker
from kernelbind.runtime.spans cimport Span

cdef size_t _LEAST_UPLOADED_BYTES, _SHORT_PART_BYTES, _LEAST_SHARED_BYTES
cdef Py_ssize_t _LEAD, _CALLS_TO_STAGE


@cython.final
cdef class _Part:
    cdef object memory, event, copy
    cdef size_t offset, nbytes, slot, host
    cdef bint is_read, skips
    cdef start(self, memory, Span span, size_t offset, size_t nbytes, size_t slot)


@cython.final
cdef class Stage:
    cdef readonly object queue
    cdef readonly Span span
    cdef object _memory, _pin, _own_queue, _devices_queue, _copies
    cdef list _idle, _first_step, _second_step
    cdef size_t _slots, _turn
    cdef bint _is_under_way
    cpdef begin(self, in_line)
    cpdef copy_in(self, memory, array, Span span)
    @cython.locals(part=_Part, room=size_t, step=size_t, slot_bytes=size_t, index=size_t, offset=size_t)
    cpdef move(self, memory, Span span, bint is_read)
    @cython.locals(tracker=QueueTracker)
    cpdef wait_for_call(self)
    cpdef end(self)
    @cython.locals(part=_Part)
    cdef _advance(self, Py_ssize_t most)
    cdef _free(self, Py_ssize_t most)
    cdef _copy(self, _Part part)
    cdef _transfer(self, _Part part)
    cdef _end_step(self, _Part part)


@cython.final
cdef class Stages:
    cdef list _unmade
    cdef readonly list idle
    cdef Py_ssize_t _calls
    cpdef Stage take(self)
    cpdef Stage take_if_reused(self)
