"""Loads API folders: reads, merges, validates and checks them."""

import contextlib
import graphlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from kernelbind_gen.emitters.description import describe
from kernelbind_gen.problems import InputError, Problem, input_error
from kernelbind_gen.spec import (
    applicability,
    checks,
    derived,
    descriptions,
    format_1,
    format_2,
    hooks,
    meanings,
    merging,
    slips,
    staleness,
    tables,
)
from kernelbind_gen.spec.descriptions import Description
from kernelbind_gen.spec.layers import Layers, is_draft
from kernelbind_gen.spec.model import Api, Sources
from kernelbind_gen.spec.schema import FORMAT, Definitions, Manifest
from kernelbind_gen.spec.validation import validated
from kernelbind_gen.spec.yaml_reader import Document, KeyPath, read_document

MANIFEST = "api.yaml"
JOURNAL = ".unfinished"
"""Holds all that a bump changes, from before its first write until after its last."""
_MEANINGS = f"overlay/{meanings.FOLDER}"
Changes = Mapping[Path, bytes | None]
"""Files to read as if they held these bytes, or were gone."""


class SpecError(InputError):
    """``sound`` holds what is left of the APIs without their faulty definitions."""

    def __init__(self, problems: list[Problem], sound: list[Api]) -> None:
        super().__init__(problems)
        self.sound = sound


def api_folders(spec: Path) -> list[Path]:
    """``spec`` is one API folder, or a folder of them."""
    if (spec / MANIFEST).is_file():
        return [spec]
    folders = sorted(manifest.parent for manifest in spec.glob(f"*/{MANIFEST}"))
    if not folders:
        raise input_error(spec, f"neither this folder nor any folder in it holds an {MANIFEST}")
    return folders


def load_apis(spec: Path, changes: Changes | None = None) -> list[Api]:
    apis: list[Api] = []
    problems: list[Problem] = []
    owners: dict[str, Api] = {}
    for folder in _in_order_of_use(api_folders(spec)):
        try:
            apis.append(load_api(folder, changes, apis))
        except InputError as failure:
            problems += failure.problems
            apis += failure.sound if isinstance(failure, SpecError) else []
    for api in apis:
        for name in (api.manifest.name, *api.manifest.packages):
            if (first := owners.setdefault(name, api)) is not api:
                message = f"{first.sources.documents[0].file} has the name '{name}' too"
                problems.append(api.sources.problem(("name",), message))
    if problems:
        raise SpecError(problems, apis)
    return apis


def _in_order_of_use(folders: list[Path]) -> list[Path]:
    """An API comes after those that it uses."""
    manifests = {}
    for folder in folders if folders[1:] else ():
        # The faults of a manifest are reported when its API is loaded.
        with contextlib.suppress(InputError):
            manifests[folder] = load_manifest(folder)
    homes = {manifest.module: folder for folder, manifest in manifests.items()}
    order = graphlib.TopologicalSorter(dict.fromkeys(folders, ()))
    for folder, manifest in manifests.items():
        order.add(folder, *(homes[module] for module in manifest.uses if module in homes))
    try:
        return list(order.static_order())
    except graphlib.CycleError as cycle:
        names = " -> ".join(manifests[folder].module for folder in reversed(cycle.args[1]))
        raise input_error(cycle.args[1][0] / MANIFEST, f"these use each other: {names}") from None


def _description(module: str, folder: Path, siblings: Sequence[Api]) -> Description | None:
    sibling = next((api for api in siblings if api.manifest.module == module), None)
    return describe(sibling) if sibling else descriptions.find(module, folder)


