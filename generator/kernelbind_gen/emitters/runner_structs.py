"""A struct's plan for the runner: how each field is stored and loaded."""

from kernelbind_gen.emitters.runner_draft import Data, LeftToPython, codec
from kernelbind_gen.plans import field_roles as roles
from kernelbind_gen.plans import types as t
from kernelbind_gen.plans.model import StructPlan

_NO_LIMIT = 2**64 - 1


def write_struct_plan(plan: StructPlan) -> Data:
    """Without a plan, the runner has the class's own Python write and read the struct."""
    if plan.kind == "Union":
        raise LeftToPython("it is a union")
    steps = [_field(role) for role in plan.fields if not isinstance(role, (roles.Tag, roles.Link))]
    numbers = {
        role.c_name: role.name
        for role in plan.fields
        if isinstance(role, roles.Plain) and isinstance(role.type, t.Number)
        if role.type.stored not in ("float", "double")
    }
    for rule in plan.conditions:
        if rule.subject.c_name not in numbers or rule.rule not in ("nonzero", "maximum"):
            raise LeftToPython(f"{rule.subject.name} has a condition that is no plain limit")
        limits = (1, _NO_LIMIT) if rule.rule == "nonzero" else (0, rule.operand)
        steps.append(("limit", numbers[rule.subject.c_name], *limits))
    return tuple(steps)


def _field(role: roles.FieldRole) -> Data:
    named = role.name, role.c_name
    match role:
        case roles.Plain(type=t.HandleValue() as handle):
            kind = "handle", handle.cls, "borrowed", (), handle.is_optional, "", role.takes_none
            return "value", *named, kind
        case roles.Plain() if not isinstance(role.type, t.Text):
            return "value", *named, codec(role.type)
        case roles.Address():
            return "value", *named, "size"
        case roles.Referenced(target=t.Text(), length=None, is_filled=False):
            return "value", *named, ("text", role.is_optional, True)
        case roles.PartlyFilled(length=roles.Count(pointee=None, first=None) as count):
            return "partly filled", *named, codec(role.item), role.room, count.c_name
        case roles.Memory(length=None | roles.Count(pointee=None, first=None, is_open=False)):
            counter = role.length.c_name if isinstance(role.length, roles.Count) else None
            return (
                "memory",
                *named,
                role.bytes.kind,
                role.bytes.is_written,
                role.is_optional,
                counter,
            )
    raise LeftToPython(f"{role.name} points to further structs or arrays, or is a union")
