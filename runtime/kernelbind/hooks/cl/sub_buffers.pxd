cimport cython

from kernelbind.runtime.primitives cimport Function, address_of, new_block
from kernelbind.runtime.resources cimport Resource, new_resource


@cython.final
cdef class PartReleaser:
    cdef Function _ask
    cdef object _release, _c_type, _kept
    cdef _keep_if_used(self, Resource part)
