cimport cython

from kernelbind.kernels.packer cimport Binder
from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource

cdef object LocalMemory, _MOST_IN_A_GROUP, _MOST_ITEMS

@cython.locals(binder=Binder, held=Resource)
cpdef check_local_memory(target, kernel)
@cython.locals(axis=Py_ssize_t)
cpdef check_range(offset, size, local=*)
cdef _product(numbers)
