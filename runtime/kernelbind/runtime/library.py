"""Finds an API's shared library, and loads it and its symbols on first use."""

from __future__ import annotations

import importlib
import os
import sys
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from kernelbind.errors import ForkError, LibraryNotFoundError, MissingSymbolError
from kernelbind.runtime import by_value, process
from kernelbind.runtime.function_tables import Table
from kernelbind.runtime.primitives import Function, Lock

_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
_MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}

_IS_TRACING = os.environ.get("KERNELBIND_TRACE") == "1"


def _open_file(ffi: Any, name: str) -> Any:
    """The library stays loaded. cffi would unload it at exit, under a driver's running threads."""
    if sys.platform == "win32":
        import ctypes

        # ctypes leaves out the working directory, and finds a library's needs beside the library.
        try:
            handle = ctypes.WinDLL(name)._handle
        except FileNotFoundError:
            raise OSError(f"{name}, or a library that it needs, was not found") from None
        except OSError as failure:
            raise OSError(f"{name}: {failure}") from None
        return ffi.dlopen(ffi.cast("void *", handle))
    return ffi.dlopen(name, os.RTLD_NOW | os.RTLD_NODELETE)


def _was_found(name: str, failure: OSError) -> bool:
    """Linux's loader names the file that is at fault, which may be one that the library needs."""
    if os.path.isabs(name):
        return os.path.isfile(name)
    return _SYSTEM == "linux" and f" {name}: " not in str(failure)


class Symbol:
    """One C function, as an attribute of :class:`Functions` that loads when first read."""

    def __init__(
        self,
        c_type: str,
        since: str = "",
        extension: str = "",
        inline: str = "",
        symbol: str = "",
        table: Table | None = None,
    ) -> None:
        self.c_type = c_type
        self.since = since
        self.extension = extension
        # The Python function that stands for one which the headers define, and no library has.
        self.inline = inline
        # What the library exports it as, if not under its name.
        self.symbol = symbol
        # The struct that has it, in the field that ``symbol`` names.
        self.table = table

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.owner = name, owner

    def __get__(self, functions: Functions | None, owner: type | None = None) -> Any:
        if functions is None:
            return self
        # From now on the instance's own attribute answers, at no cost.
        return functions.__dict__.setdefault(self.name, functions._load(self))


class Functions:
    """An API's functions and constants under their C names."""

    __slots__ = ("__dict__", "__weakref__", "_noun", "_root")
    # The raw modules of the packages whose handles its calls take.
    _uses: ClassVar[tuple[str, ...]] = ()

    def __init__(self, load: Callable[[Symbol], Any], noun: str = "library") -> None:
        self._load = load
        # Handles with different functions don't mix. Those of the root go with any below it.
        self._noun = noun
        self._root = self
        self._isolates: weakref.WeakValueDictionary[int, Self] = weakref.WeakValueDictionary()
        # What the runtime has made of the functions, by their names.
        self._derived: dict[object, Any] = {}

    def _isolated(self, noun: str, address: int) -> Self:
        """Returns the same functions as another object, which stands for one isolating handle."""
        other = object.__new__(type(self))
        other.__dict__, other._noun, other._root = self.__dict__, noun, self._root
        return self._isolates.setdefault(address, other)


