from kernelbind.runtime.spans cimport Span, overlap, span_at

cpdef require_range(name, available, offset, size)
cpdef box_end(name, origin, region, row, plane)
cpdef packed_box_end(name, origin, region, row, plane)
cpdef require_apart(size, Span first, name, Span second, other_name)
