# How each type of value lies in C's memory. A word is its first bytes, so this takes little-endian.


cdef object UNKNOWN = object()


cdef class Codec:
    cdef readonly size_t size
    # How many bits of a word its sign extends over.
    cdef int sign_bits
    # The runtime's function that takes or refuses any value. It gets the value and its name.
    cdef object check

    cdef bint store(self, value, char *at, Frame *f, list held) except -1:
        """Returns false unless the value is plainly valid. What it points to goes in ``held``."""
        return False

    cdef object convert(self, value, name, char *at, Frame *f):
        """Stores a value that is not plain, and returns it as it was checked."""
        value = self.check(value, name)
        self.store(value, at, f, None)
        return value

    cdef object kept(self, value):
        """Returns what a struct's constructor keeps of a value, or ``UNKNOWN`` if that is not plain."""
        return value

    cdef void prepare(self, char *at) noexcept:
        """Sets what C expects of an output."""

    cdef object load(self, char *at, Frame *f):
        raise NotImplementedError

    cdef inline uint64_t word_at(self, char *at) noexcept:
        cdef uint64_t word
        if self.size == 8:
            return (<uint64_t *>at)[0]
        if self.size == 4:
            word = (<uint32_t *>at)[0]
        else:
            word = (<uint16_t *>at)[0] if self.size == 2 else (<uint8_t *>at)[0]
        return <int64_t>(word << self.sign_bits) >> self.sign_bits if self.sign_bits else word

    cdef inline void store_word(self, char *at, uint64_t word) noexcept:
        if self.size == 8:
            (<uint64_t *>at)[0] = word
        elif self.size == 4:
            (<uint32_t *>at)[0] = <uint32_t>word
        else:
            memcpy(at, &word, self.size)


cdef class Integer(Codec):
    cdef bint is_signed
    cdef int64_t low, high

    def __init__(self, size, is_signed, check=None):
        self.size, self.is_signed, self.check = size, is_signed, check
        self.sign_bits = 64 - 8 * size if is_signed else 0
        self.low = -(1 << 8 * size - 1) if is_signed else 0
        self.high = min((1 << 8 * size - is_signed) - 1, 2**63 - 1)

    cdef bint store(self, value, char *at, Frame *f, list held) except -1:
        return PyLong_CheckExact(value) and self.store_number(value, at)

    cdef inline bint store_number(self, value, char *at) except -1:
        cdef int overflow = 0
        cdef int64_t number = (
            compact_value(value) if is_compact(value) else PyLong_AsLongLongAndOverflow(value, &overflow)
        )
        if overflow > 0 and self.size == 8 and not self.is_signed and value < TWO_TO_THE_64:
            number = <int64_t><uint64_t>value
        elif overflow or not self.low <= number <= self.high:
            return False
        self.store_word(at, number)
        return True

    cdef object load(self, char *at, Frame *f):
        if self.is_signed:
            return <int64_t>self.word_at(at)
        return self.word_at(at)


cdef object as_int(value):
    """Returns the number of a scalar such as NumPy's, whose conversion runs no Python code."""
    if Py_TYPE(value).tp_flags & Py_TPFLAGS_HEAPTYPE or PySequence_Check(value) or not PyIndex_Check(value):
        return None
    try:
        return PyNumber_Index(value)
    except TypeError:
        return None


cdef object TWO_TO_THE_64 = 1 << <object>64


cdef class Real(Codec):
    def __init__(self, size, check=None):
        self.size, self.check = size, check

    cdef bint store(self, value, char *at, Frame *f, list held) except -1:
        if type(value) is not float:
            return False
        if self.size == 8:
            (<double *>at)[0] = value
            return True
        (<float *>at)[0] = <float><double>value
        return abs(<double>value) < 3e38

    cdef object load(self, char *at, Frame *f):
        return (<double *>at)[0] if self.size == 8 else <double>(<float *>at)[0]


cdef class Boolean(Codec):
    def __init__(self, size):
        self.size, self.check = size, rt.boolean

    cdef bint store(self, value, char *at, Frame *f, list held) except -1:
        self.store_word(at, value is True)
        return value is True or value is False

    cdef object load(self, char *at, Frame *f):
        return self.word_at(at) != 0


