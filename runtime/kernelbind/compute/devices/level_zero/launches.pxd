cimport cython


@cython.final
cdef class KernelLaunch:
    cdef object _kernel, _device_name
    cdef tuple _max_counts, _counts
    cdef bint _had_offset
    @cython.locals(axis=Py_ssize_t)
    cpdef set_sizes(self, tuple size, tuple local, tuple offset)
    cpdef submit(self, queue, bint wants_event, events)