class Library:
    """One shared library. Nothing is loaded before the first symbol is asked for."""

    def __init__(
        self,
        ffi: Any,
        package: str,
        title: str,
        variable: str,
        names: Mapping[str, Sequence[str]],
        install: str,
        probe: tuple[str, str] | None = None,
        install_on: Mapping[str, str] | None = None,
    ) -> None:
        """``probe`` is a function that a usable library exports, and what its lack means.

        ``install_on`` has the advice that replaces ``install`` on a system, or on one machine.
        """
        self._probe = probe
        self.ffi = ffi
        self._package = package
        self.title = title
        self.path: str | None = None
        self._variable = variable
        self._names = names.get(_SYSTEM, ())
        self._install, self._install_on = install, install_on or {}
        self._lock = Lock()
        self._loaded: Any = None
        self._tables: dict[Table, Any] = {}
        self._loaded_in: process.Process | None = None

    @property
    def install(self) -> str:
        """How to get the library on this machine."""
        import platform

        machine = platform.machine().lower()
        places = f"{_SYSTEM}-{_MACHINES.get(machine, machine)}", _SYSTEM
        known = self._install_on
        return next((known[place] for place in places if place in known), self._install)

    def load(self, symbol: Symbol) -> Any:
        """Returns the function that the library itself exports."""
        if symbol.inline:
            module, _, function = symbol.inline.rpartition(".")
            return getattr(importlib.import_module(module), function)
        if symbol.table:
            return self._load_from(symbol.table, symbol)
        loaded, exported = self._open(), symbol.symbol or symbol.name
        try:
            return self._callable(getattr(loaded, exported), symbol.name)
        except (AttributeError, self.ffi.error):
            raise MissingSymbolError(
                f"{self.path} does not export {exported}{self.requirement(symbol)}"
            ) from None

    def _load_from(self, table: Table, symbol: Symbol) -> Any:
        if table not in self._tables:
            getter = getattr(symbol.owner, table.getter)
            self._tables[table] = table.fetch(self.ffi, self.load(getter), getter.c_type)
        if self._tables[table] is None:
            raise MissingSymbolError(f"{table.getter} of {self.path} gives no {table.c_type}")
        if not (function := getattr(self._tables[table], symbol.symbol)):
            raise MissingSymbolError(f"The {table.c_type} of {self.path} has no {symbol.symbol}")
        return self._callable(function, symbol.name)

    def load_through(self, resolve: Callable[[bytes], Any], symbol: Symbol) -> Any:
        """Like :meth:`load`, but asks ``resolve`` for the address of an extension's function."""
        if not symbol.extension:
            return self.load(symbol)
        address = resolve(symbol.name.encode())
        if not address:
            raise MissingSymbolError(f"The driver has no {symbol.name}{self.requirement(symbol)}")
        return self._callable(self.ffi.cast(symbol.c_type, address), symbol.name)

    def function(self, lib: Functions, name: str, never_waits: bool = False) -> Function:
        """Returns one of ``lib`` for calls that compiled code makes without cffi."""
        key = (name,) if never_waits else name
        if key not in lib._derived:
            found = getattr(lib, name)
            if not isinstance(found, self.ffi.CData):
                # Python stands in for it, as while calls are traced.
                found = self.ffi.callback(getattr(type(lib), name).c_type, found)
            lib._derived[key] = Function(found, never_waits)
        function: Function = lib._derived[key]
        return function

    def retyped(self, function: Any, c_type: str) -> Any:
        """For a function whose signature depends on the library's version."""
        wanted = self.ffi.typeof(c_type)
        if _IS_TRACING:
            return function._replace(function=by_value.retyped(function.function, wanted))
        return by_value.retyped(function, wanted)

    def _callable(self, function: Any, name: str) -> Any:
        function = by_value.callable_of(function)
        if not _IS_TRACING:
            return function
        from kernelbind.runtime.trace import Traced

        return Traced(function, name, self._package)

    def requirement(self, symbol: Symbol) -> str:
        if symbol.extension:
            return f", which belongs to {symbol.extension}"
        return f", which needs {self.title} {symbol.since}" if symbol.since else ""

    def require_own_process(self) -> None:
        """A driver's threads don't survive a fork, and the next call would wait for them."""
        if self._loaded_in is not None and not self._loaded_in.is_current:
            raise ForkError(
                f"{self.title} was started before this process was forked: {process.FORK_ADVICE}"
            )

    def _candidates(self) -> list[str]:
        chosen = os.environ.get(self._variable)
        if chosen:
            return [chosen]
        own_folder = os.path.join(sys.prefix, r"Library\bin" if _SYSTEM == "windows" else "lib")
        bare = [name for name in self._names if not os.path.isabs(name)]
        return [*self._names, *(os.path.join(own_folder, name) for name in bare)]

    def _open(self) -> Any:
        if self._loaded is None:
            with self._lock:
                if self._loaded is None:
                    self._loaded = self._open_first_candidate()
        return self._loaded

    def _exports(self, loaded: Any, name: str) -> bool:
        try:
            return getattr(loaded, name) is not None
        except (AttributeError, self.ffi.error):
            return False

    def _open_first_candidate(self) -> Any:
        if self.ffi.sizeof("void *") != 8:
            # There OpenCL on Windows has another calling convention, and sizes wrap sooner.
            raise LibraryNotFoundError(f"{self.title} is bound only for a 64-bit Python")
        failures, is_broken, is_refused = [], False, False
        for candidate in self._candidates():
            try:
                loaded = _open_file(self.ffi, candidate)
            except OSError as failure:
                failures.append(f"  {failure}\n")
                is_broken |= _was_found(candidate, failure)
                continue
            if self._probe and not self._exports(loaded, self._probe[0]):
                failures.append(f"  {candidate} lacks {self._probe[0]}: {self._probe[1]}\n")
                is_refused = True
                continue
            self.path, self._loaded_in = candidate, process.current()
            return loaded
        raise LibraryNotFoundError(
            f"The {self.title} library could not be loaded. Tried:\n{''.join(failures)}"
            f"{self._advice(is_broken, is_refused)}"
        )

    def _advice(self, is_broken: bool, is_refused: bool) -> str:
        is_chosen = bool(os.environ.get(self._variable))
        if is_refused:
            found = f"It is installed, but in a build that can't be used. {self.install}"
        elif is_broken:
            found = "It is installed, but fails to load for the reason above."
        else:
            found = f"If it is not installed: {self.install}" if is_chosen else self.install
        if is_chosen:
            return f"Only that file was tried, since {self._variable} names it. {found}"
        return f"{found} To use a particular file, name it in {self._variable}."


_F = TypeVar("_F", bound=Functions)


class ScopedFunctions(Generic[_F]):
    """The raw functions of each driver, as a C function of the library finds them by name."""

    def __init__(self, library: Library, lib: _F, resolver: str, scope_type: str) -> None:
        self._library, self._lib, self._resolver, self._type = library, lib, resolver, scope_type
        self._known: dict[int, _F] = {}

    def of(self, scope: Any) -> _F:
        ffi = self._library.ffi
        address = int(ffi.cast("uintptr_t", scope) if isinstance(scope, ffi.CData) else scope)

        def resolve(name: bytes) -> Any:
            return getattr(self._lib, self._resolver)(ffi.cast(self._type, address), name)

        found = type(self._lib)(lambda symbol: self._library.load_through(resolve, symbol))
        return self._known.setdefault(address, found)
