"""Links the names in Python code blocks to the reference.

A page's blocks are read as one program, and a variable has the class that its call returns.
"""

import ast
import contextlib
import re
from collections.abc import Mapping
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from kernelbind_gen.sphinx_site.name_index import Entry, entries

_CLASSES = ("class", "exception")
# What a package or a class has from these is described there.
_SHARED_HOMES = ("errors", "runtime.Handle")
_by_name: dict[str, Entry] = {}


class _Reader(ast.NodeVisitor):
    """Each visit returns the reference's name for a value's class. A list counts as its items."""

    def __init__(self, by_name: Mapping[str, Entry]) -> None:
        self.by_name = by_name
        self.variables: dict[str, str | None] = {}
        self.found: list[tuple[ast.expr, str, Entry]] = []

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        top, *inner = (node.module or "").split(".")
        for alias in node.names:
            path = ".".join([*inner, alias.name]) if top == "kernelbind" else None
            self.variables[alias.asname or alias.name] = path

    def visit_Name(self, node: ast.Name) -> str | None:
        path = self.variables.get(node.id)
        if path and path.endswith(f".{node.id}") and path in self.by_name:
            self.found.append((node, node.id, self.by_name[path]))
        return path

    def visit_Attribute(self, node: ast.Attribute) -> str | None:
        owner = self.visit(node.value)
        core = ["ze"] * (owner in ("zes", "zet", "zer"))
        homes = (owner, *_SHARED_HOMES, *core) if owner else ()
        found = (self.by_name.get(f"{home}.{node.attr}") for home in homes)
        if not (entry := next(filter(None, found), None)):
            return None
        self.found.append((node, node.attr, entry))
        return entry.name if entry.kind in _CLASSES else entry.gives

    def visit_Call(self, node: ast.Call) -> str | None:
        for argument in *node.args, *node.keywords:
            self.visit(argument)
        path: str | None = self.visit(node.func)
        entry = self.by_name.get(path or "")
        is_imported_function = (
            isinstance(node.func, ast.Name) and entry and entry.kind == "function"
        )
        return entry.gives if entry and is_imported_function else path

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self.visit(node.slice)
        return self.visit(node.value)

    def visit_Assign(self, node: ast.Assign) -> None:
        for target in node.targets:
            self.bind(target, node.value)

    def visit_withitem(self, node: ast.withitem) -> None:
        self.bind(node.optional_vars or ast.Constant(None), node.context_expr)

    def visit_For(self, node: ast.For) -> None:
        self.bind(node.target, node.iter)
        for statement in *node.body, *node.orelse:
            self.visit(statement)

    def visit_GeneratorExp(self, node: ast.GeneratorExp | ast.ListComp) -> Any:
        for loop in node.generators:
            self.bind(loop.target, loop.iter)
            for condition in loop.ifs:
                self.visit(condition)
        return self.visit(node.elt)

    def visit_ListComp(self, node: ast.ListComp) -> Any:
        return self.visit_GeneratorExp(node)

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> None:
        self.variables[node.name or ""] = self.visit(node.type) if node.type else None
        for statement in node.body:
            self.visit(statement)

    def visit_arg(self, node: ast.arg) -> None:
        self.variables[node.arg] = self.visit(node.annotation) if node.annotation else None

    def bind(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for pair in zip(target.elts, value.elts, strict=False):
                self.bind(*pair)
            return
        path = self.visit(value)
        for name in target.elts if isinstance(target, ast.Tuple) else [target]:
            if isinstance(name, ast.Name):
                self.variables[name.id] = path
            else:
                self.visit(name)


def _marked(code: str, found: list[tuple[ast.expr, str, Entry]]) -> str:
    """Appends its number to each name, which the highlighter then passes through."""
    lines = [line.encode() for line in code.split("\n")]
    ends = [
        (node.end_lineno or 0, node.end_col_offset or 0, at) for at, (node, *_) in enumerate(found)
    ]
    for line, column, number in sorted(ends, reverse=True):
        before, after = lines[line - 1][:column], lines[line - 1][column:]
        # Python 3.11 misplaces some names within f-strings.
        if before.endswith(found[number][1].encode()):
            lines[line - 1] = b"%s__link%d%s" % (before, number, after)
    return b"\n".join(lines).decode()


def _linked(app: Any, page: str, code: str, found: list[tuple[ast.expr, str, Entry]]) -> nodes.raw:
    def link(marked: re.Match[str]) -> str:
        entry = found[int(marked[2])][2]
        address = f"{app.builder.get_relative_uri(page, entry.page)}#{entry.anchor}"
        return f'<a href="{address}">{marked[1]}</a>'

    coloured = app.builder.highlighter.highlight_block(_marked(code, found), "python")
    html = re.sub(r"(\w+)__link(\d+)", link, coloured)
    return nodes.raw("", f'<div class="highlight-python notranslate">{html}</div>', format="html")


def _build_index(app: Sphinx, env: Any) -> None:
    _by_name.clear()
    _by_name.update((entry.name, entry) for entry in entries(env) if entry.name)


def _link(app: Sphinx, doctree: Any, page: str) -> None:
    reader = _Reader(_by_name)
    for block in list(doctree.findall(nodes.literal_block)):
        is_python = block.get("language") == "python" or block.get("source", "").endswith(".py")
        reader.found = []
        # A fragment stays as it is.
        with contextlib.suppress(SyntaxError):
            reader.visit(ast.parse(block.astext() * is_python))
        if reader.found and app.builder.format == "html":
            block.replace_self(_linked(app, page, block.astext(), reader.found))


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("env-updated", _build_index)
    app.connect("doctree-resolved", _link)
    return {"parallel_read_safe": True}
