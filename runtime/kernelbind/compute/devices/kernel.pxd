cimport cython

from kernelbind.compute.devices.arguments cimport ArrayCheck
from kernelbind.compute.devices.buffers cimport Buffer
from kernelbind.compute.devices.calls cimport run
from kernelbind.compute.devices.events cimport new_event
from kernelbind.compute.devices.geometry cimport sizes
from kernelbind.compute.devices.launchers cimport Launcher
from kernelbind.compute.devices.timelines cimport Timeline
from kernelbind.runtime.primitives cimport locked, thread_serial
from kernelbind.runtime.references cimport Reference, resource
from kernelbind.runtime.resources cimport Resource

cdef int _WAITS, _RETURNS, _GIVES_EVENT


cdef class Kernel(Launcher):
    cdef public object _mode
    cdef readonly list _scratch_kernels
    cdef Launcher _spare
    cdef dict _positions
    cdef size_t _claimant
    cdef object _claims
    cdef _claim(self, setting, bint is_change)
    @cython.locals(check=ArrayCheck)
    cdef _set_claimed(self, Py_ssize_t position, value)


cpdef _set_one(Kernel kernel, tuple setting)
@cython.locals(position=Py_ssize_t, found=list)
cdef tuple _in_order(Kernel kernel, tuple values, dict named)
@cython.locals(position=Py_ssize_t)
cpdef _set_all(Kernel kernel, tuple values)
cpdef _dispatch_with(Kernel kernel, tuple values, size, local, offset, stream, wait_for)
cpdef _launch_with(Kernel kernel, tuple values, size, local, offset, stream, wait_for)
cdef _start(Kernel kernel, tuple values, dict named, size, local, offset, stream, wait_for, int ending)
@cython.locals(thread=size_t)
cdef _end_claim(Kernel kernel)
cpdef _dispatch(Kernel kernel, bint wants_event)
cdef _submit(Launcher launcher, Timeline backend, wait_for, bint wants_event)
@cython.locals(scratch_kernel=Launcher)
cdef _call(Kernel owner, tuple values, dict named, size, local, offset, stream, wait_for, int ending)
