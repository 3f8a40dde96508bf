cimport cython

from kernelbind.hooks.cl.mem cimport Facts, facts
from kernelbind.kernels.packer cimport Packer, packer_at
from kernelbind.runtime.allocations cimport origin_of
from kernelbind.runtime.handles cimport use
from kernelbind.runtime.primitives cimport Function
from kernelbind.runtime.references cimport Reference, resource
from kernelbind.runtime.resources cimport Resource
from kernelbind.runtime.spans cimport Span


@cython.final
cdef class _Signature:
    cdef list packers
    cdef dict setters
    cdef size_t context
    cdef readonly object lib
    cdef type mem_class


@cython.locals(known=_Signature)
cdef _Signature _signature(Reference kernel)
cpdef Span pack(Reference kernel, Py_ssize_t position, value)
cdef Span _pack_pointer(_Signature signature, Packer packer, value)
cdef Facts _facts_in_context(_Signature signature, Packer packer, memory)
cpdef set_pointer(kernel, position, Span bound)
@cython.locals(memory=Resource, setter=Function)
cdef _set_if_allocation(kernel, position, bound)
