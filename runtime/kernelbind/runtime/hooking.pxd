cimport cython

from kernelbind.runtime.handles cimport HandleType
from kernelbind.runtime.memory cimport allocation_of
from kernelbind.runtime.primitives cimport hidden
from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource


cdef class _Presence:
    cdef object __weakref__
    cdef readonly object _farewell
    cdef Resource _resource


@cython.locals(kind=HandleType)
cpdef another(reference)
