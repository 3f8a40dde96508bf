# The steps that give C room for its answers, and read them.


cdef class Room(Step):
    """Memory for ``count`` values: a number, or a variable. ``start`` is a variable to put there."""

    cdef int target, counter, start
    cdef size_t count
    cdef Codec codec

    def __init__(self, loader, target, kind, count=1, start=None):
        self.target, self.codec = loader.variable(target), loader.codec(kind)
        self.counter = loader.variable(count) if isinstance(count, str) else -1
        self.count = 0 if isinstance(count, str) else count
        self.start = loader.variable(start) if start else -1

    cdef int run(self, Frame *f) except -1:
        cdef size_t count = self.count if self.counter < 0 else f.words[self.counter]
        if <int64_t>count < 0:
            raise ValueError("negative array length")
        cdef char *at = prepared(f, self.codec, count)
        if self.start >= 0:
            self.codec.store_word(at, f.words[self.start])
        f.words[self.target], f.sizes[self.target] = <size_t>at, count


cdef char *prepared(Frame *f, Codec codec, size_t count) except NULL:
    cdef char *at = allocate(f, count, codec.size)
    cdef size_t index
    for index in range(count if type(codec) is Struct else 0):
        codec.prepare(at + index * codec.size)
    return at


cdef class Read(Step):
    """Reads ``source`` in one of these ways.

    "word" decodes its word itself, and "one" and "all" the memory at that address. "raw" takes a
    number from there for later steps. "text" and "bytes" take that memory whole.
    """

    cdef int target, source, way
    cdef Codec codec

    def __init__(self, loader, target, source, way, kind=None):
        self.codec = loader.codec(kind) if kind else None
        self.way = ["word", "one", "raw", "all", "text", "bytes"].index(way)
        self.source = loader.variable(source)
        self.target = loader.variable(target, self.codec if way == "raw" else None)

    cdef int run(self, Frame *f) except -1:
        cdef char *at = <char *>f.words[self.source]
        cdef size_t count = f.sizes[self.source]
        if self.way == 0:
            put(f, self.target, self.codec.load(<char *>&f.words[self.source], f))
        elif self.way == 1:
            put(f, self.target, self.codec.load(at, f) if at else None)
        elif self.way == 2:
            put_word(f, self.target, self.codec.word_at(at))
        elif self.way == 3:
            put(f, self.target, load_items(self.codec, at, count, f))
        elif self.way == 4:
            put(f, self.target, decoded(at, count) if count else "")
        else:
            put(f, self.target, at[:count] if count else b"")


cdef class Extend(Step):
    """Links the caller's extension structs to an output, or with ``is_filled`` reads them back."""

    cdef int output, members, links, result
    cdef Struct codec

    def __init__(self, loader, output, members, cls, result=None):
        self.output, self.members = loader.variable(output), loader.variable(members)
        self.links, self.result = loader.variable(f"{output}_links"), -1
        self.codec = struct_codec(loader.resolve(cls))
        if result:
            self.result = loader.variable(result)

    cdef int run(self, Frame *f) except -1:
        cdef Span span
        members = get(f, self.members)
        if is_sequence(members) and not members:
            return 0
        if self.result >= 0:
            get(f, self.result).next = members
            for member, span in (<Span>get(f, self.links)).owner:
                struct_codec(type(member)).update(member, <char *>span.address, f)
            return 0
        members = list(members) if is_sequence(members) else rt.items(members, "next")
        put(f, self.members, members)
        if members:
            span = chain_of(members, "next", self.codec.c_name, f)
            put(f, self.links, span)
            (<size_t *>(f.words[self.output] + self.codec.link))[0] = span.address


cdef class Update(Step):
    """Takes over what C has changed in a struct that it was given."""

    cdef int value, memory

    def __init__(self, loader, name):
        self.value, self.memory = loader.variable(name), loader.variable(f"c_{name}")

    cdef int run(self, Frame *f) except -1:
        if not is_none(f, self.memory):
            value = get(f, self.value)
            if isinstance(value, BaseStruct):
                struct_codec(type(value)).update(value, <char *>f.words[self.memory], f)
            else:
                rt.update(value, get(f, self.memory), lib_of(f))


