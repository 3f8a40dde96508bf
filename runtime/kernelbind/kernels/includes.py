"""Finds every file that OpenCL C may include. It errs on the side of too many."""

from __future__ import annotations

import re
import shlex
from pathlib import Path
from typing import NamedTuple

_DIRECTIVE = re.compile(
    r"(?:#|%:)(?:\s|/\*.*?\*/)*(?:include|import)\w*\s*(?:[\"<]([^\">\n]+)[\">])?"
)
_UNFORESEEABLE = re.compile(r"__has_include|__TIME|__DATE__|#\s*embed")
_OTHER_WAYS = ("-include", "-imacros", "-isystem", "-iquote", "-idirafter", "-s", "@")


class Included(NamedTuple):
    files: dict[str, str | None]
    """Each path that the compiler may try, with the text that is there."""
    is_complete: bool
    """Whether the program depends on nothing else, as it would on a name that a macro gives."""

    @property
    def texts(self) -> list[str]:
        return [text for text in self.files.values() if text]


def included(source: str, options: str) -> Included:
    lexer = shlex.shlex(options.replace("\\", "\\\\"), posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        words = list(lexer)
    except ValueError:
        return Included({}, False)
    named = (
        word[2:] or after
        for word, after in zip(words, [*words[1:], ""], strict=False)
        if word[:2] == "-I"
    )
    folders = [Path.cwd(), *(Path(name).absolute() for name in named)]
    is_complete = not any(word.startswith(_OTHER_WAYS) for word in words)
    files: dict[str, str | None] = {}
    waiting = [(source, folders[0])]
    for text, beside in waiting:
        text = re.sub(r"\\\r?\n", "", text)
        names = _DIRECTIVE.findall(text)
        is_complete &= all(names) and not _UNFORESEEABLE.search(text)
        for path in (
            folder / name for name in filter(None, names) for folder in (beside, *folders)
        ):
            if (key := str(path.resolve())) not in files:
                files[key] = path.read_text("latin-1") if path.is_file() else None
                waiting += [(files[key] or "", path.parent)]
    return Included(files, is_complete)
