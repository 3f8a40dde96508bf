"""Loads API folders: reads, merges, validates and checks them."""

import re
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from kernelbind_gen.problems import InputError, Problem, input_error, suggestion
from kernelbind_gen.spec import checks, merging
from kernelbind_gen.spec.model import Api, Sources
from kernelbind_gen.spec.schema import FORMAT, Definitions, Manifest, Topic
from kernelbind_gen.spec.yaml_reader import Document, KeyPath, read_document

MANIFEST = "api.yaml"
_Model = TypeVar("_Model", bound=BaseModel)
_KINDS = [kind for kind in Definitions.model_fields if kind != "topic"]


def api_folders(spec: Path) -> list[Path]:
    """``spec`` is one API folder, or a folder of them."""
    if (spec / MANIFEST).is_file():
        return [spec]
    folders = sorted(manifest.parent for manifest in spec.glob(f"*/{MANIFEST}"))
    if not folders:
        raise input_error(spec, f"neither this folder nor any folder in it holds an {MANIFEST}")
    return folders


def load_apis(spec: Path) -> list[Api]:
    apis: dict[str, Api] = {}
    problems: list[Problem] = []
    for folder in api_folders(spec):
        try:
            api = load_api(folder)
        except InputError as failure:
            problems += failure.problems
            continue
        if (first := apis.setdefault(api.manifest.name, api)) is not api:
            message = f"{first.sources.documents[0].file} has this name too"
            problems.append(api.sources.problem(("name",), message))
    if problems:
        raise InputError(problems)
    return list(apis.values())


def load_api(folder: Path) -> Api:
    manifest_file, imported, overlay = _read_all(folder)
    manifest = _manifest(manifest_file)
    sources = Sources((manifest_file, *imported, *overlay))
    merger = _Merger(manifest, sources, bool(imported))
    facts, patches = merger.collect(imported), merger.collect(overlay)
    merged = {kind: merger.merge(kind, facts[kind], patches[kind]) for kind in _KINDS}
    try:
        definitions = _validated(Definitions, merged, sources)
    except InputError as failure:
        merger.problems += failure.problems
    if merger.problems:
        raise InputError(merger.problems)
    annotated = frozenset(name for kind in _KINDS for name in patches[kind])
    stale = tuple(merger.stale)
    api = Api(manifest, definitions, merger.topics, merger.topic_of, sources, stale, annotated)
    if problems := list(checks.problems(api)):
        raise InputError(problems)
    return api


def load_manifest(folder: Path) -> Manifest:
    return _manifest(read_document(folder / MANIFEST))


def _read_all(folder: Path) -> tuple[Document, list[Document], list[Document]]:
    problems: list[Problem] = []

    def read(paths: list[Path]) -> Iterator[Document]:
        for path in paths:
            try:
                yield read_document(path)
            except InputError as failure:
                problems.extend(failure.problems)

    def files(part: str) -> list[Path]:
        found = [*folder.glob(f"{part}/*.yaml"), *folder.glob(f"{part}/*.yml")]
        return sorted(path for path in found if not path.name.startswith("."))

    manifests = list(read([folder / MANIFEST]))
    imported, overlay = list(read(files("imported"))), list(read(files("overlay")))
    if problems:
        raise InputError(problems)
    return manifests[0], imported, overlay


def _manifest(document: Document) -> Manifest:
    sources = Sources((document,))
    written = document.data.get("format") if isinstance(document.data, dict) else None
    if written not in (None, str(FORMAT)):
        message = f"this generator reads format {FORMAT}, not '{written}'; upgrade kernelbind"
        raise InputError([sources.problem(("format",), message)])
    return _validated(Manifest, merging.patched({}, document.data or {}), sources)


