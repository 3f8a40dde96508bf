"""Enums that can hold values which the spec doesn't know, since drivers may be newer."""

import enum
import functools
import operator
from typing import Any, Self, TypeVar

from kernelbind.runtime import values

_E = TypeVar("_E", bound="OpenEnum | OpenFlags")


class OpenEnum(enum.IntEnum):
    """An ``IntEnum`` in which an unknown value is a member named ``UNKNOWN_<value>``."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, int):
            return None
        unknown = int.__new__(cls, value)
        unknown._name_, unknown._value_ = f"UNKNOWN_{value}", value
        return unknown

    @classmethod
    def unchecked(cls, value: int) -> Self:
        """Returns a member that calls take even if the spec lacks it, for a newer driver's value.

        **Unsafe**: a driver may crash on a value that it doesn't define.
        """
        return _vouched_for(cls(value))

    @classmethod
    def _defines(cls, value: int) -> bool:
        return not value or value in cls._value2member_map_

    def __reduce_ex__(self, protocol: object) -> tuple[type[Self], tuple[int]]:
        return type(self), (int(self),)


class OpenFlags(enum.IntFlag, boundary=enum.KEEP):
    """An ``IntFlag`` that keeps unknown bits."""

    @classmethod
    def unchecked(cls, value: int) -> Self:
        """Returns flags that calls take even if the spec lacks some, for a newer driver's bits.

        **Unsafe**: a driver may crash on a bit that it doesn't define.
        """
        return _vouched_for(cls(value))

    @classmethod
    def _defines(cls, value: int) -> bool:
        return not value & ~_all_bits(cls)


@functools.cache
def _all_bits(cls: type[OpenFlags]) -> int:
    return functools.reduce(operator.or_, map(int, cls.__members__.values()), 0)


def _vouched_for(member: _E) -> _E:
    if member._defines(member._value_):
        return member
    vouched = twin(member)
    vars(vouched)["_is_vouched_for"] = True
    return vouched


def twin(member: _E) -> _E:
    """Returns a copy that can be told from the member. Otherwise equal flags are one object."""
    made = int.__new__(type(member), member)
    vars(made).update(vars(member))
    return made


def member(value: Any, name: str, cls: type[enum.Enum], check: values.Check[int]) -> int:
    """Takes a member of ``cls`` or a plain integer. Another enum's member is a mistake."""
    is_ours = value.__class__ is cls
    if not is_ours and isinstance(value, enum.Enum):
        raise values.wrong_type(name, cls, value)
    number = check(value, name)
    return value if is_ours else number


def as_member(value: Any, name: str, cls: type[_E], check: values.Check[int]) -> _E:
    """Like :func:`member`, but an integer becomes a member too."""
    if value.__class__ is int and value in cls._value2member_map_:
        value = cls._value2member_map_[value]
    found: _E = value if value.__class__ is cls else cls(member(value, name, cls, check))
    return found


def known_member(
    value: Any, name: str, cls: type[OpenEnum | OpenFlags], check: values.Check[int]
) -> int:
    """Like :func:`member`, for an API that calls any other value than the spec's invalid."""
    number = member(value, name, cls, check)
    if not (cls._defines(int(number)) or getattr(number, "_is_vouched_for", False)):
        shown = hex(number) if issubclass(cls, OpenFlags) else int(number)
        raise ValueError(
            f"{name} is {shown}, which is no {cls.__name__}. "
            f"If your driver defines it, give {cls.__name__}.unchecked({shown})."
        )
    return number
