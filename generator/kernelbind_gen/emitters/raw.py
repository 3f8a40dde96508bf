"""Plans the raw layer: cffi's module, and every function and constant under its C name."""

import contextlib
import io
import math
from dataclasses import dataclass
from typing import Any

import cffi

from kernelbind_gen import c_header, c_layouts
from kernelbind_gen.emitters.entries import PackageEntry
from kernelbind_gen.plans.naming import Names
from kernelbind_gen.problems import input_error
from kernelbind_gen.spec import reserved
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Function


@dataclass(frozen=True)
class RawFunction:
    name: str
    arguments: str
    prototype: str
    traced: str


@dataclass(frozen=True)
class RawConstant:
    name: str
    annotation: str
    literal: str

    @property
    def needs_setattr(self) -> bool:
        return reserved.needs_setattr(self.name)


@dataclass(frozen=True)
class RawPlan:
    variable: str
    file_names: dict[str, tuple[str, ...]]
    functions: tuple[RawFunction, ...]
    constants: tuple[RawConstant, ...]
    scope: str
    """The Python name of the handle that has its own functions, if the API has one."""
    scope_class: str
    scope_noun: str


def plan_raw(api: Api, packages: list[PackageEntry]) -> RawPlan:
    manifest, names = api.manifest, Names(api)
    enums = {
        enum.about.c_name: f"{package.module}.{enum.name}"
        for package in packages
        for topic in package.topics
        for enum in topic.enums
    }
    functions = []
    for name, function in api.definitions.functions.items():
        inline = function.inline and f"{manifest.hooks}.{function.inline}"
        facts = {"since": function.since, "extension": function.extension, "inline": inline}
        facts["symbol"] = function.symbol
        arguments = [repr(c_header.pointer_type(function))]
        arguments += [f"{key}={value!r}" for key, value in facts.items() if value]
        arguments += _in_table(api, function)
        prototype = c_header.signature(api, function, name)
        traced = _traced(api, name, function, enums)
        functions.append(RawFunction(name, ", ".join(arguments), prototype, traced))
        arguments += [f"symbol={name!r}"] * (not function.symbol)
        functions += [
            RawFunction(a, ", ".join(arguments), prototype, traced) for a in function.aliases
        ]
    dispatch = manifest.dispatch
    scope = names.class_name(dispatch.scope) if dispatch and dispatch.resolver else ""
    return RawPlan(
        f"KERNELBIND_{manifest.name.upper()}_LIBRARY",
        {system: getattr(manifest.library, system) for system in ("linux", "macos", "windows")},
        tuple(functions),
        tuple(
            RawConstant(name, type(value).__name__, _literal(value))
            for name, value in sorted(api.values.items())
        ),
        "_".join(names.words(scope)),
        scope,
        " ".join(names.words(names.class_name(dispatch.scope))) if dispatch else "",
    )


def _in_table(api: Api, function: Function) -> list[str]:
    """What tells the runtime where to find a function that the library does not export."""
    struct, _, field = (function.member_of or "").partition(".")
    if not field:
        return []
    name = str(api.definitions.structs[struct].table)
    getter, status = api.definitions.functions[name], api.manifest.status
    words = (param.fixed for param in getter.c_params.values())
    given = tuple(word and (0 if word == "NULL" else api.integer(word)) for word in words)
    success = api.integer(status.success) if status and api.returns_status(name, getter) else None
    return [f"symbol={field!r}", f"table=rt.Table({struct!r}, {name!r}, {given}, {success})"]


def _traced(api: Api, c_name: str, function: Function, enums: dict[str, str]) -> str:
    status = api.manifest.status
    of_status = enums.get(status.enum, "") if status else ""
    is_status = api.returns_status(c_name, function)
    words = [of_status if is_status else enums.get(str(function.returns), "")]
    for name, param in function.c_params.items():
        enum = (
            of_status if param.role == "status" else enums.get((param.as_type or param.type).base)
        )
        words.append(f"{name}:{enum}" if enum and param.keys is None else name)
    return " ".join(words)


def _literal(value: int | float | str) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    return hex(value) if isinstance(value, int) and value > 255 else repr(value)


def _including_used(api: Api) -> cffi.FFI:
    """cffi tells two structs of one name apart, unless one ffi includes the other's."""
    ffi, definitions = cffi.FFI(), api.definitions
    for used in api.uses.descriptions:
        names = [name for name, owner in api.uses.owners.items() if owner is used]
        tags = [c_header.tag(api, name) for name in names if name in definitions.structs]
        tags += [definitions.handles[n].type.base for n in names if n in definitions.handles]
        other = cffi.FFI()
        other.cdef("".join(f"{tag};" for tag in tags if tag.startswith(("struct ", "union "))))
        other.set_source(f"{used.module}._ffi", None)
        ffi.include(other)
    return ffi


def parsed_declarations(api: Api) -> cffi.FFI:
    ffi = _including_used(api)
    try:
        ffi.cdef(c_header.declarations(api))
        for text, is_packed in c_layouts.declarations(api):
            ffi.cdef(text, packed=is_packed)
    except (cffi.CDefError, cffi.FFIError) as failure:
        message = f"the declarations are not valid C: {failure}"
        raise input_error(api.sources.documents[0].file, message) from None
    return ffi


def ffi_module(api: Api) -> str:
    """Returns cffi's out-of-line module, which needs neither a header nor a parser at import."""
    ffi, source = parsed_declarations(api), io.StringIO()
    ffi.set_source("_ffi", None)
    with contextlib.redirect_stdout(io.StringIO()):
        ffi.emit_python_code(source)  # type: ignore[arg-type]
    return source.getvalue().partition("\nffi = ")[2]


def c_types(api: Api) -> tuple[cffi.FFI, dict[str, Any]]:
    """Every named type as cffi lays it out. cffi parses slowly, so all are asked for at once."""
    ffi, names = parsed_declarations(api), list(api.kind_of)
    takes_all = ffi.typeof(f"void (*)({', '.join(f'{name} *' for name in names) or 'void'})")
    return ffi, {
        name: getattr(pointer, "item", pointer)
        for name, pointer in zip(names, takes_all.args, strict=True)
    }
