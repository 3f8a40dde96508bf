"""Keeps a module's own names from hiding what it imports, as a class called Buffer would.

The class keeps its name. Generated code reaches a package's classes and functions only through the
package, so each bare use of such a name means the import or the builtin, and gets an alias.
"""

import ast
import builtins
from collections.abc import Iterator

_DEFINITIONS = (ast.ClassDef, ast.FunctionDef)


def unshadowed(source: str) -> str:
    try:
        module = ast.parse(source)
    except SyntaxError:
        return source  # The formatter reports it.
    imports = [node for node in ast.walk(module) if isinstance(node, ast.ImportFrom)]
    aliases = [alias for node in imports for alias in node.names if not alias.asname]
    imported = {alias.name for alias in aliases}
    outer = imported | vars(builtins).keys()
    of_module = outer & _defined_in(module.body)
    uses = list(_uses(module, of_module, outer))
    hidden = of_module & imported | {use.id for use in uses}
    if not hidden:
        return source
    # Each import that is hidden somewhere gets its alias everywhere.
    uses = list(_uses(module, hidden, set()))
    edits = [(use.lineno, use.col_offset, "_") for use in uses]
    edits += [(a.lineno, a.col_offset, f"{a.name} as _") for a in aliases if a.name in hidden]
    first = next(node for node in imports if node.module != "__future__")
    edits += [
        (first.lineno, 0, f"from builtins import {name} as _{name}\n")
        for name in sorted(hidden - imported)
    ]
    lines = source.encode().split(b"\n")
    for line, column, text in sorted(edits, reverse=True):
        lines[line - 1] = lines[line - 1][:column] + text.encode() + lines[line - 1][column:]
    return b"\n".join(lines).decode()


def _defined_in(body: list[ast.stmt]) -> set[str]:
    targets = (node.target for node in body if isinstance(node, ast.AnnAssign))
    names = {target.id for target in targets if isinstance(target, ast.Name)}
    return names | {node.name for node in body if isinstance(node, _DEFINITIONS)}


def _uses(node: ast.AST, hidden: set[str], outer: set[str]) -> Iterator[ast.Name]:
    """Where a name of ``hidden`` is read, or one of ``outer`` that the class around it hides."""
    if isinstance(node, ast.Name) and node.id in hidden and isinstance(node.ctx, ast.Load):
        yield node
    if isinstance(node, ast.ClassDef):
        hidden = hidden | (outer & _defined_in(node.body))
    local = set()
    if isinstance(node, ast.FunctionDef):
        local = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    for child in ast.iter_child_nodes(node):
        is_body = bool(local) and isinstance(child, ast.stmt)
        yield from _uses(child, hidden - local if is_body else hidden, outer)
