# The steps that check what a caller gives, and make C's arguments of it.


cdef class Input(Step):
    """``source`` is the variable of the parameter ``name``, and ``target`` what C gets for it."""

    cdef int source, target
    cdef object name
    cdef bint is_optional

    def __init__(self, loader, name, is_optional=False):
        self.name, self.is_optional = name, is_optional
        self.source, self.target = loader.variable(name), loader.variable(f"c_{name}")

    cdef inline bint is_absent(self, Frame *f) noexcept:
        if not (self.is_optional and is_none(f, self.source)):
            return False
        put_memory(f, self.target, None, 0, 0)
        return True


cdef class Scalar(Step):
    cdef int variable
    cdef object name
    cdef Codec codec

    def __init__(self, loader, name, kind):
        self.variable, self.name, self.codec = loader.variable(name), name, loader.codec(kind)

    cdef int run(self, Frame *f) except -1:
        cdef char *at = <char *>&f.words[self.variable]
        f.words[self.variable] = 0
        if not self.codec.store(<object>f.objects[self.variable], at, f, None):
            put(f, self.variable, self.codec.convert(get(f, self.variable), self.name, at, f))
        if self.codec.sign_bits:
            f.words[self.variable] = self.codec.word_at(at)


cdef class Self(Step):
    """The handle that a method is called on picks the driver."""

    cdef int source, target, listed

    def __init__(self, loader, name, is_listed=False):
        self.source, self.target = loader.variable("self"), loader.variable(f"c_{name}")
        self.listed = loader.variable(name) if is_listed else -1

    cdef int run(self, Frame *f) except -1:
        cdef Resource held = (<Reference>f.objects[self.source])._resource
        if held is None or not held.process.is_current:
            held = get(f, self.source)._use()
        put(f, LIB, held.lib)
        if self.listed >= 0:
            put(f, self.listed, [get(f, self.source)])
            put_memory(f, self.target, [held], <size_t>&held.address, 1)
        else:
            put_memory(f, self.target, held, held.address, 0)


cdef class OneHandle(Input):
    """``scope`` is "anchor" if it picks the driver, and "root" if it may be of another context."""

    cdef type cls
    cdef bint is_anchor, is_foreign

    def __init__(self, loader, name, cls, scope, is_optional):
        Input.__init__(self, loader, name, is_optional)
        self.cls, self.is_anchor, self.is_foreign = loader.resolve(cls), scope == "anchor", scope == "root"

    cdef int run(self, Frame *f) except -1:
        if self.is_absent(f):
            return 0
        value = get(f, self.source)
        lib = lib_of(f)._root if self.is_foreign else lib_of(f)
        held = plain_resource(value, self.cls, lib)
        if held is None:
            held = use(value, self.cls, self.name, lib)
        put_memory(f, self.target, held, held.address, 0)
        if self.is_anchor:
            put(f, LIB, held.lib)


cdef class String(Input):
    cdef int run(self, Frame *f) except -1:
        if not self.is_absent(f):
            put_span(f, self.target, terminated(get(f, self.source), self.name))


cdef class Memory(Input):
    cdef bint is_on_host, is_written, is_foreign
    cdef object host

    def __init__(self, loader, name, kind, is_written, scope, is_optional):
        Input.__init__(self, loader, name, is_optional)
        self.is_on_host, self.is_written, self.is_foreign = kind == "host", is_written, scope == "root"
        self.host = (rt.writable if is_written else rt.readable) if kind == "any" else None

    cdef int run(self, Frame *f) except -1:
        if self.is_absent(f):
            return 0
        value = get(f, self.source)
        if self.is_on_host:
            span = writable(value, self.name) if self.is_written else readable(value, self.name)
        else:
            lib = lib_of(f)._root if self.is_foreign else lib_of(f)
            span = device_span(value, self.name, lib, self.host)
        put_span(f, self.target, span)