class _Merger:
    def __init__(self, manifest: Manifest, sources: Sources, has_facts: bool) -> None:
        self.manifest = manifest
        self.sources = sources
        self.has_facts = has_facts
        self.problems: list[Problem] = []
        self.stale: list[Problem] = []
        self.topics: dict[str, Topic] = {}
        self.topic_of: dict[str, str] = {}

    def collect(self, documents: list[Document]) -> dict[str, dict[str, Any]]:
        """Gathers the definitions of one layer. A definition's topic is its file's name."""
        layer: dict[str, dict[str, Any]] = {kind: {} for kind in _KINDS}
        first_seen: dict[tuple[str, str], Sources] = {}
        for document in documents:
            here = Sources((document,))
            topic = re.sub(r"[^a-z0-9]+", "_", Path(document.file).stem.lower()).strip("_")
            for kind, entries in self.sections(here, topic or "other"):
                for name, entry in entries.items():
                    if (first := first_seen.setdefault((kind, name), here)) is not here:
                        message = f"already defined at {first.place((kind, name))}"
                        self.problems.append(here.problem((kind, name), message))
                    layer[kind][name] = entry
                    self.topic_of[name] = topic or "other"
        return layer

    def sections(self, here: Sources, topic: str) -> Iterator[tuple[str, dict[str, Any]]]:
        data = merging.expand(here.documents[0].data or {})
        if not isinstance(data, dict):
            self.problems.append(
                here.problem((), "the file must be a mapping, such as 'functions:'")
            )
            return
        sections = {key: data[key] or {} for key in data}
        usable = {k: v for k, v in sections.items() if k in _KINDS and isinstance(v, dict)}
        try:
            rest = {key: value for key, value in sections.items() if key not in usable}
            heading = _validated(Definitions, rest, here).topic
            if heading.title or topic not in self.topics:
                self.topics[topic] = heading
        except InputError as failure:
            self.problems += failure.problems
        yield from usable.items()

    def merge(self, kind: str, facts: dict[str, Any], patches: dict[str, Any]) -> dict[str, Any]:
        merged = {}
        for name in facts | patches:
            fact, patch = facts.get(name), patches.get(name, {})
            if patch is None:
                continue
            if fact is None and self.is_new(kind, patch):
                fact = patch
            elif fact is None:
                self.note_stale((kind, name), facts)
                continue
            else:
                patch = self.without_stale_parts((kind, name), fact, patch)
            if kind == "functions":
                fact = merging.with_conventions(name, fact, self.manifest.conventions)
            merged[name] = merging.applied(fact, patch)
        return merged

    def is_new(self, kind: str, patch: Any) -> bool:
        says_so = isinstance(patch, dict) and patch.get("added") is not None
        return says_so or kind == "exports" or not self.has_facts

    def without_stale_parts(self, path: KeyPath, fact: Any, patch: Any) -> Any:
        """Drops what the overlay says of parameters, fields and members that are gone."""
        if not (isinstance(fact, dict) and isinstance(patch, dict)):
            return patch
        if patch.get("added") is not None:
            self.stale.append(self.sources.problem(path, "upstream has this now; drop 'added'"))
        patch = dict(patch)
        for part in ("params", "fields", "members"):
            known, entries = fact.get(part) or {}, patch.get(part)
            if isinstance(entries, dict):
                patch[part] = dict(entries)
                for name, entry in entries.items():
                    if name not in known and not self.is_new(part, entry):
                        self.note_stale((*path, part, name), known)
                        del patch[part][name]
        return patch

    def note_stale(self, path: KeyPath, known: dict[str, Any]) -> None:
        message = "ignored, since nothing imported has this name (a new one needs 'added: true')"
        self.stale.append(self.sources.problem(path, message + suggestion(str(path[-1]), known)))


def _validated(model: type[_Model], data: Any, sources: Sources) -> _Model:
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        raise InputError(
            sources.problem(tuple(part for part in e["loc"] if part != "[key]"), _cause(model, e))
            for e in failure.errors()
        ) from None


def _cause(model: type[BaseModel], error: Any) -> str:
    if error["type"] == "extra_forbidden":
        return "unknown key" + suggestion(error["loc"][-1], _keys_at(model, error["loc"][:-1]))
    if error["type"] == "missing":
        return "this key is needed"
    if error["type"] == "string_pattern_mismatch":
        return f"'{error['input']}' must match {error['ctx']['pattern']}"
    if error["type"] in ("model_type", "dict_type"):
        return "a mapping is expected here"
    if error["type"] == "tuple_type":
        return "a list is expected here"
    return str(error["msg"]).removeprefix("Value error, ")


def _keys_at(model: type[BaseModel], path: KeyPath) -> list[str]:
    for part in path:
        if part in model.model_fields:
            inner = model.model_fields[part].annotation
            while arguments := [a for a in typing.get_args(inner) if a not in (..., type(None))]:
                inner = arguments[-1]
            model = inner if isinstance(inner, type) and issubclass(inner, BaseModel) else model
    return [field.alias or name for name, field in model.model_fields.items()]
