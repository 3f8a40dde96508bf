# Structs and their chains. cffi supplies each layout, and serves the fields that have no codec.


@cython.final
cdef class Field:
    cdef object name
    cdef size_t offset, count_offset
    cdef Codec codec
    # A field that points to memory has no codec. Its size may go in another field.
    cdef Integer count
    cdef object lend
    cdef bint is_optional
    # The field must be from ``least`` to ``most``, as an unsigned number.
    cdef uint64_t least, most

    def __init__(
        self, name, offset, codec, lend=None, is_optional=False, count=None, count_offset=0
    ):
        self.name, self.offset, self.codec, self.most = name, offset, codec, <uint64_t>-1
        self.lend, self.is_optional = lend, is_optional
        self.count, self.count_offset = count, count_offset

    def limit(self, least, most):
        self.least, self.most = max(least, self.least), min(most, self.most)

    cdef bint store(self, value, char *struct, Frame *f, list held) except -1:
        cdef char *at = struct + self.offset
        cdef Span span
        if self.codec is not None:
            if not self.codec.store(value, at, f, held):
                return False
            is_free = not self.least and self.most == <uint64_t>-1
            return is_free or self.least <= self.codec.word_at(at) <= self.most
        if value is None:
            return self.is_optional
        try:
            span = self.lend(value, lib_of(f))
        except Exception:
            return False
        held.append(span)
        (<size_t *>at)[0] = span.address
        return self.count is None or self.count.store(span.nbytes, struct + self.count_offset, f, None)


@cython.final
cdef class Struct(Codec):
    cdef type cls
    cdef object pointer_type, c_name
    cdef bytes blank
    cdef tuple fields, defaults
    cdef Py_ssize_t link

    def __init__(self, cls, blank, link, fields, defaults):
        """Without ``fields`` the class's own methods serve. Only a vector has ``defaults``."""
        self.cls, self.c_name, self.blank, self.size = cls, cls._c_type, blank, len(blank)
        self.pointer_type = cls._ffi.typeof(f"{cls._c_type} *")
        self.link, self.fields, self.defaults = link, fields, defaults

    cdef void prepare(self, char *at) noexcept:
        memcpy(at, <char *>self.blank, self.size)

    cdef bint store(self, value, char *at, Frame *f, list held) except -1:
        if self.defaults is not None and type(value) is not self.cls:
            return self.store_vector((value,) if PyLong_CheckExact(value) else value, at, f)
        if not self.store_fields(value, at, f, held):
            return False
        members = value.next if self.link >= 0 else None
        if not members:
            return True
        head = plain_chain(members, self.c_name, f)
        if head is not None:
            held.append(head)
            (<size_t *>(at + self.link))[0] = head.address
        return head is not None

    cdef bint store_fields(self, value, char *at, Frame *f, list held) except -1:
        cdef Field field
        if type(value) is not self.cls or self.fields is None:
            return False
        self.prepare(at)
        for field in self.fields:
            if not field.store(getattr(value, field.name), at, f, held):
                return False
        return True

    cdef bint store_vector(self, numbers, char *at, Frame *f) except -1:
        cdef Py_ssize_t index
        if not is_sequence(numbers) or not 0 < len(numbers) <= len(self.defaults):
            return False
        self.prepare(at)
        for index in range(len(self.defaults)):
            number = numbers[index] if index < len(numbers) else self.defaults[index]
            if not (<Field>self.fields[index]).store(number, at, f, None):
                return False
        return True

    cdef Span span_of(self, value, Frame *f, bint is_linked):
        """Returns ``None`` unless all of the value is plainly valid."""
        cdef Block block = new_block(self.size)
        cdef char *at = <char *>block.address
        cdef list held = []
        if not (self.store(value, at, f, held) if is_linked else self.store_fields(value, at, f, held)):
            return None
        span = span_in(block, block.address, self.size, held)
        span._c_type = self.pointer_type
        return span

    cdef object load(self, char *at, Frame *f):
        cls = self.cls
        value = cls.__new__(cls)
        if self.link >= 0:
            value.next = []
        self.update(value, at, f)
        return value

    cdef update(self, value, char *at, Frame *f):
        cdef Field field
        if self.fields is None:
            value._read(self.cls._ffi.cast(self.pointer_type, <size_t>at), lib_of(f))
            return
        for field in self.fields:
            if field.codec is not None:
                setattr(value, field.name, field.codec.load(at + field.offset, f))


# The codec of each class, and the function of plans.py that makes one.
cdef dict struct_codecs = {}
make_struct_codec = None


cpdef Struct struct_codec(cls):
    codec = struct_codecs.get(cls)
    return struct_codecs.setdefault(cls, make_struct_codec(cls)) if codec is None else codec


cdef object BaseStruct = rt.Struct
cdef type Chain = structs.Chain


cdef bint list_links(members, host, list links, Frame *f) except -1:
    if not is_sequence(members):
        return False
    for member in members:
        if not (isinstance(member, BaseStruct) and host in member._extends):
            return False
        codec = struct_codec(type(member))
        span = codec.span_of(member, f, False)
        if span is None or codec.link < 0 or len(links) > 64:
            return False
        links.append((member, span))
        if not list_links(member.next, codec.c_name, links, f):
            return False
    return True


cdef Span plain_chain(members, host, Frame *f):
    """Returns what ``rt.chain`` does, or ``None`` unless each member is plainly valid."""
    cdef list links = []
    cdef Span span, head
    if not list_links(members, host, links, f):
        return None
    head = Chain.__new__(Chain)
    head.owner = links
    for member, span in reversed(links):
        (<size_t *>(span.address + struct_codec(type(member)).link))[0] = head.address
        head.address = span.address
    return head


cdef Span chain_of(members, name, host, Frame *f):
    head = plain_chain(members, host, f)
    return rt.chain(members, name, host, lib_of(f)) if head is None else head
