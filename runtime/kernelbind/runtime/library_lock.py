"""Stands in for the GIL on a Python that has none. With a GIL, nothing here changes anything.

One thread at a time runs kernelbind's code, under the *library lock*. That lock is a critical
section of CPython's, so a thread gives it up whenever it blocks or calls C, as it would the GIL.
Compiled functions take it by themselves. Python functions are wrapped where a thread can enter.
"""

from __future__ import annotations

import collections
import enum
import functools
import os
import sys
import time
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any, TypeVar, cast

from kernelbind.runtime.primitives import call_with_library_lock, renew_library_lock

IS_FREE_THREADED = "free-threading" in sys.version
_F = TypeVar("_F", bound=Callable[..., Any])
_T = TypeVar("_T")


def serialised(function: _F) -> _F:
    """Returns a function that runs under the library lock."""
    if not IS_FREE_THREADED or type(function) is not FunctionType or is_serialised(function):
        return function

    # A finaliser may run after Python has emptied this module.
    enter = call_with_library_lock

    @functools.wraps(function)
    def call(*values: Any, **named: Any) -> Any:
        return enter(function, values, named)

    return cast(_F, call)


def is_serialised(function: Any) -> bool:
    return bool(function.__code__.co_filename == serialised.__code__.co_filename)


def serialise(public: _T) -> _T:
    """Serialises a function, or what a program can call of a class and of its bases of ours."""
    if not (IS_FREE_THREADED and isinstance(public, type)) or issubclass(public, enum.Enum):
        return cast(_T, serialised(cast(Any, public)))
    for cls in public.__mro__:
        if cls is public or cls.__module__.startswith("kernelbind."):
            for name in list(vars(cls)):
                is_special = name.endswith("__") and not name.startswith("__annotate")
                if is_special or not name.startswith("_"):
                    _serialise_member(cls, name)
    return cast(_T, public)


def serialise_module(namespace: dict[str, Any], package: str) -> None:
    """Serialises each public class and function of a module that comes from ``package``."""
    for name, value in list(namespace.items()) if IS_FREE_THREADED else ():
        is_public = not name.startswith("_") and isinstance(value, (type, FunctionType))
        if is_public and f"{value.__module__}.".startswith(f"{package}."):
            namespace[name] = serialise(value)


def serialise_finalisers(*classes: type) -> None:
    """For classes whose other methods only our own code calls."""
    for cls in classes if IS_FREE_THREADED else ():
        _serialise_member(cls, "__del__")


def _serialise_member(cls: type, name: str) -> None:
    member: Any = vars(cls).get(name)
    wrapped = serialised(member)
    if isinstance(member, (classmethod, staticmethod)) and type(member.__func__) is FunctionType:
        wrapped = type(member)(serialised(member.__func__))
    elif isinstance(member, property) and type(member.fget) is FunctionType:
        parts: list[Any] = [member.fget, member.fset, member.fdel]
        get, put, delete = map(serialised, parts)
        wrapped = property(get, put, delete, member.__doc__)
    if wrapped is not member:
        setattr(cls, name, wrapped)


def call_without_library_lock(function: Callable[..., object], values: tuple[Any, ...]) -> object:
    """For a program's own function, which may run long or spin, and which C calls inside ours."""
    if not IS_FREE_THREADED:
        return function(*values)

    def run() -> Iterator[object]:
        # A sleep gives up all of a thread's critical sections. Only the deque's is taken again.
        time.sleep(0)
        yield function(*values)

    results = collections.deque[object]()
    results.extend(run())
    return results.pop()


if IS_FREE_THREADED and hasattr(os, "register_at_fork"):
    # The lock may just have been handed to a thread that the child lacks.
    os.register_at_fork(after_in_child=renew_library_lock)
