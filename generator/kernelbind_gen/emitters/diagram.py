"""Lays out the diagram of who owns whom in a package: a tree, with one handle on each row."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from kernelbind_gen.emitters.entries import PackageEntry
from kernelbind_gen.spec.model import Api


@dataclass(frozen=True)
class Row:
    name: str
    href: str
    is_owned: bool
    """Whether closing it destroys anything."""
    depth: int
    parent_row: int | None


def plan_ownership(api: Api, package: PackageEntry, packages: list[PackageEntry]) -> list[Row]:
    entries = {
        handle.about.c_name: (
            handle.name if other is package else f"{other.name}.{handle.name}",
            f"../{other.name}/{topic.name}.html#{other.module}.{handle.name}",
            bool(handle.destroy),
        )
        for other in packages
        for topic in other.topics
        for handle in topic.handles
    }
    parents: dict[str, str | None] = {}
    origins = _origins(api)
    waiting = [handle.about.c_name for topic in package.topics for handle in topic.handles]
    for name in waiting:
        candidates = (n for n in origins[name] if n in entries and name not in _line(n, parents))
        parents[name] = parent = next(candidates, None)
        waiting += [parent] if parent and parent not in waiting else []
    rows: list[Row] = []
    children = defaultdict(list)
    for name in sorted(parents, key=entries.__getitem__):
        children[parents[name]].append(name)

    def add_children(parent: str | None, depth: int, row: int | None) -> None:
        for name in children[parent]:
            rows.append(Row(*entries[name], depth, row))
            add_children(name, depth + 1, len(rows) - 1)

    add_children(None, 0, None)
    return rows


def _line(name: str | None, parents: dict[str, str | None]) -> Iterator[str]:
    while name:
        yield name
        name = parents.get(name)


def _origins(api: Api) -> dict[str, list[str]]:
    """For each handle those that it may come from, the likeliest first."""
    handles = api.definitions.handles
    ranked = {name: [(0, origin)] if (origin := api.aliased(name)) else [] for name in handles}
    for c_name, function in api.definitions.functions.items():
        typed = [(api.resolve(param.type).base, param) for param in function.params.values()]
        takes = [base for base, p in typed if base in handles and p.dir == "in" and not p.optional]
        # A getter that leads back up the tree returns one handle. Children are listed.
        gives = [
            (base, p.handle.borrowed)
            for base, p in typed
            if p.dir != "in" and (p.len or not p.handle.borrowed)
        ]
        gives += [(api.resolve(function.returns).base, False)] * (not function.result.borrowed)
        for name, is_borrowed in gives:
            if takes and name in handles:
                rank = 1 if c_name == handles[name].create else 2 + is_borrowed
                ranked[name].append((rank, takes[0]))
    return {
        name: [origin for _, origin in sorted(found, key=lambda pair: pair[0])]
        for name, found in ranked.items()
    }
