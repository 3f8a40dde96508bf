cimport cython

from kernelbind.runtime.primitives cimport thread_id


@cython.final
@cython.no_gc
cdef class Process:
    cdef public bint is_current, is_ending
    cdef size_t main_thread


cdef Process _current

cpdef Process current()
cpdef bint is_main_thread() except -1
