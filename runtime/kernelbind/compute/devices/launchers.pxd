cimport cython

from kernelbind.compute.devices.arguments cimport ArrayCheck
from kernelbind.compute.devices.buffers cimport Buffer
from kernelbind.compute.devices.geometry cimport sizes
from kernelbind.compute.devices.timelines cimport Timeline
from kernelbind.kernels.packer cimport Binder
from kernelbind.runtime.references cimport Reference, resource
from kernelbind.runtime.resources cimport Resource

cdef object _UNCHANGING


cdef class Launcher(Reference):
    cdef public Timeline _backend
    cdef public object _definition, _global, _handle, _local, _offset, _setter
    cdef object _launch, _launch_queue
    cdef readonly list _checks, _values
    cdef Binder _binder
    cdef bint _has_links, _is_shared
    @cython.locals(check=ArrayCheck, buffer=Buffer, is_unchanged=bint)
    cdef _set(self, Py_ssize_t position, value)
    cdef _pass(self, Py_ssize_t position, value, passed)
    @cython.locals(position=Py_ssize_t)
    cdef _forget_memory(self)
    @cython.locals(position=Py_ssize_t)
    cdef _set_each(self, values)
    cdef _submit(self, Timeline backend, wait_for, bint wants_event)
    @cython.locals(buffer=Buffer)
    cdef bint _are_links_settled(self, Timeline backend) except -1
    cdef _launch_on(self, backend, queue)
    cdef _take_geometry(self, Launcher owner, size, local, offset)
