from kernelbind.runtime.references cimport Reference, resource
from kernelbind.runtime.resources cimport Resource

cdef Resource _subject(of)
