cimport cython

from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource

cdef dict _EXTENTS


@cython.final
cdef class _Geometry:
    cdef tuple shape
    cdef bint is_1d_array
    cdef object pixel, row, plane, _whole_bytes
    cdef tuple size_of(self, region)
    cdef bytes_for(self, tuple size, row, plane)


cdef _Geometry _geometry(image)
