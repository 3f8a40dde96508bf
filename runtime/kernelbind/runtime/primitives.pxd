cimport cython
from cpython.pythread cimport PyThread_type_lock
from libc.stdint cimport int64_t, uint64_t


cdef class Initialised:
    pass


@cython.final
cdef class Lock:
    cdef size_t owner
    cdef int depth, waiters
    cdef PyThread_type_lock gate
    cdef int enter(self) except -1
    cdef void leave(self) noexcept
    cpdef bint acquire(self, bint blocking=*) except -1
    cpdef release(self)
    cpdef bint _is_owned(self) noexcept


@cython.final
@cython.freelist(8)
cdef class Block:
    cdef readonly size_t address
    cdef Py_ssize_t nbytes
    cdef uint64_t room[8]
    cpdef uint64_t word(self, size_t index=*) noexcept
    cpdef void store_word(self, uint64_t word) noexcept
    cpdef void store_integer(self, size_t offset, size_t width, int64_t number) noexcept
    cpdef void store_real(self, size_t offset, size_t width, double number) noexcept
    cpdef store_bytes(self, bytes data)
    cpdef bint store_buffer(self, value, Py_ssize_t nbytes) except -1
    cpdef bint starts_with(self, bytes data) noexcept
    cpdef bytes load_bytes(self, Py_ssize_t nbytes)


cdef struct Entry:
    size_t address
    void *thing


@cython.final
cdef class Registry:
    cdef Entry *entries
    cdef size_t count, mask
    cdef Entry *place(self, size_t address) noexcept
    cdef int add(self, size_t address, thing) except -1
    cdef find(self, size_t address)
    cdef void remove(self, size_t address, thing) noexcept


@cython.final
@cython.no_gc
cdef class Lease:
    cdef Py_buffer view
    cdef readonly object source
    cdef readonly size_t address, nbytes


@cython.final
@cython.no_gc
cdef class Function:
    cdef object function
    cdef size_t address
    cdef bint never_waits
    cpdef int call(
        self, size_t a=*, size_t b=*, size_t c=*, size_t d=*, size_t e=*, size_t f=*
    ) noexcept
    cpdef int call_with(self, Block words) except? -1


cpdef int64_t now_ns() noexcept
cpdef size_t thread_id() noexcept
cpdef uint64_t thread_serial() noexcept
cpdef locked(Lock lock, function, first, second)
cpdef Block new_block(Py_ssize_t nbytes)
cpdef Lease lease(value, bint will_write)
cpdef hidden(thing)
cpdef size_t address_of(pointer) except? 0
cpdef pointer_to(c_type, size_t start)
cpdef instance_of(type cls)
cpdef list values_of(dict mapping)
cpdef tuple window(size_t address, Py_ssize_t nbytes, owner)
cpdef bint start_waiter(Function wait, size_t first, size_t second, held, bint lingers) except -1
cpdef bint await_waiter(int64_t spin_ns, int64_t sleep_ns) except -1
cpdef handle_signals()
