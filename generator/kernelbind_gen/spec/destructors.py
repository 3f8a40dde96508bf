"""Tells what a handle's destructor is called with."""

from typing import Literal, NamedTuple

from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Function


class Argument(NamedTuple):
    kind: Literal["self", "address", "parent", "fixed"]
    c_type: str = ""
    value: int = 0


def arguments(api: Api, function: Function, handle: str) -> tuple[Argument, ...] | None:
    """Returns ``None`` if a parameter is none of these, or the handle is not there once."""
    own, found = (handle, api.aliased(handle)), []
    for param in function.c_params.values():
        c_type = api.resolve(param.as_type or param.type)
        if param.fixed:
            value = 0 if param.fixed == "NULL" else api.integer(param.fixed)
            found.append(Argument("fixed", str(param.type), value))
        elif c_type.base in own and c_type.depth < 2:
            found.append(Argument("address" if c_type.stars else "self"))
        elif c_type.is_plain and c_type.base in api.definitions.handles:
            found.append(Argument("parent", api.pointer_to(c_type.base)))
        else:
            return None
    return tuple(found) if sum(each.kind in ("self", "address") for each in found) == 1 else None
