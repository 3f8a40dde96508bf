cimport cython
from libc.stdint cimport int64_t, uint64_t

from kernelbind.runtime.primitives cimport Function, await_waiter, handle_signals, now_ns, start_waiter
from kernelbind.runtime.process cimport is_main_thread

cdef uint64_t _FIRST_SLICE_NS


cdef class Polled:
    cpdef bint is_done(self, subject) except -1


@cython.locals(deadline=int64_t)
cpdef bint poll(Polled asked, subject, int64_t spin_ns, bint gives_way) except -1
cpdef hand_over(Function wait, size_t first, size_t second, held, int64_t spin_ns)
cpdef uint64_t first_slice(uint64_t nanoseconds) noexcept
