cimport cython

from kernelbind.compute.devices.arguments cimport ArrayCheck
from kernelbind.compute.devices.buffers cimport Buffer
from kernelbind.compute.devices.geometry cimport fitted, is_same_size, size_of
from kernelbind.compute.devices.timelines cimport Timeline
from kernelbind.kernels.packer cimport Binder, LocalMemory, local_bytes
from kernelbind.runtime.references cimport Reference, resource
from kernelbind.runtime.resources cimport Resource

cdef type _NUMBER, _DEVICE_OBJECT, _HANDLE
cdef object _UNKNOWN


cdef class Launcher(Reference):
    cdef public Timeline _backend
    cdef public object _definition
    cdef public Reference _handle
    cdef public tuple _global, _local, _offset
    cdef object _launch, _valid_locals, _free_local_memory
    cdef tuple _required_local
    cdef readonly list _checks, _values
    cdef Binder _binder
    cdef bint _has_links, _is_shared, _is_empty, _has_uneven_groups
    cdef bint _has_all_arguments, _has_new_local_memory, _has_new_sizes
    @cython.locals(check=ArrayCheck, position=Py_ssize_t, is_unchanged=bint)
    cdef _lend_each(self, tuple values)
    cdef _take_back(self)
    @cython.locals(check=ArrayCheck, is_unchanged=bint)
    cdef _set(self, Py_ssize_t position, value)
    cdef _ours(self, ArrayCheck check, value)
    @cython.locals(buffer=Buffer)
    cdef _checked(self, ArrayCheck check, value, bint is_unchanged)
    @cython.locals(is_kept=bint)
    cdef _pass(self, Py_ssize_t position, value, passed)
    cdef _submit(self, Timeline backend, wait_for, bint wants_event)
    @cython.locals(buffer=Buffer)
    cdef bint _are_links_settled(self, Timeline backend) except -1
    cdef tuple _size(self)
    cdef _prepared(self, backend)
    cdef _check_local_memory(self)
    cdef _set_sizes(self, tuple size)
    cdef tuple _checked_local(self, tuple local)
    cdef _take_geometry(self, Launcher owner, size, local, offset)
