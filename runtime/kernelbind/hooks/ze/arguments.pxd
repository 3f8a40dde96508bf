from kernelbind.kernels.packer cimport Packer, packer_at
from kernelbind.runtime.handles cimport use
from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource
from kernelbind.runtime.spans cimport Span, span_at

cpdef Span pack(kernel, position, value)
