"""Lists the names, versions and statuses, for static/search.js and for the links in guides."""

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
    status: int | None = None
    """The number that an exception stands for."""
    gives: str | None = None
    """The one class of ours in what it returns or holds."""


def _pages(env: Any) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = vars(env).setdefault("kernelbind_names", {})
    return found


def entries(env: Any) -> list[Entry]:
    return [entry for page in sorted(env.found_docs) for entry in _pages(env).get(page, ())]


def _c_name(description: Any) -> str:
    return str(description[0]["ids"][0]).removeprefix("c.")


def _status(description: Any) -> int | None:
    """The value in ``enumerator NAME = VALUE``."""
    value = description[0].astext().partition("=")[2]
    return int(value, 0) if value else None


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


def _first_paragraph(content: Any) -> str:
    texts = (each.astext() for each in content if isinstance(each, nodes.paragraph))
    # autodoc puts a class's bases first.
    return " ".join(next((text for text in texts if not text.startswith("Bases: ")), "").split())


def _entries_in(page: str, doctree: Any) -> Iterator[Entry]:
    for found in doctree.findall(addnodes.desc):
        signature, content = found[0], found[-1]
        if not signature["ids"]:
            continue
        anchor, text = signature["ids"][0], _first_paragraph(content)
        if found["domain"] == "py":
            inner = (each for each in content if isinstance(each, addnodes.desc))
            in_c = [each for each in inner if each["domain"] == "c"]
            c_names, kind = [_c_name(each) for each in in_c], found["objtype"]
            status = _status(in_c[0]) if in_c and kind == "exception" else None
            if text.endswith(" in C."):
                text, _, field = text.removesuffix(" in C.").rpartition(" ")
                c_names.append(field)
            name, summary = anchor.removeprefix("kernelbind."), text.partition(". ")[0].rstrip(".")
            yield Entry(name, c_names, kind, page, anchor, summary, status, _gives(signature, name))
        elif not isinstance(found.parent, addnodes.desc_content):
            yield Entry("", [_c_name(found)], "raw", page, anchor, "Only in the raw layer")


def _history_in(page: str, doctree: Any) -> Iterator[Entry]:
    """The sections of versions and extensions, which have none inside them."""
    for section in doctree.findall(nodes.section):
        if section.first_child_matching_class(nodes.section) is None:
            title = section[0].astext()
            kind = "version" if " " in title else "extension"
            yield Entry(title, [], kind, page, section["ids"][0], f"What this {kind} changed")


def _collect(app: Sphinx, doctree: Any) -> None:
    page = app.env.docname
    read = _history_in if page.endswith("/version-history") else _entries_in
    _pages(app.env)[page] = list(read(page, doctree))


def _merge(app: Sphinx, env: Any, pages: list[str], other: Any) -> None:
    _pages(env).update({page: _pages(other)[page] for page in pages})


def _titles(env: Any) -> Iterator[Entry]:
    of_packages = {Path(page).parent for page in env.titles if Path(page).name == "raw"}
    for page, title in env.titles.items():
        folder = Path(page).parent
        place = f"topic of {folder.name}" if folder in of_packages else "guide"
        yield Entry(title.astext(), [], "page", page, "", place)


def _write(app: Sphinx, failure: Exception | None) -> None:
    if failure is None and app.builder.format == "html":
        listed = *sorted(_titles(app.env)), *entries(app.env)
        table = json.dumps([entry[:-1] for entry in listed], separators=(",", ":"))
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
    return {"parallel_read_safe": True, "env_version": 3}
