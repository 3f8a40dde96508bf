"""Keeps the files that a source includes as they were when it was built."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping

from kernelbind.kernels.includes import Included, included, may_include


class Snapshot:
    """One translation unit. ``headers`` are texts that the compiler was given by name."""

    def __init__(self, source: str, options: str, headers: Iterable[tuple[str, str]] = ()) -> None:
        self.source, self.options, self._headers = source, options, dict(headers)
        self._text = "\n".join([source, *self._headers.values()])
        self._reads_files = may_include(self._text) or "-include" in options
        self._found = self._scan()
        self._working_folder = os.getcwd() if self._reads_files else ""
        self._files: dict[str, bytes | None] = dict(self._found.files)

    @property
    def is_predictable(self) -> bool:
        """If it is not, a file is kept only once :meth:`find` has been asked for it."""
        return self._found.is_predictable

    def is_current(self) -> bool:
        """Whether the compiler would still find the same files."""
        if not self._reads_files:
            return True
        is_same = os.getcwd() == self._working_folder and self._scan() == self._found
        return is_same and all(_read(path) == data for path, data in self._files.items())

    def find(self, name: str, beside: str | None) -> tuple[str, str] | None:
        """Returns the path and text of an include. One in angle brackets is ``beside`` nothing."""
        if name in self._headers:
            return name, self._headers[name]
        working, *others = self._found.folders
        for folder in [beside] * (beside is not None) + [*others, working]:
            path = os.path.join(folder or os.curdir, name)
            if path not in self._files and not self.is_predictable:
                self._files[path] = _read(path)
            if (data := self._files.get(path)) is not None:
                return path, data.decode("utf-8-sig", "replace")
        return None

    def _scan(self) -> Included:
        if not self._reads_files:
            return Included([os.curdir], {}, {}, True)
        return included(self._text, self.options)


def take_snapshot(
    source: str,
    options: str,
    usual_macros: Callable[[], Mapping[str, int]],
    headers: Iterable[tuple[str, str]] = (),
) -> Snapshot:
    snapshot = Snapshot(source, options, headers)
    if not snapshot.is_predictable:
        from kernelbind.kernels.preprocessor import Preprocessed

        # Only preprocessing finds the files whose names come from macros.
        Preprocessed(snapshot, usual_macros())
    return snapshot


def _read(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return None