cdef class Enumerator(Codec):
    cdef Integer integer
    cdef object cls, make
    cdef dict members
    cdef tuple last_unknown
    cdef bint refuses_others, is_closed, is_flags
    cdef uint64_t known_bits

    def __init__(self, cls, Integer integer, is_closed, refuses_others):
        self.cls, self.integer, self.members = cls, integer, cls._value2member_map_
        self.size, self.sign_bits = integer.size, integer.sign_bits
        self.is_closed, self.refuses_others = is_closed, refuses_others
        self.check = rt.known_member if refuses_others else rt.member
        self.make, self.is_flags = cls.unchecked if is_closed else cls, issubclass(cls, rt.OpenFlags)
        for member in cls.__members__.values() if self.is_flags and is_closed else ():
            self.known_bits |= int(member) % TWO_TO_THE_64

    cdef bint store(self, value, char *at, Frame *f, list held) except -1:
        if not (type(value) is self.cls or PyLong_CheckExact(value)):
            return False
        if not self.integer.store_number(value, at):
            return False
        if not self.refuses_others:
            return True
        if self.is_flags:
            return not self.word_at(at) & ~self.known_bits
        return not self.word_at(at) or self.integer.load(at, f) in self.members

    cdef object kept(self, value):
        if PyLong_CheckExact(value):
            return self.members.get(value, UNKNOWN)
        return value if type(value) is self.cls else UNKNOWN

    cdef object convert(self, value, name, char *at, Frame *f):
        value = self.check(value, name, self.cls, self.integer.check)
        self.integer.store_number(value, at)
        return value

    cdef object load(self, char *at, Frame *f):
        number = self.integer.load(at, f)
        member = self.members.get(number)
        if member is None or (self.is_closed and self.is_flags and self.word_at(at) & ~self.known_bits):
            # To make one takes longer than most calls, and a driver gives the same one each time.
            last = self.last_unknown
            if last is None or last[0] != number:
                last = self.last_unknown = number, self.make(number)
            return last[1]
        return member


cdef class Decoded(Integer):
    """An integer that a function turns into something else."""

    cdef object decode

    def __init__(self, Integer integer, decode):
        Integer.__init__(self, integer.size, integer.is_signed, integer.check)
        self.decode = decode

    cdef object kept(self, value):
        return UNKNOWN

    cdef object load(self, char *at, Frame *f):
        return self.decode(Integer.load(self, at, f))


cdef object decoded(char *at, size_t room):
    cdef char *end = <char *>memchr(at, 0, room)
    return PyUnicode_DecodeUTF8(at, end - at if end else room, "replace")


cdef class Chars(Codec):
    """An array of bytes, or of text with its terminator."""

    cdef bint is_text

    def __init__(self, size, is_text):
        self.size, self.is_text = size, is_text
        self.check = lambda value, name: rt.fixed_bytes(value, name, size)

    cdef bint store(self, value, char *at, Frame *f, list held) except -1:
        if self.is_text and type(value) is str and value.isascii() and "\0" not in value:
            value = (<str>value).encode()
            if <size_t>len(value) >= self.size:
                return False
        elif self.is_text or type(value) is not bytes or <size_t>len(value) != self.size:
            return False
        memcpy(at, <char *><bytes>value, len(value))
        return True

    cdef object kept(self, value):
        is_plain = not self.is_text and type(value) is bytes and <size_t>len(value) == self.size
        return value if is_plain else UNKNOWN

    cdef object load(self, char *at, Frame *f):
        return decoded(at, self.size) if self.is_text else at[: self.size]


cdef class Text(Codec):
    """A pointer to a string."""

    cdef bint is_optional, gives_none

    def __init__(self, is_optional=False, gives_none=False):
        self.size, self.is_optional, self.gives_none = 8, is_optional, gives_none

    cdef bint store(self, value, char *at, Frame *f, list held) except -1:
        if held is None or type(value) is not str or not value.isascii() or "\0" in value:
            return value is None and self.is_optional
        span = terminated(value, "")
        held.append(span)
        self.store_word(at, span.address)
        return True

    cdef object load(self, char *at, Frame *f):
        cdef char *text = (<char **>at)[0]
        if not text:
            return None if self.gives_none else ""
        return decoded(text, strlen(text))


