cimport cython

from kernelbind.compute.devices.arguments cimport ArrayCheck, Passed, arrays_among
from kernelbind.compute.devices.buffers cimport Buffer
from kernelbind.compute.devices.launchers cimport Launcher
from kernelbind.compute.devices.pool cimport Pool
from kernelbind.runtime.references cimport Reference
from kernelbind.runtime.spans cimport Span

cdef object _NDARRAY


@cython.locals(each=Passed, pool=Pool, alignment=size_t, passed=list, spans=list)
cpdef run(backend, Launcher scratch_kernel, list values, wait_for)
@cython.locals(check=ArrayCheck, buffer=Buffer, position=Py_ssize_t)
cdef _join_others_arrays(backend, Launcher launcher, list values)
@cython.locals(each=Passed)
cdef _written_in_place(list passed)
@cython.locals(span=Span)
cdef _place(backend, size_t alignment, Pool pool, Passed passed, list values)
