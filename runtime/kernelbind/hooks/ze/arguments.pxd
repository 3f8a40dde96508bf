cimport cython

from kernelbind.kernels.packer cimport Binder, Packer
from kernelbind.runtime.handles cimport use
from kernelbind.runtime.primitives cimport Block, new_block
from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource
from kernelbind.runtime.spans cimport Span, span_at

cdef object Allocation


cdef class KernelBinder(Binder):
    cdef object _lib
    cdef store_other(self, Packer packer, value)


cdef _note_class(Packer packer)
cpdef Binder binder_of(kernel)
cpdef Span pack(kernel, Py_ssize_t position, value)
@cython.locals(binder=Binder, block=Block, span=Span, count=Py_ssize_t, position=Py_ssize_t)
cpdef Span pack_all(kernel, given)
