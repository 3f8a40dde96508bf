cimport cython

from kernelbind.compute.devices.arguments cimport Passed, arrays_among
from kernelbind.compute.devices.pool cimport Pool
from kernelbind.runtime.references cimport Reference
from kernelbind.runtime.spans cimport Span


@cython.locals(each=Passed, pool=Pool, alignment=size_t, passed=list, spans=list)
cpdef run(definition, scratch_kernel, list values)
@cython.locals(each=Passed)
cdef _written_in_place(list passed)
@cython.locals(span=Span)
cdef _place(backend, size_t alignment, Pool pool, Passed passed, list values)
