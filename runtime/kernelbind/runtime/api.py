"""The state of one API's typed layer: which functions to call, and for which handles."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar, cast

from kernelbind.runtime.callbacks import Callback
from kernelbind.runtime.library import Functions, Library, Symbol
from kernelbind.runtime.library_lock import serialise, serialised
from kernelbind.runtime.resources import Destructor, Resource
from kernelbind.runtime.tracker import Tracker

INTERFACE = 4
"""Counts the changes of what generated code expects of this package."""

_CALLBACK_SECONDS = 10.0


class Dispatch(NamedTuple):
    """For an API whose drivers differ in what they implement, as OpenCL's platforms do.

    A *scope* is the handle that stands for one driver. Each has its own functions.
    """

    load: Callable[[Any, Symbol], Any]
    """Returns a scope's function, or raises if calling it there would not be safe."""
    locate: Callable[[Any], Any]
    """Returns the scope to which a C handle of any type belongs."""
    noun: str
    context: Callable[[Any], int] | None = None
    """Returns the address of the context to which a handle belongs."""


_T = TypeVar("_T", bound=Tracker)


class Api(Generic[_T]):
    """What a generated package's handles have in common."""

    def __init__(
        self,
        library: Library,
        lib: Functions,
        check: Callable[[int, str], None] = lambda status, function: None,
        dispatch: Dispatch | None = None,
        pending: _T | None = None,
        success: int = 0,
    ) -> None:
        self.library = library
        self.check, self._success = check, success
        self.pending = cast(_T, pending or Tracker())
        self.whole = Resource(None, lib, None)
        self._lib = lib
        self._dispatch = dispatch
        self._scopes: dict[Any, Functions] = {}

    @property
    def lock(self) -> Any:
        """For the calls that no two threads may make at once, whatever their handles."""
        return self.whole.lock

    def destructor(self, lib: Any, name: str, reports: bool = True) -> Destructor | None:
        """Returns ``None`` if the function's status is no ``int``, which only cffi can read."""
        key = name, reports
        if key not in lib._derived:
            ffi, function = self.library.ffi, self.library.function(lib, name)
            result = ffi.typeof(getattr(type(lib), name).c_type).result

            def check(status: int) -> None:
                self.check(int(ffi.cast(result, status)), name)

            if not reports or result.kind == "void":
                lib._derived[key] = Destructor(function, None, 0)
            elif result.kind in ("primitive", "enum") and ffi.sizeof(result) == 4:
                lib._derived[key] = Destructor(function, check, self._success)
        found: Destructor | None = lib._derived.get(key)
        return found

    @serialised
    def finish(self) -> None:
        """Runs at exit. A driver's thread must not use Python's memory or enter it afterwards."""
        self.pending.drain()
        Callback.await_all(_CALLBACK_SECONDS)

    def unscoped(self) -> Any:
        """Returns the functions for a call that takes no handle."""
        self.library.require_own_process()
        return self._lib

    def functions_for(self, address: int, c_type: Any) -> Any:
        """Returns the functions that serve a C handle whose origin is not known."""
        lib, dispatch = self.unscoped(), self._dispatch
        if dispatch is None:
            return lib
        scope = dispatch.locate(self.library.ffi.cast(c_type, address))
        if scope not in self._scopes:
            scoped = type(lib)(lambda symbol: dispatch.load(scope, symbol), dispatch.noun)
            self._scopes.setdefault(scope, scoped)
        return self._scopes[scope]


def lazy_exports(
    package: str, modules: Mapping[str, str], interface: int = 1
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Returns a package's ``__getattr__`` and ``__dir__``, which import each name on first use."""
    if interface != INTERFACE:
        advice = "regenerate it with" if interface < INTERFACE else "upgrade, or regenerate it with"
        raise ImportError(
            f"{package} was generated for interface {interface} of kernelbind's runtime, and this "
            f"kernelbind has {INTERFACE}: {advice} 'kernelbind-gen generate'",
            name=package,
        )
    namespace = vars(sys.modules[package])

    def get(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = importlib.import_module(modules[name], package)
        value = module if module.__name__ == f"{package}.{name}" else getattr(module, name)
        for other, home in modules.items() if modules[name].startswith("._") else ():
            if home == modules[name] and hasattr(module, other):
                getattr(module, other).__module__ = package
        namespace[name] = value = serialise(value)
        return value

    return get, lambda: sorted({*namespace, *modules})