cdef class Repeated(Step):
    """A call that first tells how much room it needs. ``target`` gets the memory and the count."""

    cdef int target, capacity, items, counter
    cdef Codec codec, count_codec
    cdef tuple steps
    # Whether C takes the address of a pointer to the items.
    cdef bint is_indirect

    def __init__(self, loader, target, kind, count_type, steps):
        self.target, self.codec = loader.variable(target), loader.codec(kind)
        self.capacity, self.items = loader.variable("<capacity>"), loader.variable("<items>")
        self.counter, self.count_codec = loader.variable("<count>"), loader.codec(count_type)
        self.steps = loader.steps(steps)

    cdef size_t ask(self, Frame *f, size_t capacity, char *items, size_t count) except? 0:
        """Makes the call, with ``count`` in its counter, and returns what is there afterwards."""
        cdef uint64_t counter = count
        cdef char *pointer = items
        f.words[self.capacity] = capacity
        f.words[self.items] = <size_t>&pointer if self.is_indirect and items else <size_t>items
        f.words[self.counter] = <size_t>&counter
        run_all(self.steps, f)
        if <int64_t>self.count_codec.word_at(<char *>&counter) < 0:
            raise ValueError("negative array length")
        return self.count_codec.word_at(<char *>&counter)

    cdef inline int give(self, Frame *f, char *items, size_t count) noexcept:
        f.words[self.target], f.sizes[self.target] = <size_t>items, count
        return 0


cdef class Enumeration(Repeated):
    """See ``rt.enumeration``. ``empty`` lists the statuses for "none"."""

    cdef tuple empty
    cdef int status

    def __init__(self, loader, target, kind, count_type, steps, empty):
        Repeated.__init__(self, loader, target, kind, count_type, steps)
        self.empty, self.status = empty or None, loader.variable("<status>")

    cdef int run(self, Frame *f) except -1:
        cdef char *items = NULL
        cdef size_t capacity = 0, count = self.ask(f, 0, NULL, 0)
        while self.empty is None or get(f, self.status) not in self.empty:
            if count <= capacity:
                return self.give(f, items, count)
            capacity = count
            items = prepared(f, self.codec, capacity)
            count = self.ask(f, capacity, items, capacity)
        return self.give(f, NULL, 0)


cdef class Listing(Repeated):
    """See ``rt.listing``."""

    cdef bint asks_again, takes_null

    def __init__(self, loader, target, kind, count_type, steps, asks_again, takes_null, is_indirect):
        Repeated.__init__(self, loader, target, kind, count_type, steps)
        self.asks_again, self.takes_null, self.is_indirect = asks_again, takes_null, is_indirect

    cdef int run(self, Frame *f) except -1:
        cdef size_t room = self.ask(f, 0, NULL, 0) if self.takes_null else outputs.FIRST_ROOM
        cdef size_t filled, needed
        cdef char *items
        while room:
            items = prepared(f, self.codec, room)
            try:
                filled = min(room, self.ask(f, 0, items, room))
            except CallError:
                needed = self.ask(f, 0, NULL, 0) if self.takes_null and self.asks_again else 0
                if needed <= room:
                    raise
            else:
                if self.takes_null:
                    needed = self.ask(f, 0, NULL, 0) if self.asks_again else 0
                else:
                    needed = 2 * filled if filled == room else 0
                if needed <= room:
                    return self.give(f, items, filled)
            room = needed
        return self.give(f, NULL, 0)


cdef class Size(Step):
    """Tells a query how large its answer is: ``count`` items, where that is a number or a variable."""

    cdef int target, counter
    cdef object name, size

    def __init__(self, loader, count, c_item):
        self.name, self.size = count, loader.ffi.sizeof(c_item) if count else None
        self.counter = loader.variable(count) if isinstance(count, str) else -1
        self.target = loader.variable("size")
        if count and self.counter < 0:
            self.size *= count

    cdef int run(self, Frame *f) except -1:
        if self.counter < 0:
            put(f, self.target, self.size)
        else:
            put(f, self.target, self.size * rt.uint8(get(f, self.counter), self.name))


cdef class Query(Repeated):
    """See ``rt.query``. ``shape`` says what the answer must be: "one" or "many" of ``c_item``."""

    cdef int size
    cdef object ffi, c_item
    cdef size_t item_size
    cdef bint is_one, is_many

    def __init__(self, loader, target, steps, shape=None, c_item=None):
        Repeated.__init__(self, loader, target, "uint8", "size", steps)
        self.size, self.ffi, self.c_item = loader.variable("size"), loader.ffi, c_item
        self.item_size = loader.ffi.sizeof(c_item) if c_item else 1
        self.is_one, self.is_many = shape == "one", shape == "many"

    cdef int run(self, Frame *f) except -1:
        cdef uint64_t size = 0
        cdef size_t answered = 0
        cdef char *answer = NULL
        if is_none(f, self.size):
            size = self.ask(f, 0, NULL, 0)
        elif not self.count_codec.store(get(f, self.size), <char *>&size, f, None):
            size = rt.size(get(f, self.size), "size")
        if size or not is_none(f, self.size):
            answer = allocate(f, size, 1)
            answered = min(size, self.ask(f, size, answer, size))
        # These raise, unless the answer is one of the short ones that read right as they lie.
        if self.is_one and answered != self.item_size:
            rt.one(self.ffi, self.c_item, answer[:answered])
        elif self.is_many and answered % self.item_size:
            rt.many(self.ffi, self.c_item, answer[:answered])
        return self.give(f, answer, answered // self.item_size)
