cimport cython

from kernelbind.runtime.primitives cimport Function
from kernelbind.runtime.queue_trackers cimport QueueTracker
from kernelbind.runtime.resources cimport Resource
from kernelbind.runtime.tracker cimport Tracker, resources_in

cdef frozenset _QUEUE_STATES


cdef class CommandQueueTracker(QueueTracker):
    cdef readonly bint is_list
    cdef readonly Function synchronize
    cdef bint _is_synchronous
    cdef int _lost
    cdef object _origin
    cdef dict _markers
    cdef list _spare
    cpdef bint is_done(self, Resource event) except -1
    cpdef bint may_ask(self) except -1
    @cython.locals(status=int)
    cpdef bint is_idle(self, Resource queue) except -1
    cpdef Resource mark(self, Resource queue)
    cpdef note_released(self, Resource event, dict things)
    cpdef list keep(self, Resource queue, tuple things)
    @cython.locals(commands=Resource)
    cdef list _recordings(self, tuple things)


cdef class _Tracker(Tracker):
    cpdef QueueTracker of(self, Resource queue)


cpdef _adapt(Resource queue)
cpdef Function queue_synchronize(Resource queue)
@cython.locals(ask=Function)
cdef Function _list_synchronize(Resource commands)
cpdef bint is_a(Resource held, c_type) except -1
cpdef bint is_list(Resource queue) except -1
