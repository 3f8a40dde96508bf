cimport cython

from kernelbind.kernels.packer cimport local_bytes
from kernelbind.runtime.references cimport resource

cdef object _LOCAL_MEMORY_LIMIT, _MOST_IN_A_GROUP, _MOST_ITEMS

cdef _local_memory_limit(target)
cpdef check_local_memory(target, kernel)
@cython.locals(axis=Py_ssize_t)
cpdef check_range(offset, size, local=*)
cdef _product(numbers)
