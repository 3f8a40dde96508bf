"""Turns the values of one kernel's arguments into the bytes that a driver copies."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence, Set
from operator import index
from typing import Any, SupportsIndex

from kernelbind.kernels.arguments import KernelArgument, ValueType, is_copied_by_type, pack_value
from kernelbind.kernels.opencl_c import WIDEST_VECTOR
from kernelbind.kernels.struct_values import StructPacker
from kernelbind.runtime.hooking import hooks_of
from kernelbind.runtime.primitives import Function, locked, new_block
from kernelbind.runtime.references import Reference, resource
from kernelbind.runtime.resources import Resource, is_plain
from kernelbind.runtime.spans import Span, span_at
from kernelbind.runtime.validation import ValidationCache
from kernelbind.runtime.values import size, wrong_type

POINTER_SIZE = 8
_LARGEST_REALS = {2: 65504.0, 4: float.fromhex("0x1.fffffep127"), 8: math.inf}
_INFINITY, _TWO_TO_THE_63, _TWO_TO_THE_64 = math.inf, 2**63, 2**64
# The classes of NumPy's scalars that stand for a Python number, with the conversion to that number.
_as_number = ValidationCache[type, Any]()


class LocalMemory:
    """The argument for a ``local`` pointer: so many bytes for each work-group."""

    __slots__ = ("_nbytes",)

    def __init__(self, nbytes: SupportsIndex) -> None:
        if type(nbytes) is int and 0 < nbytes < _TWO_TO_THE_63:
            self._nbytes = nbytes
        else:
            self._nbytes = size(nbytes, "nbytes")
        if not self._nbytes:
            raise ValueError("nbytes must be at least 1")

    @property
    def nbytes(self) -> int:
        """The size in bytes."""
        return self._nbytes

    def __repr__(self) -> str:
        return f"LocalMemory({self._nbytes})"

    def __reduce__(self) -> tuple[type[LocalMemory], tuple[int]]:
        return type(self), (self._nbytes,)


class Packer:
    """Packs one argument. Its caller has the kernel's lock, since each value replaces the last.

    After one of its ``store`` methods, ``address`` and ``nbytes`` are what the driver is to get.
    """

    def __init__(self, declared: KernelArgument) -> None:
        self.declared, self.name, self.kind = declared, str(declared), declared.kind
        self.is_pointer, self.is_local = self.kind in ("global", "constant"), self.kind == "local"
        self.position, self.is_set = declared.position, False
        self.handle_class: Any = None
        """The class of the handles that it takes, once the API's binder has worked that out."""
        self.accepted: Any = None
        """What the binder's further check read of the last handle that passed."""
        self.told: bytes | None = None
        """The value that the driver has, if only :meth:`Binder.update` sets this argument."""
        self.told_identity = 0
        """Likewise, the identity of the resource that it has."""
        self.lent: Resource | None = None
        """What :meth:`Binder.lend` holds, if that is in no slot."""
        self.is_lent_in_slot = False
        known = self._type = declared.value_type if self.kind == "value" else declared.known_type
        # To measure what a pointer points to takes a build, and only an odd address needs that.
        self._is_unmeasured = self.is_pointer and declared.table is not None
        self._members: StructPacker | None = None
        self.is_value = declared.kind == "value" and known is not None
        self.alignment = WIDEST_VECTOR if self._is_unmeasured else _alignment(known)
        self.nbytes = known.size if known and self.is_value else POINTER_SIZE
        self._block = new_block(max(self.nbytes, POINTER_SIZE))
        self.address = self._block.address
        self._span = span_at(self.address, self.nbytes)
        self._lanes = self._width = self._low = self._high = 0
        self._is_real = bool(known and known.kind == "float")
        self._largest, self._takes_64_bits = 0.0, False
        if known and known.kind != "struct":
            bits, self._lanes, self._width = 8 * known.width, known.lanes, known.width
            self._low = 0 if known.kind == "unsigned" else -(1 << bits - 1)
            self._high = (1 << (bits - 1 if known.kind == "signed" or bits == 64 else bits)) - 1
            self._largest = _LARGEST_REALS.get(known.width, 0.0)
            self._takes_64_bits = bits == 64 and known.kind in ("unsigned", "integer")
        # For each kind of value that has passed, the bytes to copy of it, or 0 if it is converted.
        self._validated = ValidationCache[Any, int]()
        self._last_class: Any = None
        self._last_dtype: Any = None
        self._last_nbytes = 0

    def store_value(self, value: Any) -> None:
        """What is plainly valid is stored at once. The general rules take or refuse all else."""
        if self._lanes == 3:
            self._block.store_integer(3 * self._width, self._width, 0)
        if type(value) is self._last_class:
            is_stored = self._copy_like_last(value)
        elif self._lanes > 1 and (type(value) is tuple or type(value) is list):
            is_stored = self._store_lanes(tuple(value))
        elif not self._lanes and isinstance(value, (dict, tuple, list)):
            is_stored = self._store_members(value)
        else:
            is_stored = self._lanes == 1 and self._store_number(0, value, False)
        if not (is_stored or self._store_known(value)):
            assert self._type is not None
            self._block.store_bytes(pack_value(self._type, value, self.name))
            self._note_valid(value)

    def packed(self, value: Any) -> bytes:
        """Returns the bytes of a value."""
        self.store_value(value)
        return self._block.load_bytes(self.nbytes)

    def _store_members(self, value: Any) -> bool:
        if self._members is None:
            assert self._type is not None
            self._members = StructPacker(self._type)
        self._block.store_bytes(self._members.pack(value, self.name))
        return True

    def _store_lanes(self, numbers: tuple[Any, ...]) -> bool:
        if len(numbers) != self._lanes:
            return False
        for lane in range(self._lanes):
            if not self._store_number(lane * self._width, numbers[lane], True):
                return False
        return True

    def _store_number(self, offset: int, value: Any, converts: bool) -> bool:
        if type(value) is not float and type(value) is not int:
            convert = _as_number.get(type(value)) if converts else None
            if convert is None:
                return False
            value = convert(value)
        if type(value) is float:
            real = value
        elif self._takes_64_bits and _TWO_TO_THE_63 <= value < _TWO_TO_THE_64:
            self._block.store_integer(offset, self._width, value - _TWO_TO_THE_64)
            return True
        else:
            try:
                # Where this is compiled, the variable has 64 bits.
                number = value
            except OverflowError:
                return False
            if not self._low <= number <= self._high:
                return False
            if not self._is_real:
                self._block.store_integer(offset, self._width, number)
                return True
            real = number
        if not self._is_real or self._largest < abs(real) < _INFINITY:
            return False
        self._block.store_real(offset, self._width, real)
        return True

    def _copy_like_last(self, value: Any) -> bool:
        is_like = self._last_dtype is None or value.dtype is self._last_dtype
        return is_like and self._block.store_buffer(value, self._last_nbytes)

    def _store_known(self, value: Any) -> bool:
        """For a value that is unlike the last, but like one that has passed the general rules."""
        key = self._validation_key(value)
        nbytes = self._validated.get(key)
        if nbytes is None:
            return False
        if not nbytes:
            return self._store_number(0, value, True)
        self._last_class, self._last_nbytes = type(value), nbytes
        self._last_dtype = None if key is type(value) else key[1]
        return self._block.store_buffer(value, nbytes)

    def _validation_key(self, value: Any) -> Any:
        """The class of a number tells its dtype."""
        dtype = None if self._lanes == 1 else getattr(value, "dtype", None)
        return type(value) if dtype is None else (type(value), dtype)

    def _note_valid(self, value: Any) -> None:
        assert self._type is not None
        for number in value if type(value) in (tuple, list) else (value,):
            dtype = getattr(number, "dtype", None)
            if dtype is not None and type(number) is dtype.type and dtype.char in "bhilqBHILQefd":
                _as_number.mark_validated(type(number), float if dtype.kind == "f" else index)
        if is_copied_by_type(self._type, value):
            nbytes = value.nbytes if hasattr(value, "dtype") else memoryview(value).nbytes
            self._validated.mark_validated(self._validation_key(value), nbytes)
        elif self._lanes == 1 and type(value) in _as_number:
            self._validated.mark_validated(type(value), 0)

    def store_address(self, start: int) -> None:
        """For a pointer or a handle."""
        self._block.store_word(start)
        self.address, self.nbytes = self._block.address, 8

    def store_size(self, nbytes: int) -> None:
        """The driver gets a size, and no value."""
        self.address, self.nbytes = 0, nbytes

    def store_local_memory(self, value: Any) -> None:
        if not isinstance(value, LocalMemory):
            raise wrong_type(self.name, "LocalMemory", value)
        memory = value
        self.store_size(memory._nbytes)

    def store_untyped(self, data: bytes) -> None:
        """For a value whose type nobody can tell."""
        self._block = new_block(max(len(data), POINTER_SIZE))
        self._block.store_bytes(data)
        self.address, self.nbytes = self._block.address, len(data)

    def require_aligned(self, start: int) -> None:
        """A device loads vectors with instructions that fault on a misaligned address."""
        if start % self.alignment and self._is_unmeasured:
            self.alignment, self._is_unmeasured = _alignment(self.declared.value_type), False
        if start % self.alignment:
            raise ValueError(f"{self.name} needs memory that is aligned to {self.alignment} bytes")


