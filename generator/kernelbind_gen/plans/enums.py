"""Plans the enum classes, and the exception class of each status."""

from collections.abc import Iterator

from kernelbind_gen.plans.about import about
from kernelbind_gen.plans.model import EnumPlan, ErrorPlan, MemberPlan
from kernelbind_gen.plans.naming import Names


def plan_enum(names: Names, c_name: str) -> EnumPlan:
    api = names.api
    enum = api.definitions.enums[c_name]
    members = tuple(
        MemberPlan(key, names.member(c_name, key), api.integer(key), member.summary)
        for key, member in enum.members.items()
    )
    return EnumPlan(about(api, c_name, enum), names.class_name(c_name), enum.flags, members)


def plan_errors(names: Names) -> Iterator[ErrorPlan]:
    api = names.api
    status = api.manifest.status
    if status is None:
        return
    yield ErrorPlan(
        "NotSupportedError",
        "The driver or the device says that it can't do this.",
        "unsupported",
        True,
    )
    yield ErrorPlan(
        "UnknownStatusError", "The status is none that the spec knows.", "unknown", False
    )
    classes = (key for key, kind in api.kind_of.items() if kind in ("handles", "enums", "structs"))
    taken = {"Error", "NotSupportedError", "UnknownStatusError", *map(names.class_name, classes)}
    seen = {api.integer(status.success)}
    for key in api.definitions.enums[status.enum].members:
        value = api.integer(key)
        if value not in seen:
            seen.add(value)
            words = [word for word in names.member(status.enum, key).lower().split("_") if word]
            words = words or ["status"]
            words = words[1:] if words[0] == "error" and len(words) > 1 else words
            name = names.camel(words).removesuffix("Error") + "Error"
            while name in taken:
                name = f"Other{name}"
            taken.add(name)
            summary = f"The call failed with {key} ({value})."
            yield ErrorPlan(name, summary, value, key in status.unsupported)
