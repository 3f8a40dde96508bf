"""Plans a struct's class."""

from kernelbind_gen.c_layouts import MOST_ALIGNMENT
from kernelbind_gen.plans.about import about
from kernelbind_gen.plans.conditions import plan_conditions
from kernelbind_gen.plans.field_roles import Alternative
from kernelbind_gen.plans.fields import Fields
from kernelbind_gen.plans.model import StructPlan
from kernelbind_gen.plans.resolver import NoTypedForm, Resolver


def plan_struct(resolver: Resolver, c_name: str) -> StructPlan:
    api = resolver.api
    struct = api.definitions.structs[c_name]
    if struct.raw_only:
        raise NoTypedForm(struct.raw_only)
    if struct.layout and struct.layout.alignment > MOST_ALIGNMENT:
        raise NoTypedForm(f"{c_name} needs more alignment than cffi's memory has")
    fields = Fields(resolver, c_name, struct)
    roles = tuple(filter(None, map(fields.role, struct.fields)))
    is_union = struct.union or any(isinstance(role, Alternative) for role in roles)
    has_address = any(field.unsafe for field in struct.fields.values())
    unsafe = struct.unsafe or "It holds an address that can't be checked." * has_address
    return StructPlan(
        about(api, c_name, struct, unsafe),
        resolver.names.class_name(c_name),
        "Union" if is_union else "Vector" if struct.vector else "Struct",
        struct.extends,
        tuple(struct.fields),
        roles,
        tuple(plan_conditions(struct.fields, fields.name)),
    )
