"""The two layers of an API folder, the imported facts and the overlay, and how they combine."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from kernelbind_gen.problems import InputError, Problem, suggestion
from kernelbind_gen.spec import meanings, merging, uses
from kernelbind_gen.spec.checks import Finding
from kernelbind_gen.spec.meanings import PARTS
from kernelbind_gen.spec.model import Api, Sources
from kernelbind_gen.spec.schema import KINDS, Convention, Definitions, Manifest, Topic
from kernelbind_gen.spec.validation import validated
from kernelbind_gen.spec.yaml_reader import Document, KeyPath

STALE = "Its overlay entry names something that upstream no longer has."
_SUPPLIED = "upstream has this now; drop 'added'"
_UNKNOWN = "nothing imported has this name (a new one needs 'added: true')"
# A meaning can't define a name, so 'added' would be no remedy there.
_UNDEFINED = "neither the import nor the overlay defines this name"
_HARMLESS = {"summary", "unit"}
Layer = dict[str, dict[str, Any]]
PART_OF = {"functions": "params", "structs": "fields"}


def is_draft(document: Document) -> bool:
    return Path(document.file).name.startswith("draft")


def overlay_of(drafts: dict[str, Any], patches: dict[str, Any]) -> dict[str, Any]:
    """An entry of one's own confirms a draft's, and lies over it."""
    confirmed = {
        name: {key: value for key, value in entry.items() if key != "unconfirmed"}
        for name, entry in drafts.items()
        if name in patches and isinstance(entry, dict)
    }
    merged: dict[str, Any] = merging.overlaid(drafts | confirmed, patches)
    return merged


class Layers:
    def __init__(
        self,
        sources: Sources,
        imported: list[Document],
        overlay: list[Document],
        conventions: Sequence[Convention],
        described: Sequence[Document] = (),
    ) -> None:
        self.sources, self.conventions, self.has_facts = sources, conventions, bool(imported)
        self.problems: list[Problem] = []
        self.stale: list[Problem] = []
        self.retired: set[str] = set()
        self.topics: dict[str, Topic] = {}
        self.topic_of: dict[str, str] = {}
        self.slips: list[Problem] = []
        self.facts = self._collect(imported)
        self.drafts: Layer = {kind: {} for kind in KINDS}
        topics = dict(self.topic_of)
        for draft in filter(is_draft, overlay):
            self.drafts = merging.overlaid(self.drafts, self._collect([draft]))
        self.topic_of |= topics
        self.patches = self._collect([each for each in overlay if not is_draft(each)])
        self.meanings = self._meanings(described)
        self.uses = uses.Uses()

    def use(self, merged: Layer, manifest: Manifest, find: uses.Finder) -> None:
        """Adds the types of the packages that the manifest `uses` to ``merged``."""
        descriptions, missing = uses.gather(manifest.uses, find)
        if missing:
            raise InputError([self.sources.problem(("uses",), uses.lack_of(missing[0]))])
        own = [manifest.status.enum] if manifest.status else []
        self.uses = uses.add_types(merged, descriptions, own)
        for kind, entries in merged.items():
            for name in entries.keys() - self.topic_of.keys():
                self.topics.setdefault(self.topic_of.setdefault(name, "other"), Topic())
            for name in self.patches[kind].keys() & self.uses.owners.keys():
                message = f"{self.uses.owners[name].module} says what this type is; delete it here"
                self.problems.append(self.sources.problem((kind, name), message))

    def api(self, manifest: Manifest, definitions: Definitions) -> Api:
        stale = tuple(sorted(set(self.stale)))
        return Api(
            manifest,
            definitions,
            self.topics,
            self.topic_of,
            self.sources,
            stale,
            self.facts,
            self.patches,
            self.drafts,
            self.meanings,
            self.uses,
        )

    def is_stale(self, finding: Finding) -> bool:
        """Whether a name is unknown because a bump took it away, rather than by a typo."""
        if finding.missing is None or finding.path[0] not in KINDS:
            return False
        return not self.retired.isdisjoint(
            [finding.missing, f"{finding.owner or finding.path[1]}.{finding.missing}"]
        )

    def _collect(self, documents: list[Document]) -> Layer:
        """Gathers the definitions of one layer. A definition's topic is its file's name."""
        layer: Layer = {kind: {} for kind in KINDS}
        first_seen: dict[tuple[str, str], Sources] = {}
        for document in documents:
            here = Sources((document,))
            topic = re.sub(r"[^a-z0-9]+", "_", Path(document.file).stem.lower()).strip("_")
            for kind, entries in self._sections(here, topic or "other"):
                for name, entry in entries.items():
                    if (first := first_seen.setdefault((kind, name), here)) is not here:
                        message = f"already defined at {first.place((kind, name))}"
                        self.problems.append(here.problem((kind, name), message))
                    layer[kind][name] = entry
                    self.topic_of[name] = topic or "other"
        return layer

    def _meanings(self, documents: Sequence[Document]) -> Layer:
        layer: Layer = {kind: {} for kind in KINDS}
        for document in documents:
            here, data = Sources((document,)), document.data or {}
            for kind, entries in data.items() if isinstance(data, dict) else [("", None)]:
                if kind not in KINDS or not isinstance(entries, dict):
                    message = "only a mapping, such as 'functions:', can stand here"
                    self.problems.append(here.problem((kind,), message))
                    continue
                for name, written in entries.items():
                    entry = meanings.expand(written)
                    wrong = list(meanings.misplaced(entry, (kind, name)))
                    message = "this is no meaning: it belongs in 'overlay' itself"
                    self.problems += [here.problem(path, message) for path in wrong]
                    if not wrong and (known := self._known((kind, name), entry)):
                        layer[kind][name] = merging.overlaid(layer[kind].get(name), known)
        return layer

    def _known(self, path: tuple[str, str], entry: dict[str, Any]) -> dict[str, Any]:
        """What a meaning says of names that exist."""
        kind, name = path
        found = [layer[kind].get(name) for layer in (self.facts, self.drafts, self.patches)]
        stated = [each for each in found if isinstance(each, dict)]
        if name not in self.facts[kind] and not any(self._is_new(kind, each) for each in stated):
            self._note_stale(path, self.facts[kind] | self.patches[kind], _UNDEFINED)
            return {}
        for part in entry.keys() & set(PARTS):
            groups = (each.get(part) for each in stated)
            names = {k: v for each in groups if isinstance(each, dict) for k, v in each.items()}
            for unknown in entry[part].keys() - names.keys():
                self._note_stale((*path, part, unknown), names, _UNDEFINED)
                del entry[part][unknown]
        return entry

    def _sections(self, here: Sources, topic: str) -> Iterator[tuple[str, dict[str, Any]]]:
        data = merging.expand(here.documents[0].data or {})
        if not isinstance(data, dict):
            message = "the file must be a mapping, such as 'functions:'"
            self.problems.append(here.problem((), message))
            return
        sections = {key: value for key, value in data.items() if value is not None}
        usable = {k: v for k, v in sections.items() if k in KINDS and isinstance(v, dict)}
        rest = {key: value for key, value in sections.items() if key not in usable}
        heading = validated(Definitions, rest, here, self.problems) or Definitions()
        self.retired.update(heading.retired)
        if heading.topic.title or topic not in self.topics:
            self.topics[topic] = heading.topic
        yield from usable.items()

    def blank_parts(self) -> Iterator[Problem]:
        """Where there is nothing to remove, a forgotten type would silently change a C layout."""
        for document in self.sources.documents:
            for path in document.blanks:
                if len(path) == 4 and path[0] in KINDS and path[2] in PARTS:
                    kind, name = map(str, path[:2])
                    if name not in self.facts[kind] and name not in self.drafts[kind]:
                        yield self.sources.problem(path, "it has no value; give one, or delete it")

    def merged(self) -> Layer:
        return {kind: dict(self._merge(kind)) for kind in KINDS}

    def _merge(self, kind: str) -> Iterator[tuple[str, Any]]:
        facts, patches = self.facts[kind], overlay_of(self.drafts[kind], self.patches[kind])
        for name in facts | patches:
            fact, patch = facts.get(name), patches.get(name, {})
            if patch is None:
                continue
            if fact is None and not self._is_new(kind, patch):
                self._note_stale((kind, name), facts)
                continue
            if fact is None:
                fact = patch
            elif (patch := self._without_stale_parts((kind, name), fact, patch)) is None:
                yield name, self.bare(kind, name)
                continue
            if part := PART_OF.get(kind):
                fact = merging.with_conventions(name, fact, self.conventions, part)
            described = self.meanings[kind].get(name, {})
            yield name, merging.applied(fact, patch, described)

    def bare(self, kind: str, name: str) -> Any:
        """The facts alone. A typed form without the overlay's guards would not be safe."""
        is_typed = kind in ("functions", "structs")
        return merging.patched(self.facts[kind][name], {"raw_only": STALE} if is_typed else {})

    def _is_new(self, kind: str, patch: Any) -> bool:
        says_so = isinstance(patch, dict) and patch.get("added") is not None
        return says_so or kind == "exports" or not self.has_facts

    def _without_stale_parts(self, path: KeyPath, fact: Any, patch: Any) -> Any:
        """Returns ``None`` if the patch says more than a summary of a part that is gone."""
        if not (isinstance(fact, dict) and isinstance(patch, dict)):
            return patch
        is_supplied, is_sound = patch.get("added") is not None, True
        if is_supplied:
            self.stale.append(self.sources.problem(path, _SUPPLIED))
        patch = dict(patch)
        for part in PARTS:
            known, entries = fact.get(part) or {}, patch.get(part)
            if isinstance(entries, dict) and isinstance(known, dict):
                patch[part] = dict(entries)
                for name, entry in entries.items():
                    place = (*path, part, name)
                    if name in known and self._is_new(part, entry):
                        self.stale.append(self.sources.problem(place, _SUPPLIED))
                    elif name not in known and not self._is_new(part, entry):
                        # Where the overlay came first, another name upstream is no typo of ours.
                        self.retired.update([f"{path[1]}.{name}"] * is_supplied)
                        self._note_stale(place, known)
                        is_harmless = isinstance(entry, dict) and entry.keys() <= _HARMLESS
                        is_sound &= is_harmless or is_supplied or part == "members"
                        del patch[part][name]
        return patch if is_sound else None

    def _note_stale(self, path: KeyPath, known: dict[str, Any], message: str = _UNKNOWN) -> None:
        name = str(path[-1])
        if self.retired.isdisjoint([name, f"{path[1]}.{name}"]):
            self.slips.append(
                self.sources.problem(path, message + suggestion(name, known.keys() - {name}))
            )
        else:
            self.stale.append(
                self.sources.problem(path, "ignored, since upstream no longer has it")
            )
