from kernelbind.runtime.primitives cimport Function, Lock
from kernelbind.runtime.resources cimport Resource


cdef class BoundCall:
    cdef Resource _anchor
    cdef list _calls
    cdef object _check, _held
    cdef Lock _lock


cdef int _call(Function function, tuple words) except? -1
