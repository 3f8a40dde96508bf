"""Plans a struct's class."""

from kernelbind_gen.c_layouts import MOST_ALIGNMENT
from kernelbind_gen.plans.about import about
from kernelbind_gen.plans.conditions import plan_conditions
from kernelbind_gen.plans.fields import Fields
from kernelbind_gen.plans.model import StructPlan
from kernelbind_gen.plans.resolver import NoTypedForm, Resolver
from kernelbind_gen.spec.model import PRIMITIVES, Api
from kernelbind_gen.spec.syntax import CType


def plan_struct(resolver: Resolver, c_name: str) -> StructPlan:
    api = resolver.api
    struct = api.definitions.structs[c_name]
    if struct.raw_only:
        raise NoTypedForm(struct.raw_only)
    if struct.layout and struct.layout.alignment > MOST_ALIGNMENT:
        raise NoTypedForm(f"{c_name} needs more alignment than cffi's memory has")
    fields, keys = Fields(resolver, c_name, struct), list(struct.fields)
    if struct.union:
        # The member that was set last is the one that goes back to C, so that is the widest.
        keys.sort(key=lambda key: _width(api, struct.fields[key].type))
    has_address = any(field.unsafe for field in struct.fields.values())
    unsafe = struct.unsafe or "It holds an address that can't be checked." * has_address
    return StructPlan(
        about(api, c_name, struct, unsafe),
        resolver.names.class_name(c_name),
        "Union" if struct.union else "Vector" if struct.vector else "Struct",
        struct.extends,
        tuple(struct.fields),
        tuple(filter(None, map(fields.role, keys))),
        tuple(plan_conditions(struct.fields, fields.name)),
    )


def _width(api: Api, c_type: CType) -> float:
    """Roughly the bits of a type. A float loses a tie, since a NaN may not survive Python."""
    c_type = api.resolve(c_type)
    if c_type.lengths:
        return api.integer(c_type.lengths[0] or "0") * _width(api, c_type.item)
    if c_type.stars or c_type.base in api.definitions.handles:
        return 64
    if struct := api.definitions.structs.get(c_type.base):
        return sum(_width(api, field.type) for field in struct.fields.values())
    if c_type.base in api.definitions.callbacks:
        return 64
    check = PRIMITIVES.get(api.primitive(c_type), "")
    bits = "".join(filter(str.isdigit, check)) or ("8" if check == "boolean" else "64")
    return int(bits) - 0.5 * check.startswith("float")
