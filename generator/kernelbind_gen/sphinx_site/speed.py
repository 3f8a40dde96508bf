"""Spares Sphinx three kinds of work that grow with the square of a reference's size."""

import gc
from collections import defaultdict
from typing import Any

from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import ReferencesResolver, SphinxPostTransform


class _SkipFutileSearches(SphinxPostTransform):
    """For each ``int`` in a signature, Sphinx would search all entries for one that ends so."""

    default_priority = ReferencesResolver.default_priority - 1

    def run(self, **options: Any) -> None:
        endings = {name.rpartition(".")[2] for name in self.env.domains.python_domain.objects}
        for link in self.document.findall(addnodes.pending_xref):
            if link["reftarget"].rpartition(".")[2].removesuffix("()") not in endings:
                link.attributes.pop("refspecific", None)


def _limit_sidebar(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """For each page, Furo would copy the entries of all pages, and then show only their titles."""
    toctree, env = context["toctree"], app.env

    def shallow_toctree(**options: Any) -> Any:
        # A page's own list of contents obeys `tocdepth` too, so the limit holds only meanwhile.
        metadata, env.metadata = env.metadata, defaultdict(lambda: {"tocdepth": 2})
        try:
            return toctree(**options)
        finally:
            env.metadata = metadata

    context["toctree"] = shallow_toctree


def setup(app: Sphinx) -> dict[str, Any]:
    # Sphinx keeps the nodes of all pages, and each full collection would walk through them again.
    gc.set_threshold(100_000, 10, 1000)
    app.add_post_transform(_SkipFutileSearches)
    app.connect("html-page-context", _limit_sidebar, priority=400)
    return {"parallel_read_safe": True}
