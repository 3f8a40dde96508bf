import sys
from importlib.metadata import version as installed_version
from pathlib import Path

sys.path.append(str(Path(__file__).parent / "extensions"))

project = "kernelbind"
release = installed_version("kernelbind")
extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "code_links",
    "name_index",
    "name_links",
    "topic_examples",
    "type_aliases",
]
exclude_patterns = ["_build"]
myst_heading_anchors = 3

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["reference.css"]
html_title = "kernelbind"
html_show_copyright = False
html_copy_source = False
add_module_names = False
toc_object_entries_show_parents = "hide"
python_maximum_signature_line_length = 90
autodoc_type_aliases = {"DTypeLike": "numpy.typing.DTypeLike"}
autodoc_member_order = "bysource"
name_scopes = {
    "coming-from": ["runtime.Handle", "cl", "compute", "ze"],
    "compute": ["compute"],
    "hooks": ["runtime"],
    "images": ["compute"],
    "index": ["runtime.Handle", "compute"],
    "level-zero": ["runtime.Handle", "ze", "zes"],
    "loomc": ["loomc"],
    "onednn": ["dnnl"],
    "opencl": ["cl"],
    "ownership": ["runtime.Handle", "runtime", "cl", "ze"],
    "performance": ["cl.CommandQueue", "compute", "cl", "ze"],
}

# Linking these would need the network at build time.
nitpick_ignore_regex = [
    ("py:.*", r"((collections\.abc|typing|enum)\.)?(Any|Buffer|Callable|Iterable|Sequence|Self)"),
    ("py:.*", r"(numpy|enum|collections|typing|os)\..*"),
    ("c:identifier", ".*"),
    ("py:.*", r"ArgumentKind|NumberKind|Addressing|Filtering|SupportsIndex|TypeTable|Field"),
]
