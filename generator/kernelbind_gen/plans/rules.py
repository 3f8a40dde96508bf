"""What a call demands of its arguments beyond their types, and the states that it leaves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Needs:
    """A handle, or each of a list, must be in one of these states."""

    param: str
    cls: str
    states: tuple[str, ...]


@dataclass(frozen=True)
class Enters:
    param: str
    state: str | tuple[tuple[str, str], ...] | None
    """The state after success, or one for each state before."""
    fails: str | None
    """The state after failure."""


@dataclass(frozen=True)
class Within:
    """A stretch of bytes must lie within a buffer."""

    param: str
    measure: str | None
    """The hook that tells the buffer's size, if that is a handle."""
    offset: str | None
    size: str


@dataclass(frozen=True)
class BoxWithin:
    param: str
    measure: str | None
    box: tuple[str, ...]
    """Its origin, its region, and the pitches of rows and of slices."""


@dataclass(frozen=True)
class Apart:
    param: str
    other: str
    size: str | None
    """How many bytes of each count. By default all do."""


@dataclass(frozen=True)
class FreedBy:
    """An allocation must be of the kind that this function frees."""

    param: str
    free: str
    context: str | None
    """The hook that tells the context which it must belong to."""


Rule = Within | BoxWithin | Apart | FreedBy
