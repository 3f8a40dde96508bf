"""Checks numbers, strings and sequences on their way to C. Every error names the parameter."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Iterable, Sized
from typing import Any, TypeVar

from kernelbind.runtime.cdata import NULL, ffi

_T = TypeVar("_T")
Check = Callable[[Any, str], _T]

_FLOAT32_LIMIT = float.fromhex("0x1.ffffffp127")


def wrong_type(name: str, expected: str | type, value: object) -> TypeError:
    """Where two classes have one name, each is given with its package."""
    wanted = expected if isinstance(expected, str) else expected.__name__
    found = "None" if value is None else type(value).__name__
    if value is not None and found in re.findall(r"\w+", wanted):
        found = _qualified(type(value))
        wanted = expected if isinstance(expected, str) else _qualified(expected)
    return TypeError(f"{name} must be {wanted}, not {found}")


def _qualified(cls: type) -> str:
    """Returns the name by which programs know it, such as ``cl.Event``."""
    path = cls.__module__.removeprefix("kernelbind.").split(".")
    if cls.__module__.startswith("kernelbind."):
        path = path[:1]
    public = [part for part in path if not part.startswith("_") and part != "builtins"]
    return ".".join([*public, cls.__name__])


def integer_check(bits: int, signed: bool) -> Check[int]:
    """cffi wraps some out-of-range integers silently, so each is checked here."""
    low, high = (-(1 << bits - 1), (1 << bits - 1) - 1) if signed else (0, (1 << bits) - 1)

    def check(value: Any, name: str) -> int:
        if value.__class__ is int and low <= value <= high:
            return value
        try:
            number = operator.index(value)
        except TypeError:
            raise wrong_type(name, "an integer", value) from None
        if low <= number <= high:
            return number
        shown = number if number.bit_length() <= 128 else f"a number of {number.bit_length()} bits"
        raise OverflowError(f"{name} must be from {low} to {high}, not {shown}")

    return check


int8, int16, int32, int64 = (integer_check(bits, True) for bits in (8, 16, 32, 64))
uint8, uint16, uint32, uint64 = (integer_check(bits, False) for bits in (8, 16, 32, 64))
size = integer_check(8 * ffi.sizeof("size_t"), False)
intptr = integer_check(8 * ffi.sizeof("intptr_t"), True)
long, ulong = (integer_check(8 * ffi.sizeof("long"), signed) for signed in (True, False))


def float64(value: Any, name: str) -> float:
    if isinstance(value, complex) or not hasattr(value, "__float__"):
        raise wrong_type(name, "a real number", value)
    try:
        return float(value)
    except (TypeError, OverflowError) as failure:
        raise type(failure)(f"{name}: {failure}") from None


def float32(value: Any, name: str) -> float:
    number = float64(value, name)
    if _FLOAT32_LIMIT <= abs(number) < math.inf:
        raise OverflowError(f"{name} does not fit a 32-bit float: {number}")
    return number


def complex128(value: Any, name: str) -> complex:
    is_complex = isinstance(value, complex) or hasattr(value, "__complex__")
    if not (is_complex or hasattr(value, "__float__")):
        raise wrong_type(name, "a complex number", value)
    try:
        return complex(value)
    except (TypeError, OverflowError) as failure:
        raise type(failure)(f"{name}: {failure}") from None


def complex64(value: Any, name: str) -> complex:
    number = complex128(value, name)
    return complex(float32(number.real, name), float32(number.imag, name))


def boolean(value: Any, name: str) -> bool:
    if value is True or value is False:
        return value
    is_numpy_bool = getattr(value, "dtype", None) == "bool" and value.ndim == 0
    if is_numpy_bool or (isinstance(value, int) and value in (0, 1)):
        return bool(value)
    raise wrong_type(name, "True or False", value)


def require_nonzero(number: int, name: str) -> None:
    if not number:
        raise ValueError(f"{name} must not be zero")


def require_at_most(number: int, name: str, most: int) -> None:
    if number > most:
        raise ValueError(f"{name} must be at most {most}, not {number}")


def require_power_of_two(number: int, name: str) -> None:
    """Zero passes, since it often stands for a default."""
    if number & (number - 1):
        raise ValueError(f"{name} must be a power of two, not {number}")


def require_multiple(number: int, name: str, unit: int, unit_name: str) -> None:
    if not unit or number % unit:
        raise ValueError(f"{name} must be a multiple of {unit_name}, {unit}, and is {number}")


def text(value: Any, name: str) -> bytes:
    if not isinstance(value, str):
        raise wrong_type(name, "str", value)
    try:
        encoded = str.encode(value)
    except UnicodeEncodeError as failure:
        raise ValueError(f"{name}: {failure}") from None
    if 0 in encoded:
        raise ValueError(f"{name} holds a null character, where C would cut it off")
    return encoded


def items(
    value: Iterable[Any],
    name: str,
    check: Check[Any] | None = None,
    at_least: int = 0,
    at_most: int | None = None,
) -> list[Any]:
    """Returns a list of its own, so that what was checked is what reaches C."""
    if isinstance(value, (str, bytes, bytearray)) or not hasattr(value, "__iter__"):
        raise wrong_type(name, "a sequence", value)
    found = list(value)
    if len(found) < at_least:
        raise ValueError(f"{name} needs at least {at_least} item{'s' * (at_least > 1)}")
    if at_most is not None and len(found) > at_most:
        raise ValueError(f"{name} has {len(found)} items, and at most {at_most} fit")
    if check is None:
        return found
    return [check(item, f"{name}[{index}]") for index, item in enumerate(found)]


def fixed_items(
    value: Iterable[Any], name: str, check: Check[Any], length: int, pad: int | None = None
) -> list[Any]:
    """For an array of fixed length. With ``pad``, a shorter sequence is filled up with it."""
    found = items(value, name, check)
    if pad is not None and found:
        found += [pad] * (length - len(found))
    if len(found) != length:
        wanted = length if pad is None else f"1 to {length}"
        raise ValueError(f"{name} must have {wanted} items, not {len(found)}")
    return found


def one_or_more(value: Any) -> Any:
    """A bare integer stands for a sequence of one."""
    return (value,) if hasattr(value, "__index__") and not getattr(value, "ndim", 0) else value


def shared_count(so_far: int, count: int, name: str, is_optional: bool) -> int:
    """For arrays with one count, of which those so far may all be absent."""
    if so_far and count != so_far and (count or not is_optional):
        raise ValueError(f"{name} has {count} items, but another array of its count has {so_far}")
    return so_far or count


def same_length(value: Sized | None, name: str, other: Sized, other_name: str) -> None:
    if value is not None and len(value) != len(other):
        raise ValueError(f"{name} has {len(value)} items, but {other_name} has {len(other)}")


def property_list(*keys_and_values: Any, is_never_null: bool = False) -> Any:
    """Flattens keys and values into a list that ends with zero, leaving out those of ``None``."""
    flat: list[int] = []
    for index in range(0, len(keys_and_values), 2):
        key, value = keys_and_values[index], keys_and_values[index + 1]
        if value is not None:
            flat += [key, *value, 0] if isinstance(value, list) else [key, value]
    return [*flat, 0] if flat or is_never_null else NULL
