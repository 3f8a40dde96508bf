cimport cython

from kernelbind.hooks.cl.launches cimport check_local_memory, check_range
from kernelbind.runtime.handles cimport HandleType
from kernelbind.runtime.primitives cimport Block, Function, new_block
from kernelbind.runtime.references cimport Reference, resource
from kernelbind.runtime.tracker cimport Submission, Tracker

cdef size_t _QUEUE, _KERNEL, _RANK, _OFFSET, _SIZE, _LOCAL, _EVENT, _ARRAYS


@cython.final
cdef class NDRange:
    cdef Reference _kernel
    cdef object _plain_class
    cdef tuple _sizes
    cdef Function _function
    cdef Tracker _pending
    cdef HandleType _event_type
    cdef Block _words
    cpdef set_sizes(self, tuple size, tuple local, tuple offset)
    @cython.locals(start=size_t, axis=Py_ssize_t)
    cdef _store(self, size_t place, tuple numbers)
    @cython.locals(command=Submission, status=int)
    cpdef submit(self, Reference queue, bint wants_event, events)