def load_api(folder: Path, changes: Changes | None = None, siblings: Sequence[Api] = ()) -> Api:
    """``siblings`` are generated with it, and come before any installed package that it uses."""
    problems: list[Problem] = []
    if (folder / JOURNAL).exists():
        raise input_error(folder, "a bump or an import was cut short here; run it again")
    paths = [
        [folder / MANIFEST],
        *(_files(folder / part, changes) for part in ("imported", _MEANINGS, "overlay")),
    ]
    manifests, imported, described, overlay = (
        list(_read(part, changes, problems)) for part in paths
    )
    manifest = _manifest(manifests[0], problems) if manifests else None
    overlay.sort(key=lambda document: not is_draft(document))
    sources = Sources((*manifests, *imported, *described, *overlay))
    conventions = manifest.conventions if manifest else ()
    layers = Layers(sources, imported, overlay, conventions, described)
    tables.add_drafts(layers)
    problems += layers.problems
    is_whole = len(sources.documents) == sum(map(len, paths))
    merged, broken = layers.merged(), set[str]()
    if manifest and manifest.format == 1:
        format_1.migrate_definitions(merged, manifest.hooks, layers.topic_of)
    if manifest and manifest.format <= 2:
        for path, hook in format_2.migrate_definitions(merged, manifest.hooks, folder):
            message = f"it goes without kernelbind's hook {hook}; import that in {manifest.hooks}"
            layers.stale.append(sources.problem(path, message))
    derived.derive(merged, manifest.status if manifest else None, layers)
    if manifest and manifest.uses:
        before = len(layers.problems)
        layers.use(merged, manifest, lambda module: _description(module, folder, siblings))
        problems += layers.problems[before:]
    unmeant = [slip for document in sources.documents for slip in document.slips]
    unmeant += [*layers.slips, *slips.unread_files(folder)]
    # Earlier formats let these pass, and what they opened must go on opening.
    (layers.stale if manifest and manifest.format == 1 else problems).extend(unmeant)
    (layers.stale if manifest and manifest.format <= 2 else problems).extend(layers.blank_parts())
    definitions = validated(Definitions, merged, sources, problems, broken)
    if manifest is None or definitions is None or not is_whole:
        raise InputError(problems)
    api = _checked(manifest, definitions, merged, layers, problems, broken)
    if api is not None:
        lacking = sorted({sources.problem(f.path, f.said(False)) for f in hooks.findings(api)})
        if manifest.format == 1:
            api = replace(api, stale=(*api.stale, *lacking))
        else:
            unfit = [sources.problem(f.path, f.said(False)) for f in applicability.findings(api)]
            problems += lacking + unfit
            api = None if unfit else api
    if problems:
        raise SpecError(problems, [api] if api else [])
    assert api is not None
    return api


def _checked(
    manifest: Manifest,
    definitions: Definitions,
    merged: dict[str, Any],
    layers: Layers,
    problems: list[Problem],
    broken: set[str],
) -> Api | None:
    """Sets each faulty or stale definition aside and looks again, so that one run finds all."""
    while True:
        api = layers.api(manifest, definitions)
        findings, settled = list(checks.findings(api)), set[KeyPath]()
        for finding in findings:
            is_stale = layers.is_stale(finding)
            if is_stale or finding.missing not in broken:
                report = layers.stale if is_stale else problems
                report.append(api.sources.problem(finding.path, finding.said(is_stale)))
            if finding.path[0] not in merged:
                continue
            if is_stale and finding.path[:2] in settled:
                continue
            if is_stale:
                staleness.set_aside(finding, merged, layers)
            elif merged[finding.path[0]].pop(finding.path[1], None) is not None:
                broken |= {str(finding.path[1]), *api.members_of(str(finding.path[1]))}
            settled.add(finding.path[:2])
        if not settled:
            return None if findings else layers.api(manifest, definitions)
        definitions = Definitions.model_validate(merged)


def load_manifest(folder: Path) -> Manifest:
    problems: list[Problem] = []
    document = read_document(folder / MANIFEST)
    manifest = _manifest(document, problems)
    if manifest is None or problems or document.problems:
        raise InputError(problems + document.problems)
    return manifest


def _files(folder: Path, changes: Changes | None) -> list[Path]:
    changed = {path: data for path, data in (changes or {}).items() if path.parent == folder}
    found = {*folder.glob("*.yaml"), *folder.glob("*.yml"), *changed}
    return sorted(
        path for path in found if path.name[0] != "." and changed.get(path, 1) is not None
    )


def _read(
    paths: list[Path], changes: Changes | None, problems: list[Problem]
) -> Iterator[Document]:
    for path in paths:
        try:
            document = read_document(path, (changes or {}).get(path))
        except InputError as failure:
            problems += failure.problems
        else:
            problems += document.problems
            yield document


def _manifest(document: Document, problems: list[Problem]) -> Manifest | None:
    sources = Sources((document,))
    written = document.data.get("format") if isinstance(document.data, dict) else None
    if written not in (None, "1", "2", str(FORMAT)):
        message = f"this generator reads formats 1 to {FORMAT}, not '{written}'; upgrade kernelbind"
        raise InputError([sources.problem(("format",), message)])
    data = merging.patched({}, document.data or {})
    if written == "1":
        data = format_1.migrate_manifest(data)
    if written in ("1", "2"):
        data = format_2.migrate_manifest(data, Path(document.file).parent)
    return validated(Manifest, data, sources, problems)
