"""Shell scripts that start the project's Python among other libraries than the machine's."""

import os
import shlex
import sys
from pathlib import Path

PYTHON = Path(sys.executable).with_name("python")


def write_script(path: Path, lines: list[str]) -> None:
    """Replaces the file in one step, since another of make's jobs may be starting it."""
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    draft.write_text("".join(f"{line}\n" for line in ["#!/bin/sh", *lines]))
    draft.chmod(0o755)
    draft.replace(path)


def on_loader(
    name: str, loader: Path, folders: list[Path], preload: Path | None = None, python: Path = PYTHON
) -> Path:
    """Returns a Python that runs on a dynamic loader of our choice.

    The script is what `sys.executable` names, so Python's children start the same way, and other
    programs don't.
    """
    script = python.with_name(f"python-on-{name}")
    path = '"${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}"' + shlex.quote(":".join(map(str, folders)))
    rest = [*["--preload", preload] * bool(preload), "--argv0", script, python.resolve()]
    command = f"{shlex.quote(str(loader))} --library-path {path} {shlex.join(map(str, rest))}"
    write_script(script, [f'exec {command} "$@"'])
    return script
