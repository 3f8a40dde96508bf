from kernelbind.runtime.primitives cimport Function
from kernelbind.runtime.resources cimport Resource


cdef class BoundCall:
    cdef Resource _anchor, _guard
    cdef list _calls
    cdef object _check, _held


cdef int _call(Function function, tuple words) except? -1
