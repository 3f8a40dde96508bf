"""The order in which C must see an API's types."""

import graphlib

from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Callback, Definition, Enum, Handle, Struct, Typedef
from kernelbind_gen.spec.syntax import CType


def mentioned_types(definition: Definition) -> list[CType]:
    if isinstance(definition, Struct):
        return [field.type for field in definition.fields.values()]
    if isinstance(definition, Callback):
        return [definition.returns, *(param.type for param in definition.params.values())]
    if isinstance(definition, (Typedef, Handle, Enum)) and definition.type:
        return [definition.type]
    return []


def type_order(api: Api) -> list[str]:
    """Raises ``graphlib.CycleError``. Structs are announced first, so a pointer needs no order."""
    needs = {
        name: [
            c_type.base
            for c_type in mentioned_types(definition)
            if c_type.base in api.kind_of
            and not getattr(definition, "layout", None)
            and not (c_type.stars and c_type.base in api.definitions.structs)
        ]
        for _, name, definition in api.types()
    }
    return list(graphlib.TopologicalSorter(needs).static_order())
