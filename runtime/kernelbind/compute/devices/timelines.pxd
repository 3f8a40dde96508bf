cdef class Timeline:
    cdef public object queue, plain_queue, events
    cdef readonly size_t queue_address
    cdef public list branches
    cdef public tuple profiles


cdef class Link:
    cdef public list events
    cdef public object followed
    cdef public size_t queue_address
    cpdef bint is_settled(self, Timeline timeline) except -1
