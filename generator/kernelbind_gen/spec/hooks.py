"""Finds the hooks that a spec names. It reads their source, since they import what is generated."""

import ast
import contextlib
import functools
import math
from collections.abc import Iterator
from pathlib import Path

from kernelbind_gen.spec import hook_sources, places
from kernelbind_gen.spec.checks import Finding
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.syntax import Hook
from kernelbind_gen.spec.yaml_reader import KeyPath

Named = tuple[KeyPath, str, int | None]
"""Where a hook is named, its name, and how many arguments it gets, if that is known."""


def home(api: Api) -> Path | None:
    """Returns the source file of the package of hooks."""
    folder = Path(api.sources.documents[0].file).parent
    return hook_sources.find(api.manifest.hooks, folder) if api.manifest.hooks else None


def modules_to_import(api: Api) -> list[str]:
    """The modules that the spec names, and that their packages don't import themselves."""
    found, start, definitions = set(), home(api), functools.cache(_definitions)
    # A spec of format 1 generates even if its hooks are not valid Python.
    with contextlib.suppress(SyntaxError):
        for target in {target for _, target, _ in _named(api)}:
            files, words = _modules(start, target) if start else [], target.split(".")
            for depth, package in enumerate(files[:-1]):
                if not definitions(package).keys() & {words[depth], "__getattr__"}:
                    found.add(".".join([str(api.manifest.hooks), *words[: depth + 1]]))
    return sorted(found)


def findings(api: Api) -> Iterator[Finding]:
    named, package = list(_named(api)), api.manifest.hooks
    if not (named and package):
        return
    if (start := home(api)) is None:
        yield Finding(("hooks",), f"there is no module {package}; put its folder on PYTHONPATH")
        return
    definitions = functools.cache(_definitions)
    for path, target, count in named:
        *packages, file = _modules(start, target)
        words = target.split(".")[len(packages) :]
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


def _modules(start: Path, target: str) -> list[Path]:
    """The source files on the way from the package of hooks to the one that has ``target``."""
    files = [start]
    for word in target.split(".")[:-1]:
        inner = hook_sources.source(files[-1].parent / word)
        if inner is None or files[-1].stem != "__init__":
            break
        files.append(inner)
    return files


def _definitions(file: Path) -> dict[str, ast.AST]:
    return dict(hook_sources.bindings(file))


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
        if name not in api.uses.owners:
            yield ("handles", name, "size"), handle.size, 2
        for key, accessor in handle.accessors.items():
            yield (
                ("handles", name, "accessors", key, "hook"),
                accessor.hook,
                2 if accessor.takes else 1,
            )
    for name, enum in definitions.enums.items():
        for key, member in enum.members.items():
            yield ("enums", name, "members", key, "selector"), member.selector.reader, None
    for path, function in places.functions(api):
        for key in ("guards", "after", "failed"):
            yield from (((*path, key), hook, None) for hook in getattr(function, key))
        for key in ("route", "instead", "log", "inline"):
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
