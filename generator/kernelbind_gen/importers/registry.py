"""Runs an importer by its name, and writes what it found to an API folder."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from kernelbind_gen import output
from kernelbind_gen.importers import c_header, drafts, khronos_xml, level_zero
from kernelbind_gen.importers.imported import Imported, Options, as_yaml
from kernelbind_gen.problems import input_error
from kernelbind_gen.spec import staleness
from kernelbind_gen.spec.layers import Layers
from kernelbind_gen.spec.loading import MANIFEST, load_manifest
from kernelbind_gen.spec.model import Sources
from kernelbind_gen.spec.yaml_reader import read_document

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
        options = replace(options, comments=options.comments or manifest.origin.comments)
    version = options.version
    if version is not None and not re.fullmatch(r"[0-9]+(\.[0-9]+){1,2}", version):
        raise input_error("--version", f"'{version}' must have two parts or three, as in 1.2.3")
    if importer not in IMPORTERS:
        message = f"origin.importer must be one of {', '.join(IMPORTERS)} for this API to be bumped"
        raise input_error(folder / MANIFEST, message)
    return IMPORTERS[importer](source, options)


def changes(imported: Imported, folder: Path) -> dict[Path, bytes | None]:
    """An api.yaml that is there already is the maintainer's, so only its version changes."""
    files, manifest = imported.files(), folder / MANIFEST
    earlier = [read_document(path) for path in sorted(folder.glob("imported/*.yaml"))]
    before = Layers(Sources(tuple(earlier)), earlier, [], ())
    if earlier and (gone := _retired(before, files, folder)):
        files["retired.yaml"] = f"# {output.MARKER}\nretired:\n" + "".join(
            f"  - {n}\n" for n in gone
        )
    changed = output.changes({f"imported/{name}": text for name, text in files.items()}, folder)
    if not manifest.exists():
        return (
            changed
            | drafts.first(imported, folder)
            | {manifest: as_yaml(imported.manifest).encode()}
        )
    if imported.manifest["origin"]["importer"] == "c-header":
        changed |= drafts.earlier_guesses(before.facts, folder)
    version = f'"{imported.manifest["version"]}"'.encode()
    old = re.compile(rb"""^((?:\xef\xbb\xbf)?version\s*:\s*)["']?[0-9.]+["']?""", re.MULTILINE)
    text, count = old.subn(lambda line: line[1] + version, manifest.read_bytes(), count=1)
    if not count:
        raise input_error(manifest, "'version' must start a line of its own, and the file be UTF-8")
    return changed | {manifest: text}


def _retired(before: Layers, files: dict[str, str], folder: Path) -> list[str]:
    """Tells the loader which unknown names in the overlay are stale, rather than mistyped."""
    later = [
        read_document(Path(name), text.encode()) for name, text in files.items() if "/" not in name
    ]
    after = Layers(Sources(tuple(later)), later, [], ())
    written = [*folder.glob("overlay/**/*.y*ml"), *folder.glob(MANIFEST)]
    text = " ".join(path.read_text(encoding="utf-8", errors="replace") for path in written)
    known = staleness.names_in(before.facts) | before.retired
    return staleness.retired(known, staleness.names_in(after.facts), text)
