"""Lists each Python name with its C names, for static/search.js and for the links in guides."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx


class Entry(NamedTuple):
    name: str
    """Without the leading ``kernelbind.``. It is empty for what has only a C name."""
    c_names: list[str]
    kind: str
    page: str
    anchor: str
    summary: str
    gives: str | None = None
    """The one class of ours in what it returns or holds."""


def _pages(env: Any) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = vars(env).setdefault("kernelbind_names", {})
    return found


def entries(env: Any) -> list[Entry]:
    return [entry for page in sorted(env.found_docs) for entry in _pages(env).get(page, ())]


def _c_name(description: Any) -> str:
    return str(description[0]["ids"][0]).removeprefix("c.")


def _gives(signature: Any, name: str) -> str | None:
    module = signature["module"] or ""
    outside = (part for part in signature if not isinstance(part, addnodes.desc_parameterlist))
    named = {link["reftarget"] for part in outside for link in part.findall(addnodes.pending_xref)}
    if named & {"typing.Self", "Self"}:
        return name.rpartition(".")[0]
    # A class may be named without its package, or by the module that defines it.
    full = (each if "." in each else f"{module}.{each}" for each in named - {"None"})
    paths = (each.split(".") for each in full if each.startswith("kernelbind."))
    ours = {f"{path[1]}.{path[-1]}" for path in paths if not path[-1].islower()}
    return ours.pop() if len(ours) == 1 else None


def _entries_in(page: str, doctree: Any) -> Iterator[Entry]:
    for found in doctree.findall(addnodes.desc):
        signature, content = found[0], found[-1]
        if not signature["ids"]:
            continue
        anchor, first = signature["ids"][0], content.first_child_matching_class(nodes.paragraph)
        text = "" if first is None else " ".join(content[first].astext().split())
        if found["domain"] == "py":
            inner = (each for each in content if isinstance(each, addnodes.desc))
            c_names = [_c_name(each) for each in inner if each["domain"] == "c"]
            if text.endswith(" in C."):
                text, _, field = text.removesuffix(" in C.").rpartition(" ")
                c_names.append(field)
            name, summary = anchor.removeprefix("kernelbind."), text.partition(". ")[0].rstrip(".")
            yield Entry(
                name, c_names, found["objtype"], page, anchor, summary, _gives(signature, name)
            )
        elif not isinstance(found.parent, addnodes.desc_content):
            yield Entry("", [_c_name(found)], "raw", page, anchor, "Only in the raw layer")


def _collect(app: Sphinx, doctree: Any) -> None:
    _pages(app.env)[app.env.docname] = list(_entries_in(app.env.docname, doctree))


def _merge(app: Sphinx, env: Any, pages: list[str], other: Any) -> None:
    _pages(env).update({page: _pages(other)[page] for page in pages})


def _write(app: Sphinx, failure: Exception | None) -> None:
    if failure is None and app.builder.format == "html":
        titles = app.env.titles.items()
        pages = [Entry(title.astext(), [], "page", page, "", "") for page, title in titles]
        table = json.dumps(
            [entry[:-1] for entry in (*sorted(pages), *entries(app.env))], separators=(",", ":")
        )
        Path(app.outdir, "_static/names.js").write_text(f"const NAMES = {table};\n")


def _add_scripts(app: Sphinx, page: str, *_: object) -> None:
    if page == "search":
        app.add_js_file("names.js")
        app.add_js_file("search.js")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("doctree-read", _collect)
    app.connect("env-merge-info", _merge)
    app.connect("html-page-context", _add_scripts)
    app.connect("build-finished", _write)
    app.add_js_file("landing.js")
    return {"parallel_read_safe": True, "env_version": 2}
