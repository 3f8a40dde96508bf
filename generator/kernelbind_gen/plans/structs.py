"""Plans a struct's class: its keywords, and how it is written to C and read back."""

from kernelbind_gen.plans.about import about
from kernelbind_gen.plans.model import Input, StructPlan
from kernelbind_gen.plans.values import NoTypedForm, Values


def plan_struct(values: Values, c_name: str) -> StructPlan:
    struct = values.api.definitions.structs[c_name]
    if struct.union:
        raise NoTypedForm(f"{c_name} is a union")
    inputs, attributes, init, write, read = [], [], [], [], []
    for key, field in struct.fields.items():
        if field.hidden:
            continue
        c_type, name = values.type_of(field), values.names.variable(key, field)
        if c_type.stars:
            raise NoTypedForm(f"the pointer {c_name}.{key} has no size rule")
        value = values.of(c_type, optional=True)
        zero = values.literal(field.default, c_type) if field.default else value.zero
        given = value.coerce(name, f'"{name}"')
        if c_type.is_plain and values.kind(c_type) != "structs":
            inputs.append(Input(name, value.accepts, field.summary, zero, keyword=True))
            init.append(f"self.{name} = {given}")
        else:
            inputs.append(Input(name, f"{value.accepts} | None", field.summary, "None", True))
            init.append(f"self.{name} = {zero} if {name} is None else {given}")
        attributes.append(Input(name, value.gives, field.summary))
        label = f'f"{{name}}.{name}"'
        write.append(f"c.{key} = {value.check(f'self.{name}', label)}")
        read.append(f"self.{name} = {value.decode(f'c.{key}')}")
    return StructPlan(
        about(values.api, c_name, struct),
        values.names.class_name(c_name),
        tuple(inputs),
        tuple(attributes),
        tuple(init),
        tuple(write),
        tuple(read),
    )
