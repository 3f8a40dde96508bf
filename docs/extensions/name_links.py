"""Links the names that a guide uses to the reference.

A name without its package is looked up in the packages that ``name_scopes`` lists for the page,
and is linked if it can mean only one thing there.
"""

import re
from collections import defaultdict
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_refnode

from kernelbind_gen.sphinx_site.name_index import Entry, entries

_NAME = re.compile(r"(?:kernelbind\.)?([A-Za-z][\w.]*)(\(.*\))?")
_index: dict[str, list[Entry]] = defaultdict(list)


def _build_index(app: Sphinx, env: Any) -> None:
    _index.clear()
    for entry in entries(env):
        # A field's C name, such as `size`, is too common a word.
        own = [each for each in entry.c_names if entry.kind != "attribute" or each.isupper()]
        for key in entry.name.rpartition(".")[2], *own:
            _index[key].append(entry._replace(c_names=own))


def _meant(text: str, scopes: list[str]) -> Entry | None:
    if not (written := _NAME.fullmatch(text)):
        return None
    name, (*before, last) = written[1], written[1].split(".")
    found = _index.get(last, [])
    if exact := [each for each in found if name in (each.name, *each.c_names)]:
        return exact[0]
    is_word = last.islower() and "_" not in last and not (before or written[2])
    may_be_anothers = not before and written[2] not in (None, "()")
    for scope in scopes * (not (is_word or may_be_anothers)):
        inside = [each for each in found if each.name.startswith(f"{scope}.")]
        if before:
            # A variable is called after its class, as `queue` is after CommandQueue.
            inside = [e for e in inside if e.name.lower().endswith(f"{before[-1]}.{last}".lower())]
        elif last.islower():
            inside = [each for each in inside if each.kind != "attribute"]
        inside = [each for each in inside if each.name == f"{scope}.{name}"] or inside
        if inside:
            return inside[0] if len(inside) == 1 else None
    return None


def _link(app: Sphinx, doctree: Any, page: str) -> None:
    if page.startswith("reference/"):
        return
    scopes = [*app.config.name_scopes.get(page, ()), "errors"]
    for literal in list(doctree.findall(nodes.literal)):
        is_free = not isinstance(literal.parent, (nodes.reference, nodes.title))
        if is_free and (entry := _meant(literal.astext(), scopes)):
            link = make_refnode(app.builder, page, entry.page, entry.anchor, literal.deepcopy())
            literal.replace_self(link)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("name_scopes", {}, "html")
    app.connect("env-updated", _build_index)
    app.connect("doctree-resolved", _link)
    return {"parallel_read_safe": True}
