"""Enums that accept values which the spec doesn't know, since drivers may be newer."""

import enum
from typing import Self


class OpenEnum(enum.IntEnum):
    """An ``IntEnum`` in which an unknown value is a member named ``UNKNOWN_<value>``."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, int):
            return None
        unknown = int.__new__(cls, value)
        unknown._name_, unknown._value_ = f"UNKNOWN_{value}", value
        return unknown

    def __reduce_ex__(self, protocol: object) -> tuple[type[Self], tuple[int]]:
        return type(self), (int(self),)


class OpenFlags(enum.IntFlag, boundary=enum.KEEP):
    """An ``IntFlag`` that keeps unknown bits."""
