cimport cython

from kernelbind.runtime.primitives cimport Function, Lease, Lock, Registry, hidden, pointer_to, values_of
from kernelbind.runtime.process cimport Process, current
from kernelbind.runtime.spans cimport Span

cdef object Callback, getrefcount, is_finalizing
cdef Registry _UNLISTED
cdef size_t _last_identity
cdef bint _IS_BIASED
cdef Py_ssize_t _WHEN_UNREFERENCED


@cython.final
@cython.no_gc
cdef class Destructor:
    cdef Function _function
    cdef object _fail
    cdef long long _success
    cdef size_t _before, _after
    cpdef Destructor between(self, size_t before, size_t after)
    @cython.locals(status=int)
    cpdef end(self, size_t start)


@cython.final
cdef class Resource:
    cdef object __weakref__
    cdef public size_t address, serial, thread
    cdef size_t identity
    cdef public object lib, state, destroy, tracker, last_queue, description, origin
    cdef public bint may_be_cancelled
    cdef public list parents
    cdef public dict _facts
    cdef readonly Process process
    cdef object _c_type, _pointer, _ending
    cdef dict _slots, _kept
    cdef Registry _registry
    cdef tuple _offers
    cdef Lock _lock
    cdef Py_ssize_t _plain_parents
    cdef bint _has_doubtful_slot
    cdef _start(self, size_t start, c_type, lib, list parents)
    cpdef share_lock(self, Resource other)
    cpdef Lock own_lock(self)
    cpdef dict facts(self)
    cpdef fact(self, key)
    @cython.locals(held=Resource, span=Span, leased=Lease)
    cpdef keep_each(self, thing, list added)
    @cython.locals(kept=dict)
    cdef _keep_one(self, key, thing, list added)
    cpdef let_go(self)
    @cython.locals(slots=dict)
    cpdef bind(self, key, thing)
    cpdef Py_ssize_t count_slots(self) noexcept
    cpdef list bound(self)


cdef class _Probe:
    pass


@cython.locals(resource=Resource)
cpdef Resource new_resource(size_t start, c_type, lib, list parents)
@cython.locals(span=Span)
cdef _to_hold(thing)
@cython.locals(span=Span)
cpdef list flattened(things)
@cython.locals(held=Resource)
cpdef bint is_plain(thing) except -1
cdef _end(Destructor destructor, size_t start)
