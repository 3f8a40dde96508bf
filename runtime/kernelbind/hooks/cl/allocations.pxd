from kernelbind.runtime.references cimport resource

cdef object _FINE_GRAIN, _GRANTED_FLAGS
