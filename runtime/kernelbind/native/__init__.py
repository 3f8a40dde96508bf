"""Loads the extension, and has Python import its compiled modules in place of their sources."""

import importlib
import os
import sys
import zlib
from importlib import machinery
from types import ModuleType
from typing import Any

ROOT = os.path.dirname(os.path.dirname(__file__))
FILE = os.path.join(ROOT, "native", f"_compiled{machinery.EXTENSION_SUFFIXES[0]}")
MANIFEST = f"{FILE}.txt"
"""The digest of the sources, and then for each source its path and its module's name, if any."""


def digest(sources: list[str]) -> str:
    found = 0
    for source in sources:
        with open(os.path.join(ROOT, source), "rb", buffering=0) as file:
            found = zlib.crc32(file.read(), found)
    return str(found)


def symbol(module: str) -> str:
    """All modules lie in one file, so each needs an entry point of its own."""
    return module.replace(".", "_")


class _Loader(machinery.SourceFileLoader):
    """It still finds the module's source, for tracebacks and for ``inspect``."""

    def create_module(self, spec: machinery.ModuleSpec) -> ModuleType:
        self._loader = machinery.ExtensionFileLoader(symbol(spec.name), FILE)
        entry = machinery.ModuleSpec(symbol(spec.name), self._loader, origin=FILE)
        module = self._loader.create_module(entry)
        vars(module).update(__name__=spec.name, __package__=spec.parent)
        vars(module).update(__file__=self.path, __loader__=self)
        return module

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)


class _Finder:
    def __init__(self, sources: dict[str, str]) -> None:
        self._sources = sources

    def find_spec(self, name: str, path: object, target: object = None) -> Any:
        if name not in self._sources:
            return None
        source = os.path.join(ROOT, self._sources[name])
        return machinery.ModuleSpec(name, _Loader(name, source), origin=source)


def _install() -> str:
    """Returns why it can't."""
    if os.environ.get("KERNELBIND_NATIVE") == "0":
        return "KERNELBIND_NATIVE is 0"
    if os.environ.get("KERNELBIND_TRACE") == "1":
        return "KERNELBIND_TRACE is 1"
    if not (os.path.exists(FILE) and os.path.exists(MANIFEST)):
        return "the extension was not built; that needs a C compiler and Python's headers"
    with open(MANIFEST, encoding="utf-8") as file:
        built_from, *rows = file.read().splitlines() or [""]
    listed = [row.split(" ") for row in rows]
    sources = [source for source, *_ in listed]
    if not all(os.path.exists(os.path.join(ROOT, each)) for each in sources) or (
        built_from != digest(sources)
    ):
        return (
            "its sources or their line ends have changed since it was built; run make, or reinstall"
        )
    sys.meta_path.insert(0, _Finder({row[1]: row[0] for row in listed if row[1:]}))
    return ""


why_not = _install()
"""Why the extension is not in use, or else nothing."""
is_in_use = not why_not


def compiled(name: str) -> Any:
    """Returns a module of this folder that has no form in Python, or ``None`` without it."""
    return importlib.import_module(f"{__name__}.{name}") if is_in_use else None
