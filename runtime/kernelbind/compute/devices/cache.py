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
from kernelbind.kernels import KernelArgument, ValueType, compilers
from kernelbind.kernels.includes import Included, included

MOST_BYTES = 256 << 20
# It changes with what an entry holds, and with how declarations are learnt.
_FORMAT = 3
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
            return backend.restore(built, marked, options), built.log
    program = backend.build(marked, options)
    # An included file may have changed during the build.
    if path and path == _path(backend, source, options, included(source, options)):
        with contextlib.suppress(Error, OSError):
            _write(path, backend.export(program))
    return program, backend.log(program)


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
    return Built(binary, log, {name: tuple(map(_argument, each)) for name, each in kernels.items()})


def _argument(items: list[Any]) -> KernelArgument:
    argument = KernelArgument(*items)
    if not (stored := argument.value_type):
        return argument
    value_type = ValueType(*stored)
    layout = None if value_type.layout is None else bytes.fromhex(str(value_type.layout))
    return argument._replace(value_type=value_type._replace(layout=layout))


def _write(path: Path, built: Built) -> None:
    # A warm start is spared the 2 ms.
    import tempfile

    payload = json.dumps([built.log, built.kernels], default=bytes.hex).encode()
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
