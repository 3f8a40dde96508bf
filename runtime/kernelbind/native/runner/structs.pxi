# Structs and their chains. cffi supplies each layout, and serves the fields that have no codec.


@cython.final
cdef class Field:
    # The class's descriptor of the attribute, and what a struct has there by default.
    cdef object name, slot, default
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

    cdef inline object of(self, struct):
        return Py_TYPE(self.slot).tp_descr_get(self.slot, struct, None)

    cdef inline int set(self, struct, value) except -1:
        return Py_TYPE(self.slot).tp_descr_set(self.slot, struct, value)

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


cdef class PartlyFilled(Codec):
    """An array of fixed room. The field that counts its items lies ``distance`` bytes from it."""

    cdef Codec item
    cdef Integer count
    cdef Py_ssize_t room, distance

    def __init__(self, Codec item, room, count, distance):
        self.item, self.room, self.size = item, room, item.size * room
        self.count, self.distance = count, distance

    cdef bint store(self, value, char *at, Frame *f, list held) except -1:
        if not is_sequence(value) or len(value) > self.room:
            return False
        cdef list items = listed(value)
        if not self.count.store(len(items), at + self.distance, f, None):
            return False
        return store_items(self.item, items, len(items), at, f, held)

    cdef object kept(self, value):
        return listed(value) if is_sequence(value) else UNKNOWN

    cdef object load(self, char *at, Frame *f):
        count = self.count.load(at + self.distance, f)
        return load_items(self.item, at, max(0, min(count, self.room)), f)


@cython.final
cdef class Struct(Codec):
    cdef type cls
    cdef object pointer_type, c_name
    cdef bytes blank
    cdef tuple fields, attributes, hosts
    cdef bint is_vector, has_memory
    cdef Field next
    cdef Py_ssize_t link

    def __init__(self, cls, blank, link, fields, is_vector):
        """Without ``fields`` the class's own methods serve."""
        self.cls, self.c_name, self.blank, self.size = cls, cls._c_type, blank, len(blank)
        self.pointer_type, self.hosts = cls._ffi.typeof(f"{cls._c_type} *"), cls._extends
        self.link, self.fields, self.is_vector = link, fields, is_vector
        self.next = Field("next", 0, None) if link >= 0 else None
        self.attributes = (*(fields or ()), *([] if self.next is None else [self.next]))
        cdef Field field
        example = type.__call__(cls) if fields is not None else None
        for field in self.attributes:
            self.has_memory |= field.lend is not None
            field.slot, default = getattr(cls, field.name), getattr(example, field.name, ())
            is_shared = field is self.next or not isinstance(default, (list, BaseStruct))
            field.default = default if is_shared else UNKNOWN

    cdef void prepare(self, char *at) noexcept:
        memcpy(at, <char *>self.blank, self.size)

    cdef bint store(self, value, char *at, Frame *f, list held) except -1:
        if self.is_vector and type(value) is not self.cls:
            return self.store_vector((value,) if PyLong_CheckExact(value) else value, at, f)
        if not self.store_fields(value, at, f, held):
            return False
        members = self.next.of(value) if self.link >= 0 else None
        if members is None or (type(members) is list and not <list>members):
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
            if not field.store(field.of(value), at, f, held):
                return False
        return True

    cdef bint store_vector(self, numbers, char *at, Frame *f) except -1:
        cdef Py_ssize_t index
        if not is_sequence(numbers) or not 0 < len(numbers) <= len(self.fields):
            return False
        self.prepare(at)
        for index in range(len(self.fields)):
            field = <Field>self.fields[index]
            if not field.store(numbers[index] if index < len(numbers) else field.default, at, f, None):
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
        value = instance_of(self.cls)
        if self.link >= 0:
            self.next.set(value, [])
        self.update(value, at, f)
        return value

    cdef update(self, value, char *at, Frame *f):
        cdef Field field
        if self.fields is None or self.has_memory or type(value) is not self.cls:
            value._read(self.cls._ffi.cast(self.pointer_type, <size_t>at), lib_of(f))
            return
        for field in self.fields:
            field.set(value, field.codec.load(at + field.offset, f))

    cdef object kept(self, value):
        return UNKNOWN if value is None else value

    cdef object construct(self, PyObject **given, tuple keywords):
        """Returns what the class's constructor would make, or ``None`` if that is not plain."""
        cdef Field field
        cdef Py_ssize_t index, used = 0
        made = instance_of(self.cls)
        for field in self.attributes:
            index = 0
            while index < len(keywords) and <PyObject *>field.name != PyTuple_GET_ITEM(keywords, index):
                index += 1
            value = field.default
            if index < len(keywords):
                value, used = <object>given[index], used + 1
                value = value if field.codec is None else field.codec.kept(value)
            if field is self.next:
                value = listed(value) if is_sequence(value) else UNKNOWN
            if value is UNKNOWN:
                return None
            field.set(made, value)
        return made if used == len(keywords) else None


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
        if not PyObject_TypeCheck(member, <PyTypeObject *>BaseStruct):
            return False
        codec = struct_codec(type(member))
        span = codec.span_of(member, f, False) if host in codec.hosts else None
        if span is None or codec.link < 0 or len(links) > 64:
            return False
        links.append((member, span))
        if not list_links(codec.next.of(member), codec.c_name, links, f):
            return False
    return True


cdef Span plain_chain(members, host, Frame *f):
    """Returns what ``rt.chain`` does, or ``None`` unless each member is plainly valid."""
    cdef list links = []
    cdef Span span, head
    if not list_links(members, host, links, f):
        return None
    head = instance_of(Chain)
    head.owner = links
    for index in range(len(links) - 1, -1, -1):
        member, span = <tuple>links[index]
        (<size_t *>(span.address + struct_codec(type(member)).link))[0] = head.address
        head.address = span.address
    return head


cdef Span chain_of(members, name, host, Frame *f):
    head = plain_chain(members, host, f)
    return rt.chain(members, name, host, lib_of(f)) if head is None else head
