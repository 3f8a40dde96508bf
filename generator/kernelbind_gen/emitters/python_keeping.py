"""The Python that holds what C goes on using: hold first, call second, and undo on failure."""

from typing import assert_never

from kernelbind_gen.emitters.python_draft import RESULT, Draft, Step
from kernelbind_gen.plans import call, roles


def write_ends(draft: Draft) -> None:
    """The wrapper's own variables must not count among the holders of what it ends."""
    ends = draft.call.own_ends
    if not ends:
        return
    ended = [draft.call.role(end.param) for end in ends]
    names = ["" if role.c_name == draft.call.owner else role.name for role in ended]
    given = (f'({name or "self"}, "{name}")' for name in names)
    variables = ", ".join(draft.variable_of(end.param) for end in ends)
    draft.add(
        Step.HOLD,
        f"del {variables}",
        f"_ending = rt.Ending({', '.join(given)})",
        f"[{variables}] = _ending.resources",
    )
    draft.undo += [f"_ending.undo({at})" for at, end in enumerate(ends) if end.survives_failure]


def write_part(draft: Draft, rule: call.PartOf) -> None:
    part, owner = draft.checked[rule.part or RESULT], draft.checked[rule.owner]
    draft.add(Step.KEEP, f"rt.make_part({part}, {owner})")


def write_keep(draft: Draft, keep: call.Keep) -> None:
    held = draft.variable_of
    anchor = held(draft.call.anchor) if draft.call.anchor else ""
    match keep:
        # C has only a callback's number, which is harmless once the callback is gone.
        case call.CallbackLife(until="closed"):
            draft.add(Step.KEEP, f"{anchor}.keep({held(keep.callback)})")
        case call.CallbackLife():
            cause = anchor * (keep.until == "fired")
            draft.add(Step.KEEP, f"{held(keep.callback)}.keep_until_fired({cause})")
        case call.InSlot():
            arguments = f"{draft.checked[keep.key]}, {held(keep.thing)}"
            draft.add(Step.HOLD, f"{anchor}.offer({arguments})")
            draft.undo.append(f"{anchor}.withdraw()")
            draft.add(Step.KEEP, f"{anchor}.bind({arguments})")
        case call.ByHandle() if keep.holder == draft.call.anchor:
            if keep.things:
                draft.add(Step.HOLD, f"_added = {anchor}.keep({', '.join(map(held, keep.things))})")
                draft.undo.append(f"{anchor}.unkeep(_added)")
        case call.ByHandle():
            things = ", ".join(
                filter(None, [anchor, *map(held, keep.things), *draft.written.values()])
            )
            draft.add(
                Step.HOLD, f"if {held(keep.holder)}:", f"    {held(keep.holder)}.keep({things})"
            )
        case call.UntilComplete(event=None):
            queue = held(keep.queue) if keep.queue else anchor
            things = ", ".join([queue, *map(held, keep.things)])
            draft.add(Step.HOLD, f"_added = {keep.tracker}.hold({things})")
            draft.undo.append(f"{queue}.unkeep(_added)")
        case call.UntilComplete():
            _with_event(draft, keep, held(keep.queue) if keep.queue else anchor)
        case _:
            assert_never(keep)


def _with_event(draft: Draft, keep: call.UntilComplete, queue: str) -> None:
    role = draft.call.role(str(keep.event))
    assert isinstance(role, roles.Single) and isinstance(role.answer, roles.Owned)
    things = "".join(f"{draft.variable_of(thing)}, " for thing in keep.things)
    if keep.other_api:
        things += f"rt.together({things}),"
        draft.add(Step.ISSUED, "_command.supply_event()")
    arguments = [role.answer.cls, queue, f"({things})"]
    arguments += [] if keep.wants_event else ["wants_event=False"]
    if keep.blocking:
        arguments.append(f"blocking={draft.checked[keep.blocking]}")
        arguments += ["is_serial=True"] if draft.call.is_serial else []
        draft.arguments[keep.blocking] = "_command.blocks"
        draft.add(Step.WAIT, f'_command.finish("{draft.call.c_name}")')
    draft.arguments[role.c_name] = "_command.event_pointer"
    draft.add(Step.HOLD, f"_command = {keep.tracker}.begin({', '.join(arguments)})")
    draft.undo.append("_command.withdraw()")
    issued = "_command.issue()"
    draft.add(
        Step.ISSUED, f"{role.name}: {role.answer.cls} = {issued}" if keep.wants_event else issued
    )
