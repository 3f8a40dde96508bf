import sys
from importlib.metadata import version as installed_version
from pathlib import Path

from kernelbind_gen.sphinx_site import settings
from kernelbind_gen.sphinx_site.settings import *  # noqa: F403

sys.path.append(str(Path(__file__).parent / "extensions"))

project = html_title = "kernelbind"
release = installed_version("kernelbind")
extensions = [*settings.extensions, "myst_parser", "code_links", "name_links", "topic_examples"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3

autodoc_type_aliases = {"DTypeLike": "numpy.typing.DTypeLike"}
_ABOUT_COMPUTE = "arguments buffers compute images launches matmul programs streams".split()
name_scopes = {page: ["compute"] for page in _ABOUT_COMPUTE} | {
    "coming-from": ["runtime.Handle", "cl", "compute", "ze"],
    "hooks": ["runtime"],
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
    ("py:.*", r"ArgumentKind|NumberKind|Addressing|Filtering|SupportsIndex|TypeTable"),
    ("py:.*", r"(kernelbind\.kernels\.arguments\.)?Field"),
]
