"""Plans an enum's class."""

from kernelbind_gen.plans.about import about
from kernelbind_gen.plans.model import EnumPlan, MemberPlan
from kernelbind_gen.plans.naming import Names
from kernelbind_gen.spec.schema import Enum, Member


def plan_enum(names: Names, c_name: str) -> EnumPlan:
    api = names.api
    enum = api.definitions.enums[c_name]
    members = tuple(
        MemberPlan(key, names.member(c_name, key), api.integer(key), _summary(enum, member))
        for key, member in enum.members.items()
    )
    return EnumPlan(about(api, c_name, enum), names.class_name(c_name), enum.flags, members)


def _summary(enum: Enum, member: Member) -> str:
    is_added = member.extension not in (None, enum.extension)
    return f"{member.meaning} {f'Part of {member.extension}.' * is_added}".strip()
