"""Follows a guide word for word."""

import os
import re
import subprocess
import sys
from pathlib import Path

from support import machine

_BLOCK = re.compile(r"^```(?:sh|\{code-block\} \w+\n:caption: (\S+)\n)\n(.*?)^```", re.M | re.S)


def environment(**given):
    return os.environ | {name: str(value) for name, value in given.items()}


def follow(page, folder, headers="/usr/include", **given):
    """Runs its shell blocks in order, and returns their output. A captioned block is a file."""
    text = (machine.ROOT / "docs" / page).read_text().replace("/usr/include", str(headers))
    path = [Path(sys.executable).parent, given.pop("PATH", ""), os.environ["PATH"]]
    own = environment(**given, PATH=os.pathsep.join(map(str, filter(None, path))))
    printed = ""
    for file, body in _BLOCK.findall(text):
        if file:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(body)
            continue
        done = subprocess.run(
            ["sh", "-ec", body], cwd=folder, env=own, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{body}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
        printed += done.stdout
    return printed
