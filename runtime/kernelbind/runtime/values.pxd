cpdef bytes text(value, name)
