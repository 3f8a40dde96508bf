"""Says in words what a definition is, and who owns what after a call."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from kernelbind_gen.emitters.entries import Input, Note, Text
from kernelbind_gen.emitters.raises import listed, raised_by
from kernelbind_gen.plans import call, roles
from kernelbind_gen.plans.about import About
from kernelbind_gen.plans.model import CallPlan

_CALLBACK_LIVES = {
    "fired": "it has been called",
    "destroyed": "the object is destroyed",
    "closed": "its handle is gone",
}


def describe(about: About) -> Text:
    return Text(about.c_name, about.summary, tuple(_origin(about)), about.unsafe, about.url)


def _origin(about: About) -> Iterator[Note]:
    if about.since:
        yield Note("Added in version", about.since)
    elif about.as_of:
        yield Note(f"As of version {about.as_of}")
    if extension := about.extension or about.listed_in:
        yield Note("Part of", extension)
    if about.deprecated:
        yield Note(f"Deprecated after {about.deprecated}")


def describe_call(plan: CallPlan, inputs: Sequence[Input], module: str) -> Text:
    """``module`` is the one that has the API's exceptions."""
    action = plan.action.calls[0][1] if isinstance(plan.action, call.ByVersion) else plan.action
    return replace(
        describe(plan.about),
        requires=plan.failures.requires,
        raises=raised_by(plan, action, inputs, module),
        ownership=" ".join(_ownership(action)),
    )


def returned_status(statuses: call.Statuses) -> str:
    members = (code.member for code in (statuses.success, *statuses.returned, *statuses.empty))
    return f"The status: {' or '.join(dict.fromkeys(filter(None, members)))}."


def notes(action: call.Action) -> dict[str, str]:
    """What is added to the summaries of parameters, by their Python names."""
    if not isinstance(action, call.Call):
        return {}
    keeps = (keep for keep in action.keeps if isinstance(keep, call.UntilComplete))
    held = (action.role(thing) for keep in keeps for thing in keep.things)
    note = "It is kept alive until the command completes."
    return {role.name: note for role in held if _takes_buffer(role)}


def _takes_buffer(role: roles.Role) -> bool:
    """Whether it lends the caller's own memory, which the caller might think free to drop."""
    match role:
        case roles.Memory():
            return role.bytes.kind != "device"
        case roles.Converted():
            return "Buffer" in role.annotation.split()
        case roles.View():
            return not role.type.is_text
        case (
            roles.Fixed()
            | roles.Scalar()
            | roles.Computed()
            | roles.Rest()
            | roles.Freed()
            | roles.Address()
            | roles.Handle()
            | roles.String()
            | roles.Struct()
            | roles.Chain()
            | roles.Items()
            | roles.Properties()
            | roles.Callback()
            | roles.ItemCount()
            | roles.ByteCount()
            | roles.Output()
            | roles.Manual()
        ):
            return False
    assert_never(role)


def _ownership(action: call.Action) -> Iterator[str]:
    if isinstance(action, call.Call):
        yield from _of_results(action)
        yield from _of_arguments(action)
    elif isinstance(action, call.Ending):
        yield "It ends this object."
    elif isinstance(action, call.Replaced):
        names = {action.owner: "this object"} | {p.c_name: p.name for p, _ in action.inputs}
        yield from (f"It ends {names[key]}." for key in action.ends)


def _of_results(plan: call.Call) -> Iterator[str]:
    owned = [a for a in plan.answers if isinstance(a, (roles.Owned, roles.Constructed))]
    result = plan.result
    if isinstance(result, call.Allocated) and result.free is None:
        yield f"The memory is part of {_name(plan, str(plan.anchor))}, which it keeps alive."
    elif isinstance(result, call.Allocated) or (
        isinstance(result, call.Hooked) and result.gives_memory
    ):
        yield "The memory is given up once it is closed or collected, and nothing uses it."
    elif owned:
        is_event = any(isinstance(keep, call.UntilComplete) and keep.event for keep in plan.keeps)
        kept = {parent.c_name: parent for parent in owned[0].parents if not is_event}
        names = [name for key in plan.order if key in kept for name in _kept(plan, kept[key])]
        yield (
            "The caller owns the result"
            + f", which keeps {listed(names)} alive" * bool(names)
            + "."
        )
    elif any(isinstance(answer, roles.Borrowed) for answer in plan.answers):
        yield "The result refers to an object that exists already."


def _kept(plan: call.Call, parent: roles.Parent) -> list[str]:
    role, name = plan.role(parent.c_name), _name(plan, parent.c_name)
    if isinstance(role, roles.Properties):
        return role.handles
    return {"itself": [name], "parents": [], "handles": [f"the handles in {name}"]}[parent.part]


def _of_arguments(plan: call.Call) -> Iterator[str]:
    by_parameter = {key: f"It ends {_name(plan, key)}." for key in plan.ends}
    by_parameter |= {
        r.c_name: f"It frees {r.name}." for r in plan.roles if isinstance(r, roles.Freed)
    }
    for keep in plan.keeps:
        match keep:
            case call.UntilComplete():
                yield "What the command uses is kept alive for as long as it may run."
            case call.ByHandle():
                yield f"The other arguments are kept alive by {_name(plan, keep.holder)}."
            case call.InSlot():
                name = _name(plan, keep.thing)
                by_parameter[keep.thing] = f"It keeps {name} alive until that is replaced."
            case call.CallbackLife():
                name, end = _name(plan, keep.callback), _CALLBACK_LIVES[keep.until]
                by_parameter[keep.callback] = f"It keeps {name} alive until {end}."
            case _:
                assert_never(keep)
    yield from (by_parameter[key] for key in plan.order if key in by_parameter)


def _name(plan: call.Call, key: str) -> str:
    return "this object" if key == plan.owner else plan.role(key).name
