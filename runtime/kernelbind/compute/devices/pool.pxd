cimport cython

cdef size_t _LEAST_BLOCK


cdef class Pool:
    cdef public object allocate
    cdef readonly dict idle
    cdef public size_t limit
    cdef size_t _largest
    @cython.locals(step=size_t)
    cpdef size_t size_for(self, size_t nbytes) except? 0
    cpdef take(self, size)
    @cython.locals(blocks=list)
    cpdef give(self, size_t size, block)
    @cython.locals(room=size_t, size=size_t, blocks=list)
    cdef _trim(self)
