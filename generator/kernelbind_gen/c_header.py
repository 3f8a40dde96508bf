"""Writes the model as C declarations: what cffi reads, and what a test driver includes."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.ordering import type_order
from kernelbind_gen.spec.schema import Callback, Enum, Function, Struct
from kernelbind_gen.spec.syntax import CType

# An enum with such a value is stored as this type. No value makes cffi choose one below int.
_STORED_AS = {"int": -1, "unsigned int": 1, "long": -(2**40), "unsigned long": 2**40}


def spelled(api: Api, c_type: CType, name: str = "") -> str:
    """Declares ``name`` in the words of the vendor's header, which lacks some of our names."""
    lengths = tuple(length and str(api.integer(length)) for length in c_type.lengths)
    inner = (
        replace(c_type, base="", const=False, volatile=False, lengths=lengths).declare(name).strip()
    )
    callback, array = (
        api.definitions.callbacks.get(c_type.base),
        api.definitions.typedefs.get(c_type.base),
    )
    if callback and callback.undeclared:
        return signature(api, callback, f"(*{' const ' * c_type.const}{inner})")
    if array and array.undeclared:
        return spelled(api, array.type, f"({inner})")
    enum = api.definitions.enums.get(c_type.base)
    if enum and enum.undeclared:
        c_type = replace(c_type, base=enum.type.base if enum.type else "int")
    return replace(c_type, lengths=lengths).declare(name)


def signature(api: Api, call: Function | Callback, name: str, named: bool = True) -> str:
    params = [spelled(api, param.type, key * named) for key, param in call.c_params.items()]
    listed = ", ".join([*params, *["..."] * call.variadic]) or "void"
    return spelled(api, call.returns, f"{name}({listed})")


def pointer_type(call: Function | Callback) -> str:
    """Returns the function's pointer type, by the names that :func:`declarations` defines."""
    params = ", ".join([*(str(p.type) for p in call.c_params.values()), *["..."] * call.variadic])
    return f"{call.returns} (*)({params or 'void'})"


def declarations(api: Api) -> str:
    definitions = api.definitions
    lines = [f"typedef {tag(api, name)} {name};" for name in definitions.structs]
    for name in type_order(api):
        if name in definitions.structs:
            struct = definitions.structs[name]
            # c_layouts completes one that has a layout of its own.
            lines += [] if struct.layout else [_struct(api, name, struct)]
        elif name in definitions.enums:
            lines.append(_enum(api, name, definitions.enums[name]))
        elif name in definitions.callbacks:
            callback = definitions.callbacks[name]
            lines.append(
                f"typedef {signature(api, callback, name if callback.function else f'(*{name})')};"
            )
        else:
            alias = definitions.typedefs.get(name) or definitions.handles[name]
            lines.append(f"typedef {spelled(api, alias.type, name)};")
    exported = {f.symbol or name: f for name, f in definitions.functions.items() if not f.inline}
    exported |= {
        name: f for name, f in definitions.functions.items() if name in exported and not f.symbol
    }
    lines += [f"{signature(api, call, name)};" for name, call in exported.items()]
    return "\n".join(lines) + "\n"


def tag(api: Api, name: str) -> str:
    """A struct's tag, as in ``struct stat``. One without a tag gets one that no other type has."""
    struct = api.definitions.structs[name]
    if struct.tag:
        return struct.tag
    own = f"_{name}"
    while own in api.tags:
        own += "_"
    return f"{'union' if struct.union else 'struct'} {own}"


def _struct(api: Api, name: str, struct: Struct) -> str:
    def members() -> Iterator[str]:
        for union, fields in itertools.groupby(struct.fields.items(), lambda item: item[1].union):
            texts = [f"{spelled(api, field.type, key)};" for key, field in fields]
            yield f"union {{ {' '.join(texts)} }};" if union and texts[1:] else " ".join(texts)

    return f"{tag(api, name)} {{ {' '.join(members())} }};"


def _enum(api: Api, name: str, enum: Enum) -> str:
    if enum.tag and (value := _STORED_AS.get(str(enum.type))):
        return f"typedef {enum.tag} {{ _kernelbind_{name} = {value} }} {name};"
    if enum.type or not enum.members:
        return f"typedef {enum.type or 'int'} {name};"
    members = ", ".join(f"{member} = {api.values[member]}" for member in enum.members)
    return f"typedef {enum.tag or 'enum'} {{ {members} }} {name};"
