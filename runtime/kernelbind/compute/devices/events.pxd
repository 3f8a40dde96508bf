cimport cython


cdef class Event:
    cdef object _backend
    cdef public object handle


@cython.locals(event=Event)
cpdef Event new_event(backend, handle)
