"""Runs an importer by its name, and writes what it found to an API folder."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from kernelbind_gen import output
from kernelbind_gen.importers import c_header, drafts, khronos_xml, level_zero, sources, versions
from kernelbind_gen.importers.imported import Imported, Options, as_yaml
from kernelbind_gen.problems import InputError, Place, Problem, input_error
from kernelbind_gen.spec import staleness
from kernelbind_gen.spec.layers import Layers
from kernelbind_gen.spec.loading import MANIFEST, load_manifest
from kernelbind_gen.spec.model import Api, Sources
from kernelbind_gen.spec.schema import Manifest
from kernelbind_gen.spec.yaml_reader import read_document

IMPORTERS: dict[str, Callable[[Path, Options], Imported]] = {
    "c-header": c_header.import_header,
    "khronos-xml": khronos_xml.import_registry,
    "level-zero": level_zero.import_specification,
}
_UNSTATED = "0.0"


def run(importer: str, source: Path, options: Options, folder: Path) -> Imported:
    """An api.yaml in ``folder`` supplies the filter, the macros and the further headers."""
    version = options.version
    if version is not None and not re.fullmatch(r"[0-9]+(\.[0-9]+){1,2}", version):
        raise input_error("--version", f"'{version}' must have two parts or three, as in 1.2.3")
    if not (folder / MANIFEST).is_file():
        return IMPORTERS[importer](source, options)
    manifest = load_manifest(folder)
    symbols = options.symbols or manifest.origin.symbols
    defines = manifest.headers.define | dict(options.defines)
    options = replace(options, symbols=symbols, defines=defines, name=manifest.name)
    options = replace(options, uses=manifest.uses)
    options = replace(options, comments=options.comments or manifest.origin.comments)
    if importer != "c-header":
        return IMPORTERS[importer](source, options)
    imported = _import_headers(source, options, manifest)
    if imported.manifest["version"] == _UNSTATED != manifest.version and not version:
        imported.manifest["version"] = manifest.version
        message = f"it states no version, so that stays {manifest.version}; give one in --version"
        imported.notes.append(Problem(Place(str(source)), message))
    return imported


def _import_headers(header: Path, options: Options, manifest: Manifest) -> Imported:
    """The first of ``headers.include`` need not include the others."""
    root = sources.include_folder(header, manifest)
    paths = [root / name for name in manifest.headers.include] if root else []
    lines = [f'#include "{path}"' for path in paths if path.is_file()]
    if root is None or len(lines) < 2:
        return c_header.import_header(header, options)
    with sources.umbrella(lines) as umbrella:
        return c_header.import_header(umbrella, replace(options, folders=(root, *options.folders)))


def run_for(api: Api, source: Path, options: Options, folder: Path) -> Imported:
    """Imports another release of ``api``. A failure says which source to get, and where."""
    manifest = api.manifest
    if manifest.origin.importer not in IMPORTERS:
        message = f"origin.importer must be one of {', '.join(IMPORTERS)} for this API to be bumped"
        raise input_error(folder / MANIFEST, message)
    try:
        source = sources.main_file(source, manifest)
        imported = run(manifest.origin.importer, source, options, folder)
        _require_same_api(imported, api, source)
    except InputError as failure:
        raise InputError(failure.problems, sources.advice(manifest)) from None
    # The import leaves a header's inline functions out, which is no news where a hook stands in.
    inline = {name for name, function in api.definitions.functions.items() if function.inline}
    imported.notes = [note for note in imported.notes if note.message.split()[0] not in inline]
    return imported


def _require_same_api(imported: Imported, api: Api, source: Path) -> None:
    """A header under another name may be a renamed copy, but not if most functions are gone."""
    names = [Path(name).name for name in api.manifest.headers.include[:1]]
    if api.manifest.origin.importer == "c-header" and source.name not in names:
        ours = api.facts["functions"].keys() or api.definitions.functions.keys()
        found = {name for each in imported.topics.values() for name in each.get("functions", ())}
        if 2 * len(ours & found) < len(ours):
            share = f"{len(ours & found)} of the {len(ours)} functions of {api.manifest.title}"
            raise input_error(source, f"it declares only {share}")


def changes(imported: Imported, folder: Path) -> dict[Path, bytes | None]:
    """An api.yaml that is there already is the maintainer's, so only its version changes."""
    manifest = folder / MANIFEST
    earlier = [read_document(path) for path in sorted(folder.glob("imported/*.yaml"))]
    overlay = [read_document(path) for path in sorted(folder.glob("overlay/[!.]*.y*ml"))]
    before = Layers(Sources((*earlier, *overlay)), earlier, overlay, ())
    is_header = imported.manifest["origin"]["importer"] == "c-header"
    if is_header and earlier and manifest.exists():
        defined = staleness.names_in(before.patches) - before.retired
        versions.record(imported, before.facts, defined, load_manifest(folder).version)
    files = imported.files()
    if manifest.exists() and (gone := _retired(before, files, folder)):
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
    if is_header:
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
    # Before the first import, the overlay defines everything.
    known = (
        staleness.names_in(before.facts if before.has_facts else before.patches) | before.retired
    )
    return staleness.retired(known, staleness.names_in(after.facts), text)
