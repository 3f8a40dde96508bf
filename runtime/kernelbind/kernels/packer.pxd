cimport cython
from libc.stdint cimport int64_t

from kernelbind.runtime.primitives cimport Block, Function, locked, new_block
from kernelbind.runtime.references cimport Reference, resource
from kernelbind.runtime.resources cimport Resource, is_plain
from kernelbind.runtime.spans cimport Span, span_at

cdef double _INFINITY
cdef object _as_number, _TWO_TO_THE_63, _TWO_TO_THE_64, size


cdef class LocalMemory:
    cdef size_t _nbytes


@cython.final
cdef class Packer:
    cdef readonly object declared, name, kind
    cdef readonly bint is_pointer, is_value, is_local
    cdef readonly size_t alignment, address, nbytes
    cdef object position, handle_class, accepted
    cdef bint is_set, is_lent_in_slot
    cdef Resource lent
    cdef bytes told
    cdef size_t told_identity
    cdef object _type, _members, _validated, _last_class, _last_dtype
    cdef int64_t _low, _high
    cdef double _largest
    cdef Py_ssize_t _lanes, _width, _last_nbytes
    cdef bint _is_real, _is_unmeasured, _takes_64_bits
    cdef Block _block
    cdef Span _span
    @cython.locals(is_stored=bint)
    cdef store_value(self, value)
    cpdef bytes packed(self, value)
    cdef bint _store_members(self, value) except -1
    @cython.locals(lane=Py_ssize_t)
    cdef bint _store_lanes(self, tuple numbers) except -1
    @cython.locals(real=double, number=int64_t)
    cdef bint _store_number(self, Py_ssize_t offset, value, bint converts) except -1
    @cython.locals(is_like=bint)
    cdef bint _copy_like_last(self, value) except -1
    cdef bint _store_known(self, value) except -1
    cdef _validation_key(self, value)
    cdef store_address(self, size_t start)
    cdef store_size(self, size_t nbytes)
    @cython.locals(memory=LocalMemory)
    cdef store_local_memory(self, value)
    cdef store_untyped(self, bytes data)
    cpdef require_aligned(self, size_t start)


cdef class Binder:
    cdef readonly list packers, maybe_local
    cdef Function _setter
    cdef object _fail, _method
    cdef bint _is_direct
    cdef Packer packer_at(self, Py_ssize_t position)
    cdef Span pack(self, Py_ssize_t position, value)
    cdef _store(self, Packer packer, value)
    cdef store_other(self, Packer packer, value)
    cdef set(self, Reference handle, Py_ssize_t position, value)
    cdef update(self, Reference handle, Py_ssize_t position, value, bint is_shared)
    @cython.locals(packer=Packer)
    cdef lend(self, Reference handle, Resource kernel, Py_ssize_t position, value)
    @cython.locals(packer=Packer)
    cdef take_back(self, Resource kernel)
    cdef _update_value(self, Reference handle, Resource kernel, Packer packer, Py_ssize_t position, value)
    @cython.locals(reference=Reference, memory=Resource)
    cdef _update_other(self, Resource kernel, Packer packer, Py_ssize_t position, value)
    cdef set_all(self, Reference handle, tuple values)
    cdef tell(self, Resource kernel, Packer packer, Py_ssize_t position, held)


cdef _bind(Resource kernel, Packer packer, held)
@cython.locals(binder=Binder, position=Py_ssize_t)
cpdef _set_each(Reference handle, tuple values)
@cython.locals(binder=Binder, total=object)
cpdef local_bytes(Resource kernel)
@cython.locals(memory=LocalMemory)
cdef _local_bytes_of(bound)
