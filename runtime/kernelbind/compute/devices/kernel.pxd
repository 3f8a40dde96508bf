cimport cython

from kernelbind.compute.devices.arguments cimport ArrayCheck
from kernelbind.compute.devices.buffers cimport Buffer
from kernelbind.compute.devices.calls cimport run
from kernelbind.compute.devices.events cimport new_event
from kernelbind.compute.devices.geometry cimport sizes
from kernelbind.kernels.packer cimport Binder
from kernelbind.runtime.primitives cimport locked, thread_serial
from kernelbind.runtime.references cimport Reference, resource
from kernelbind.runtime.resources cimport Resource

cdef object _UNKNOWN, _UNCHANGING


cdef class Kernel(Reference):
    cdef public object _backend, _definition, _global, _handle, _local, _mode, _offset, _setter
    cdef object _launch, _launch_queue
    cdef readonly list _checks, _scratch_kernels, _values
    cdef Binder _binder
    cdef bint _is_shared
    cdef size_t _claimant
    cdef object _claims
    @cython.locals(check=ArrayCheck, buffer=Buffer, is_unchanged=bint)
    cdef _set(self, Py_ssize_t position, value)
    cdef _pass(self, Py_ssize_t position, value, passed)
    @cython.locals(position=Py_ssize_t)
    cdef _forget_memory(self)
    cdef _claim(self, setting, bint is_change)
    @cython.locals(check=ArrayCheck)
    cdef _set_claimed(self, Py_ssize_t position, value)
    @cython.locals(position=Py_ssize_t)
    cpdef _set_each(self, list values)
    cpdef _launch_on(self, queue)
    cdef _take_geometry(self, Kernel owner, size, local, offset)


@cython.locals(position=Py_ssize_t)
cpdef _set_all(Kernel kernel, tuple values)
cpdef _dispatch(Kernel kernel, bint wants_event)
cdef _call(Kernel owner, Kernel scratch_kernel, tuple values, dict named, size, local, offset)
