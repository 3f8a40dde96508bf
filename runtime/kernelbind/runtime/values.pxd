cimport cython


@cython.locals(encoded=bytes)
cpdef bytes text(value, name)
