"""Makes a bump survive SIGKILL: all that it changes is written down before any of it is done."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from kernelbind_gen import output
from kernelbind_gen.problems import input_error
from kernelbind_gen.spec.loading import JOURNAL


def apply(changed: Mapping[Path, bytes | None], folder: Path) -> None:
    """``folder`` is the API's, which is not read while its journal is there."""
    journal = folder / JOURNAL
    entries = {
        _name(path, folder): None if data is None else data.decode(errors="surrogateescape")
        for path, data in changed.items()
    }
    # It is the first to be written and the last to be taken back.
    output.apply({journal: json.dumps(entries).encode(), **changed})
    journal.unlink()


def _name(path: Path, folder: Path) -> str:
    """On Windows no relative path leads to another drive."""
    path, folder = path.absolute(), folder.absolute()
    return os.path.relpath(path, folder) if path.drive == folder.drive else str(path)


def complete(folders: list[Path], out: Path | None = None) -> None:
    """Finishes what was cut short."""
    for folder in folders:
        if not (journal := folder / JOURNAL).exists():
            continue
        entries = json.loads(journal.read_bytes())
        changed = {
            Path(os.path.normpath(folder.absolute() / name)): None
            if text is None
            else text.encode(errors="surrogateescape")
            for name, text in entries.items()
        }
        homes = [Path(os.path.abspath(home)) for home in (folder, out) if home]
        for path in changed:
            if not any(map(path.is_relative_to, homes)):
                raise input_error(
                    journal, f"it was writing {path}; run that command again, with its --out"
                )
        output.apply(changed)
        journal.unlink()
