"""Finds the hooks that a spec names. It reads their source, since they import what is generated."""

import ast
import functools
import math
import sys
from collections.abc import Iterator
from pathlib import Path

from kernelbind_gen.spec import places
from kernelbind_gen.spec.checks import Finding
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.syntax import Hook
from kernelbind_gen.spec.yaml_reader import KeyPath

Named = tuple[KeyPath, str, int | None]
"""Where a hook is named, its name, and how many arguments it gets, if that is known."""


def home(api: Api) -> Path | None:
    """Returns the source file of the package of hooks."""
    folder, words = (
        Path(api.sources.documents[0].file).parent,
        (api.manifest.hooks or "").split("."),
    )
    roots = [*map(Path, sys.path), Path(), folder, folder.parent] if api.manifest.hooks else []
    return next(filter(None, (_source(root.joinpath(*words)) for root in roots)), None)


def findings(api: Api) -> Iterator[Finding]:
    named, package = list(_named(api)), api.manifest.hooks
    if not (named and package):
        return
    if (start := home(api)) is None:
        yield Finding(("hooks",), f"there is no module {package}; put its folder on PYTHONPATH")
        return
    definitions = functools.cache(_definitions)
    for path, target, count in named:
        file, words = start, target.split(".")
        while words[1:] and file.stem == "__init__" and (inner := _source(file.parent / words[0])):
            file, words = inner, words[1:]
        try:
            known = definitions(file)
        except SyntaxError as failure:
            yield Finding(("hooks",), f"{file}:{failure.lineno} is not valid Python: {failure.msg}")
            return
        found = known.get(words[0])
        if found is None and "*" not in known:
            yield Finding(path, f"there is no hook {target} in {file}", words[0], known)
        elif isinstance(found, ast.FunctionDef) and count is not None and not words[1:]:
            listed = len(found.args.posonlyargs + found.args.args)
            most = math.inf if found.args.vararg else listed
            if not listed - len(found.args.defaults) <= count <= most:
                taken = ast.unparse(found.args)
                yield Finding(path, f"{target} is given {count} arguments, but takes ({taken})")


def _source(stem: Path) -> Path | None:
    return next(filter(Path.is_file, [stem / "__init__.py", stem.parent / f"{stem.name}.py"]), None)


def _definitions(file: Path) -> dict[str, ast.AST]:
    """The names that a module binds, also under an ``if`` or a ``try``."""
    found: dict[str, ast.AST] = {}
    waiting: list[ast.AST] = [*ast.parse(file.read_bytes()).body]
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef() | ast.ClassDef():
                found[node.name] = node
            case ast.alias():
                found[node.asname or node.name] = node
            case ast.Name(ctx=ast.Store()):
                found[node.id] = node
            case _:
                waiting += ast.iter_child_nodes(node)
    return found


def _named(api: Api) -> Iterator[Named]:
    for path, hook, count in _mentions(api):
        if isinstance(hook, Hook):
            yield path, hook.target, len(hook.arguments)
        elif isinstance(hook, str):
            yield path, hook, count


def _mentions(api: Api) -> Iterator[tuple[KeyPath, object, int | None]]:
    manifest, definitions = api.manifest, api.definitions
    yield ("library", "version"), manifest.library.version, 0
    yield ("status", "consume"), manifest.status and manifest.status.consume, 2
    for key, count in ("load", 2), ("locate", 1), ("context", 1):
        yield ("dispatch", key), getattr(manifest.dispatch, key, None), count
    yield from ((("refusals", hook), hook, None) for hook in manifest.refusals)
    for key, hook in manifest.completion or ():
        yield ("completion", key), hook, None
    for name, typedef in definitions.typedefs.items():
        yield ("typedefs", name, "decode"), typedef.decode, 1
    for name, handle in definitions.handles.items():
        yield ("handles", name, "size"), handle.size, 2
        for key, accessor in handle.accessors.items():
            yield ("handles", name, "accessors", key, "hook"), accessor.hook, 1
    for name, enum in definitions.enums.items():
        for key, member in enum.members.items():
            yield ("enums", name, "members", key, "selector"), member.selector.reader, None
    for path, function in places.functions(api):
        for key in ("guards", "after", "failed"):
            yield from (((*path, key), hook, None) for hook in getattr(function, key))
        for key in ("route", "log", "inline"):
            yield (*path, key), getattr(function, key), None
        yield (*path, "result", "hook"), function.result.hook, None
        if new := function.result.allocation:
            yield (*path, "result", "allocation", "viewable"), new.viewable, None
    for path, param in places.params(api):
        for key in ("convert", "fallback", "adjust", "check"):
            yield (*path, key), getattr(param, key), 1
        yield (*path, "allocation", "waits"), param.allocation and param.allocation.waits, None
    for path, field in places.fields(api):
        yield (*path, "convert"), field.convert and field.convert.target, 3