cdef class OneStruct(Input):
    """With ``has_blank``, a struct with its own defaults stands in for ``None``."""

    cdef Struct codec
    cdef object blank

    def __init__(self, loader, name, cls, is_optional, has_blank):
        Input.__init__(self, loader, name, is_optional)
        self.codec = struct_codec(loader.resolve(cls))
        self.blank = self.codec.cls() if has_blank else None

    cdef int run(self, Frame *f) except -1:
        if self.blank is not None and is_none(f, self.source):
            put(f, self.source, self.blank)
        if self.is_absent(f):
            return 0
        value = get(f, self.source)
        span = self.codec.span_of(value, f, True)
        if span is None:
            span = rt.struct_pointer(value, self.codec.cls, self.name, lib_of(f))
        put_span(f, self.target, span)


cdef class Extensions(Input):
    cdef object host

    def __init__(self, loader, name, host):
        Input.__init__(self, loader, name)
        self.host = host

    cdef int run(self, Frame *f) except -1:
        put_span(f, self.target, chain_of(get(f, self.source), self.name, self.host, f))


cdef class Items(Input):
    """A sequence. With ``length`` it has so many items, or is filled up with ``pad``."""

    cdef Py_ssize_t length, least
    cdef object pad
    cdef list empty

    def __init__(self, loader, name, is_optional, length, pad, least=0):
        Input.__init__(self, loader, name, is_optional)
        self.length, self.pad, self.least = -1 if length is None else length, pad, least

    cdef list plain_items(self, value):
        """Returns a list of its own, or ``None`` unless the sequence is plainly of a valid length."""
        cdef list found
        if value is None and self.is_optional:
            if self.pad is not None and self.length >= 0:
                return [self.pad] * self.length
            # One list stands for every absent one, unless a hook has put something in it.
            self.empty = [] if self.empty is None or self.empty else self.empty
            return self.empty
        if not is_sequence(value):
            return None
        found = listed(value)
        while self.pad is not None and 0 < len(found) < self.length:
            found.append(self.pad)
        return found if len(found) >= self.least and (self.length < 0 or self.length == len(found)) else None

    cdef list any_items(self, value, check):
        if self.length < 0:
            return rt.items(value, self.name, check, self.least)
        return rt.fixed_items(value, self.name, check, self.length, self.pad)


cdef class Values(Items):
    """An array of numbers or of structs."""

    cdef Codec codec
    cdef bint takes_bare
    # The list of the last call serves again if nothing else holds it, which halves the step's cost.
    cdef list spare

    def __init__(self, loader, name, kind, is_optional, length, pad, takes_bare, least=0):
        Items.__init__(self, loader, name, is_optional, length, pad, least)
        self.codec, self.takes_bare = loader.codec(kind), takes_bare

    cdef int run(self, Frame *f) except -1:
        cdef char *at = NULL
        cdef Py_ssize_t index
        cdef Span span
        value = get(f, self.source)
        if value is not None and type(self.codec) is Integer and self.take_integers(f, value):
            return 0
        cdef list found = self.plain_items(value)
        held = held_by(f) if type(self.codec) is Struct else None
        if found:
            at = allocate(f, len(found), self.codec.size)
        if found is None or not store_items(self.codec, found, len(found), at, f, held):
            found = self.checked(rt.one_or_more(value) if self.takes_bare else value, lib_of(f))
            at = allocate(f, len(found), self.codec.size) if found else NULL
            for index in range(len(found)):
                if held is None:
                    self.codec.convert(found[index], self.name, at + index * self.codec.size, f)
                else:
                    span = found[index]
                    memcpy(at + index * self.codec.size, <char *>span.address, self.codec.size)
        put_memory(f, self.target, found, <size_t>at, len(found))

    cdef bint take_integers(self, Frame *f, value) except -1:
        """Returns false unless the value is plainly a valid tuple of integers, or a bare one."""
        cdef bint is_bare = type(value) is not tuple
        cdef Py_ssize_t index, given = 1 if is_bare else PyTuple_GET_SIZE(value)
        cdef Py_ssize_t count = given if self.pad is None else max(given, self.length)
        cdef Integer codec = <Integer>self.codec
        cdef list found = self.spare
        if (is_bare and not self.takes_bare) or not given or count < self.least:
            return False
        if self.length >= 0 and count != self.length:
            return False
        # The attribute and the variable each count as one reference.
        if found is None or Py_REFCNT(found) > 2 or len(found) != count:
            found = self.spare = [0] * count
        cdef char *at = allocate(f, count, codec.size)
        for index in range(count):
            number = self.pad if index >= given else value if is_bare else <object>PyTuple_GET_ITEM(value, index)
            if not PyLong_CheckExact(number):
                number = as_int(number)
            if number is None or not codec.store_number(number, at + index * codec.size):
                return False
            found[index] = number
        put_memory(f, self.target, found, <size_t>at, count)
        return True

    def checked(self, value, lib):
        def check(item, name):
            cdef uint64_t word
            if type(self.codec) is Struct:
                return rt.struct_pointer(item, (<Struct>self.codec).cls, name, lib)
            return self.codec.convert(item, name, <char *>&word, NULL)

        return self.any_items(value, check)


