cimport cython

from kernelbind.runtime.primitives cimport Registry, instance_of
from kernelbind.runtime.references cimport Reference, resource
from kernelbind.runtime.resources cimport Resource, flattened, new_resource


@cython.final
cdef class HandleType:
    cdef readonly type cls
    cdef readonly object c_type
    cdef public Registry known
    cdef object state, busy, _api
    cdef HandleType _main
    cdef tuple _last
    cdef bint takes_any_lib, _isolates, _retain
    cpdef Reference new_handle(self)
    cpdef register(self, Reference handle, Resource held)
    cpdef Resource own(self, size_t start, lib, list parents, destroy=*)
    @cython.locals(held=Resource)
    cpdef Reference borrow(self, size_t start, lib, list parents)
    cpdef functions(self, size_t start, lib)
    cpdef destructor(self, lib, list parents, name)


cdef _close(Reference handle, HandleType kind)
cpdef Resource use(value, type cls, name, lib=*)
cpdef require_state(Resource held, cls, name, tuple states)
