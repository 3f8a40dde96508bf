"""Tells sphinx.ext.viewcode where each entry is defined, by reading the source.

viewcode would import the entry and ask it. But a generated class gives its package as its module,
and a property gives none.
"""

import ast
import functools
import importlib.util
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sphinx.application import Sphinx

from kernelbind_gen.spec import hook_sources

Tags = dict[str, tuple[str, int, int]]
"""For each class and function its kind, its first line and its last, as viewcode takes them."""


class _Module(NamedTuple):
    code: str
    tags: Tags
    imports: dict[str, str]
    """The module from which each imported name comes."""


def _tags(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, tuple[str, int, int]]]:
    # Of a property's getter and setter, the getter is the last to be yielded, and so it counts.
    for node in reversed(body):
        if isinstance(node, (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
            first = min(each.lineno for each in (node, *node.decorator_list))
            is_class = isinstance(node, ast.ClassDef)
            yield prefix + node.name, ("class" if is_class else "def", first, node.end_lineno or 0)
            if is_class:
                yield from _tags(node.body, f"{prefix}{node.name}.")


def _imports(body: list[ast.stmt], package: str) -> Iterator[tuple[str, str]]:
    for node in body:
        if isinstance(node, ast.ImportFrom):
            home = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from ((alias.name, home) for alias in node.names if not alias.asname)
        elif isinstance(node, ast.If):
            # A name that loads on first use is imported under `if TYPE_CHECKING`.
            yield from _imports(node.body, package)


@functools.cache
def _read(module: str) -> _Module:
    if (file := hook_sources.find(module, Path())) is None:
        return _Module("", {}, {})
    code = importlib.util.decode_source(file.read_bytes())
    body = ast.parse(code).body
    package = module if file.stem == "__init__" else module.rpartition(".")[0]
    return _Module(code, dict(_tags(body)), dict(_imports(body, package)))


def _is_shared(module: str) -> bool:
    return f"{module}.".startswith(
        ("kernelbind.errors.", "kernelbind.kernels.", "kernelbind.runtime.")
    )


def _defining_module(app: Sphinx, module: str | None, name: str) -> str | None:
    if not module:
        return None
    home, outermost, seen = module, name.partition(".")[0], set()
    while home not in seen and outermost not in _read(home).tags:
        seen.add(home)
        home = _read(home).imports.get(outermost, home)
    # A source page links back under one package's name, so a shared class links only from its own.
    return module if _is_shared(home) and not _is_shared(module) else home


def _source(app: Sphinx, module: str) -> tuple[str, Tags]:
    return _read(module).code, _read(module).tags


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("sphinx.ext.viewcode")
    app.connect("viewcode-follow-imported", _defining_module)
    app.connect("viewcode-find-source", _source)
    return {"parallel_read_safe": True}
