cimport cython

from kernelbind.runtime.handles cimport HandleType
from kernelbind.runtime.primitives cimport Block, Initialised, new_block, thread_serial
from kernelbind.runtime.queue_trackers cimport QueueTracker
from kernelbind.runtime.resources cimport Resource, new_resource
from kernelbind.runtime.spans cimport Span

cdef size_t _SEAL_WEIGHT, _SWEEP_WEIGHT, _THING_WEIGHT, _BYTES_PER_COMMAND
cdef object Callback


cdef class Tracker:
    cdef object _adapter
    cdef readonly object busy
    cdef bint _has_met_outside_event
    cpdef QueueTracker of(self, Resource queue)
    @cython.locals(own=QueueTracker, made=Submission, event=Resource, is_recorded=bint, is_watched=bint, may_be_cancelled=bint, has_wait_list=bint,
        needed=list, span=Span)
    cpdef Submission submission(
        self, HandleType event_type, Resource queue, tuple things,
        bint wants_event, bint blocking, bint is_serial,
    )
    @cython.locals(items=list, event=Resource, found=bint)
    cdef bint _check_wait_list(self, QueueTracker own, tuple things, event_type) except -1
    cpdef record(self, Resource queue, QueueTracker own, Resource event)
    @cython.locals(own=QueueTracker, added=list)
    cpdef list hold_all(self, Resource holder, tuple things)
    cpdef note_done(self, Resource event)
    @cython.locals(own=QueueTracker)
    cdef _note_reached(self, Resource queue, size_t serial)
    @cython.locals(own=QueueTracker)
    cpdef bint settle(self, Resource queue, bint is_thorough=*) except -1
    cdef bint _release(self, Resource queue, QueueTracker own, bint is_thorough) except -1
    @cython.locals(met=Py_ssize_t)
    cpdef sweep(self)


@cython.final
@cython.no_gc
cdef class Submission(Initialised):
    cdef readonly bint blocks
    cdef bint _is_awaited, _wants_event
    cdef size_t _serial
    cdef Tracker _tracker
    cdef QueueTracker _own
    cdef Resource _queue, _event
    cdef HandleType _type
    cdef Block _written
    cpdef size_t event_address(self) noexcept
    @cython.locals(own=QueueTracker, event=Resource, serial=size_t)
    cpdef issue(self)
    cpdef withdraw(self)
    @cython.locals(own=QueueTracker, event=Resource)
    cpdef finish(self, function)


cpdef oldest(items)
cdef _let_transfer_end(own, Resource event, function)
@cython.locals(held=Resource, items=list)
cdef list _add_needed(list found, thing, event_type)
@cython.locals(count=Py_ssize_t)
cdef list _add_bound(list found, Resource held, event_type)
cdef bint _rests_on_memory(Resource held) except -1
@cython.locals(each=Resource)
cpdef list resources_in(list held)
