"""The Sphinx extension that makes a site of the reference pages: its search, links and styles.

kernelbind's own manual and each project from ``generate --project`` use it, through ``settings``.
"""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config


def _add_static_files(app: Sphinx, config: Config) -> None:
    config.html_static_path = [*config.html_static_path, str(Path(__file__).parent / "static")]


def setup(app: Sphinx) -> dict[str, Any]:
    # autodoc leaves a type alias unresolved in a compiled class, and so it is given the sources.
    os.environ["KERNELBIND_NATIVE"] = "0"
    app.setup_extension("sphinx_copybutton")
    for name in "name_index", "source_links", "speed", "type_aliases":
        app.setup_extension(f"{__name__}.{name}")
    app.connect("config-inited", _add_static_files)
    app.add_css_file("reference.css")
    return {"parallel_read_safe": True}
