"""Finds every file that OpenCL C may include. It errs on the side of too many."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from kernelbind.kernels import compilers

_SPLICE = re.compile(rb"\\[ \t\f\v]*(?:\r\n?|\n\r?)")
# Clang takes null bytes and Unicode's spaces for white space too.
_GAP = rb"(?:[^!-~\n]|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/)*"
# What looks like a directive may be in a comment. The look-ahead keeps it from hiding a real one.
_DIRECTIVE = re.compile(
    rb"(?:^|\*/)(?=[^!-~\n]*(?:#|%:)"
    + _GAP
    + rb"(?:include|include_next|import|embed|__include_macros)\b"
    + _GAP
    + rb'(?:"([^"\n]+)"|<([^>\n]+)>)?)',
    re.MULTILINE,
)
# One of these is in each directive, and is far quicker to look for.
_DIRECTIVE_WORDS = b"include", b"import", b"embed"
# The last are trigraphs, which only some compilers replace. A pattern with a fixed start is quick.
_UNFORESEEABLE = (
    re.compile(rb"__(?:has_include|has_embed|TIME(?:STAMP)?__|DATE__)"),
    re.compile(rb"\.incbin"),
    re.compile(rb"\?\?[=/'()!<>-]"),
)
_WORD = re.compile(r'(?:"[^"]*"|\S)+')
_NAMES_NO_PATH = re.compile(r"-[DUO]|-cl-|-ze-|-W(?!p,)|-w$|-g$|-isystem\.$|\d+$")
# Drivers disagree on how to split an option that has one of these outside double quotes.
_QUOTING = re.compile("['\"]" if os.name == "nt" else r"['\"\\]")
_PATH_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH")


class Included(NamedTuple):
    folders: list[str]
    """Where the compiler looks, besides the including file's folder."""
    files: dict[str, bytes]
    """Each file that a directive may mean, with its contents."""
    names: dict[str, bool]
    """Each name in a directive, and whether a file has it. The compiler may skip a directive."""
    is_predictable: bool
    """Whether the program depends on nothing else, as it would on a name that a macro gives."""

    @property
    def is_complete(self) -> bool:
        """A file that we did not find may lie in a folder that only the compiler knows."""
        return self.is_predictable and all(self.names.values())

    @property
    def texts(self) -> list[str]:
        return [data.decode("latin-1") for data in self.files.values()]


def may_include(source: str) -> bool:
    text = _spliced(source.encode(errors="replace"))
    return bool(_directives(text)) or not _is_foreseeable(text)


def included(source: str, options: str) -> Included:
    added = (v for name, v in compilers.settings().items() if re.search("(?i)flags|options", name))
    folders, is_predictable = _search_path(" ".join([options, *added]))
    files: dict[str, bytes] = {}
    names: dict[str, bool] = {}
    scanned = set()
    waiting = [(source.encode(errors="replace"), os.curdir)]
    for data, beside in waiting:
        text = _spliced(data)
        is_predictable &= _is_foreseeable(text)
        for quoted, angled in _directives(text):
            if not (name := os.fsdecode(quoted or angled)):
                is_predictable = False
                continue
            paths = (os.path.join(folder, name) for folder in (beside, *folders))
            found = [path for path in paths if os.path.isfile(path)]
            names[name] = names.get(name, True) and bool(found)
            try:
                for path in found:
                    if path not in files:
                        with open(path, "rb") as file:
                            files[path] = file.read()
                    # A link's includes are looked for beside the link, and not beside its target.
                    home, own_name = os.path.split(path)
                    if (place := (os.path.realpath(home), own_name)) not in scanned:
                        scanned.add(place)
                        waiting.append((files[path], home))
            except OSError:
                is_predictable = False
    return Included(folders, files, names, is_predictable)


def with_includes_replaced(data: bytes, replace: Callable[[str, bool], str | None]) -> bytes:
    """``replace`` gets each name and whether it is in quotes, and may return another path."""
    text, pieces, done = _spliced(data.replace(b"\r\n", b"\n")), [], 0
    for found in _DIRECTIVE.finditer(text):
        group = 1 if found[1] else 2
        if found[group] and (path := replace(os.fsdecode(found[group]), group == 1)):
            pieces += [text[done : found.start(group) - 1], b'"', os.fsencode(path), b'"']
            done = found.end(group) + 1
    return b"".join([*pieces, text[done:]])


def _directives(text: bytes) -> list[tuple[bytes, bytes]]:
    return _DIRECTIVE.findall(text) if any(word in text for word in _DIRECTIVE_WORDS) else []


def _is_foreseeable(text: bytes) -> bool:
    return not any(pattern.search(text) for pattern in _UNFORESEEABLE)


def _spliced(data: bytes) -> bytes:
    return _SPLICE.sub(b"", data).replace(b"\r", b"\n")


def _search_path(options: str) -> tuple[list[str], bool]:
    """Also tells whether all options are understood. Any other may name a file or a folder."""
    folders = [os.curdir]
    is_understood = _is_foreseeable(options.encode(errors="replace"))
    words = iter(_WORD.findall(options))
    for word in words:
        if word in ("-I", "-D", "-U"):
            word += next(words, "")
        if word.startswith("-I"):
            folders.append(word[2:].replace('"', ""))
            is_understood &= not _QUOTING.search(re.sub('"[^"]*"', "", word))
        else:
            is_understood &= bool(_NAMES_NO_PATH.match(word))
        is_understood &= not re.search(r"\s-", word)
    for variable in _PATH_VARIABLES:
        folders += filter(None, os.environ.get(variable, "").split(os.pathsep))
    return folders, is_understood
