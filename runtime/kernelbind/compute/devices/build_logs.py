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
        place = _PLACE.match(message)
        if place is None:
            shown.append(message)
            continue
        file, number, text = _origin(source, place["file"], int(place["line"]))
        shown.append(
            f"{message[: place.start('file')]}{file}:{number}{message[place.end('line') :]}"
        )
        if text and "".join(text.split()) not in "".join(following.split()):
            indent = re.sub(r"[^\t]", " ", text[: max(int(place["column"]) - 1, 0)])
            shown += [f"{number:>5} | {text}", f"      | {indent}^"]
    return "\n".join(shown)


def _origin(source: str, file: str, number: int) -> tuple[str, int, str]:
    """Returns the user's file, the line's number in it, and the line.

    A place in no file that exists is one in a source that was given as text.
    """
    mark, text = _MARK.match(source), ""
    with contextlib.suppress(OSError, ValueError):
        text = Path(file).read_text("utf-8-sig", "replace") if Path(file).is_file() else ""
    rest = source[mark.end() :] if mark else source
    if not text and mark and mark[1] == file:
        text = rest
    elif not (text or _OTHER_MARK.search(rest) or file.endswith(".h")):
        text = source
    # The messages of NVIDIA's compiler, rusticl's and Oclgrind's ignore the mark.
    if ignored := _MARK.match(text):
        file, number, text = ignored[1], number - 1, text[ignored.end() :]
    return file, number, "".join(re.split(r"\r\n?|\n", text)[number - 1 : number])
