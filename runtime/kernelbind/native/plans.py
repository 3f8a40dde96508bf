"""Puts the runner in place of a generated module's wrappers, and makes their plans ready for it."""

from __future__ import annotations

import functools
import importlib
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

from kernelbind import native
from kernelbind import runtime as rt
from kernelbind.native import calling_convention
from kernelbind.native.calling_convention import UnsupportedError
from kernelbind.runtime import cdata
from kernelbind.runtime.library_lock import serialise_module
from kernelbind.runtime.primitives import pointer_to

runner = native.compiled("runner")

_SIZES = {"size": 8, "intptr": 8, "long": 8, "ulong": 8}
_SIGNED = ("int", "long")


def accelerate(module_name: str) -> None:
    """Comes at the end of a generated module."""
    if runner is not None:
        _put_runner_in_place(module_name)
    serialise_module(vars(sys.modules[module_name]), module_name)


def _put_runner_in_place(module_name: str) -> None:
    """Each wrapper stays as its method's ``__wrapped__``, for calls that the runner passes on."""
    module, package = sys.modules[module_name], module_name.rpartition(".")[0]
    data = importlib.import_module(f"{package}._plans")
    for name, plan in data.PLANS[module_name.rpartition(".")[2]].items():
        holder, _, attribute = name.rpartition(".")
        owner = getattr(module, holder) if holder else None
        found = vars(owner or module)[attribute]
        if isinstance(found, type):
            found._plan = data, plan  # type: ignore[attr-defined]
            if len(found._fields) < runner.MOST_VARIABLES:  # type: ignore[attr-defined]
                runner.accelerate_class(found)
            continue
        if attribute == "__init__":
            runner.accelerate_class(owner)
        wrapper: Any = (
            found.fget if isinstance(found, property) else getattr(found, "__func__", found)
        )
        is_method = owner is not None and not isinstance(found, staticmethod)
        load = functools.partial(_load, data, wrapper, plan)
        method = runner.Method(wrapper, owner if is_method else None, load)
        setattr(owner or module, attribute, method if found is wrapper else type(found)(method))


def _load(data: ModuleType, wrapper: FunctionType, plan: tuple[Any, ...]) -> Any:
    (kind, c_name, c_type, c_params, untouched, results), *steps = plan
    wrapper = getattr(wrapper, "__wrapped__", wrapper)
    code, given = wrapper.__code__, wrapper.__defaults__ or ()
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    defaults = dict(zip(names[: code.co_argcount][::-1], given[::-1], strict=False))
    defaults |= wrapper.__kwdefaults__ or {}
    try:
        # Nothing can be imported while the interpreter shuts down.
        _Loader.require(not sys.is_finalizing())
        loader = _Loader(data, names, c_name, c_type, c_params)
        ready, returned = loader.steps(steps), tuple(map(loader.variable, results))
    except UnsupportedError:
        return None
    count = code.co_argcount
    made = runner.Plan(names, count, defaults, loader.codecs, ready, returned, untouched, kind)
    made.hooks = frozenset(loader.hooks)
    return made


