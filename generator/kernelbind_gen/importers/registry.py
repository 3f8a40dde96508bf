"""Runs an importer by its name, and writes what it found to an API folder."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from kernelbind_gen import output
from kernelbind_gen.importers import c_header, khronos_xml, level_zero
from kernelbind_gen.importers.imported import Imported, Options, as_yaml
from kernelbind_gen.problems import input_error
from kernelbind_gen.spec.loading import MANIFEST, load_manifest

IMPORTERS: dict[str, Callable[[Path, Options], Imported]] = {
    "c-header": c_header.import_header,
    "khronos-xml": khronos_xml.import_registry,
    "level-zero": level_zero.import_specification,
}


def run(importer: str, source: Path, options: Options, folder: Path) -> Imported:
    """An api.yaml in ``folder`` supplies the filter and the macros that it was imported with."""
    if (folder / MANIFEST).is_file():
        manifest = load_manifest(folder)
        symbols = options.symbols or manifest.origin.symbols
        defines = manifest.headers.define | dict(options.defines)
        options = replace(options, symbols=symbols, defines=defines, name=manifest.name)
    version = options.version
    if version is not None and not re.fullmatch(r"[0-9]+(\.[0-9]+){1,2}", version):
        raise input_error("--version", f"'{version}' must have two parts or three, as in 1.2.3")
    return IMPORTERS[importer](source, options)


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
