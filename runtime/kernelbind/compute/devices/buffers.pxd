from kernelbind.compute.devices.timelines cimport Link
from kernelbind.runtime.references cimport Reference, if_open, resource


cdef class Buffer(Reference):
    cdef public object name, _array, _backend, _dtype, _handle, _layout, _memory, _nbytes
    cdef public object _offset, _origin, _pin, _transfer, _transfers
    cdef public Link _link
    cdef _for_kernel(self, backend, name)
