cimport cython

from kernelbind.hooks.cl.mem cimport Facts, facts
from kernelbind.kernels.packer cimport Binder, Packer
from kernelbind.runtime.allocations cimport origin_of
from kernelbind.runtime.handles cimport use
from kernelbind.runtime.primitives cimport Function
from kernelbind.runtime.references cimport Reference, resource
from kernelbind.runtime.resources cimport Resource
from kernelbind.runtime.spans cimport Span


cdef object Allocation


cdef class KernelBinder(Binder):
    cdef dict _pointer_setters
    cdef set only_pointers
    cdef object lib, quirks
    cdef type mem_class
    cdef store_other(self, Packer packer, value)
    cdef tell(self, Resource kernel, Packer packer, Py_ssize_t position, held)
    @cython.locals(memory=Resource, setter=Function)
    cdef bint tell_if_allocation(self, Resource kernel, Py_ssize_t position, bound) except -1


cpdef KernelBinder binder_of(Reference kernel)
cpdef Span pack(Reference kernel, Py_ssize_t position, value)
cdef Resource _store_pointer(KernelBinder binder, Packer packer, value)
cdef Resource _store_handle(KernelBinder binder, Packer packer, kind, value)
cdef _check_handle(KernelBinder binder, Packer packer, kind, value)
cpdef set_pointer(Reference kernel, Py_ssize_t position, Span bound)
