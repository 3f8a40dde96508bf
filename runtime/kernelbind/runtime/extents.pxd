from kernelbind.runtime.spans cimport Span, overlap, span_at

cpdef require_apart(size, Span first, name, Span second, other_name)
