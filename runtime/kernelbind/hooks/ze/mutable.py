"""Knows which lists are mutable, and their commands. The driver takes both on trust."""

from __future__ import annotations

from collections.abc import Iterable

from kernelbind import runtime as rt
from kernelbind import ze

# A package from an older spec lacks the second.
_MAKE_MUTABLE = "MutableCommandListExpDesc", "MutableCommandListExtDesc"
IDS = rt.Fact[set[int]]()
"""The commands of a mutable list. No other list has this fact."""


def note_created(commands: ze.CommandList, desc: rt.Span) -> None:
    if any(rt.chained(desc, getattr(ze, name)) for name in _MAKE_MUTABLE if hasattr(ze, name)):
        IDS.set(commands, set())


def require_mutable(commands: ze.CommandList) -> None:
    resource = rt.resource(commands)
    is_foreign = resource.destroy is None
    if not (commands.is_mutable_exp() if is_foreign else IDS.get(resource) is not None):
        raise ValueError(
            "This CommandList is not mutable: create it with "
            "CommandListDesc(next=[MutableCommandListExpDesc()]), or with MutableCommandListExtDesc"
        )


def note_id(commands: ze.CommandList, command_id: int) -> None:
    if (known := IDS.get(commands)) is not None:
        known.add(command_id)


def require_ids(commands: ze.CommandList, ids: int | Iterable[int]) -> None:
    require_mutable(commands)
    known = IDS.get(commands)
    for command_id in [ids] if isinstance(ids, int) else ids:
        if known is not None and command_id not in known:
            raise ValueError(f"command_id is {command_id}, but this list's are {sorted(known)}")


def require_changes(commands: ze.CommandList, desc: rt.Span) -> None:
    changes = rt.chain_of(desc)
    require_ids(commands, [change.command_id for change in changes])
