"""Has a compiler's messages name the program's own file, and show the line that they are about."""

from __future__ import annotations

import contextlib
import re
from pathlib import Path

_UNQUOTABLE = re.compile(r'["\\\x00-\x1f\ud800-\udfff]|\?(?=\?)')
_MARK = re.compile(r'#line 1 "(.*)"\n')
_OTHER_MARK = re.compile(r"^\s*#\s*(line\b|\d)", re.M)
# PoCL puts the severity first, and the other compilers the place.
_PLACE = re.compile(
    r"(?:(?:fatal )?error: |warning: |note: )?(?P<file>.+?):(?P<line>\d+):(?P<column>\d+)[: ]"
)


def named(source: str, path: Path) -> str:
    """A compiler gets only text, and would name a temporary file or none."""
    return f'#line 1 "{_UNQUOTABLE.sub("_", path.as_posix())}"\n{source}'


def with_lines(log: str, source: str) -> str:
    """Adds the line after each message, unless the compiler has."""
    shown, lines = [], log.split("\n")
    for message, following in zip(lines, [*lines[1:], ""], strict=True):
        shown.append(message)
        place = _PLACE.match(message)
        text = place and _line(source, place["file"], int(place["line"]))
        if place and text and "".join(text.split()) not in "".join(following.split()):
            indent = re.sub(r"[^\t]", " ", text[: max(int(place["column"]) - 1, 0)])
            shown += [f"{place['line']:>5} | {text}", f"      | {indent}^"]
    return "\n".join(shown)


def _line(source: str, file: str, number: int) -> str:
    """A place in no file that exists is one in a source that was given as text."""
    mark, text = _MARK.match(source), ""
    with contextlib.suppress(OSError, ValueError):
        text = Path(file).read_text("utf-8-sig", "replace") if Path(file).is_file() else ""
    if not text and mark and mark[1] == file:
        text = source[mark.end() :]
    elif not (text or _OTHER_MARK.search(source) or file.endswith(".h")):
        text = source
    return "".join(re.split(r"\r\n?|\n", text)[number - 1 : number])
