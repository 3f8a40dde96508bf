"""Has a compiler, which only gets text, find a source file's includes beside that file."""

from __future__ import annotations

import atexit
import codecs
import functools
import os
import re
import sys
from pathlib import Path

from kernelbind.kernels.includes import included, with_includes_replaced

# No quoting gets these through every driver's options and through an include directive.
_UNSPELLABLE = re.compile(r'["\\\x00-\x1f\ud800-\udfff]|\?\?| -|-I |-cl-(std|fast|unsafe)')


def read(path: Path, options: str, working_folder_last: str) -> tuple[str, str]:
    """Returns the source and the options to build."""
    source = path.read_text("utf-8-sig", "replace")
    folder = _link_to(path.parent) if _is_unspellable(path.parent) else path.parent
    quote = '"' if re.search(r"[\s']", str(folder)) else ""
    options = f"-I {quote}{folder.as_posix()}{quote} {options}"
    found = included(source, options)
    if path.parent.samefile(os.curdir) or (
        found.is_predictable and not any(map(os.path.isfile, found.names))
    ):
        return source, options
    # The working folder may have a header of the same name, and compilers take text for a file
    # in that folder. Some also search that folder first, and no option changes that.
    if found.is_predictable:
        return f'#include "{_Copies(folder).of(path)}"\n', options
    # A macro may name an include, so the text only includes the file.
    file = folder / path.name
    if _is_unspellable(file):
        file = _private_folder() / "source.cl"
        file.write_bytes(path.read_bytes())
    return f'#include "{file.as_posix()}"\n', f"{options} {working_folder_last}"


class _Copies:
    """Private copies of a file and of its includes, which name each other by their full paths."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._home = folder, _private_folder()
        self._made: dict[Path, Path] = {}

    def of(self, file: Path) -> str:
        key = file.parent.resolve() / file.name
        if key not in self._made:
            self._made[key] = self._home / f"{len(self._made)}.h"
            data = file.read_bytes().removeprefix(codecs.BOM_UTF8)
            text = with_includes_replaced(data, functools.partial(self._find, file.parent))
            name = "" if _is_unspellable(file) else f' "{file.as_posix()}"'
            self._made[key].write_bytes(f"#line 1{name}\n".encode() + text)
        return self._made[key].as_posix()

    def _find(self, beside: Path, name: str, is_quoted: bool) -> str | None:
        places = [beside / name, self._folder / name] if is_quoted else [self._folder / name]
        return next((self.of(place) for place in places if place.is_file()), None)


def _is_unspellable(path: Path) -> bool:
    return bool(_UNSPELLABLE.search(path.as_posix()))


@functools.cache
def _link_to(folder: Path) -> Path:
    link = _private_folder() / "folder"
    if sys.platform == "win32":
        import _winapi

        # A symbolic link needs a privilege that most users of Windows lack.
        _winapi.CreateJunction(str(folder), str(link))
    else:
        link.symlink_to(folder, target_is_directory=True)
    return link


def _private_folder() -> Path:
    """It lasts as long as the process, since a program may be compiled again to learn about it."""
    # A warm start is spared the 2 ms.
    import shutil
    import tempfile

    top = tempfile.mkdtemp(prefix="kernelbind-")
    atexit.register(shutil.rmtree, top, ignore_errors=True)
    # The depth keeps an include of "../x.h" out of the folder that all users share.
    folder = Path(top, *"01234567")
    folder.mkdir(parents=True)
    return folder