def _alignment(target: ValueType | None) -> int:
    return target.size if target and target.kind != "struct" else 1


class Binder:
    """Has a packer for each argument of one kernel. An API adapts this by a subclass.

    It is its kernel's ``description``, so its methods get the kernel and it holds none.
    """

    def __init__(
        self,
        declared: Sequence[KernelArgument],
        setter: Function,
        fail: Callable[[int], None],
        method: Callable[..., None],
        usual_hooks: Set[str],
    ) -> None:
        """``setter`` takes the kernel, a position, a size and an address, and returns a status.

        ``method`` is its typed form, and ``usual_hooks`` are those whose work this class does.
        """
        self._method, self._is_direct = method, hooks_of(method) == usual_hooks
        self.packers = [Packer(argument) for argument in declared]
        self.maybe_local = [each.position for each in declared if each.kind in ("local", "unknown")]
        """The positions that may take local memory."""
        self._setter, self._fail = setter, fail

    def packer_at(self, position: int) -> Packer:
        if position >= len(self.packers):
            count = len(self.packers)
            raise ValueError(f"arg_index is {position}, but the kernel has {count} arguments")
        return self.packers[position]

    def pack(self, position: int, value: Any) -> Span:
        """The span's owner is what the kernel must hold for the argument."""
        packer = self.packer_at(position)
        held = self._store(packer, value)
        return packer._span if packer.is_value else span_at(packer.address, packer.nbytes, held)

    def _store(self, packer: Packer, value: Any) -> object:
        if packer.is_value:
            packer.store_value(value)
            return None
        if packer.is_local:
            packer.store_local_memory(value)
            return value
        return self.store_other(packer, value)

    def store_other(self, packer: Packer, value: Any) -> object:
        """The API's part, for its memory and its handles. Returns what the kernel must hold."""
        raise NotImplementedError

    def set(self, handle: Reference, position: int, value: Any) -> None:
        """Sets an argument as the typed method does. The caller has the kernel's lock."""
        # Only compiled code, which no interrupt can cut short, may stand in for that method.
        if not self._is_direct:
            self._method(handle, position, value)
            return
        kernel, packer = resource(handle), self.packer_at(position)
        held = self._store(packer, value)
        self.tell(kernel, packer, position, held)
        _bind(kernel, packer, held)

    def update(self, handle: Reference, position: int, value: Any, is_shared: bool) -> Any:
        """Like :meth:`set`, but the driver hears only changes, unless others set arguments too.

        Returns the bytes of a value, and ``None`` for any other argument.
        """
        kernel, packer = resource(handle), self.packer_at(position)
        if is_shared:
            packer.told, packer.told_identity = None, 0
        if packer.is_value:
            self._update_value(handle, kernel, packer, position, value)
            return packer.told
        if self._is_direct:
            _bind(kernel, packer, self._update_other(kernel, packer, position, value))
        else:
            self._method(handle, position, value)
        return None

    def lend(self, handle: Reference, kernel: Resource, position: int, value: Any) -> None:
        """Like :meth:`update`, for a kernel that only the caller has, until :meth:`take_back`."""
        packer = self.packers[position]
        if packer.is_value:
            self._update_value(handle, kernel, packer, position, value)
        elif not self._is_direct:
            packer.is_lent_in_slot = not packer.is_local
            self._method(handle, position, value)
        else:
            held = self._update_other(kernel, packer, position, value)
            # The tracker needs nothing of a plain handle, and a slot would double the cost.
            if packer.is_set and isinstance(held, Resource) and is_plain(held):
                packer.lent = held
            else:
                packer.is_lent_in_slot = not packer.is_local
                _bind(kernel, packer, held)

    def take_back(self, kernel: Resource) -> None:
        """Lets go of all memory. The next launch's is lent before the driver could follow it."""
        for packer in self.packers:
            packer.lent = None
            if packer.is_lent_in_slot:
                kernel.bind(packer.position, None)
                packer.is_lent_in_slot = False

    def _update_value(
        self, handle: Reference, kernel: Resource, packer: Packer, position: int, value: Any
    ) -> None:
        packer.store_value(value)
        if packer.told is not None and packer._block.starts_with(packer.told):
            return
        data, packer.told = packer._block.load_bytes(packer.nbytes), None
        if self._is_direct:
            Binder.tell(self, kernel, packer, position, None)
            _bind(kernel, packer, None)
        else:
            self._method(handle, position, data)
        packer.told = data

    def _update_other(self, kernel: Resource, packer: Packer, position: int, value: Any) -> object:
        """The checks of a handle read only its resource, so the last to pass would pass again."""
        reference = value if isinstance(value, Reference) else None
        memory = None if reference is None else reference._resource
        if memory is not None and memory.identity == packer.told_identity:
            return memory
        held = self._store(packer, value)
        packer.told_identity = 0
        self.tell(kernel, packer, position, held)
        if memory is not None and held is memory:
            packer.told_identity = memory.identity
        return held

    def set_all(self, handle: Reference, values: tuple[Any, ...]) -> None:
        if len(values) != len(self.packers):
            raise TypeError(f"The kernel takes {len(self.packers)} arguments, not {len(values)}")
        locked(resource(handle).own_lock(), _set_each, handle, values)

    def tell(self, kernel: Resource, packer: Packer, position: int, held: object) -> None:
        if status := self._setter.call(kernel.address, position, packer.nbytes, packer.address):
            self._fail(status)


def _bind(kernel: Resource, packer: Packer, held: object) -> None:
    # A value's slot holds nothing, and only shows that the argument is set.
    if not (packer.is_value and packer.is_set):
        kernel.bind(packer.position, held)
        packer.is_set = True


def _set_each(handle: Reference, values: tuple[Any, ...]) -> None:
    binder = resource(handle).description
    for position in range(len(values)):
        binder.set(handle, position, values[position])


def local_bytes(kernel: Resource) -> int:
    """Returns how much local memory a kernel's arguments take."""
    binder, slots, total = kernel.description, kernel._slots, 0
    if slots is None or (binder is not None and not binder.maybe_local):
        return 0
    if binder is None or kernel._offers:
        # While it is unknown what the driver has, both the old and the new size count.
        return sum([_local_bytes_of(bound) for bound in kernel.bound()])
    for position in binder.maybe_local:
        total += _local_bytes_of(slots.get(position))
    return total


def _local_bytes_of(bound: object) -> int:
    memory = bound if isinstance(bound, LocalMemory) else None
    return 0 if memory is None else memory._nbytes