cdef class Packed(Step):
    """Makes the bytes of a query's input, from one number or a sequence of them."""

    cdef int source, target
    cdef Step check
    cdef size_t item_size

    def __init__(self, loader, target, name, kind, is_list):
        self.check = Values(loader, name, kind, False, None, None, False, 1) if is_list else Scalar(loader, name, kind)
        self.source = loader.variable(f"c_{name}" if is_list else name)
        self.target, self.item_size = loader.variable(target), (<Codec>loader.codec(kind)).size

    cdef int run(self, Frame *f) except -1:
        self.check.run(f)
        if type(self.check) is Scalar:
            put(f, self.target, (<char *>&f.words[self.source])[: self.item_size])
        else:
            put(f, self.target, (<char *>f.words[self.source])[: f.sizes[self.source] * self.item_size])


cdef class Handles(Items):
    cdef type cls
    cdef bint is_anchor, drops_repeats

    def __init__(self, loader, name, cls, is_anchor, is_optional, length, drops_repeats):
        Items.__init__(self, loader, name, is_optional, length, None, int(is_anchor))
        self.cls, self.is_anchor, self.drops_repeats = loader.resolve(cls), is_anchor, drops_repeats

    cdef int run(self, Frame *f) except -1:
        cdef list found = self.plain_items(get(f, self.source))
        cdef list resources = found if found is not None and not found else []
        cdef size_t *at = NULL
        cdef Py_ssize_t index
        if found is None:
            found = self.any_items(get(f, self.source), None)
        put(f, self.source, found)
        lib = lib_of(f)
        for handle in found:
            held = plain_resource(handle, self.cls, lib)
            if held is None:
                held = use(handle, self.cls, f"{self.name}[{len(resources)}]", lib)
            resources.append(held)
            lib = held.lib if lib is None else lib
        if self.drops_repeats and len(resources) > 1:
            resources = list({each.address: each for each in resources}.values())
        if resources:
            at = <size_t *>allocate(f, len(resources), sizeof(size_t))
        for index in range(len(resources)):
            at[index] = (<Resource>resources[index]).address
        put_memory(f, self.target, resources, <size_t>at, len(resources))
        if self.is_anchor:
            put(f, LIB, lib)


