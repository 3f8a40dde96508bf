from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource

cdef object LocalMemory, _MOST_IN_A_GROUP, _MOST_ITEMS

cdef _product(numbers)
