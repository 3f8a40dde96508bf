"""Finds files that were meant as part of an API folder, and would not be read."""

import difflib
from collections.abc import Iterator
from pathlib import Path

from kernelbind_gen.problems import Place, Problem
from kernelbind_gen.spec.meanings import FOLDER

PLACEHOLDER = "Say what it does."
_SUFFIXES = (".yaml", ".yml")


def unread_files(folder: Path) -> Iterator[Problem]:
    for path in sorted(folder.glob("[!.]*")):
        is_like = difflib.get_close_matches(path.name.lower(), ["overlay"], cutoff=0.8)
        if is_like and path.name != "overlay":
            yield Problem(Place(str(path)), "this is not read: the folder must be called 'overlay'")
    for path in sorted([*folder.glob("overlay/[!.]*"), *folder.glob(f"overlay/{FOLDER}/[!.]*")]):
        if path.is_dir() and path.name != FOLDER and any(path.rglob("*.y*ml")):
            yield Problem(Place(str(path)), "this is not read: put its files in 'overlay' itself")
        elif path.suffix not in _SUFFIXES and path.name.lower().removesuffix(".txt").endswith(
            _SUFFIXES
        ):
            yield Problem(Place(str(path)), "this is not read: its name must end in '.yaml'")
