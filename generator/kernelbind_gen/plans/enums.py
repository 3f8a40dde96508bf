"""Plans an enum's class."""

from kernelbind_gen.plans.about import About, about
from kernelbind_gen.plans.model import EnumPlan, MemberPlan
from kernelbind_gen.plans.naming import Names
from kernelbind_gen.spec.schema import Enum, Member


def plan_enum(names: Names, c_name: str) -> EnumPlan:
    api = names.api
    enum = api.definitions.enums[c_name]
    members = tuple(
        MemberPlan(_about(enum, key, member), names.member(c_name, key), api.integer(key))
        for key, member in enum.members.items()
    )
    return EnumPlan(about(api, c_name, enum), names.class_name(c_name), enum.flags, members)


def _about(enum: Enum, c_name: str, member: Member) -> About:
    since = member.since if member.since != enum.since else None
    extension = member.extension if member.extension != enum.extension else None
    return About(c_name, member.meaning, "", since, extension, member.deprecated)
