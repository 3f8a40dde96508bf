cimport cython

from kernelbind.runtime.references cimport Reference


cdef class Event(Reference):
    cdef readonly object _backend
    cdef public object handle


@cython.locals(event=Event)
cpdef Event new_event(backend, Reference handle)
