"""Spells a type alias by its name inside a union too, where autodoc shows its own wrapper."""

import re
from typing import Any

from sphinx.application import Sphinx

_WRAPPED = re.compile(r"TypeAliasForwardRef\('([\w.]+)'\)")


def _unwrap(app: Sphinx, *described: Any) -> tuple[str | None, ...]:
    """The last two are the parameters and the return type."""
    return tuple(text and _WRAPPED.sub(r"~\1", text) for text in described[-2:])


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-signature", _unwrap)
    return {"parallel_read_safe": True}
