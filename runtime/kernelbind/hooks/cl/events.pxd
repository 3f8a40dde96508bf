cimport cython
from libc.stdint cimport int64_t

from kernelbind.runtime.primitives cimport Block, Function, new_block, thread_id, thread_serial
from kernelbind.runtime.process cimport is_main_thread
from kernelbind.runtime.queue_trackers cimport QueueTracker
from kernelbind.runtime.references cimport Reference, if_open, resource
from kernelbind.runtime.resources cimport Resource, new_resource
from kernelbind.runtime.tracker cimport Tracker
from kernelbind.runtime.waits cimport Polled, hand_over, poll


cdef class _Events(Polled):
    cdef Function get_info, wait, flush, finish, mark
    cdef object release, c_type, failure, command_types
    cdef size_t execution_status, command_type
    @cython.locals(word=int64_t)
    cdef int _ask(self, Resource event, size_t selector) except? -2
    cdef int state(self, Resource event) except? -2
    cdef describe_failure(self, Resource event)
    cpdef bint is_done(self, event) except -1
    cpdef int wait_for(self, Resource event) except? -2
    cdef block_on(self, Resource event, int64_t spin_ns, bint gives_way)


cdef class CommandQueueTracker(QueueTracker):
    cdef readonly object quirks
    cdef Tracker pending
    cdef dict awaited, _failed
    cdef object _failures
    cdef _Events _events
    cdef size_t _address, last_join
    cdef bint _is_on_a_cpu, _events_are_slow, _wakes_slowly, _status_hides_failures, wait_hides_failures
    cdef bint is_broken
    cdef int64_t _spin_ns
    cdef int state(self, Resource event) except? -2
    cpdef bint is_done(self, Resource event) except -1
    cpdef wait(self, Resource event)
    cpdef check(self, Resource event, function)
    @cython.locals(last=size_t)
    cdef take_failure(self, Resource event, bint has_failed, bint covers_earlier)
    @cython.locals(event=Resource, state=int, unfinished=size_t)
    cpdef check_wait_list(self, list handles)
    cpdef bint crashes_if_cancelled(self, Resource event) except -1
    cpdef bint may_block(self, bint is_serial, bint has_wait_list) except -1
    cpdef Resource mark(self, Resource queue)
    cpdef flush(self)
    cdef await_event(self, Resource event)
    @cython.locals(last=Resource)
    cpdef bint wait_for_last(self) except -1
    cdef _note_failure(self, Resource event)
    cdef bint _is_cancelled(self, Resource event) except -1
    cdef await_idle(self, Resource queue)
    @cython.locals(event=Resource)
    cdef Resource _last_event(self)


cdef int _state_of(CommandQueueTracker own, Resource event) except? -2
cdef Block _listed(Resource event)
cdef _Events _events_of(Resource held)
cpdef Tracker pending()
cpdef CommandQueueTracker tracker_of(Reference queue)
@cython.locals(queue=Resource)
cdef CommandQueueTracker _tracker_of_event(Resource event)
@cython.locals(own=CommandQueueTracker)
cpdef note_finished(queue)
@cython.locals(own=CommandQueueTracker)
cpdef note_unfinished(queue)
@cython.locals(own=CommandQueueTracker, event=Resource)
cpdef note_failed(events)
@cython.locals(own=CommandQueueTracker)
cpdef await_queue(queue)
