"""Finds keys that don't apply where they stand, and values that don't suit what they describe.

Only what an overlay states is held to that. A convention is a pattern, and applies where it can.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from kernelbind_gen.spec import destructors, merging, places, slips
from kernelbind_gen.spec.checks import Finding
from kernelbind_gen.spec.model import PRIMITIVES, Api
from kernelbind_gen.spec.schema import Function, Param, Slot, StructField
from kernelbind_gen.spec.syntax import CType
from kernelbind_gen.spec.yaml_reader import KeyPath

Rules = Mapping[str, tuple[object, str]]
"""For each key, whether it applies, and what it is for."""
_WIDTHS = {"long": "int64", "ulong": "uint64", "size": "uint64", "intptr": "int64"}


def findings(api: Api) -> Iterator[Finding]:
    for path, param in places.params(api):
        if written := _written(api, path):
            yield from _misplaced(path, written, _of_slot(api, param) | _of_param(api, param, path))
        yield from _default(api, path, param)
        yield from _states(api, path, param)
        yield from _length_in_struct(api, path, param)
    for path, field in places.fields(api):
        if written := _written(api, path):
            yield from _misplaced(path, written, _of_slot(api, field) | _of_field(api, field))
        yield from _default(api, path, field)
    for path, function in places.functions(api):
        if written := _written(api, path):
            yield from _misplaced(path, written, _of_function(api, function))
        if function.summary == slips.PLACEHOLDER and not function.unconfirmed:
            yield Finding((*path, "summary"), "this is a placeholder; say what the function does")
        if (new := function.result.allocation) and new.free:
            yield from _free(api, (*path, "result", "allocation", "free"), new.free)
    for name, callback in api.definitions.callbacks.items():
        path, returned = ("callbacks", name, "on_error"), api.resolve(callback.returns)
        if callback.on_error and _is_number(api, returned):
            yield from _fits(api, path, returned, callback.on_error)
        elif callback.on_error:
            yield Finding(path, "this doesn't apply here; it is for a callback that gives a number")
    for name, struct in api.definitions.structs.items():
        if struct.table:
            yield from _table(api, ("structs", name, "table"), struct.table)
    for name, handle in api.definitions.handles.items():
        yield from _lifetime(api, ("handles", name, "destroy"), handle.destroy, name, parents=1)
        yield from _lifetime(api, ("handles", name, "retain"), handle.retain, name, parents=0)


def _written(api: Api, path: KeyPath) -> Any:
    kind, name = map(str, path[:2])
    node: Any = merging.overlaid(api.drafts[kind].get(name), api.patches[kind].get(name, {}))
    for key in path[2:]:
        node = node.get(key) if isinstance(node, dict) else None
    return node


def _misplaced(path: KeyPath, written: Any, rules: Rules) -> Iterator[Finding]:
    for key, value in written.items() if isinstance(written, dict) else ():
        inner = (
            value if isinstance(value, dict) else {value: True} if isinstance(value, str) else {}
        )
        for name in (key, *(f"{key}.{part}" for part in inner if inner[part] is not None)):
            applies, purpose = rules.get(name, (True, ""))
            if value is not None and not applies:
                parts = name.split(".") if isinstance(value, dict) else [key]
                yield Finding((*path, *parts), f"this doesn't apply here; it is for {purpose}")
                break


def _type(api: Api, slot: Slot) -> CType:
    return api.resolve(slot.as_type or slot.type)


def _is_number(api: Api, c_type: CType) -> bool:
    kind = api.kind_of.get(c_type.base)
    is_numeric = kind in ("enums", "typedefs") or PRIMITIVES.get(c_type.base)
    return c_type.is_plain and bool(is_numeric)


def _of_slot(api: Api, slot: Slot) -> dict[str, tuple[object, str]]:
    c_type = _type(api, slot)
    pointer = c_type.stars or c_type.lengths or api.resolve(slot.type).stars, "a pointer"
    return {
        **dict.fromkeys(["len", "const", "memory", "dir.out", "dir.inout", "role.chain"], pointer),
        "unsafe": (not _is_number(api, c_type), "a pointer"),
        "lengths": (c_type.depth > 1, "an array of pointers"),
        "valid": (_is_number(api, c_type), "a number"),
        "valid.any_value": (api.kind_of.get(c_type.base) == "enums", "an enum"),
    }


def _of_field(api: Api, field: StructField) -> dict[str, tuple[object, str]]:
    return {
        "role.size": (_is_number(api, _type(api, field)), "a number"),
        "len": (_type(api, field).stars or _type(api, field).lengths, "a pointer or an array"),
        "role.callback": (api.kind_of.get(_type(api, field).base) == "callbacks", "a callback"),
        "python": (field.convert, "a field with 'convert'"),
    }


def _of_param(api: Api, param: Param, path: KeyPath) -> dict[str, tuple[object, str]]:
    c_type, is_input = _type(api, param), param.dir == "in"
    kind, is_number = api.kind_of.get(c_type.base), _is_number(api, c_type)
    handle = api.definitions.handles.get(c_type.base)
    is_bytes = c_type.stars and not handle
    has_default = param.optional or param.default is not None or param.fallback
    is_shown = not is_input or param.fallback or path[0] == "callbacks"
    given, returned = (is_input, "a handle that goes in"), (not is_input, "one that comes back")
    return {
        **dict.fromkeys(["keep", "slot"], (not is_number, "a handle, a pointer or a callback")),
        **dict.fromkeys(["handle.lock", "handle.needs", "handle.releases", "handle.fails"], given),
        **dict.fromkeys(["handle.borrowed", "handle.destroy", "handle.despite_failure"], returned),
        **dict.fromkeys(["array", "keys", "role.status"], (c_type.stars, "a pointer")),
        **dict.fromkeys(["array.count", "array.once", "array.indirect"], (not is_input, "outputs")),
        "adjust": (is_number, "a number"),
        "array.bare": (is_input and param.len, "an input with a 'len'"),
        "array.distinct": (is_input and param.len and handle, "an array of handles that goes in"),
        "array.pad": (is_input and param.len, "an input with a 'len'"),
        "handle": (handle, "a handle"),
        "callback": (kind == "callbacks", "a callback"),
        "allocation": (is_bytes, "a pointer to memory"),
        "range": (is_bytes or (handle and handle.size), "memory, or a handle that has a 'size'"),
        "range.apart": (is_bytes, "a pointer to memory"),
        "range.offset": (param.range.size, "a range that has a 'size' too"),
        "foreign": (handle or param.memory != "host", "a handle or a device's memory"),
        "positional": (has_default, "a parameter with a default"),
        "hidden": (is_shown, "an output, or a parameter with a 'fallback'"),
        "python": (param.convert or param.role == "manual", "a 'convert' or 'manual' parameter"),
        "role.blocking": (is_number, "a truth value"),
        "role.timeout": (is_number, "a number"),
        "role.event": (handle and not is_input, "a handle that comes back"),
        "role.self": (handle and c_type.stars, "a pointer to a handle"),
        "keep.owner": (handle and is_input and not c_type.stars, "one handle that goes in"),
    }


def _of_function(api: Api, function: Function) -> Rules:
    status, result = api.manifest.status, function.result
    returns_status = status and function.returns == CType(status.type)
    has_status = returns_status or any(param.role == "status" for param in function.params.values())
    returned = api.resolve(function.returns)
    is_pointer = returned.stars or returned.base in api.definitions.handles
    pointer = is_pointer, "a function that returns a handle or a pointer"
    return {
        **dict.fromkeys(
            ["statuses", "log", "failed"], (has_status, "a function that has a status")
        ),
        **dict.fromkeys(["result.borrowed", "result.optional", "result.unsafe"], pointer),
        "result.python": (result.hook, "a result that has a 'hook'"),
        "result.status": (returns_status, "a function that returns a status's type"),
    }


def _default(api: Api, path: KeyPath, slot: Slot) -> Iterator[Finding]:
    c_type = _type(api, slot)
    c_type = c_type.item if c_type.stars and slot.dir == "inout" else c_type
    for key, word in ("default", slot.default), ("fixed", slot.fixed):
        if word is None or word in ("", "None", "NULL"):
            if word is not None and _is_number(api, c_type) and not slot.convert:
                yield Finding((*path, key), f"{c_type} is a number, and can't be '{word}'")
        elif _is_number(api, c_type):
            yield from _fits(api, (*path, key), c_type, word)
        elif key == "default" and not (isinstance(slot, Param) and slot.keys is not None):
            yield Finding((*path, key), f"{c_type} is no number, and can't be {word}")


def _fits(api: Api, path: KeyPath, c_type: CType, word: str) -> Iterator[Finding]:
    value = word == "true" if word in ("true", "false") else api.integer(word)
    if value not in (values := _values_of(api, c_type) or [value]):
        yield Finding(path, f"{c_type} holds {values[0]} to {values[-1]}, and not {word}")


def _values_of(api: Api, c_type: CType) -> range | None:
    stored = PRIMITIVES[api.primitive(c_type)]
    sign, is_integer, bits = _WIDTHS.get(stored, stored).partition("int")
    if not is_integer:
        return range(2) if stored == "boolean" else None
    return range(2 ** int(bits)) if sign else range(-(2 ** (int(bits) - 1)), 2 ** (int(bits) - 1))


def _length_in_struct(api: Api, path: KeyPath, param: Param) -> Iterator[Finding]:
    holder, _, field = (param.len or "").partition(".")
    if field and path[0] == "functions":
        other = api.definitions.functions[str(path[1])].params[holder]
        struct = api.definitions.structs.get(_type(api, other).base)
        if param.dir != "out" or struct is None or field not in struct.fields or other.optional:
            yield Finding(
                (*path, "len"), "this is for an output, and names a required struct's field"
            )


def _states(api: Api, path: KeyPath, param: Param) -> Iterator[Finding]:
    use, base = param.handle, _type(api, param).base
    if base not in api.definitions.handles:
        return
    known = api.definitions.handles[api.aliased(base) or base].states
    entered = [*use.enters, *use.enters.values()] if isinstance(use.enters, dict) else [use.enters]
    for key, states in ("needs", use.needs), ("enters", entered), ("fails", [use.fails]):
        for state in (state for state in states if state and state not in known):
            yield Finding((*path, "handle", key), f"{base} has no state '{state}'", state, known)
    yield from _lifetime(api, (*path, "handle", "destroy"), use.destroy, base, parents=1)


def _lifetime(
    api: Api, path: KeyPath, name: str | None, handle: str, parents: int
) -> Iterator[Finding]:
    if name is None or name not in api.definitions.functions:
        return
    function = api.definitions.functions[name]
    found = destructors.arguments(api, function, handle)
    if found is None or (not parents and found != (destructors.Argument("self"),)):
        types = ", ".join(str(param.type) for param in function.c_params.values())
        wanted = handle + " or its address, and else only its parents and what is 'fixed'" * parents
        yield Finding(path, f"{name} takes ({types}), but must take {wanted}")


def _table(api: Api, path: KeyPath, name: str) -> Iterator[Finding]:
    functions = api.definitions.functions
    if name not in functions:
        yield Finding(path, f"'{name}' names no function", name, functions)
        return
    free = [param for param in functions[name].c_params.values() if not param.fixed]
    gives = [_type(api, param) for param in free] or [api.resolve(functions[name].returns)]
    is_output = len(gives) == 1 and all(param.dir == "out" for param in free)
    if not (
        is_output and (gives[0].base == path[1] or (gives[0].base == "void" and gives[0].stars))
    ):
        wanted = "return the struct or have it as its one output, and all else must be 'fixed'"
        yield Finding(path, f"{name} must {wanted}")


def _free(api: Api, path: KeyPath, name: str) -> Iterator[Finding]:
    types = [_type(api, param) for param in api.definitions.functions[name].c_params.values()]
    kinds = [
        "pointer" if each.stars else "size" if _is_number(api, each) else api.kind_of[each.base]
        for each in types
    ]
    if kinds not in (["handles", "pointer"], ["handles", "pointer", "size"]):
        wanted = "a handle, the pointer, and at most its size"
        yield Finding(path, f"{name} takes ({', '.join(map(str, types))}), but must take {wanted}")
