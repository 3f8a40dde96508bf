"""Compares what a Python program sees of the typed layer."""

from collections.abc import Iterator
from dataclasses import dataclass

from kernelbind_gen.changes.model import Change
from kernelbind_gen.emitters.entries import Input, PackageEntry
from kernelbind_gen.spec.model import Api


@dataclass(frozen=True)
class _Entry:
    symbol: str
    c_name: str
    inputs: tuple[Input, ...] = ()
    returns: str = ""


def _surface(api: Api, packages: list[PackageEntry]) -> dict[str, _Entry]:
    owners = {key: name for name in api.definitions.enums for key in api.members_of(name)}
    found = {}
    for package, topic in ((plan.name, t) for plan in packages for t in plan.topics):
        calls = [(package, call) for call in topic.functions]
        for handle in topic.handles:
            cls, c_name = f"{package}.{handle.name}", handle.about.c_name
            found[cls] = _Entry(c_name, c_name)
            calls += [(cls, call) for call in (handle.constructor, *handle.members) if call]
        for scope, call in calls:
            c_name = call.about.c_name
            symbol = owners.get(c_name) or c_name or str(call.owner)
            found[f"{scope}.{call.name}"] = _Entry(symbol, c_name, call.inputs, call.returns)
        for struct in topic.structs:
            c_name = struct.about.c_name
            found[f"{package}.{struct.name}"] = _Entry(c_name, c_name, struct.inputs)
        for enum in topic.enums:
            cls, c_name = f"{package}.{enum.name}", enum.about.c_name
            found[cls] = _Entry(c_name, c_name)
            found |= {f"{cls}.{m.name}": _Entry(c_name, m.c_name) for m in enum.members}
    return found


def compare(
    old: Api, old_plans: list[PackageEntry], new: Api, new_plans: list[PackageEntry]
) -> Iterator[Change]:
    """What C has lost altogether is reported there, and not again here."""
    before, after = _surface(old, old_plans), _surface(new, new_plans)
    in_c = {*new.kind_of, *new.definitions.functions, *new.values}
    successors = {entry.c_name: name for name, entry in after.items() if name not in before}
    for name, entry in before.items():
        if name in after:
            faults = _differences(entry, after[name])
            yield from (Change(entry.symbol, f"{name}: {fault}", "python") for fault in faults)
        elif entry.c_name in in_c and _is_outermost(name, before, after):
            successor = successors.get(entry.c_name)
            fate = f"is renamed to {successor}" if successor else "no longer has a typed form"
            yield Change(entry.symbol, f"{name} {fate}", "python")


def _is_outermost(name: str, before: dict[str, _Entry], after: dict[str, _Entry]) -> bool:
    """A renamed class is one change, and not one for each of its members."""
    parent = name.rpartition(".")[0]
    return parent not in before or parent in after


def _differences(old: _Entry, new: _Entry) -> Iterator[str]:
    before, after = ({item.name: item for item in entry.inputs} for entry in (old, new))
    for name, item in before.items():
        if name not in after:
            yield f"the parameter {name} is gone"
        elif not set(item.annotation.split(" | ")) <= set(after[name].annotation.split(" | ")):
            yield f"{name} was {item.annotation}, and is now {after[name].annotation}"
        elif item.default not in (None, after[name].default):
            yield f"the default of {name} was {item.default}, and is now {after[name].default}"
    for name, item in after.items():
        if name not in before and item.default is None:
            yield f"the new parameter {name} is required"
    first, second = ([item.name for item in e.inputs if not item.keyword] for e in (old, new))
    if set(first) <= after.keys() and second[: len(first)] != first:
        yield f"the order was ({', '.join(first)}), and is now ({', '.join(second)})"
    if old.returns != new.returns:
        yield f"it returned {old.returns}, and now returns {new.returns}"
