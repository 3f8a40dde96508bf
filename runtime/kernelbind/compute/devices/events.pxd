cdef class Event:
    cdef object _backend
    cdef public object handle
