"""A header doesn't say which release added a name, so each bump records that."""

from collections.abc import Collection, Iterator

from kernelbind_gen.importers.imported import Entry, Imported
from kernelbind_gen.spec.layers import Layer
from kernelbind_gen.spec.syntax import version_key


def record(imported: Imported, facts: Layer, defined: Collection[str], previous: str) -> None:
    """Gives each name the ``since`` that it has in ``facts``, and a new name this release's.

    ``defined`` has the names that the overlay defined before any header did.
    """
    version = imported.manifest["version"]
    is_newer = _padded(version) > _padded(previous)
    earlier = {name: entry.get("since") for name, entry, _ in _entries(facts)}
    for sections in imported.topics.values():
        for name, entry, enum in _entries(sections):
            # The members of a new enum go by the version of that enum.
            is_new = name not in earlier and name not in defined and (not enum or enum in earlier)
            since = version if is_new and is_newer else earlier.get(name)
            if since and _padded(since) <= _padded(version):
                rest = dict(entry)
                entry.clear()
                entry.update({"since": since}, **rest)


def _padded(version: str) -> tuple[int, ...]:
    return (*version_key(version), 0)[:3]


def _entries(sections: Layer) -> Iterator[tuple[str, Entry, str | None]]:
    """Yields each name with its entry, and a member also with the name of its enum."""
    for entries in sections.values():
        for name, entry in entries.items():
            yield name, entry, None
            yield from ((key, member, name) for key, member in entry.get("members", {}).items())
