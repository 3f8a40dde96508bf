cimport cython

from kernelbind.compute.devices.parts cimport Part, part_at
from kernelbind.compute.devices.timelines cimport Link
from kernelbind.runtime.hooking cimport another
from kernelbind.runtime.references cimport Reference, resource

cdef object _EITHER_WAY


cdef class Buffer(Reference):
    cdef public object name, _array, _backend, _dtype, _layout, _nbytes
    cdef public Reference _handle, _memory
    cdef public object _offset, _origin, _pin, _transfer, _transfers
    cdef public Link _link
    cdef Part _part
    cdef object _parts
    cdef _initialise(self, backend, Part part, Reference memory)
    cdef _require_usable(self, name)
    @cython.locals(part=Part)
    cpdef _shared_handle(self)
    @cython.locals(found=Buffer)
    cpdef Buffer _sharing(self, Part part)
    cdef _for_kernel(self, backend, name)