cdef class Array(Codec):
    cdef Codec item
    cdef Py_ssize_t length

    def __init__(self, Codec item, length):
        self.item, self.length, self.size = item, length, item.size * length

    cdef bint store(self, value, char *at, Frame *f, list held) except -1:
        items = tuple(value) if is_sequence(value) else None
        if items is None or len(items) != self.length:
            return False
        return store_items(self.item, items, self.length, at, f, held)

    cdef object kept(self, value):
        return UNKNOWN

    cdef object load(self, char *at, Frame *f):
        return load_items(self.item, at, self.length, f)


cdef inline bint is_sequence(value) noexcept:
    return type(value) is tuple or type(value) is list


cdef list listed(sequence):
    """Copies a tuple or a list, in a third of the time that ``list()`` takes."""
    if type(sequence) is list:
        return (<list>sequence)[:]
    cdef Py_ssize_t index
    cdef list found = PyList_New(PyTuple_GET_SIZE(sequence))
    for index in range(PyTuple_GET_SIZE(sequence)):
        Py_INCREF(<object>PyTuple_GET_ITEM(sequence, index))
        PyList_SET_ITEM(found, index, <object>PyTuple_GET_ITEM(sequence, index))
    return found


cdef bint store_items(Codec item, value, size_t count, char *at, Frame *f, list held) except -1:
    cdef size_t index
    for index in range(count):
        if not item.store(<object>PySequence_Fast_GET_ITEM(value, index), at + index * item.size, f, held):
            return False
    return True


cdef list load_items(Codec item, char *at, size_t count, Frame *f):
    cdef size_t index
    return [item.load(at + index * item.size, f) for index in range(count)]


cdef inline Resource plain_resource(value, type cls, lib):
    """Returns ``None`` unless it is an open handle of this class, and of these very functions."""
    if type(value) is not cls:
        return None
    cdef Resource held = (<Reference>value)._resource
    if held is None or not held.process.is_current:
        return None
    return held if held.lib is lib or lib is None else None


cdef class Handle(Codec):
    """``way`` says who owns one that comes back: "borrowed", "owned" or "constructed"."""

    cdef HandleType kind
    cdef bint is_optional, takes_none, is_borrowed
    cdef int subject
    cdef tuple parents
    cdef object destroy

    def __init__(self, loader, cls, way, parents=(), is_optional=False, destroy="", takes_none=None):
        self.size, self.kind, self.destroy = 8, loader.resolve(cls)._type, destroy
        self.is_optional, self.is_borrowed = is_optional, way == "borrowed"
        self.takes_none = is_optional if takes_none is None else takes_none
        self.subject = loader.variable("self") if way == "constructed" else -1
        self.parents = tuple([loader.variable(each) for each in parents])

    cdef bint store(self, value, char *at, Frame *f, list held) except -1:
        if held is None or type(value) is not self.kind.cls:
            return value is None and self.takes_none
        try:
            found = use(value, self.kind.cls, "", lib_of(f))
        except Exception:
            return False
        held.append(found)
        self.store_word(at, found.address)
        return True

    cdef object load(self, char *at, Frame *f):
        cdef size_t address = (<size_t *>at)[0]
        cdef list parents = []
        cdef Reference handle
        if not address and self.is_optional:
            return None
        for variable in self.parents:
            parent = get(f, variable)
            if type(parent) is Resource:
                parents.append(parent)
            else:
                parents += flattened((parent,))
        if self.is_borrowed:
            return self.kind.borrow(address, lib_of(f), parents)
        held = self.kind.own(address, lib_of(f), parents, self.destroy)
        handle = self.kind.new_handle() if self.subject < 0 else get(f, self.subject)
        self.kind.register(handle, held)
        return handle
