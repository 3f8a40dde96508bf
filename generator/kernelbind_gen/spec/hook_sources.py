"""Finds and reads the source of a package of hooks, which the generator must not import."""

import ast
import importlib.util
import sys
from collections.abc import Iterator
from pathlib import Path

_SHIPPED = "kernelbind.hooks."


def find(module: str, folder: Path) -> Path | None:
    """Returns a module's source file. ``folder`` is the API's."""
    roots = [*map(Path, sys.path), Path(), folder, folder.parent]
    return next(filter(None, (source(root.joinpath(*module.split("."))) for root in roots)), None)


def source(stem: Path) -> Path | None:
    return next(filter(Path.is_file, [stem / "__init__.py", stem.parent / f"{stem.name}.py"]), None)


def bindings(file: Path) -> Iterator[tuple[str, ast.AST]]:
    """The names that a module binds, also under an ``if`` or a ``try``. The last comes first."""
    waiting: list[ast.AST] = [*ast.parse(file.read_bytes()).body]
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef() | ast.ClassDef():
                yield node.name, node
            case ast.Import() | ast.ImportFrom():
                yield from ((alias.asname or alias.name, node) for alias in node.names)
            case ast.Name(ctx=ast.Store()):
                yield node.id, node
            case _:
                waiting += ast.iter_child_nodes(node)


def origin(module: str, target: str, folder: Path, seen: tuple[str, ...] = ()) -> str | None:
    """Follows imports to the full name under which a module's ``target`` is defined.

    kernelbind's own hooks are not read, since an older spec names some that are gone.
    """
    name, (first, _, rest) = f"{module}.{target}", target.partition(".")
    if name.startswith(_SHIPPED):
        return name
    if f"{module}:{target}" in seen or (file := find(module, folder)) is None:
        return None
    seen, is_package = (*seen, f"{module}:{target}"), file.stem == "__init__"
    if rest and is_package and source(file.parent / first):
        return origin(f"{module}.{first}", rest, folder, seen)
    try:
        for bound, node in bindings(file):
            if bound not in (first, "*"):
                continue
            if not isinstance(node, (ast.Import, ast.ImportFrom)):
                return name
            alias = next(each for each in node.names if (each.asname or each.name) == bound)
            if isinstance(node, ast.Import):
                return origin(alias.name, rest, folder, seen)
            package = module if is_package else module.rpartition(".")[0]
            home = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            inner = target if bound == "*" else ".".join(filter(None, [alias.name, rest]))
            if (found := origin(home, inner, folder, seen)) or bound != "*":
                return found
    except (SyntaxError, ImportError):
        # The check of the hooks reports invalid Python, and Python a wrong relative import.
        return None
    return None
