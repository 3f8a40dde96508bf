"""Writes the overlay files that a tool starts and the user owns. One's own files lie over them."""

import itertools
from collections.abc import Collection
from pathlib import Path

from kernelbind_gen.changes.model import Waiting
from kernelbind_gen.importers.imported import Entry, Imported, as_yaml
from kernelbind_gen.spec.layers import Layer

_HOW = """\
# A function that is 'unconfirmed' has no typed form. Once its entry is right, delete that line.
# An entry in a file whose name doesn't start with 'draft' lies over this one, and confirms it too.
"""


def _new_file(folder: Path, stem: str, text: str) -> dict[Path, bytes | None]:
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    paths = (folder / f"overlay/{name}.yaml" for name in names)
    return {next(path for path in paths if not path.exists()): text.encode()}


def first(imported: Imported, folder: Path) -> dict[Path, bytes | None]:
    draft = {kind: entries for kind, entries in imported.draft.items() if entries}
    heading = f"# What the import inferred from names. Check it, and change what you like.\n{_HOW}"
    return _new_file(folder, "draft", heading + as_yaml(draft)) if draft else {}


def earlier_guesses(facts: Layer, folder: Path) -> dict[Path, bytes | None]:
    """The header importer of format 1 put these among the facts, which a bump replaces."""
    handles = {
        name: {key: entry[key] for key in ("create", "destroy", "retain") if key in entry}
        for name, entry in facts["handles"].items()
    }
    functions = {
        name: {
            "result": entry.get("result"),
            "params": {
                k: {"dir": p["dir"]} for k, p in entry.get("params", {}).items() if "dir" in p
            },
        }
        for name, entry in facts["functions"].items()
    }
    draft = {
        kind: kept
        for kind, entries in {"handles": handles, "functions": functions}.items()
        if (kept := {name: entry for name, entry in entries.items() if any(entry.values())})
    }
    heading = "# What an earlier import inferred from names.\n"
    return _new_file(folder, "draft", heading + as_yaml(draft)) if draft else {}


def for_release(
    imported: Imported, waiting: list[Waiting], known: Collection[str], folder: Path
) -> dict[Path, bytes | None]:
    """``known`` has the types from before the bump."""
    version = imported.manifest["version"]
    handles: Entry = {n: e for n, e in imported.draft.get("handles", {}).items() if n not in known}
    text = as_yaml({"handles": handles}) * bool(handles)
    text += "".join(f"{line}\n" for line in ["functions:", *(w.snippet for w in waiting)]) * bool(
        waiting
    )
    return (
        _new_file(folder, f"draft-{version}", f"# New in {version}.\n{_HOW}{text}") if text else {}
    )
