cimport cython

from kernelbind.runtime.primitives cimport Block, Function, new_block
from kernelbind.runtime.resources cimport Resource
from kernelbind.runtime.spans cimport Span, span_at

cdef double _LARGEST_FLOAT32
cdef object _as_number


@cython.final
cdef class Packer:
    cdef readonly object declared, name, kind
    cdef readonly bint is_pointer, is_value, is_local
    cdef readonly size_t alignment
    cdef object position
    cdef bint is_set
    cdef object _type, _low, _high
    cdef Py_ssize_t _nbytes, _lanes, _width
    cdef bint _is_real
    cdef Block _block
    cdef Span _span
    @cython.locals(lane=Py_ssize_t)
    cpdef Span of_value(self, value)
    @cython.locals(real=double)
    cdef bint _store(self, Py_ssize_t offset, value) except -1
    cpdef Span of_address(self, size_t start, Resource owner)
    cpdef Span of_local_memory(self, value)
    cpdef require_aligned(self, size_t start)


cdef class Binder:
    cdef readonly list packers
    cdef readonly bint may_have_local_memory
    cdef Function _setter
    cdef object _fail
    cdef Packer packer_at(self, Py_ssize_t position)
    cdef Span pack(self, Py_ssize_t position, value)
    cdef Span pack_other(self, Packer packer, value)
    cdef set(self, Resource kernel, Py_ssize_t position, value)
    cdef tell(self, Resource kernel, Py_ssize_t position, Span span)
