cimport cython

cdef object _LARGEST_COUNT, index
cdef set _NUMPY_INTEGERS

cpdef tuple sizes(given, name)
@cython.locals(is_sequence=bint)
cpdef tuple size_of(given, name)
@cython.locals(numbers=tuple, axis=Py_ssize_t)
cpdef bint is_same_size(given, tuple size) except -1
cdef bint _is_number(given, number) except -1
cdef _as_int(given)
cdef bint _are_counts(tuple given) except -1
@cython.locals(axis=Py_ssize_t)
cpdef tuple fitted(tuple local, tuple size, bint may_be_uneven=*)
