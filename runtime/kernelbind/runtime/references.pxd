from kernelbind.runtime.primitives cimport Initialised
from kernelbind.runtime.resources cimport Resource, new_resource


cdef class Reference(Initialised):
    cdef object __weakref__
    cdef public size_t _address
    cdef public Resource _resource
    cdef public object _presence


cpdef Resource resource(Reference reference, name=*)
cpdef Resource if_open(Reference reference)