class _Loader:
    """Gives a plan's steps the variables, the codecs and the objects that they name."""

    def __init__(
        self,
        data: ModuleType,
        parameters: tuple[str, ...] = (),
        c_name: str = "",
        c_type: str = "",
        c_params: tuple[str, ...] = (),
    ) -> None:
        self._names = {"rt": rt, **data.NAMES}
        self.api, self.ffi, self._packages = data.api, data.ffi, data.PACKAGES
        self._variables: dict[str, int] = {}
        self.codecs: list[Any] = []
        self.hooks: list[str] = []
        for name in ("lib", "<held>", *parameters):
            self.variable(name)
        self._c_name, self._c_params = c_name, c_params
        # The kind of each variable that holds a number, or points to items.
        self._kinds: dict[str, Any] = {}
        if c_name:
            self._function = self.ffi.typeof(c_type or getattr(data.Lib, c_name).c_type)

    @staticmethod
    def require(holds: bool) -> None:
        if not holds:
            raise UnsupportedError

    interned = staticmethod(sys.intern)

    def steps(self, steps: Any) -> tuple[Any, ...]:
        return tuple(map(self._step, steps))

    def _step(self, step: tuple[Any, ...]) -> Any:
        match step:
            case "Scalar" | "Room", variable, kind, *_:
                self._kinds[variable] = kind
            case "Values", name, kind, *_:
                self._kinds[f"c_{name}"] = kind
            case "Enumeration" | "Listing", _, kind, *_:
                self._kinds["<items>"] = kind
            case "Call", _, self._c_name, arguments, *_:
                for variable, c_type in zip(arguments, self._function.args, strict=True):
                    if variable in self._kinds:
                        self._require_fit(self.codec(self._kinds[variable]), c_type, variable)
        return getattr(runner, step[0])(self, *step[1:])

    def _require_fit(self, codec: Any, c_type: Any, variable: str) -> None:
        """The spec's ``as`` may name a type of another size than C's, which only cffi converts."""
        is_array = c_type.kind == "pointer" and variable.startswith(("c_", "<"))
        stored = c_type.item if is_array else c_type
        if stored.kind in ("primitive", "enum"):
            size, is_real = self.ffi.sizeof(stored), calling_convention.is_real(stored)
            self.require(is_real == isinstance(codec, runner.Real))
            self.require(codec.size == size if is_array or is_real else codec.size <= size)

    def variable(self, name: str, codec: Any = None) -> int:
        """``codec`` turns its word into an object, if a step has given it only a word."""
        if name not in self._variables:
            self.require(len(self.codecs) < runner.MOST_VARIABLES)
            self._variables[name] = len(self.codecs)
            self.codecs.append(_integer("int64"))
        if codec is not None:
            self.codecs[self._variables[name]] = codec
        return self._variables[name]

    def is_variable(self, operand: object) -> bool:
        return isinstance(operand, str) and operand in self._variables

    def resolve(self, dotted: str) -> Any:
        first, *rest = dotted.split(".")
        if first == "hooks" and len(rest) > 1:
            self.hooks.append(".".join(rest))
        root = self._names.get(first) or importlib.import_module(self._packages[first])
        return functools.reduce(getattr, rest, root)

    @staticmethod
    def namespace_with(home: object, name: str) -> dict[str, Any] | None:
        return vars(home) if isinstance(home, ModuleType) and name in vars(home) else None

    def constant(self, operand: Any) -> Any:
        """A string names an object, ``("value", x)`` is ``x``, and any other literal is itself."""
        if isinstance(operand, str):
            return None if self.is_variable(operand) else self.resolve(operand)
        return operand[1] if isinstance(operand, tuple) else operand

    @staticmethod
    def split_keywords(operands: tuple[Any, ...]) -> tuple[tuple[str, ...] | None, list[Any]]:
        """An operand of the form ``("keyword", name, operand)`` comes after all others."""
        named = [each for each in operands if isinstance(each, tuple) and each[0] == "keyword"]
        plain = [*operands[: len(operands) - len(named)], *(each[2] for each in named)]
        return tuple([each[1] for each in named]) or None, plain

    def signature(self, name: str) -> tuple[list[calling_convention.Part], int, Any]:
        is_own = name == self._c_name
        function = (
            self._function if is_own else self.ffi.typeof(getattr(self._names["Lib"], name).c_type)
        )
        return *calling_convention.arrange(function), self._of_c_type(function.result)

    def _parameter_type(self, c_name: str) -> Any:
        return self._function.args[self._c_params.index(c_name)]

    def parameter_codec(self, c_name: str) -> tuple[Any, Callable[[int], object]]:
        """Also returns a function that raises cffi's error for a number that does not fit."""
        c_type = self._parameter_type(c_name)
        self.require(c_type.kind != "pointer" and not calling_convention.is_real(c_type))
        return self._of_c_type(c_type), lambda n: self.ffi.new(self.ffi.getctype(c_type, "*"), n)

    def pointee_codec(self, c_name: str) -> Any:
        return self._of_c_type(self._parameter_type(c_name).item)

    def converter(self, c_name: str) -> Callable[[Any], tuple[Any, int]]:
        """Returns what turns a value into memory and its address, as cffi does for an argument."""
        ffi, c_type = self.ffi, self._parameter_type(c_name)
        self.require(c_type.kind in ("pointer", "function"))

        def convert(value: Any) -> tuple[Any, int]:
            if value is ffi.NULL:
                return None, 0
            if isinstance(value, bytes):
                value = ffi.from_buffer(value)
            elif not isinstance(value, ffi.CData):
                value = ffi.new(ffi.getctype(c_type.item, "[]"), value)
            return value, rt.address(value)

        return convert

    def _of_c_type(self, c_type: Any) -> Any:
        """Returns the codec whose objects are those that cffi gives."""
        if c_type.kind in ("pointer", "function"):
            return runner.Decoded(_integer("size"), functools.partial(pointer_to, c_type))
        if c_type.kind == "void":
            return None
        size = self.ffi.sizeof(c_type)
        self.require(
            c_type.kind in ("primitive", "enum") and size <= 8 and "omplex" not in c_type.cname
        )
        if calling_convention.is_real(c_type):
            return runner.Real(size)
        return runner.Integer(size, int(self.ffi.cast(c_type, -1)) < 0)

    def codec(self, kind: Any) -> Any:
        """A plain string names the runtime's check of a number."""
        if isinstance(kind, str):
            is_real = kind.startswith("float")
            return runner.Real(int(kind[5:]) // 8, getattr(rt, kind)) if is_real else _integer(kind)
        match kind:
            case "c", name:
                return self._of_c_type(self.ffi.typeof(name))
            case "boolean", stored:
                return runner.Boolean(1 if stored == "boolean" else _integer(stored).size)
            case "enum", cls, stored, *rules:
                return runner.Enumerator(self.resolve(cls), _integer(stored), *rules)
            case "decoded", stored, hook:
                return runner.Decoded(_integer(stored), self.resolve(hook))
            case "handle", *operands:
                return runner.Handle(self, *operands)
            case "struct", cls:
                return runner.struct_codec(self.resolve(cls))
            case "array", item, length:
                return runner.Array(self.codec(item), length)
            case "chars", *operands:
                return runner.Chars(*operands)
            case "text", *operands:
                return runner.Text(*operands)
        raise UnsupportedError


@functools.cache
def _integer(check: str) -> Any:
    size = _SIZES.get(check) or int(check.removeprefix("u").removeprefix("int")) // 8
    if check.endswith("long"):
        size = cdata.ffi.sizeof("long")
    return runner.Integer(size, check.startswith(_SIGNED), getattr(rt, check))


def _struct_codec(cls: Any) -> Any:
    ffi = cls._ffi
    cls._tag(blank := ffi.new(f"{cls._c_type} *"))
    places = dict(ffi.typeof(cls._c_type).fields)
    link = places[cls._link].offset if cls._link else -1
    try:
        data, plan = vars(cls).get("_plan", (None, None))
        fields = None if data is None else _fields(data, plan, places)
    except UnsupportedError:
        fields = None
    is_vector = bool(fields) and issubclass(cls, rt.Vector)
    if fields and is_vector:
        fields = {name: fields[name] for name in cls._fields}
    listed = None if fields is None else tuple(fields.values())
    return runner.Struct(cls, bytes(ffi.buffer(blank)), link, listed, is_vector)


def _fields(data: ModuleType, plan: tuple[Any, ...], places: dict[str, Any]) -> dict[str, Any]:
    loader, fields = _Loader(data), {}
    loader.require(all(place.bitsize < 0 for place in places.values()))
    for step in plan:
        match step:
            case "value", name, c_name, kind:
                codec = loader.codec(kind)
                loader.require(codec.size == data.ffi.sizeof(places[c_name].type))
                fields[name] = runner.Field(name, places[c_name].offset, codec)
            case "partly filled", name, c_name, kind, room, counter:
                offset, counting = places[c_name].offset, places[counter]
                counted = loader._of_c_type(counting.type), counting.offset - offset
                codec = runner.PartlyFilled(loader.codec(kind), room, *counted)
                loader.require(codec.size == data.ffi.sizeof(places[c_name].type))
                fields[name] = runner.Field(name, offset, codec)
            case "memory", name, c_name, kind, is_written, is_optional, counter:
                count = counter and (
                    loader._of_c_type(places[counter].type),
                    places[counter].offset,
                )
                lend = functools.partial(_lent, kind, rt.writable if is_written else rt.readable)
                offset = places[c_name].offset
                fields[name] = runner.Field(name, offset, None, lend, is_optional, *count or ())
            case "limit", name, least, most:
                fields[name].limit(least, most)
    return fields


def _lent(kind: str, host: Callable[[Any, str], rt.Span], value: Any, lib: Any) -> rt.Span:
    if kind == "host":
        return host(value, "")
    return rt.device_span(value, "", lib, host if kind == "any" else None)


if runner is not None:
    runner.make_struct_codec = _struct_codec
