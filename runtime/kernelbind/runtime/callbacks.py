"""Lets C call Python functions, for exactly as long as C may do so."""

from __future__ import annotations

import collections
import itertools
import time
import weakref
from collections.abc import Callable
from typing import Any, ClassVar

from kernelbind.runtime import exit_gate, process, values
from kernelbind.runtime.cdata import NULL, ffi
from kernelbind.runtime.library_lock import call_without_library_lock, serialised
from kernelbind.runtime.primitives import Lock

_LOOK_SECONDS = 0.001


class Callback:
    """A Python function on its way to C, which gets ``function`` and ``user_data``.

    C only ever sees one permanent entry point for each signature, and a number. A call that
    comes after the callback was dropped finds nothing under its number, and does nothing.
    Where C passes no user data, the callback borrows an entry point that knows its number.

    ``result`` checks what the function returns, and C gets ``on_error`` if either raises. The
    exception goes to ``sys.unraisablehook``, unless :meth:`finish` is going to raise it.
    """

    __slots__ = (
        "__weakref__",
        "_decode",
        "_fired",
        "_is_for_call",
        "_name",
        "_process",
        "_raised",
        "_result",
        "_target",
        "function",
        "user_data",
    )
    _numbers: ClassVar[itertools.count[int]] = itertools.count(1)
    _by_number: ClassVar[weakref.WeakValueDictionary[int, Callback]] = weakref.WeakValueDictionary()
    _entry_points: ClassVar[dict[tuple[object, ...], Any]] = {}
    _idle: ClassVar[dict[tuple[object, ...], collections.deque[_Trampoline]]] = {}
    # The callbacks that have yet to fire, each with what it waits for.
    _awaited: ClassVar[dict[Callback, object]] = {}
    _lock: ClassVar[Any] = Lock()

    def __init__(
        self,
        target: Callable[..., object] | None,
        name: str,
        c_type: Any,
        decode: Callable[..., tuple[object, ...]],
        user_data_index: int | None = -1,
        optional: bool = False,
        is_for_call: bool = False,
        result: values.Check[Any] | None = None,
        on_error: int | None = None,
    ) -> None:
        if not (callable(target) or (optional and target is None)):
            raise values.wrong_type(name, "callable", target)
        self._target, self._decode, self._fired = target, decode, False
        self._name, self._result, self._is_for_call = name, result, is_for_call
        self._raised: list[BaseException] = []
        self._process = process.current()
        self.function = self.user_data = NULL
        if target is not None:
            number = next(self._numbers)
            self._by_number[number] = self
            if user_data_index is None:
                self.function = self._own_entry_point(c_type, number, on_error)
            else:
                self.function = self._entry_point(c_type, user_data_index, on_error)
                self.user_data = ffi.cast("void *", number)

    def finish(self) -> None:
        """For a callback that lasts for one call, which has returned. Raises what it has raised."""
        self._target = None
        if self._raised:
            del self._raised[1:]
            raise self._raised.pop()

    def keep_until_fired(self, cause: object = None) -> None:
        """For a callback that C calls once.

        ``cause`` is the work whose end fires it, which is kept alive and which the exit waits
        for. A callback that announces a destruction has none.
        """
        if self._target is not None:
            with self._lock:
                if not self._fired:
                    self._awaited[self] = cause

    @classmethod
    def await_all(cls, timeout: float) -> None:
        """A driver's thread that enters Python after it has shut down would crash it."""

        def none_is_due() -> bool:
            awaited = tuple(cls._awaited.items())
            return not any(cause and callback._process.is_current for callback, cause in awaited)

        deadline = time.monotonic() + timeout
        while not none_is_due() and time.monotonic() < deadline:
            time.sleep(_LOOK_SECONDS)

    @classmethod
    @serialised
    def fire(cls, number: int, *c_arguments: Any) -> object:
        """Returns the checked result, or ``None`` if there is none."""
        self = cls._by_number.get(number)
        if self is None or self._target is None or self._raised:
            return None
        try:
            answer = call_without_library_lock(self._target, self._decode(*c_arguments))
            return self._result(answer, f"The result of {self._name}") if self._result else None
        except BaseException as failure:
            if not self._is_for_call or self._target is None:
                raise
            self._raised.append(failure)
            return None
        finally:
            with cls._lock:
                self._fired = True
                cause = cls._awaited.pop(self, None)
            # Destroying it may block or fire other callbacks, so not under the lock.
            del cause

    @classmethod
    def _entry_point(cls, c_type: Any, user_data_index: int, on_error: int | None) -> Any:
        def number(c_arguments: tuple[Any, ...]) -> int:
            return int(ffi.cast("uintptr_t", c_arguments[user_data_index]))

        key = c_type, user_data_index, on_error
        if key not in cls._entry_points:
            cls._entry_points.setdefault(key, _c_function(c_type, number, on_error))
        return cls._entry_points[key]

    def _own_entry_point(self, c_type: Any, number: int, on_error: int | None) -> Any:
        """An entry point is never freed, so it goes on to a later callback of its signature."""
        idle = self._idle.setdefault((c_type, on_error), collections.deque())
        try:
            trampoline = idle.popleft()
        except IndexError:
            trampoline = _Trampoline(c_type, on_error)
        trampoline.number = number
        weakref.finalize(self, idle.append, trampoline).atexit = False
        return trampoline.function


class _Trampoline:
    """An entry point that serves one callback at a time."""

    def __init__(self, c_type: Any, on_error: int | None) -> None:
        self.number = 0
        self.function = _c_function(c_type, lambda c_arguments: self.number, on_error)


def _c_function(c_type: Any, number: Callable[[tuple[Any, ...]], int], on_error: int | None) -> Any:
    """``on_error`` is ``None`` for a callback without a result."""

    def enter(*c_arguments: Any) -> Any:
        answer = Callback.fire(number(c_arguments), *c_arguments)
        return on_error if answer is None else answer

    if on_error is None:
        return exit_gate.gated_callback(c_type, enter)
    return ffi.callback(c_type, enter, error=on_error)
