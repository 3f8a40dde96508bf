"""Renders an API to a map from relative paths to text."""

import functools
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import jinja2

from kernelbind_gen import escaping
from kernelbind_gen.emitters import description
from kernelbind_gen.emitters.diagram import plan_ownership
from kernelbind_gen.emitters.entries import PackageEntry
from kernelbind_gen.emitters.history import History
from kernelbind_gen.emitters.packages import emit_packages
from kernelbind_gen.emitters.raw import ffi_module, plan_raw
from kernelbind_gen.emitters.references import References
from kernelbind_gen.emitters.shadowing import unshadowed
from kernelbind_gen.output import MARKER
from kernelbind_gen.problems import input_error
from kernelbind_gen.spec import descriptions, hooks
from kernelbind_gen.spec.model import Api

# That of kernelbind.runtime, which refuses a package that was generated for another.
_RUNTIME_INTERFACE = 4
_HERE = Path(__file__).parent
# The first is where a wheel has them, and the second where a checkout does.
_TEMPLATE_FOLDERS = [_HERE / "templates", _HERE.parents[1] / "templates"]
_RUFF_OPTIONS = ["--isolated", "--no-cache", "--quiet", "--target-version=py311"]
_RUFF_OPTIONS += ["--line-length=100", "--config", "lint.isort.known-first-party=['kernelbind']"]
# Unused imports, the blocks that they leave empty, unused variables, a result that is named only
# to be returned, and ordering.
_TIDYING = "--select=F401,TC005,F841,RET504,C416,I,RUF022,RUF023"


@functools.cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATE_FOLDERS),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "docstring": escaping.docstring,
        "wrapped": escaping.wrapped,
        "rst": escaping.rst,
        "heading": escaping.heading,
        "qualified": _qualified,
        "repr": repr,
        "toml": functools.partial(json.dumps, ensure_ascii=False),
    }
    return environment


def _qualified(annotation: str, here: PackageEntry, packages: list[PackageEntry]) -> str:
    """Spells a generated annotation so that Sphinx finds its classes."""
    # A bare name would be linked to any class of that name.
    annotation = re.sub(r"(?<![\w.])Buffer\b", "~collections.abc.Buffer", annotation)
    prefixes = {other.name: f"{other.module}." for other in packages}
    prefixes |= {"rt": "~kernelbind.runtime.", here.name: ""}
    return re.sub(r"(?<![\w.])(\w+)\.", lambda dot: prefixes.get(dot[1], dot[0]), annotation)


def render(apis: Iterable[Api]) -> dict[str, str]:
    files: dict[str, str] = {}
    for api in apis:
        files |= _render_api(api)
    return files | _formatted({p: text for p, text in files.items() if p.endswith((".py", ".pyi"))})


def _render_api(api: Api) -> dict[str, str]:
    packages = emit_packages(api)
    references = References(api, packages)
    shared = {
        "manifest": api.manifest,
        "interface": _RUNTIME_INTERFACE,
        "packages": packages,
        "uses": api.uses,
        "main": packages[0],
        "raw": plan_raw(api, packages),
        "references": references,
        "history": History(api, references),
        "hook_modules": hooks.modules_to_import(api),
    }
    files: dict[str, str] = {}
    for package in packages:
        own = {"package": package, "module": package.module}
        files |= _render_package(
            api, package, shared | own | {"owners": plan_ownership(api, package, packages)}
        )
    return files


def _render_package(api: Api, package: PackageEntry, shared: dict[str, object]) -> dict[str, str]:
    code, pages = package.module.replace(".", "/"), f"reference/{package.name}"
    is_main = package.name == api.manifest.name
    files = {f"{code}/py.typed": ""}

    def add(path: str, template: str, **context: object) -> None:
        text = templates().get_template(template).render(shared | context)
        text = unshadowed(text) if template in ("topic.py.j2", "raw.py.j2") else text
        comment = ".." if path.endswith(".rst") else "#"
        text = re.sub(r"\n(?: *\n)+", "\n\n", text) if comment == ".." else text
        files[path] = f"{comment} {MARKER}\n\n{text.strip()}\n"

    def add_module(name: str, template: str, **context: object) -> None:
        add(f"{code}/{name}.py", template, stub=False, **context)
        add(f"{code}/{name}.pyi", template, stub=True, **context)

    if is_main:
        add(f"{code}/_ffi.py", "ffi.py.j2", tables=ffi_module(api))
        add(f"{code}/_api.py", "api.py.j2")
        files[f"{code}/{descriptions.FILE}"] = description.as_text(description.describe(api))
        add(f"{code}/_trace.py", "trace.py.j2")
        add_module("_errors", "errors.py.j2")
        add(f"{pages}/errors.rst", "errors.rst.j2")
        # No topic's name has a hyphen, so no topic can have this page's name.
        add(f"{pages}/version-history.rst", "history.rst.j2")
    add(f"{code}/_plans.py", "plans.py.j2")
    add_module("__init__", "init.py.j2")
    add_module("raw", "raw.py.j2" if is_main else "shared_raw.py.j2")
    for topic in package.topics:
        if f"._{topic.name}" in package.homes.values():
            add_module(f"_{topic.name}", "topic.py.j2", topic=topic)
        add(f"{pages}/{topic.name}.rst", "topic.rst.j2", topic=topic)
    for name in ("index", "raw"):
        add(f"{pages}/{name}.rst", f"{name}.rst.j2")
    return files


def _formatted(sources: dict[str, str]) -> dict[str, str]:
    """Templates import all that a module might need. ruff drops the rest, and lays it out."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = {name: Path(scratch, name) for name in sources}
        for name, path in paths.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(sources[name], encoding="utf-8", newline="\n")
        for command in (["check", "--fix-only", "--unsafe-fixes", _TIDYING], ["format"]):
            ruff = [sys.executable, "-m", "ruff", *command, *_RUFF_OPTIONS, "."]
            done = subprocess.run(ruff, cwd=scratch, capture_output=True, encoding="utf-8")
            if done.returncode:
                message = f"the spec gives code that is not valid Python:\n{done.stderr.strip()}"
                raise input_error("kernelbind-gen", message)
        return {name: path.read_text(encoding="utf-8") for name, path in paths.items()}
