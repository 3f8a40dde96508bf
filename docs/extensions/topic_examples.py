"""Starts each topic of the reference with its program from examples/topics."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

_FIRST_ENTRY = re.compile(r"^(?=\.\. py:function::|.+\n-{4,}$)|\Z", re.M)


def _include(app: Sphinx, page: str, source: list[str]) -> None:
    example = f"examples/topics/{page.removeprefix('reference/')}.py"
    if Path(app.srcdir, example).exists():
        source[0] = _FIRST_ENTRY.sub(f"\n.. literalinclude:: /{example}\n\n", source[0], count=1)


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("source-read", _include)
    return {"parallel_read_safe": True}
