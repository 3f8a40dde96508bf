"""Runs an importer by its name, and writes what it found to an API folder."""

import re
from collections.abc import Callable
from pathlib import Path

from kernelbind_gen import output
from kernelbind_gen.importers import khronos_xml, level_zero
from kernelbind_gen.importers.imported import Imported, as_yaml
from kernelbind_gen.problems import input_error
from kernelbind_gen.spec.loading import MANIFEST

IMPORTERS: dict[str, Callable[[Path, str | None], Imported]] = {
    "khronos-xml": khronos_xml.import_registry,
    "level-zero": level_zero.import_specification,
}


def run(importer: str, source: Path, version: str | None) -> Imported:
    if version is not None and not re.fullmatch(r"[0-9]+(\.[0-9]+){1,2}", version):
        raise input_error("--version", f"'{version}' must have two parts or three, as in 1.2.3")
    return IMPORTERS[importer](source, version)


def write(imported: Imported, folder: Path) -> None:
    """An api.yaml that is there already is the maintainer's, so only its version changes."""
    output.write({f"imported/{name}": text for name, text in imported.files().items()}, folder)
    manifest = folder / MANIFEST
    if manifest.exists():
        version = f'version: "{imported.manifest["version"]}"'.encode()
        old = re.compile(rb"""^version:\s*["']?[0-9.]+["']?""", re.MULTILINE)
        manifest.write_bytes(old.sub(version, manifest.read_bytes(), count=1))
    else:
        manifest.write_bytes(as_yaml(imported.manifest).encode())
