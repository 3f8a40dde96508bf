cimport cython

cdef object _LARGEST_COUNT, index
cdef set _NUMPY_INTEGERS

cpdef tuple sizes(given, name)
@cython.locals(is_sequence=bint)
cpdef tuple size_of(given, name)
cdef bint _are_counts(tuple given) except -1
@cython.locals(axis=Py_ssize_t)
cpdef tuple fitted(tuple local, tuple size, bint may_be_uneven=*)
