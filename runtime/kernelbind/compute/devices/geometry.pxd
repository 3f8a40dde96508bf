cdef bint _are_counts(tuple given) except -1
cpdef tuple sizes(given, name)
