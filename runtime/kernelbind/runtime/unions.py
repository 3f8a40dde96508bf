"""The base of the generated classes whose fields share memory."""

from __future__ import annotations

import functools
import itertools
from typing import Any, ClassVar, Self

from kernelbind.runtime.structs import Struct


class Union(Struct):
    """A C union, or a struct with an anonymous one in it.

    C gets the members that were set, in that order, as after the same assignments in C. One that C
    filled in has every reading, and goes back to C with the same bytes.
    """

    __slots__ = ("_chosen", "_image", "_shown")
    _c_fields: ClassVar[tuple[str, ...]]
    _chosen: tuple[str, ...]
    # The bytes that C gave, and how each reading looked then that can be changed in place.
    _image: bytes
    _shown: dict[str, str]

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        self = super().__new__(cls)
        self._chosen, self._image, self._shown = (), b"", {}
        return self

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if not name.startswith("_"):
            others = tuple(other for other in self._chosen if other != name)
            super().__setattr__("_chosen", others if value is None else (*others, name))

    def __setstate__(self, state: tuple[None, dict[str, object]]) -> None:
        """A copy must not count its members as set."""
        for name, value in state[1].items():
            object.__setattr__(self, name, value)

    def _require_apart(self) -> None:
        bits = self._bits()
        for first, second in itertools.combinations(self._chosen, 2):
            if bits[first].start < bits[second].stop and bits[second].start < bits[first].stop:
                raise ValueError(f"A union holds one member, not {first} and {second}")

    def _note_read(self, c: Any) -> None:
        self._chosen, self._image = (), bytes(self._memory(c))
        readings = ((name, getattr(self, name, None)) for name in self._fields)
        self._shown = {n: repr(value) for n, value in readings if isinstance(value, (list, Struct))}

    def _restore(self, c: Any) -> None:
        """Bytes outside the fields stay as they are, since a stale pointer may be among them."""
        for bits in self._bits().values() if self._image else ():
            place = slice(bits.start // 8, (bits.stop + 7) // 8)
            self._memory(c)[place] = self._image[place]

    def _changed(self) -> list[str]:
        readings = ((name, getattr(self, name)) for name in self._shown if name not in self._chosen)
        edited = [n for n, value in readings if value is not None and repr(value) != self._shown[n]]
        return [*edited, *self._chosen]

    def _memory(self, c: Any) -> Any:
        ffi = self._ffi
        pointer = c if ffi.typeof(c).kind == "pointer" else ffi.addressof(c)
        return ffi.buffer(pointer, ffi.sizeof(self._c_type))

    @classmethod
    @functools.cache
    def _bits(cls) -> dict[str, range]:
        """Where each attribute lies. ``next`` has no field of its own, and lies nowhere."""
        fields = dict(cls._ffi.typeof(cls._c_type).fields)
        found = dict.fromkeys(cls._fields, range(0))
        for name, c_name in zip(cls._fields, cls._c_fields, strict=True):
            if c_name != cls._link:
                field = fields[c_name]
                start = 8 * field.offset + max(field.bitshift, 0)
                size = field.bitsize if field.bitsize >= 0 else 8 * cls._ffi.sizeof(field.type)
                found[name] = range(start, start + size)
        return found
