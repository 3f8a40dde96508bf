cimport cython

cdef type _INTEGER


@cython.final
cdef class Part:
    cdef public object layout, offset, dtype, nbytes, handle


@cython.locals(part=Part)
cpdef Part part_at(whole, offset, key, known)
@cython.locals(is_plain=bint, ends=slice)
cdef _plain(key)
cdef _integer(value)
