"""Memory for C to fill, and the calls that first ask how much of it they need."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from typing import Any, Generic, Protocol, TypeVar

from kernelbind.errors import CallError
from kernelbind.runtime import queries, structs, values
from kernelbind.runtime.cdata import NULL

FIRST_ROOM = 512
_T = TypeVar("_T")
_S = TypeVar("_S", bound=structs.Struct)


class Output(Protocol[_T]):
    pointer: Any

    def read(self, count: int) -> list[_T]: ...


class ArrayOutput:
    def __init__(self, ffi: Any, item_type: str, count: int) -> None:
        self._ffi = ffi
        self.pointer = ffi.new(f"{item_type}[]", count)

    def read(self, count: int) -> list[Any]:
        return queries.detached(self._ffi, self.pointer, count)


class BytesOutput(ArrayOutput):
    def __init__(self, ffi: Any, item_type: str, count: int) -> None:
        # Drivers disagree on whether a string's size counts its terminator.
        super().__init__(ffi, item_type, count + 1)

    def read(self, count: int) -> list[bytes]:
        return [bytes(self._ffi.buffer(self.pointer, count))]


class StructOutput(Generic[_S]):
    """Tagged structs. A single one fills in the extensions given; an array fills in copies."""

    __slots__ = ("_chains", "_cls", "_lib", "pointer")

    def __init__(
        self,
        cls: type[_S],
        lib: Any,
        extensions: Iterable[structs.Struct] = (),
        count: int | None = None,
    ) -> None:
        self._cls, self._lib = cls, lib
        self.pointer = cls._ffi.new(f"{cls._c_type}[]", 1 if count is None else count)
        self._chains: list[tuple[list[structs.Struct], Any]] = []
        given = values.items(extensions, "next")
        for c in self.pointer:
            cls._tag(c)
            if given:
                members = given if count is None else list(map(_copied, given))
                span = structs.chain(members, "next", cls._c_type, lib)
                setattr(c, cls._link, span.pointer)
                self._chains.append((members, span.owner))

    def read(self, count: int | None = None) -> list[_S]:
        found = [self._cls._from_c(c, self._lib) for c in list(self.pointer)[:count]]
        for struct, (members, links) in zip(found, self._chains, strict=False):
            struct.next = members  # type: ignore[attr-defined]
            for member, span in links:
                member._read(span.pointer, self._lib)
        return found


def _copied(member: Any) -> Any:
    if not (isinstance(member, structs.Struct) and member._link):
        return member
    twin: Any = copy.copy(member)
    twin.next = list(map(_copied, values.items(twin.next, "next")))
    return twin


def listing(
    call: Callable[[Any, Any], int],
    count: Any,
    make: Callable[[int], Output[_T]],
    asks_again: bool = False,
    takes_null: bool = True,
) -> list[_T]:
    """Asks for the count and then for the items, through one counter that goes both ways.

    A driver never fills in more than it has room for: it stops there, or it fails. So only asking
    again shows that the count grew. That is left out where a call creates or uses up its items.
    """

    def total() -> int:
        count[0] = 0
        call(count, NULL)
        return int(count[0])

    # Without a null pointer there is no asking, so the room grows until some is left over.
    room = total() if takes_null else FIRST_ROOM
    while room:
        output = make(room)
        count[0] = room
        try:
            call(count, output.pointer)
        except CallError:
            if not (takes_null and asks_again) or (needed := total()) <= room:
                raise
        else:
            filled = min(room, count[0])
            needed = 2 * filled * (filled == room) if not takes_null else asks_again and total()
            if needed <= room:
                return output.read(filled)
        room = needed
    return []
