cimport cython

from kernelbind.runtime.primitives cimport Block, Lease, lease, new_block
from kernelbind.runtime.spans cimport Span, span_in
from kernelbind.runtime.values cimport text

cpdef Span readable(value, name)
cpdef Span writable(value, name)
cdef Span _span(value, name, bint will_write)
cpdef Span terminated(value, name)
@cython.locals(block=Block)
cpdef bytes contents(Span span)
@cython.locals(block=Block)
cpdef size_t word_of(Span span, size_t index) except? 1
