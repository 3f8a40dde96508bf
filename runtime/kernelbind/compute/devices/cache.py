"""Keeps programs that were built from source, with their declarations, between processes.

An entry is one file, named by all that its build depended on. It is written under another name and
then renamed, and starts with a checksum. So no process sees half of one, or trusts a damaged one.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import json
import os
from pathlib import Path
from typing import Any

from kernelbind.compute.devices.backend import Backend, Built
from kernelbind.errors import Error
from kernelbind.kernels import compilers, stored
from kernelbind.kernels.arguments import Meaning
from kernelbind.kernels.includes import Included, included
from kernelbind.kernels.type_tables import Kernels, table_of

MOST_BYTES = 256 << 20
# It changes with what an entry holds, and with how declarations are learnt.
_FORMAT = 4
_CHECKSUM_BYTES = 32
# A driver reads some of its settings only when it starts.
_FIRST_SETTINGS = compilers.settings()


def folder() -> Path | None:
    chosen = os.environ.get("KERNELBIND_CACHE")
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return None if chosen == "0" else Path(chosen or Path(home, "kernelbind"))


def build(backend: Backend, source: str, options: str) -> tuple[Any, str]:
    """Returns the program and its log. A cache that can't be used only costs the build."""
    found = included(source, options)
    path, marked = _path(backend, source, options, found), source + _mark(found)
    if path and (built := _read(path)):
        with contextlib.suppress(Error):
            program = backend.restore(built, marked, options)
            _follow_types(path, built.kernels)
            return program, built.log
    program = backend.build(marked, options)
    # An included file may have changed during the build.
    if path and path == _path(backend, source, options, included(source, options)):
        with contextlib.suppress(Error, OSError):
            _write(path, built := backend.export(program))
            _follow_types(path, built.kernels)
    return program, backend.log(program)


def _follow_types(path: Path, kernels: Kernels) -> None:
    """The entry gets the program's structs once they have been measured."""

    if (table := table_of(kernels)) and table.found is None:
        table.on_measured = functools.partial(_add_types, path)


def _add_types(path: Path, found: dict[str, Meaning]) -> None:
    if (built := _read(path)) and (table := table_of(built.kernels)):
        table.found = found
        with contextlib.suppress(OSError):
            _write(path, built)


def _mark(found: Included) -> str:
    """A driver's own cache goes by the text. Intel's reads headers only if that has "#include"."""
    if found.is_predictable and not found.names:
        return ""
    return f"\n\n// #include {_digest(found.files)}\n"


def _path(backend: Backend, source: str, options: str, found: Included) -> Path | None:
    if (home := folder()) is None or not found.is_complete:
        return None
    compiler = backend.api, backend.identity, _compiler_files(backend.identity)
    settings = _FIRST_SETTINGS, compilers.settings()
    key = _digest([_FORMAT, compiler, settings, source, options, found.folders, found.files])
    return home / f"{key}.program"


@functools.cache
def _compiler_files(driver: str) -> str:
    """It is asked once for each driver, since a process goes on with the files that it loaded."""
    return _digest(compilers.installed_files())


def _digest(value: object) -> str:
    text = json.dumps(value, default=lambda data: hashlib.sha256(data).hexdigest())
    return hashlib.sha256(text.encode()).hexdigest()


def _read(path: Path) -> Built | None:
    try:
        data = path.read_bytes()
    except OSError:
        return None
    checksum, payload = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if hashlib.sha256(path.name.encode() + payload).digest() != checksum:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    head, _, binary = payload.partition(b"\n")
    log, kernels = json.loads(head)
    return Built(binary, log, stored.decode(kernels))


def _write(path: Path, built: Built) -> None:
    # A warm start is spared the 2 ms.
    import tempfile

    payload = json.dumps([built.log, stored.encode(built.kernels)]).encode()
    payload += b"\n" + built.binary
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".program", delete=False) as draft:
        draft.write(hashlib.sha256(path.name.encode() + payload).digest() + payload)
    os.replace(draft.name, path)
    _trim(path.parent)


def _trim(home: Path) -> None:
    """Deletes the entries that were used longest ago. Another process may be at it too."""
    entries = []
    for path in home.glob("*.program"):
        with contextlib.suppress(OSError):
            entries.append((path.stat(), path))
    total = 0
    for facts, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
        total += facts.st_size
        if total > MOST_BYTES:
            path.unlink(missing_ok=True)
