"""Plans an enum's class."""

from kernelbind_gen.plans.about import about
from kernelbind_gen.plans.model import EnumPlan, MemberPlan
from kernelbind_gen.plans.naming import Names


def plan_enum(names: Names, c_name: str) -> EnumPlan:
    api = names.api
    enum = api.definitions.enums[c_name]
    members = tuple(
        MemberPlan(key, names.member(c_name, key), api.integer(key), member.meaning)
        for key, member in enum.members.items()
    )
    return EnumPlan(about(api, c_name, enum), names.class_name(c_name), enum.flags, members)