cdef class Spans(Items):
    """An array of pointers to strings or to bytes, whose sizes may go in the variable ``lengths``."""

    cdef object kind
    cdef int lengths
    cdef Codec length_codec

    def __init__(self, loader, name, kind, is_optional, length, lengths, length_type):
        Items.__init__(self, loader, name, is_optional, length, None)
        self.kind, self.lengths = kind, loader.variable(lengths) if lengths else -1
        self.length_codec = loader.pointee_codec(length_type) if lengths else None

    cdef int run(self, Frame *f) except -1:
        cdef list found = []
        cdef size_t *at = NULL
        cdef char *sizes = NULL
        value = get(f, self.source)
        if self.kind == "text" and isinstance(value, str):
            value = [value]
        if not (value is None and self.is_optional):
            value = self.any_items(value, None) if self.kind == "device" else value
            found = self.any_items(value, self.checker(lib_of(f)))
        put(f, self.source, [] if value is None else value)
        if found:
            at = <size_t *>allocate(f, len(found), sizeof(size_t))
            for index, span in enumerate(found):
                at[index] = (<Span>span).address
        put_memory(f, self.target, found, <size_t>at, len(found))
        if self.lengths >= 0:
            nbytes = [span.nbytes for span in found]
            sizes = allocate(f, len(found), self.length_codec.size) if found else NULL
            if not store_items(self.length_codec, nbytes, len(found), sizes, f, None):
                raise OverflowError(f"an item of {self.name} is longer than C can be told")
            put_memory(f, self.lengths, nbytes, <size_t>sizes, len(found))

    def checker(self, lib):
        if self.kind == "device":
            return lambda item, name: rt.device_span(item, name, lib)
        return rt.terminated if self.kind == "text" else rt.readable


cdef class Argument(Step):
    """Passes what a hook has made: a span, or else anything that cffi takes for this parameter."""

    cdef int variable
    cdef object convert

    def __init__(self, loader, variable, c_name):
        self.variable, self.convert = loader.variable(variable), loader.converter(c_name)

    cdef int run(self, Frame *f) except -1:
        cdef Span span
        value = get(f, self.variable)
        if value is None or isinstance(value, Span):
            span = value
            put_span(f, self.variable, span)
            if span is None or span.address or span._memory is None:
                return 0
            value = span._memory
        memory, f.words[self.variable] = self.convert(value)
        held_by(f).append(memory)


cdef class Count(Step):
    """The number of items, or of bytes, of the first that it measures. The others must suit that."""

    cdef int variable, count
    cdef int measured[8]
    cdef bint is_optional[8]
    cdef bint is_in_bytes, is_given
    cdef object name, names, overflow
    cdef Integer codec, size

    def __init__(self, loader, name, c_name, unit, is_given, *measures):
        self.variable, self.name, self.count = loader.variable(name), name, len(measures)
        self.is_in_bytes, self.is_given = unit == "bytes", is_given
        self.codec, self.overflow = loader.parameter_codec(c_name)
        self.size, self.names = loader.codec("size"), [each for each, _ in measures]
        loader.require(self.count <= 8)
        for index, (each, is_optional) in enumerate(measures):
            self.measured[index], self.is_optional[index] = loader.variable(f"c_{each}"), is_optional

    cdef int run(self, Frame *f) except -1:
        cdef uint64_t count = f.sizes[self.measured[0]]
        cdef int index, other
        cdef bint is_plain = True
        if self.is_given and not is_none(f, self.variable):
            is_plain = self.size.store(get(f, self.variable), <char *>&count, f, None)
        elif self.is_in_bytes and (self.is_given or self.count > 1):
            is_plain = not is_none(f, self.measured[0])
        for index in range(self.count):
            other = self.measured[index]
            if self.is_in_bytes:
                is_plain &= is_none(f, other) or f.sizes[other] >= count
            elif f.sizes[other] != count and (f.sizes[other] or not self.is_optional[index]):
                rt.same_length(range(f.sizes[other]), self.names[index], range(count), self.names[0])
        if not is_plain:
            spans = {self.names[index]: get(f, self.measured[index]) for index in range(self.count)}
            count = rt.byte_count(get(f, self.variable) if self.is_given else None, self.name, **spans)
        if count > <uint64_t>self.codec.high:
            self.overflow(count)
        put_word(f, self.variable, count)
