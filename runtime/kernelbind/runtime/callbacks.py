"""Lets C call Python functions, for exactly as long as C may do so."""

from __future__ import annotations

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
    An exception goes to ``sys.unraisablehook``.
    """

    __slots__ = (
        "__weakref__",
        "_decode",
        "_fired",
        "_process",
        "_target",
        "function",
        "user_data",
    )
    _numbers: ClassVar[itertools.count[int]] = itertools.count(1)
    _by_number: ClassVar[weakref.WeakValueDictionary[int, Callback]] = weakref.WeakValueDictionary()
    _entry_points: ClassVar[dict[tuple[Any, int], Any]] = {}
    # The callbacks that have yet to fire, each with what it waits for.
    _awaited: ClassVar[dict[Callback, object]] = {}
    _lock: ClassVar[Any] = Lock()

    def __init__(
        self,
        target: Callable[..., object] | None,
        name: str,
        c_type: Any,
        decode: Callable[..., tuple[object, ...]],
        user_data_index: int = -1,
        optional: bool = False,
    ) -> None:
        if not (callable(target) or (optional and target is None)):
            raise values.wrong_type(name, "callable", target)
        self._target, self._decode, self._fired = target, decode, False
        self._process = process.current()
        self.function = self.user_data = NULL
        if target is not None:
            number = next(self._numbers)
            self._by_number[number] = self
            self.function = self._entry_point(c_type, user_data_index)
            self.user_data = ffi.cast("void *", number)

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
    def fire(cls, number: int, *c_arguments: Any) -> None:
        self = cls._by_number.get(number)
        if self is None or self._target is None:
            return
        try:
            call_without_library_lock(self._target, self._decode(*c_arguments))
        finally:
            with cls._lock:
                self._fired = True
                cause = cls._awaited.pop(self, None)
            # Destroying it may block or fire other callbacks, so not under the lock.
            del cause

    @classmethod
    def _entry_point(cls, c_type: Any, user_data_index: int) -> Any:
        def enter(*c_arguments: Any) -> None:
            cls.fire(int(ffi.cast("uintptr_t", c_arguments[user_data_index])), *c_arguments)

        key = c_type, user_data_index
        if key not in cls._entry_points:
            cls._entry_points.setdefault(key, exit_gate.gated_callback(c_type, enter))
        return cls._entry_points[key]
