"""Renders what makes an output folder a project: a pyproject.toml, and Sphinx's configuration."""

import importlib.metadata
import os
from pathlib import Path

from kernelbind_gen import pyproject_merging
from kernelbind_gen.emitters.packages import emit_packages
from kernelbind_gen.output import MARKER, PROJECT_RECORD, is_generated
from kernelbind_gen.problems import input_error
from kernelbind_gen.rendering import templates
from kernelbind_gen.spec import hooks
from kernelbind_gen.spec.descriptions import Description
from kernelbind_gen.spec.model import Api


def is_one(out: Path) -> bool:
    """Release 0.1 marked pyproject.toml itself."""
    return any(map(is_generated, [out / PROJECT_RECORD, out / "pyproject.toml"]))


def _is_shipped(used: Description) -> bool:
    """Whether it comes with kernelbind itself. Any other package is a project like this one."""
    return (used.module, used.hooks) == (f"kernelbind.{used.name}", f"kernelbind.hooks.{used.name}")


def render(apis: list[Api], out: Path) -> dict[str, str]:
    if len(apis) > 1:
        raise input_error("--project", "a project is of one API; name its folder in --spec")
    (api,) = apis
    packages, home = emit_packages(api), hooks.home(api)
    is_own = home and not str(api.manifest.hooks).startswith("kernelbind.hooks.")
    source = (home.parent if home.stem == "__init__" else home) if home and is_own else None
    # autodoc imports the hooks, so Sphinx needs the folder from which their name is counted.
    root = source and source.resolve().parents[str(api.manifest.hooks).count(".")]
    context = {
        "manifest": api.manifest,
        "packages": packages,
        "runtime": importlib.metadata.version("kernelbind"),
        "needs": [u.module.replace(".", "-") for u in api.uses.descriptions if not _is_shipped(u)],
        "has_readme": (out / "README.md").is_file(),
        "hooks_source": source and Path(os.path.relpath(source, out)).as_posix(),
        "hooks_root": root and Path(os.path.relpath(root, out.resolve())).as_posix(),
        "hooks_target": source and str(api.manifest.hooks).replace(".", "/") + source.suffix,
    }
    files = {"pyproject.toml": "#", "reference/conf.py": "#", "reference/index.rst": ".."}
    files["reference/shared-classes.rst"] = ".."
    texts = {
        path: f"{comment} {MARKER}\n\n"
        + templates().get_template(f"project_{Path(path).name}.j2").render(context)
        for path, comment in files.items()
    }
    record = texts[PROJECT_RECORD] = texts["pyproject.toml"]
    generated = record.partition("\n\n")[2]
    return texts | {"pyproject.toml": pyproject_merging.merged(out / "pyproject.toml", generated)}
