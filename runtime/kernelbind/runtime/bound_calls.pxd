cimport cython

from kernelbind.runtime.primitives cimport Block, Function, locked
from kernelbind.runtime.resources cimport Resource


cdef class BoundCall:
    cdef Resource _anchor, _guard
    cdef list _calls
    cdef int _success
    cdef object _check, _held


@cython.locals(function=Function, words=Block, status=int)
cpdef _call_each(BoundCall bound, list calls)
