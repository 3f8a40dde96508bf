cimport cython

from kernelbind.compute.devices.arguments cimport Passed, arrays_among
from kernelbind.runtime.references cimport Reference
from kernelbind.runtime.spans cimport Span


@cython.locals(each=Passed)
cpdef run(definition, scratch_kernel, list values)
@cython.locals(each=Passed)
cdef _written_in_place(list passed)
cdef _place(definition, Passed passed, list values)
